"""How hard a generated puzzle is, and how long it should take."""

from enum import StrEnum, auto

from genres.kit.deduction import deduce
from genres.kit.explaining.steps import Method, Step
from genres.kit.explaining.walk import explain
from genres.kit.grid import Cell
from genres.kit.proof import prove
from genres.kit.puzzle import Puzzle, Solution


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()

    @property
    def level(self) -> int:
        return list(Difficulty).index(self)


_TYPING, _SECONDS_A_MARK, _SECONDS_A_CASE = 10, 1.5, 15
_WORK = 5_000_000
"""For the walkthrough: a few seconds' worth."""
_SLOWER_BY_STANDARD = (1.0, 1.5, 3.0)


def out_of_reach(puzzle: Puzzle, solution: Solution, difficulty: Difficulty) -> list[Cell]:
    """The cells that stay unsolved when the solver looks no further ahead than this allows."""
    recipe = puzzle.genre.recipe
    assert recipe, "only a recipe says how deep each difficulty is"
    depth = recipe.depths[difficulty.level]
    return deduce(puzzle, solution, [depth], by_elimination=recipe.by_elimination).stuck


def standard_seconds(puzzle: Puzzle) -> tuple[int, int, int]:
    """Grandmaster, Master and Expert times for a unique puzzle. Nobody was timed for them."""
    if not puzzle.genre.by_rules:  # It has no walkthrough.
        return rounded_standards(puzzle, 0)
    (solution,) = prove(puzzle).solutions
    steps, cells = explain(puzzle, solution, work=_WORK).steps, len(puzzle.grid.cells)
    thought = sum(map(thinking_seconds, steps))
    # A walkthrough that was cut short stands for the whole.
    told = {cell for step in steps for fact in step.facts for cell in fact.cells}
    return rounded_standards(puzzle, thought * cells / max(cells / 4, len(told | {*puzzle.clues})))


def thinking_seconds(step: Step) -> float:
    """A grandmaster's, beyond what a step that follows at once would take."""
    return _SECONDS_A_MARK * step.depth + _SECONDS_A_CASE * (step.method is Method.CASES)


def rounded_standards(puzzle: Puzzle, thought: float, slower: float = 1) -> tuple[int, int, int]:
    recipe = puzzle.genre.recipe
    # Finding the next step takes longer on a larger grid, so time grows faster than area.
    routine = 100 * (len(puzzle.grid.cells) / 100) ** 1.2 * (recipe.pace if recipe else 1)
    best = _TYPING + routine * slower + thought
    step = 5 if best < 60 else 15
    grandmaster, master, expert = (round(best * by / step) * step for by in _SLOWER_BY_STANDARD)
    return grandmaster, master, expert
