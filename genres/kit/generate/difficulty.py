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
_WORK = 400_000
"""For the walkthrough: a third of a second's worth."""
_EFFORTS = 70, 150
"""Where medium and hard begin, for a genre that has not been measured."""
_SLOWER_BY_STANDARD = (1.0, 1.5, 3.0)


def thinking_seconds(step: Step) -> float:
    """A grandmaster's, to recall earlier marks, look ahead and go through cases."""
    recalling = _SECONDS_A_PREMISE * min(len(step.premises), _MOST_PREMISES)
    return (
        recalling + _SECONDS_A_MARK * step.depth + _SECONDS_A_CASE * (step.method is Method.CASES)
    )


def effort(puzzle: Puzzle, solution: Solution, usual: float = 0, work: float = _WORK) -> float:
    """The seconds of thought in a unique puzzle's walkthrough, for each 100 cells.

    An opening says little of the rest, so what `work` leaves unexplained counts as `usual`.
    """
    steps = explain(puzzle, solution, work=work).steps
    told = {cell for step in steps for fact in step.facts for cell in fact.cells}
    told.update(*(step.cells for step in steps))
    empty = solution.keys() - puzzle.clues.keys() or solution.keys()
    return 100 * sum(map(thinking_seconds, steps)) / len(solution) + usual * (
        len(empty - told) / len(empty)
    )


def usual_effort(efforts: tuple[int, int] | None, difficulty: Difficulty) -> float:
    medium, hard = efforts or _EFFORTS
    return (0.7 * medium, (medium + hard) / 2, 1.3 * hard)[difficulty.level]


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
