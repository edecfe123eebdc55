"""How hard a puzzle is, and how long it should take. Both are read off its walkthrough."""

from enum import StrEnum, auto
from math import inf

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.explaining.steps import Method, Step
from genres.kit.explaining.walk import explain
from genres.kit.grid import Grid


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()

    @property
    def level(self) -> int:
        return list(Difficulty).index(self)


_TYPING, _SECONDS_A_MARK, _SECONDS_A_CASE = 10, 1.5, 15
_SECONDS_A_PREMISE, _MOST_PREMISES = 0.1, 24
_UNNOTICED = 2
"""Seconds of effort that are not worth another sketch."""
_WORK = 700_000
"""For the walkthrough: under a second's worth."""
_SLOWER_BY_STANDARD = (1.0, 1.5, 3.0)


def thinking_seconds(step: Step) -> float:
    """A grandmaster's, to recall earlier marks, look ahead and go through cases."""
    recalling = _SECONDS_A_PREMISE * min(len(step.premises), _MOST_PREMISES)
    return (
        recalling + _SECONDS_A_MARK * step.depth + _SECONDS_A_CASE * (step.method is Method.CASES)
    )


def effort(puzzle: Puzzle, solution: Solution) -> float:
    """The seconds of thought in a unique puzzle's walkthrough, for each 100 cells."""
    steps = explain(puzzle, solution, work=_WORK).steps
    # A walkthrough that was cut short stands for the whole.
    told = {cell for step in steps for fact in step.facts for cell in fact.cells}
    given = puzzle.clues if len(puzzle.clues) < len(solution) else ()
    cells = len(solution.keys() & told.union(given))
    return 100 * sum(map(thinking_seconds, steps)) / max(len(solution) / 4, cells)


def off_level(efforts: tuple[int, int], difficulty: Difficulty, measured: float) -> float:
    """How far an effort lies outside those of a difficulty."""
    least, most = (0, *efforts, inf)[difficulty.level :][:2]
    return max(0, max(least - measured, measured - most) - _UNNOTICED)


def standard_seconds(grid: Grid, pace: float, thought: float) -> tuple[int, int, int]:
    # Finding the next step takes longer on a larger grid, so time grows faster than area.
    best = _TYPING + 100 * (len(grid.cells) / 100) ** 1.2 * pace + thought
    step = 5 if best < 60 else 15
    grandmaster, master, expert = (round(best * by / step) * step for by in _SLOWER_BY_STANDARD)
    return grandmaster, master, expert
