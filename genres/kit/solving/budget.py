"""A limit on solver work that is counted, not timed, so that it falls the same way every time."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import ClassVar

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.sat.model import Assignment, Clause, Model
from genres.kit.sat.search import GaveUpError, Search

_ALLOWANCE = 30_000_000
"""In literals propagated, or what costs as much: a few seconds' worth."""
CONFLICTS = 10_000
"""The most that one call of the solver may take."""


class Budget:
    """Searches that share one allowance, and raise GaveUpError once it is spent."""

    spent: ClassVar[int] = 0
    """By all budgets, so that a caller can tell what a call cost it."""

    def __init__(self, allowance: int = _ALLOWANCE) -> None:
        self.left = allowance

    @contextmanager
    def search(self, model: Model) -> Iterator[Search]:
        counted = 0

        def charge(_: Assignment) -> list[Clause]:
            nonlocal counted
            self._spend(_work(search) - counted + 3 * model.top)
            counted = _work(search)
            self.check()
            return []

        self._spend(10 * len(model.clauses))
        # As a lazy rule it is called for every guess, so endless cuts are paid for too.
        model.lazy.append(charge)
        with Search(model) as search:
            try:
                yield search
            finally:
                self._spend(_work(search) - counted)

    def solutions(self, puzzle: Puzzle, most: int, rng: Random | None = None) -> list[Solution]:
        """With `rng` they are scattered, where otherwise each is much like the last."""
        self.check()
        model, found = Model(), list[Solution]()
        visible = puzzle.genre.encode(model, puzzle)
        with self.search(model) as search:
            while len(found) < most:
                if rng:
                    search.solver.set_phases([rng.choice((n, -n)) for n in visible.literals])
                if (holds := search.find((), CONFLICTS)) is None:
                    break
                found.append(visible.read(holds))
                search.add([[-lit if lit in holds else lit for lit in visible.literals]])
        return found

    def _spend(self, work: int) -> None:
        self.left -= work
        Budget.spent += work

    def check(self) -> None:
        if self.left < 0:
            raise GaveUpError


def _work(search: Search) -> int:
    done: dict[str, int] = search.solver.accum_stats()
    return done["propagations"] + 300 * done["conflicts"]
