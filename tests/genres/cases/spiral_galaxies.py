from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import SIZES, divisions, sketch_of

SPIRAL_GALAXIES = find_genre("spiral-galaxies")
ONE_DOT, SYMMETRIC = SPIRAL_GALAXIES.rules

AMBIGUOUS = frozenset({(1, 3), (3, 1), (3, 5), (5, 3)})
"""On 3x3, the rows or the columns may take the corners, once a dot has the middle."""


def start(rng, grid):
    puzzle = sketch_of(Puzzle(SPIRAL_GALAXIES, grid), rng).puzzle
    dots = puzzle.parts["grid"]
    if (grid.rows, grid.cols) == (3, 3) and rng.random() < 0.4:
        dots = AMBIGUOUS | {(3, 3)}
    if rng.random() < 0.4:
        moved = rng.randrange(1, 2 * grid.rows), rng.randrange(1, 2 * grid.cols)
        dots = dots - {rng.choice([*sorted(dots), None])} | {moved}
    return replace(puzzle, parts={"grid": dots})


CASES = Cases(
    SPIRAL_GALAXIES,
    broken=(
        Broken(ONE_DOT, "o .", "1 2"),
        Broken(SYMMETRIC, "o . o", "1 1 2"),
    ),
    boards=divisions,
    sizes=SIZES,
    start=start,
)
