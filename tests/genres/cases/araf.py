from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import SIZES, divisions

ARAF = find_genre("araf")
TWO_NUMBERS, BETWEEN = ARAF.rules


def start(rng, grid):
    cells = rng.sample(grid.cells, min(len(grid.cells), rng.choice((2, 4, 4, 6))))
    return Puzzle(ARAF, grid, dict.fromkeys(cells, Number(None)))


def loosened(rng, puzzle, solution):
    """Some numbers move away from the area, a few far beyond the size of the grid."""
    clues = dict(puzzle.clues)
    for cell, number in puzzle.numbers.items():
        if number is not None and rng.random() < 0.3:
            area = list(solution.values()).count(solution[cell])
            further = number + rng.choice((1, 2, 20)) if number > area else max(0, number - 1)
            clues[cell] = Number(further)
    return replace(puzzle, clues=clues)


CASES = Cases(
    ARAF,
    broken=(
        Broken(TWO_NUMBERS, "1 3 .", "1 1 2"),
        Broken(TWO_NUMBERS, "1 4 4", "1 1 1"),
        Broken(BETWEEN, "1 . 3", "1 1 1"),
        Broken(BETWEEN, "? . 3", "1 1 1"),
        Broken(BETWEEN, "4 . 6", "1 1 1"),
    ),
    clues="0 1 2 3 4 5 12 ?",
    boards=divisions,
    sizes=SIZES,
    start=start,
    dress=loosened,
    usual=(7, 7),
)
