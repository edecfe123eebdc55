"""From an argument to a step that a person can read."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, groupby

from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Numeric, Rule, with_presumed
from genres.kit.explaining.counting import OVERSHOOTS, UNSATISFIED
from genres.kit.explaining.faults import NAMED, Faults
from genres.kit.explaining.formula import Argument, Formula, Link
from genres.kit.explaining.naming import Names
from genres.kit.explaining.steps import Fact, Method, Step
from genres.kit.grid import Cell, cell_name
from genres.kit.rules.cells import CluesAre
from genres.kit.solving.loosening import clue_places

_HELD_IN_MIND = 4
"""Marks that a solver can look ahead by without a pencil."""
_TOLD = 1200
"""Characters that a trial's moves have room for. The picture numbers them all."""
_RECALLED = 4
"""Earlier marks that a sentence has room for. The picture has them all."""
_ADVICE = {
    Method.DIRECT: "",
    Method.LOOK_AHEAD: "Try a mark there, and see what follows. ",
    Method.TRIAL: "It takes a trial: try a mark there, and follow it until a rule breaks. ",
    Method.CASES: "It takes a trial: list the ways to go on there, and see what they share. ",
}


class Narrator:
    def __init__(self, formula: Formula, start: Iterable[Fact]) -> None:
        self.formula, self.puzzle, self.of = formula, formula.puzzle, formula.facts.of
        self.names = Names(formula.puzzle)
        self.faults = Faults(self.puzzle, self.names, start)
        self.places = set(clue_places(self.puzzle))

    def step(self, arguments: Sequence[Argument], cells: Mapping[Cell, str]) -> Step:
        first, facts = arguments[0], [self.of[argument.literal] for argument in arguments]
        switches = frozenset().union(*(argument.switches for argument in arguments))
        earlier = {premise for argument in arguments for premise in argument.premises}
        premises = [fact for fact in map(self.of.__getitem__, sorted(earlier)) if fact not in facts]
        trial = [facts[0].denied, *(self.of[m.literal] for m in first.chain if m.literal)]
        if first.by_cases:
            method, text = Method.CASES, self._by_cases(facts, switches)
        elif trial[1:]:
            method = Method.LOOK_AHEAD if len(first.moves) <= _HELD_IN_MIND else Method.TRIAL
            text = self._trial(facts[0], first.chain, method)
        else:
            method, text, trial = Method.DIRECT, self._direct(arguments, premises), []
        tried = [self.of[move.literal] for move in first.moves if move.literal]
        self.faults.board += facts
        rules, clues = self._rules(switches), self._clues(switches)
        house = None if clues or trial else self.names.house(self._cells(first.focus), least=3)
        near = cell_name(next(cell for cell in facts[0].cells if cell in self.puzzle.grid))
        spot = listed([*clues][:NAMED] or [house[0] if house else f"the cells round {near}"])
        # A direct step turns on one rule, so those that it presumes would only bury it.
        presumed = {r for one in rules for r in with_presumed([one], rules) if r != one}
        quoted = self._quoted([r for r in rules if trial or r not in presumed])
        return Step(
            facts=tuple(facts),
            cells=cells,
            clues=tuple(sorted(self._cited(switches, [*facts, *premises, *tried], method))),
            rules=tuple(rule.name for rule in rules),
            premises=tuple(premises),
            area=tuple(house[1] if house else self._area(clues.values())),
            method=method,
            trial=tuple(trial),
            breaks=self._breaks(first) if trial else (),
            where=f"Look at {spot}.",
            why=_ADVICE[method] + quoted,
            text=f"{text} {self._numbers(cells)}{quoted}",
        )

    def _direct(self, arguments: Sequence[Argument], premises: Sequence[Fact]) -> str:
        by_fault: dict[str, list[Fact]] = {}
        places, marks = self.formula.places(arguments[0].switches), list(premises)
        left = {self.of[argument.literal]: argument for argument in arguments}
        while left:
            faults = (
                (fact, self._fault(own, [*(marks if places else self._facts(own)), fact.denied]))
                for fact, own in left.items()
            )
            # What is plain comes first, for it may make the rest plain.
            fact, fault = min(
                faults, key=lambda pair: UNSATISFIED in pair[1] or OVERSHOOTS in pair[1]
            )
            if not fact.other:
                fault = _with_pronoun(fault, cell_name(fact.cell))
            by_fault.setdefault(fault, []).append(fact)
            marks.append(fact)
            del left[fact]
        said = []
        for why, own in by_fault.items():
            plural = "any of them and" if why.startswith("it and") else "each would"
            subject = re.sub("^it (and|would)", plural, why) if own[1:] else why
            said.append(f"{self.names.marks(own, must=True)}, or {subject}.")
        recalled = [fact for fact in premises if fact.cell not in places or fact.text.isdecimal()]
        if 0 < len(recalled) <= _RECALLED and not any(fact.other for fact in premises):
            said[0] = f"since {self.names.marks(recalled)}, {said[0]}"
        reasons = self._reasons(frozenset().union(*(own.switches for own in arguments)))
        sums = [self.faults.sums(reason, premises) for reason in reasons]
        return " ".join(map(_capital, filter(None, [*sums, *said])))

    def _trial(self, fact: Fact, chain: Sequence[Link], method: Method) -> str:
        marks = self.names.marks
        moves = [
            f"Then {marks((self.of[m.literal] for m in links if m.literal), must=True)}, or {why}."
            for why, links in groupby(chain[:-1], self._fault_of)
        ]
        fitting = sum(length <= _TOLD for length in accumulate(map(len, moves)))
        if fitting < len(moves) - 2:
            moves[fitting:-1] = ["More marks follow in this way, as numbered in the picture."]
        lead = "This takes a trial. " * (method is Method.TRIAL)
        return (
            f"{lead}Suppose {marks([fact.denied])}. {' '.join(moves)} "
            f"But then {self._fault_of(chain[-1])}. So {marks([fact])}."
        )

    def _facts(self, argument: Argument) -> list[Fact]:
        return [self.of[premise] for premise in argument.premises]

    def _by_cases(self, facts: Sequence[Fact], switches: Collection[int]) -> str:
        marks, clues = self.names.marks, list(self._clues(switches))
        if facts[1:]:
            return (
                f"This takes a trial. List the ways to satisfy {listed(clues)} together: "
                f"in all of them, {marks(facts)}."
            )
        fails = f"you fail at {listed(clues, 'or')}" if clues else "a rule breaks"
        if len(clues) > NAMED:
            fails = f"you fail at one of the {len(clues)} marked clues"
        return (
            f"This takes a trial of several cases. Suppose {marks([facts[0].denied])}. "
            f"However you go on, {fails}. So {marks(facts)}."
        )

    def _numbers(self, cells: Mapping[Cell, str]) -> str:
        """Where no mark is a number, those that the marks decide."""
        numbers = [Fact(cell, text) for cell, text in cells.items() if text != "."]
        if numbers and self.puzzle.genre.form.numbers_follow:
            return f"So {self.names.marks(numbers)}. "
        return ""

    def _fault_of(self, link: Link) -> str:
        if link.aside:
            *moves, last = link.aside
            said = self.names.marks((self.of[m.literal] for m in moves if m.literal), must=True)
            return f"else {said}, and then {self._fault_of(last)}"
        marks = [*link.premises, *([-link.literal] if link.literal else [])]
        return self._fault(link, [self.of[literal] for literal in marks])

    def _fault(self, move: Argument | Link, marks: Collection[Fact]) -> str:
        if snag := self.formula.snag_of(move):
            said = snag.words.format(*map(self.names.clue_at, snag.clues))
            others = sorted(self.formula.places(move.switches).difference(snag.clues))
            return f"{said}, given {listed(map(self.names.clue_at, others))}" if others else said
        clash = [self.of[-literal] for literal in move.focus]
        return self.faults.of(self._reasons(move.switches), marks, clash or list(marks))

    def _breaks(self, argument: Argument) -> tuple[Cell, ...]:
        last = argument.chain[-1] if argument.chain else argument
        marks = last.focus or last.premises
        return tuple(sorted(self.formula.places(last.switches)) or self._cells(marks))

    def _cells(self, literals: Iterable[int]) -> list[Cell]:
        cells = {cell for literal in literals for cell in self.of[literal].cells}
        return sorted(cell for cell in cells if cell in self.puzzle.grid)

    def _area(self, reasons: Iterable[Reason]) -> list[Cell]:
        return [cell for reason in reasons for cell in self.names.scope(reason)]

    def _cited(self, switches: Iterable[int], marks: Iterable[Fact], method: Method) -> set[Cell]:
        places, numbers = self.formula.places(switches) & self.places, self.puzzle.numbers
        if any(isinstance(c, Numeric) for rule in self.puzzle.in_force for c in rule.conditions):
            return places
        # Numbers that count nothing are labels, and a rule about one reads its equals too.
        seen = numbers if method is Method.CASES else {mark.cell for mark in marks}
        labels = {numbers.get(place) for place in places} - {None}
        return places | {cell for cell in seen if numbers.get(cell) in labels}

    def _reasons(self, switches: Iterable[int]) -> list[Reason]:
        return [self.formula.reason[switch] for switch in sorted(switches)]

    def _clues(self, switches: Iterable[int]) -> dict[str, Reason]:
        reasons = [reason for reason in self._reasons(switches) if reason.place is not None]
        reasons.sort(key=lambda reason: reason.place or ())
        return {self.names.clue(reason): reason for reason in reasons}

    def _rules(self, switches: Iterable[int]) -> list[Rule]:
        """What needs no rule comes of the form, which the first one describes."""
        used = {reason.rule for reason in self._reasons(switches)}
        return with_presumed(used, self.puzzle.in_force) or self.puzzle.in_force[:1]

    def _quoted(self, rules: Sequence[Rule]) -> str:
        """That a clue's own cell is unshaded, say, goes without saying beside another rule."""
        telling = [r for r in rules if not all(isinstance(c, CluesAre) for c in r.conditions)]
        texts = [rule.worded(self.puzzle.options) for rule in telling or rules]
        reads = any(isinstance(c, Numeric) for rule in rules for c in rule.conditions)
        texts += [rule.text for rule in self.puzzle.in_force if reads and not rule.conditions]
        return f"{'Rules' if texts[1:] else 'Rule'}: “{' '.join(texts)}”"


def _with_pronoun(fault: str, name: str) -> str:
    """Where the mark's own cell is the subject, so that like faults read alike."""
    fault = re.sub(rf"^(\w+) and {name} would", rf"{name} and \1 would", fault)
    return re.sub(rf"^{name}(?=( and \w+)? would)", "it", fault)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
