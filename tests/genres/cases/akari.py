from itertools import product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.figures import Block
from tests.genres.cases import Broken, Cases

AKARI = find_genre("akari")
WHITE, LIT, GLARE, COUNT = AKARI.rules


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
