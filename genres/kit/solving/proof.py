"""Solve a puzzle and prove that it has no second solution."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import count, islice

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.sat.constraints.connectivity import ConnectedCuts
from genres.kit.sat.constraints.drainage import drains_to_first
from genres.kit.sat.model import Assignment, Clause, Model
from genres.kit.sat.search import Search

_LOST = 60
"""Guesses that a search may make before it is taken to be wandering."""


class Verdict(StrEnum):
    UNIQUE = auto()
    MULTIPLE = auto()
    NONE = auto()
    TIMEOUT = auto()
    INVALID = auto()


@dataclass(frozen=True)
class Proof:
    verdict: Verdict
    solutions: tuple[Solution, ...] = ()
    reason: str = ""
    """Why there is no solution, where that was plain without a search."""


class EncodingError(RuntimeError):
    """The solver and the checker disagree. That is our fault, and no verdict may come of it."""


def prove(puzzle: Puzzle) -> Proof:
    """Runs until it knows. To limit its time, run it in a process that can be killed."""
    if reason := puzzle.genre.refute(puzzle):
        return Proof(Verdict.NONE, reason=reason)
    with collector_paused():
        found = tuple(islice(solutions(puzzle), 2))
    return Proof((Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[len(found)], found)


def solutions(puzzle: Puzzle) -> Iterator[Solution]:
    """Every solution, each passed by the genre's checker."""
    model = Model(whole=True)
    visible = puzzle.genre.encode(model, puzzle)
    drain_if_lost(model)
    with Search(model) as search, ExitStack() as stack:
        # A lazy rule may hold its model, and the collector would then have to scan every clause.
        stack.callback(model.lazy.clear)
        while (holds := search.find()) is not None:
            solution = visible.read(holds)
            if broken := [rule.name for rule in puzzle.genre.check(puzzle, solution)]:
                raise EncodingError(f"{puzzle.genre.name}: a solution breaks {broken}")
            yield solution
            search.add([[-lit if lit in holds else lit for lit in visible.literals]])


def drain_if_lost(model: Model) -> None:
    """With few clues, cuts alone can wander for minutes before all the cells join up.

    The clauses that guide them are implied, and cost more to load than most proofs take.
    """
    joins, guesses = [rule for rule in model.lazy if isinstance(rule, ConnectedCuts)], count(1)

    def drained(_: Assignment) -> list[Clause]:
        loaded = len(model.clauses)
        for rule in joins if next(guesses) == _LOST else ():
            drains_to_first(model, rule.grid, rule.layer)
        return model.clauses[loaded:]

    if joins:
        model.lazy.append(drained)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Clauses hold no cycles, and scanning them for some can double the time of a big board."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
