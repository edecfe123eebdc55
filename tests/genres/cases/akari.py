from itertools import product

from genres.akari import AKARI, COUNT, GLARE, LIT, WHITE
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.rules.black_cells import Block
from tests.genres.cases import Broken, Cases


def placings(puzzle):
    cells = puzzle.grid.cells
    return (dict(zip(cells, texts, strict=True)) for texts in product(".*", repeat=len(cells)))


def start(rng, grid):
    black = rng.choices(grid.cells, k=rng.randrange(4))
    return Puzzle(AKARI, grid, dict.fromkeys(black, Block(None)))


CASES = Cases(
    AKARI,
    broken=(
        Broken(WHITE, ". #/# #", "* ./. *"),
        Broken(LIT, ". # .", "* . ."),
        Broken(GLARE, ". . .", "* . *"),
        Broken(COUNT, ". 1 .", "* . *"),
    ),
    clues="# 0 1 2 3 4",
    boards=placings,
    start=start,
)
