from functools import cache
from itertools import permutations, product

from genres.kit.puzzle import Puzzle
from genres.sudoku import EACH_ONCE, GIVENS, SUDOKU
from tests.genres.cases import Broken, Cases


@cache
def latin_squares(grid):
    found = [()]
    rows = list(permutations("1234"[: grid.cols]))
    for _ in range(grid.rows):
        found = [
            (*above, row)
            for above, row in product(found, rows)
            if all(a != b for other in above for a, b in zip(other, row, strict=True))
        ]
    return [{(row, col): board[row][col] for row, col in grid.cells} for board in found]


def start(rng, grid):
    regions = SUDOKU.default_regions(Puzzle(SUDOKU, grid))
    if not regions or rng.random() < 0.4:
        shuffled = rng.sample(grid.cells, len(grid.cells))
        regions = {cell: place // grid.cols for place, cell in enumerate(shuffled)}
    return Puzzle(SUDOKU, grid, regions=regions)


def plant(rng, grid):
    """A regular pattern, with its bands, stacks, lines and digits shuffled."""
    rows, cols = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    digits = rng.sample("123456789", 9)
    solution = {(r, c): digits[(3 * rows[r] + rows[r] // 3 + cols[c]) % 9] for r, c in grid.cells}
    return Puzzle(SUDOKU, grid, regions=SUDOKU.default_regions(Puzzle(SUDOKU, grid))), solution


CASES = Cases(
    SUDOKU,
    broken=(
        Broken(EACH_ONCE, ". ./. .", "1 2/1 2", regions="A A/B B"),
        Broken(EACH_ONCE, ". . ./. . ./. . .", "1 2 3/2 3 1/3 1 2", regions="A A B/A C B/C C B"),
        Broken(GIVENS, "2 ./. .", "1 2/2 1", regions="A A/B B"),
    ),
    clues="0 1 2 3 4 5 ?",
    boards=lambda puzzle: latin_squares(puzzle.grid),
    sizes=((1, 1), (2, 2), (3, 3), (4, 4), (4, 4), (4, 4)),
    start=start,
    usual=(9, 9),
    plant=plant,
)
