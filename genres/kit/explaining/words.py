"""From an argument to a step that a person can read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, groupby

from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.impasse import house_of
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Numeric, Rule, with_presumed
from genres.kit.explaining.faults import NAMED, Fault, Faults
from genres.kit.explaining.formula import Argument, Formula, Link
from genres.kit.explaining.naming import Names
from genres.kit.explaining.steps import Fact, Method, Step
from genres.kit.grid import Cell, cell_name
from genres.kit.solving.loosening import clue_places

_HELD_IN_MIND = 4
"""Marks that a solver can look ahead by without a pencil."""
_TOLD = 300
"""Characters that a trial's moves have room for. The picture numbers them all."""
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
        self.faults = Faults(formula, self.names, start)
        self.quoted: set[str] = set()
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
            text = self._trial(facts[0], first.chain)
        else:
            method, text, trial = Method.DIRECT, self._direct(arguments, premises), []
        tried = [self.of[move.literal] for move in first.moves if move.literal]
        self.faults.write(facts)
        rules, clues = self._rules(switches), self._clues(switches)
        focus = self._cells(first.focus)
        house = house_of(self.puzzle, focus) if focus[2:] and not (clues or trial) else None
        near = cell_name(next(cell for cell in facts[0].cells if cell in self.puzzle.grid))
        spot = listed([*clues][:NAMED] or [house[0] if house else f"the cells round {near}"])
        # A direct step turns on one rule, so those that it presumes would only bury it.
        presumed = {r for one in rules for r in with_presumed([one], rules) if r != one}
        texts = self._texts([r for r in rules if trial or r not in presumed])
        new = [text for text in texts if text not in self.quoted]
        self.quoted.update(new)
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
            why=_ADVICE[method] + _quoted(texts),
            text=f"{text} {self._numbers(cells)}{_quoted(new)}".rstrip(),
        )

    def _direct(self, arguments: Sequence[Argument], premises: Sequence[Fact]) -> str:
        by_fault: dict[str, list[Fact]] = {}
        marks, left = list(premises), {self.of[own.literal]: own for own in arguments}
        while left:
            faults = ((f, self._fault(own, [*marks, f.denied])) for f, own in left.items())
            # What is plain comes first, for it may make the rest plain.
            fact, fault = _plainest(faults)
            if not fact.other:
                fault = fault.replace(f"fit {cell_name(fact.cell)}", "fit there")
            by_fault.setdefault(fault, []).append(fact)
            marks.append(fact)
            del left[fact]
        said, clue = list[str](), next(iter(self._clues(arguments[0].switches)), None)
        for fault, own in by_fault.items():
            why = fault.replace(f"{clue} would", "it would") if said and clue else fault
            said.append(_capital(f"{self.names.marks(own, must=True)}, or {why}."))
        return " ".join(said)

    def _trial(self, fact: Fact, chain: Sequence[Link]) -> str:
        marks, moves = self.names.marks, []
        for why, links in groupby(chain[:-1], self._grounds):
            moves.append(marks(self.of[link.literal] for link in links if link.literal) + why)
        fitting = sum(length <= _TOLD for length in accumulate(map(len, moves)))
        if fitting < len(moves) - 1:
            moves[fitting:] = ["more follows, as numbered in the picture"]
        last = chain[-1]
        fault = self._fault(last, [self.of[literal] for literal in last.premises]).words
        return (
            f"{_capital(marks([fact], must=True))}. If not, {'; '.join(moves)}; but then {fault}."
        )

    def _grounds(self, link: Link) -> str:
        """A move that needs no clue is plain enough without its rule."""
        clues = list(self._clues(link.switches))
        if link.aside:
            return " (by trial)"
        return f" (by {listed(clues) if len(clues) < 3 else 'the marked clues'})" if clues else ""

    def _by_cases(self, facts: Sequence[Fact], switches: Collection[int]) -> str:
        marks, clues = self.names.marks, list(self._clues(switches))
        found = _capital(marks(facts, must=True))
        if not clues:
            return f"{found}: any other way on breaks a rule."
        named = listed(clues) if len(clues) <= NAMED else f"the {len(clues)} marked clues"
        return f"{found}: try each way to satisfy {named}."

    def _numbers(self, cells: Mapping[Cell, str]) -> str:
        """Where no mark is a number, those that the marks decide."""
        numbers = [Fact(cell, text) for cell, text in cells.items() if text != "."]
        if numbers and self.puzzle.genre.form.numbers_follow:
            return f"So {self.names.marks(numbers)}. "
        return ""

    def _fault(self, move: Argument | Link, marks: Collection[Fact]) -> Fault:
        if snag := self.formula.snag_of(move):
            said = snag.words.format(*map(self.names.clue_at, snag.clues))
            others = sorted(self.formula.places(move.switches).difference(snag.clues))
            given = f", given {listed(map(self.names.clue_at, others))}" if others else ""
            return Fault(said + given)
        clash = [self.of[-literal] for literal in move.focus]
        return self.faults.of(self._reasons(move.switches), marks, clash)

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

    def _texts(self, rules: Sequence[Rule]) -> list[str]:
        """That a clue's own cell is unshaded, say, goes without saying beside another rule."""
        telling = [r for r in rules if not all(c.on_sight for c in r.conditions)]
        texts = [rule.worded(self.puzzle.options) for rule in telling or rules]
        reads = any(isinstance(c, Numeric) for rule in rules for c in rule.conditions)
        return texts + [r.text for r in self.puzzle.in_force if reads and not r.conditions]


def _quoted(texts: Sequence[str]) -> str:
    return f"{'Rules' if texts[1:] else 'Rule'}: “{' '.join(texts)}”" if texts else ""


def _plainest(faults: Iterable[tuple[Fact, Fault]]) -> tuple[Fact, str]:
    vague = []
    for fact, fault in faults:
        if not fault.is_vague:
            return fact, fault.words
        vague.append((fact, fault.words))
    return vague[0]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
