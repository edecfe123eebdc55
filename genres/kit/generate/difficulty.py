"""How hard a generated puzzle is, and how long it should take."""

from enum import StrEnum, auto

from genres.kit.deduction import deduce
from genres.kit.grid import Cell
from genres.kit.puzzle import Puzzle, Solution


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()

    @property
    def level(self) -> int:
        return list(Difficulty).index(self)


_SLOWER_BY_LEVEL = (1.0, 1.8, 3.2)
_SLOWER_BY_STANDARD = (1.0, 1.5, 3.0)


def out_of_reach(puzzle: Puzzle, solution: Solution, difficulty: Difficulty) -> list[Cell]:
    """The cells that stay unsolved when the solver looks no further ahead than this allows."""
    recipe = puzzle.genre.recipe
    assert recipe, "only a recipe says how deep each difficulty is"
    depth = recipe.depths[difficulty.level]
    return deduce(puzzle, solution, [depth], by_elimination=recipe.by_elimination).stuck


def estimate_seconds(puzzle: Puzzle, difficulty: Difficulty) -> tuple[int, int, int]:
    """Grandmaster, Master and Expert times. A rule of thumb: nobody was timed for it."""
    recipe = puzzle.genre.recipe
    # Finding the next step takes longer on a larger grid, so time grows faster than area.
    work = 100 * (len(puzzle.grid.cells) / 100) ** 1.2 * _SLOWER_BY_LEVEL[difficulty.level]
    typing = 10
    best = typing + work * (recipe.pace if recipe else 1)
    step = 5 if best < 60 else 15
    grandmaster, master, expert = (round(best * by / step) * step for by in _SLOWER_BY_STANDARD)
    return grandmaster, master, expert
