from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations, product
from operator import eq

from genres import find_genre
from genres.kit.declaring.parts import spots
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.variant import every_variant
from tests.genres.cases import Broken, sudoku

SUDOKU = find_genre("sudoku")
ANTI_KNIGHT = every_variant()["anti-knight"]
DIAGONAL = every_variant()["diagonal"]
NON_CONSECUTIVE = every_variant()["non-consecutive"]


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


def skipping_squares(puzzle):
    """Latin squares in whose rows no neighbours differ by 1. The smallest has five."""
    side, found = puzzle.grid.cols, [()]
    rows = [r for r in permutations(range(side)) if all(abs(a - b) > 1 for a, b in pairwise(r))]
    for _ in range(side):
        found = [(*s, r) for s, r in product(found, rows) if not any(any(map(eq, r, o)) for o in s)]
    return [{(row, col): str(s[row][col] + 1) for row, col in puzzle.grid.cells} for s in found]


def rows_as_regions(rng, grid):
    return Puzzle(SUDOKU, grid, regions={(row, col): row for row, col in grid.cells})


_DIAGONAL, _ANTI_KNIGHT, _NON_CONSECUTIVE = (
    replace(
        sudoku.CASES,
        genre=SUDOKU.varied(variant),
        broken=(Broken(SUDOKU.varied(variant).rules[-1], sudoku.BLANK, sudoku.FILLED),),
        usual=(11, 11),
        plant=patterned(SUDOKU.varied(variant)),
    )
    for variant in (DIAGONAL, ANTI_KNIGHT, NON_CONSECUTIVE)
)


@cache
def kings_squares(grid):
    """Latin squares in which no number meets itself at a corner."""
    rows = [*permutations("12345"[: grid.cols])]
    found = [(row,) for row in rows]
    below = {
        a: [b for b in rows if not any(map(eq, a + a[1:] + b[1:], b + b[:-1] + a[:-1]))]
        for a in rows
    }
    for _ in range(grid.rows - 1):
        found = [(*above, row) for above in found for row in below[above[-1]]]
    latin = (
        s for s in found if all(len(set(column)) == grid.rows for column in zip(*s, strict=True))
    )
    return [{(row, col): square[row][col] for row, col in grid.cells} for square in latin]


def usual(rng, grid):
    boxes = SUDOKU.default_regions(Puzzle(SUDOKU, grid))
    return Puzzle(SUDOKU, grid, regions=boxes) if boxes else rows_as_regions(rng, grid)


def plainly_varied(name, board=sudoku.FILLED):
    genre = SUDOKU.varied(every_variant()[name])
    broken = (Broken(genre.rules[-1], sudoku.BLANK, board),)
    return replace(
        _DIAGONAL,
        genre=genre,
        broken=broken,
        plant=patterned(genre),
        rounds=12,
        start=usual,
        sizes=((1, 1), (3, 3), (4, 4), (4, 4)),
        dress=None,
    )


def all_given(name, part):
    """Each puzzle has every mark that is true of some Latin square."""

    def marked(puzzle, solution, rng):
        marks = part.true_of(puzzle, solution, rng)
        return replace(puzzle, parts={part.field: marks} if marks else {})

    def start(rng, grid):
        return marked(rows_as_regions(rng, grid), rng.choice(sudoku.latin_squares(grid)), rng)

    def plant(rng, grid):
        puzzle, solution = sudoku.plant(rng, grid)
        return marked(puzzle, solution, rng), solution

    return replace(
        plainly_varied(name),
        start=start,
        plant=plant,
        usual=(9, 9),
        sizes=((2, 2), (3, 3), (3, 3), (4, 4)),
        rounds=20,
    )


CASES = (
    replace(
        plainly_varied("anti-king"),
        boards=lambda puzzle: kings_squares(puzzle.grid),
        sizes=((1, 1), (2, 2), (5, 5)),
    ),
    plainly_varied("disjoint", "1 2 3 4/3 4 2 1/4 3 1 2/2 1 4 3"),
    all_given("all-white-dots", spots.WHITE_DOTS),
    all_given("all-black-dots", spots.BLACK_DOTS),
    all_given("all-xv", spots.XV),
    _DIAGONAL,
    _ANTI_KNIGHT,
    replace(
        _NON_CONSECUTIVE,
        boards=skipping_squares,
        sizes=((1, 1), (4, 4), (5, 5), (5, 5)),
        start=rows_as_regions,
        rounds=24,
    ),
)
