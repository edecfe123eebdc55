"""How hard a generated puzzle is, and how long it should take."""

from enum import StrEnum, auto

from genres.kit.puzzle import Puzzle


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()

    @property
    def level(self) -> int:
        return list(Difficulty).index(self)


_SLOWER_BY_LEVEL = (1.0, 1.8, 3.2)
_SLOWER_BY_STANDARD = (1.0, 1.5, 3.0)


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
