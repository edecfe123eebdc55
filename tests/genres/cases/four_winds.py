from itertools import product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from genres.kit.grid import Direction
from tests.genres.cases import TINY, Broken, Cases

FOUR_WINDS = find_genre("four-winds")
LINES, LENGTH = FOUR_WINDS.rules


def boards(puzzle):
    """Each empty cell runs away from any number in line with it."""
    grid, clues = puzzle.grid, puzzle.clues.keys()
    texts = [
        "." if cell in clues else [w.value for w in Direction if clues & grid.ray(cell, w.opposite)]
        for cell in grid.cells
    ]
    return (dict(zip(grid.cells, board, strict=True)) for board in product(*texts))


def start(rng, grid):
    cells = rng.sample(grid.cells, min(rng.randrange(6), len(grid.cells)))
    return Puzzle(FOUR_WINDS, grid, dict.fromkeys(cells, Number(None)))


CASES = Cases(
    FOUR_WINDS,
    broken=(
        Broken(LINES, "1 . .", ". > ."),
        Broken(LINES, "1 . .", ". > <"),
        Broken(LINES, "1 0", ". >"),
        Broken(LENGTH, "1 . 0", ". < ."),
    ),
    clues="0 1 2 3 4 6 ?",
    boards=boards,
    sizes=(*TINY, (4, 4)),
    start=start,
)
