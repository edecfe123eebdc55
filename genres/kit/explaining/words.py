"""From an argument to a step that a person can read."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from genres.kit.encoding import Reason
from genres.kit.explaining.formula import Argument, Formula, Link
from genres.kit.explaining.naming import Names, cells_named, listed
from genres.kit.explaining.steps import Fact, Method, Step
from genres.kit.grid import Cell, cell_name
from genres.kit.rule import Rule

_HELD_IN_MIND = 4
"""Marks that a solver can look ahead by without a pencil."""
_TOLD = 8
"""Marks of a trial that its text has room for. The picture has them all."""


class Narrator:
    def __init__(self, formula: Formula) -> None:
        self.formula, self.puzzle, self.of = formula, formula.puzzle, formula.facts.of
        self.names = Names(formula.puzzle)

    def step(self, arguments: Sequence[Argument], cells: Mapping[Cell, str]) -> Step:
        first = arguments[0]
        switches = frozenset().union(*(argument.switches for argument in arguments))
        premises = sorted({premise for argument in arguments for premise in argument.premises})
        facts = [self.of[argument.literal] for argument in arguments]
        rules, clues = self._rules(switches), self._clues(switches)
        trial = [facts[0].denied, *(self.of[m.literal] for m in first.chain if m.literal)]
        house = None if clues else self._house(first)
        if first.by_cases:
            method, text = Method.CASES, self._by_cases(facts, switches)
        elif len(first.chain) > 1:
            method = Method.LOOK_AHEAD if len(trial) <= _HELD_IN_MIND else Method.TRIAL
            text = self._trial(facts[0], first.chain, method)
        else:
            method, text = Method.DIRECT, self._direct(facts, first, switches)
        near = cell_name(next(cell for cell in facts[0].cells if cell in self.puzzle.grid))
        spot = (
            listed(list(clues)[:4]) if clues else house[0] if house else f"the cells round {near}"
        )
        return Step(
            facts=tuple(facts),
            cells=cells,
            clues=tuple(sorted(self._places(clues.values(), arguments))),
            rules=tuple(rule.name for rule in rules),
            premises=tuple(self.of[premise] for premise in premises),
            area=tuple(house[1] if house else self._area(clues.values())),
            method=method,
            trial=tuple(trial) if method is not Method.DIRECT else (),
            breaks=self._breaks(first) if method is not Method.DIRECT else (),
            where=f"Look at {spot}.",
            why=_LEADS[method] + " ".join(map(self._text, rules)),
            text=text,
        )

    def _direct(self, facts: Sequence[Fact], first: Argument, switches: Collection[int]) -> str:
        said = self.names.marks(facts)
        return f"{_capital(self._because(first, switches))}, {said}. {self._quoted(switches)}"

    def _trial(self, fact: Fact, chain: Sequence[Link], method: Method) -> str:
        marks = self.names.marks
        *links, last = chain
        moves = [f"{marks([self.of[m.literal]])} ({self._by(m)})" for m in links if m.literal]
        if len(moves) > _TOLD:
            moves[_TOLD - 2 : -1] = [f"{len(moves) - _TOLD + 1} more marks follow"]
        lead = "This takes a trial. " * (method is Method.TRIAL)
        return (
            f"{lead}Suppose {marks([fact.denied])}. Then {'; then '.join(moves)}. "
            f"That breaks a rule at {self._at(last)}: {self._quoted(last.switches)} "
            f"So {marks([fact])}."
        )

    def _by_cases(self, facts: Sequence[Fact], switches: Collection[int]) -> str:
        clues = listed(self._clues(switches) or ["the rules"])
        return (
            f"This takes a trial of several cases. Every way to satisfy {clues} agrees that "
            f"{self.names.marks(facts)}. {self._quoted(switches)}"
        )

    def _because(self, argument: Argument, switches: Collection[int]) -> str:
        if clues := self._clues(switches):
            return f"to satisfy {listed(clues)}"
        house = self._house(argument)
        return f"in {house[0]}" if house else "by the marks beside it"

    def _by(self, link: Link) -> str:
        if clues := self._clues(link.switches):
            return f"by {listed(clues)}"
        return listed(rule.name for rule in self._rules(link.switches))

    def _at(self, link: Link) -> str:
        return listed(
            self._clues(link.switches) or [cells_named(self._cells(link.focus)[:4] or [(0, 0)])]
        )

    def _breaks(self, argument: Argument) -> tuple[Cell, ...]:
        last = argument.chain[-1] if argument.chain else argument
        return tuple(sorted(self.formula.places(last.switches)) or self._cells(last.focus))

    def _cells(self, literals: Iterable[int]) -> list[Cell]:
        cells = {cell for literal in literals for cell in self.of[literal].cells}
        return sorted(cell for cell in cells if cell in self.puzzle.grid)

    def _house(self, argument: Argument) -> tuple[str, list[Cell]] | None:
        return self.names.house(self._cells(argument.focus))

    def _area(self, reasons: Iterable[Reason]) -> list[Cell]:
        area: list[Cell] = []
        for reason in reasons:
            if (part := self.names.part(reason)) and reason.place:
                area += part.scope(reason.place, self.puzzle)
        return area

    def _places(self, reasons: Iterable[Reason], arguments: Sequence[Argument]) -> set[Cell]:
        return {reason.place for reason in reasons if reason.place}

    def _clues(self, switches: Iterable[int]) -> dict[str, Reason]:
        reasons = [self.formula.reason[s] for s in switches if s in self.formula.place]
        reasons.sort(key=lambda reason: reason.place or ())
        return {self.names.clue(reason): reason for reason in reasons}

    def _rules(self, switches: Iterable[int]) -> list[Rule]:
        """What needs no rule comes of the form, which the first one describes."""
        used = {self.formula.reason[switch].rule for switch in switches}
        return [rule for rule in self.puzzle.in_force if rule in used] or self.puzzle.in_force[:1]

    def _quoted(self, switches: Iterable[int]) -> str:
        return f"“{' '.join(map(self._text, self._rules(switches)))}”"

    def _text(self, rule: Rule) -> str:
        return rule.text.format_map(self.puzzle.options)


_LEADS = {
    Method.DIRECT: "",
    Method.LOOK_AHEAD: "Try a mark there, and see what follows. ",
    Method.TRIAL: "It takes a trial: try a mark there, and follow it until a rule breaks. ",
    Method.CASES: "It takes a trial: list the ways to satisfy them, and see what those share. ",
}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
