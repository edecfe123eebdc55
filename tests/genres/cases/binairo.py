from itertools import chain, permutations, product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases

BINAIRO = find_genre("binairo")
GIVENS, HALF, NO_THREE, UNLIKE = BINAIRO.rules
BLANK_6X6 = "/".join([". . . . . ."] * 6)


def balanced(puzzle):
    """Those whose rows are half black."""
    grid = puzzle.grid
    rows = sorted(set(permutations("#." * (grid.cols // 2))))
    for board in product(rows, repeat=grid.rows):
        if board[0] != board[1]:
            yield dict(zip(grid.cells, chain(*board), strict=True))


def plant(rng, grid):
    """Each row is the one above, moved along by one."""
    pattern = rng.choice(("##.#..", "#.##.."))
    return Puzzle(BINAIRO, grid), {(r, c): pattern[(r + c) % 6] for r, c in grid.cells}


CASES = Cases(
    BINAIRO,
    broken=(
        Broken(GIVENS, "0 ./. .", "# ./. #"),
        Broken(HALF, ". ./. .", "# #/. #"),
        Broken(
            NO_THREE,
            BLANK_6X6,
            "# . . # . #/. . # . # #/# . # . # ./# # . . . #/. # # # . ./. # . # # .",
        ),
        Broken(UNLIKE, ". ./. ./. ./. .", "# ./. #/# ./. #"),
    ),
    rounds=24,
    clues="w b",
    sizes=((2, 2), (2, 4), (4, 4), (4, 4), (4, 4)),
    boards=balanced,
    plant=plant,
    usual=(6, 6),
)
