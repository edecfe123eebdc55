from functools import cache
from itertools import product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside

BATTLESHIPS = find_genre("battleships")
PLACE, APART, COUNTS, GIVENS = BATTLESHIPS.rules

FLEETS = (1,), (2,), (3,), (1, 1), (2, 1), (2, 2), (3, 1), (4, 2), (2, 1, 1), (3, 2, 1), (1, 1, 1)


@cache
def boards(grid):
    """Row by row, with no two ship cells corner to corner."""
    found = [()]
    for _ in range(grid.rows):
        found = [
            (*above, row)
            for above, row in product(found, range(1 << grid.cols))
            if not above or not above[-1] & (row << 1 | row >> 1)
        ]
    return [{(r, c): ".#"[rows[r] >> c & 1] for r, c in grid.cells} for rows in found]


def start(rng, grid):
    return Puzzle(BATTLESHIPS, grid, parts={"fleet": rng.choice(FLEETS[: len(grid.cells)])})


CASES = Cases(
    BATTLESHIPS,
    broken=(
        Broken(PLACE, ". . .", "# . #", parts={"fleet": "2"}),
        Broken(PLACE, ". . . .", "# # . #", parts={"fleet": "2"}),
        Broken(APART, ". ./. .", "# ./. #", parts={"fleet": "1 1"}),
        Broken(APART, ". . ./. . .", "# # ./. # .", parts={"fleet": "3"}),
        Broken(COUNTS, ". .", "# .", parts={"fleet": "1", "outside": {"bottom": "0 ."}}),
        Broken(GIVENS, "~ .", "# .", parts={"fleet": "1"}),
        Broken(GIVENS, "? .", ". #", parts={"fleet": "1"}),
        Broken(GIVENS, ". < .", "# # .", parts={"fleet": "2"}),
        Broken(GIVENS, ". # .", "# # .", parts={"fleet": "2"}),
        Broken(GIVENS, "o .", "# #", parts={"fleet": "2"}),
    ),
    clues="~ ^ v < > # o ? ?",
    boards=lambda puzzle: boards(puzzle.grid),
    sizes=((1, 1), (1, 2), (1, 6), (5, 1), (2, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 3)),
    start=start,
    dress=with_outside,
)
