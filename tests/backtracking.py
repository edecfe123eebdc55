"""Counting the work of a regular expression, which `re` does not report.

`Matcher` backtracks over the tree from `re`'s own parser, in the order that `re` does.
"""

import re
from functools import cache, cached_property
from itertools import islice, product
from re import _compiler, _parser

REPEATS = {"MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT"}
SINGLES = {"LITERAL", "NOT_LITERAL", "ANY", "IN"}
MANY = 200
"""A repeat that may go this far counts as unbounded."""
ALPHABET = 'a1 \n,.-/:"A\0'


class OverBudgetError(Exception):
    pass


class Matcher:
    def __init__(self, pattern, flags=0):
        self.tree = _parser.parse(pattern, flags)
        self._native = cache(self._native)

    def run(self, call, text, budget):
        """The spans that `call` finds, and the count of steps. Raises OverBudgetError."""
        self.text, self.steps, self.budget, self.groups = text, 0, budget, {}
        spans, start = [], 0
        while start <= len(text):
            ends = self._sequence(self.tree.data, start, self.tree.state.flags)
            end = next((end for end in ends if call != "fullmatch" or end == len(text)), None)
            spans += [] if end is None else [(start, end)]
            if call in ("match", "fullmatch") or (spans and call == "search"):
                break
            start = max(start + 1, end or 0)
        return spans, self.steps

    def _native(self, op, value, flags):
        """One character or anchor, as `re` itself tests it."""
        state = _parser.State()
        state.flags = flags
        value = list(value) if isinstance(value, tuple) else value
        return _compiler.compile(_parser.SubPattern(state, [(op, value)])).match

    def _test(self, op, value, flags):
        return self._native(op, tuple(value) if isinstance(value, list) else value, flags)

    def _sequence(self, nodes, at, flags):
        if not nodes:
            yield at
            return
        self.steps += 1
        if self.steps > self.budget:
            raise OverBudgetError
        for end in self._node(*nodes[0], at, flags):
            yield from self._sequence(nodes[1:], end, flags)

    def _node(self, op, value, at, flags):
        match op.name:
            case name if name in SINGLES or name == "AT":
                if found := self._test(op, value, flags)(self.text, at):
                    yield found.end()
            case "BRANCH":
                for branch in value[1]:
                    yield from self._sequence(branch.data, at, flags)
            case "SUBPATTERN":
                group, added, removed, body = value
                for end in self._sequence(body.data, at, (flags | added) & ~removed):
                    self.groups[group] = self.text[at:end]
                    yield end
            case "GROUPREF":
                yield from self._again(value, at)
            case "ASSERT" | "ASSERT_NOT":
                yield from [at] * (self._looks(*value, at, flags) == (op.name == "ASSERT"))
            case "ATOMIC_GROUP":
                yield from _first(self._sequence(value.data, at, flags))
            case "POSSESSIVE_REPEAT":
                yield from _first(self._repeat(*value, at, flags, lazy=False))
            case "MAX_REPEAT" | "MIN_REPEAT":
                yield from self._repeat(*value, at, flags, lazy=op.name == "MIN_REPEAT")
            case name:
                raise NotImplementedError(name)

    def _looks(self, direction, body, at, flags):
        start = at if direction > 0 else at - body.getwidth()[0]
        return start >= 0 and bool(_first(self._sequence(body.data, start, flags)))

    def _again(self, group, at):
        seen = self.groups.get(group)
        return [at + len(seen)] if seen is not None and self.text.startswith(seen, at) else []

    def _repeat(self, least, most, body, at, flags, lazy):
        if lazy and least <= 0:
            yield at
        for end in self._sequence(body.data, at, flags) if most else ():
            if end > at or least > 0:
                yield from self._repeat(least - 1, most - 1, body, end, flags, lazy)
        if not lazy and least <= 0:
            yield at

    def attacks(self):
        """A way to reach each unbounded repeat, a text to go round it with, and an ending."""
        found = set()
        for before, body in self._loops(self.tree.data, ""):
            rounds = {self._sample(body), *self._characters(body)}
            pumps = rounds | {before + one for one in rounds} | {before} - {""}
            found |= set(product([before], pumps - {""}, ("", "\0", "a\0")))
        return sorted(found)

    def _loops(self, nodes, before):
        for op, value in nodes:
            if op.name in REPEATS and value[1] >= MANY:
                yield before, value[2].data
            for inner in _parts(op, value):
                yield from self._loops(inner, before)
            before += self._sample([(op, value)])

    def _sample(self, nodes):
        """A short text that the nodes match, if their anchors allow."""
        text = ""
        for op, value in nodes:
            if op.name in SINGLES:
                text += "".join(self._characters([(op, value)])[:1])
            elif op.name in REPEATS:
                text += self._sample(value[2].data) * value[0]
            elif op.name in ("BRANCH", "SUBPATTERN", "ATOMIC_GROUP"):
                text += self._sample(_parts(op, value)[0])
        return text

    def _characters(self, nodes):
        """One of each kind that the nodes take, where the pattern as a whole tells kinds apart."""
        tests = self._tests(nodes)
        return [char for char in self._kinds if any(test(char) for test in tests)]

    @cached_property
    def _kinds(self):
        named = re.findall(r"(?:LITERAL, |RANGE, \()(\d+)", repr(self.tree))
        tests = self._tests(self.tree.data)
        kinds = {}
        for char in [*ALPHABET, *(chr(int(code)) for code in named)]:
            kinds.setdefault((char == "\n", char.isalnum(), *(bool(t(char)) for t in tests)), char)
        return list(kinds.values())

    def _tests(self, nodes):
        flags = self.tree.state.flags
        own = [self._test(op, value, flags) for op, value in nodes if op.name in SINGLES]
        return own + [t for node in nodes for inner in _parts(*node) for t in self._tests(inner)]


def worst_case(pattern, flags=0, call="search", rounds=24):
    """A text on which the work grows faster than its length, or None."""
    matcher = Matcher(pattern, flags)
    for before, pump, after in matcher.attacks():
        short, long = (before + pump * n + after for n in (rounds, 2 * rounds))
        try:
            _, steps = matcher.run(call, short, budget=200_000)
            # Twice the text is twice the work if that is linear, and nearly four times if not.
            matcher.run(call, long, budget=steps * 2.6)
        except OverBudgetError:
            return long
    return None


def _parts(op, value):
    if op.name == "BRANCH":
        return [branch.data for branch in value[1]]
    if op.name == "ATOMIC_GROUP":
        return [value.data]
    has_body = op.name in (*REPEATS, "SUBPATTERN", "ASSERT", "ASSERT_NOT")
    return [value[-1].data] if has_body else []


def _first(ends):
    return list(islice(ends, 1))
