"""What the clues of an unfinished puzzle force so far."""

from contextlib import suppress
from dataclasses import dataclass

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.explaining.formula import Formula
from genres.kit.explaining.steps import Fact
from genres.kit.grid import Cell, Solution
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import CONFLICTS, Budget


@dataclass(frozen=True)
class Forced:
    marks: tuple[Fact, ...]
    """Every solution has them."""
    cells: frozenset[Cell]
    """Those that the marks settle."""
    is_all: bool
    """Otherwise the search gave up on some, which may be forced too."""


def forced(puzzle: Puzzle, solution: Solution) -> Forced:
    """`solution` is any one of its solutions."""
    formula, budget = Formula(puzzle, solution), Budget()
    facts, proved = formula.facts, set[int]()
    doubtful = set(facts.wanted)
    with budget.search(formula.model) as search:
        search.add([switch] for switch in formula.reason)
        for literal in filter(doubtful.__contains__, facts.wanted):
            with suppress(GaveUpError):
                budget.check()
                search.solver.set_phases([-each for each in doubtful])
                if other := search.find([-literal], CONFLICTS):
                    doubtful.intersection_update(other)
                else:
                    proved.add(literal)
                    search.add([[literal]])
    cells = frozenset(puzzle.genre.form.decided(puzzle, facts, proved))
    return Forced(tuple(facts.made(proved)), cells, doubtful == proved)
