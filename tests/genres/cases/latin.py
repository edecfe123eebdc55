from dataclasses import replace
from itertools import product

from genres.kit.puzzle import Puzzle
from genres.sudoku import SUDOKU
from genres.variants.latin import ANTI_KNIGHT, DIAGONAL, NON_CONSECUTIVE
from tests.genres.cases import Broken, sudoku


def patterned(genre):
    """The first square that the checker allows, of those that step evenly across and down."""

    def plant(rng, grid):
        side = grid.cols
        puzzle = Puzzle(genre, grid, regions={(row, col): row for row, col in grid.cells})
        boards = (
            {(row, col): str((down * row + across * col) % side + 1) for row, col in grid.cells}
            for down, across in product(rng.sample(range(side), side), repeat=2)
        )
        return puzzle, next(board for board in boards if not any(genre.check(puzzle, board)))

    return plant


CASES = tuple(
    replace(
        sudoku.CASES,
        genre=SUDOKU.varied(variant),
        broken=(Broken(*variant.rules, sudoku.BLANK, sudoku.FILLED),),
        usual=(11, 11),
        plant=patterned(SUDOKU.varied(variant)),
    )
    for variant in (DIAGONAL, ANTI_KNIGHT, NON_CONSECUTIVE)
)
