"""A SAT formula under construction: integer literals in plain lists, because that is fast."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from genres.kit.grid import Cell
from genres.kit.puzzle import Solution

T = TypeVar("T")

TRUE, FALSE = 1, -1
Clause = Sequence[int]
Assignment = set[int]
"""The literals that hold."""
Cuts = Callable[[Assignment], Iterable[Clause]]
"""A rule left out of the formula: gives clauses, true of every solution, that a guess breaks."""


@dataclass(frozen=True)
class Visible:
    """What a player writes. Two solutions are the same when these literals agree."""

    literals: Sequence[int]
    read: Callable[[Assignment], Solution]
    spell: Callable[[Solution], Mapping[Cell, Sequence[int]]]
    """The inverse of `read`: for each cell, the literals that hold and so decide its text."""


class Model:
    def __init__(self) -> None:
        self.top = TRUE
        self.clauses: list[Clause] = [[TRUE]]
        self.lazy: list[Cuts] = []
        self.blame: list[tuple[Cell, int, int]] = []
        """Which slice of `clauses` each clue caused."""
        self._unions: dict[tuple[int, ...], int] = {}
        self._differences: dict[tuple[int, int], int] = {}

    def var(self) -> int:
        self.top += 1
        return self.top

    def vars(self, count: int) -> range:
        self.top += count
        return range(self.top - count + 1, self.top + 1)

    def add(self, *literals: int) -> None:
        self.clauses.append(literals)

    def differ(self, a: int, b: int) -> int:
        """The literal that says just one of these two holds."""
        if FALSE in (a, b):
            return b if a == FALSE else a
        pair = (a, b) if a < b else (b, a)
        if not (x := self._differences.get(pair)):
            x = self._differences[pair] = self.var()
            self.clauses += (-x, a, b), (-x, -a, -b), (x, -a, b), (x, a, -b)
        return x

    def any_of(self, *literals: int) -> int:
        """The literal that says at least one of these holds."""
        if len(literals) == 1:
            return literals[0]
        if not (x := self._unions.get(literals)):
            x = self._unions[literals] = self.var()
            self.clauses += [(-x, *literals), *[(x, -literal) for literal in literals]]
        return x

    def each(self, clues: Mapping[Cell, T]) -> Iterator[tuple[Cell, T]]:
        """Loop over clues, noting the clauses of each so that a conflict can name its clues."""
        for cell, clue in clues.items():
            first = len(self.clauses)
            yield cell, clue
            self.blame.append((cell, first, len(self.clauses)))
