"""A SAT formula under construction: integer literals in plain lists, because that is fast."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from genres.kit.grid import Cell, Solution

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
    texts: Callable[[], Mapping[int, tuple[Cell, str]]] = dict
    """Where a literal writes a text in a cell, which `read` takes a whole grid's work to tell."""


class Model:
    def __init__(self, *, whole: bool = False) -> None:
        self.whole = whole
        """No clue will be set aside, so the clauses of one may lean on the others."""
        self.top = TRUE
        self.clauses: list[Clause] = [[TRUE]]
        self.lazy: list[Cuts] = []
        self.blame: list[tuple[Cell, int, int]] = []
        """Which slice of `clauses` each clue caused."""
        self.switch_for: Callable[[Cell], int] | None = None
        """If set, it gives the literal that each clue's clauses hang on."""
        self._root: tuple[list[Clause], list[Cuts]] | None = None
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
        if TRUE in (a, b):
            return -b if a == TRUE else -a
        pair = (a, b) if a < b else (b, a)
        if not (x := self._differences.get(pair)):
            x = self._differences[pair] = self.var()
            self._define((-x, a, b), (-x, -a, -b), (x, -a, b), (x, a, -b))
        return x

    def any_of(self, *literals: int) -> int:
        """The literal that says at least one of these holds."""
        if len(literals) == 1:
            return literals[0]
        if not (x := self._unions.get(literals)):
            x = self._unions[literals] = self.var()
            self._define((-x, *literals), *[(x, -literal) for literal in literals])
        return x

    def each(self, clues: Mapping[Cell, T]) -> Iterator[tuple[Cell, T]]:
        """Loop over clues, noting the clauses of each so that a conflict can name its clues."""
        if self.switch_for:
            for item in clues.items():
                with self.only_if(self.switch_for(item[0])):
                    yield item
        elif self._root or self.whole:
            yield from clues.items()
        else:
            clauses, blame, first = self.clauses, self.blame, len(self.clauses)
            for item in clues.items():
                yield item
                blame.append((item[0], first, first := len(clauses)))

    @contextmanager
    def only_if(self, literal: int) -> Iterator[None]:
        """The clauses and lazy rules added in the block bind only while the literal holds."""
        clauses, lazy = list[Clause](), list[Cuts]()
        with self._writing_to(clauses, lazy):
            yield
        self.clauses += [(-literal, *clause) for clause in clauses]
        self.lazy += [partial(_cuts_if, literal, cuts) for cuts in lazy]

    def always(self) -> AbstractContextManager[None]:
        """Lifts every `only_if`, for clauses that only define variables which others will use."""
        return self._writing_to(*self._root) if self._root else nullcontext()

    @contextmanager
    def _writing_to(self, clauses: list[Clause], lazy: list[Cuts]) -> Iterator[None]:
        before = self.clauses, self.lazy, self._root
        self.clauses, self.lazy, self._root = clauses, lazy, self._root or before[:2]
        try:
            yield
        finally:
            self.clauses, self.lazy, self._root = before

    def _define(self, *clauses: Clause) -> None:
        (self._root[0] if self._root else self.clauses).extend(clauses)


def _cuts_if(literal: int, cuts: Cuts, holds: Assignment) -> list[Clause]:
    return [(-literal, *clause) for clause in cuts(holds)] if literal in holds else []
