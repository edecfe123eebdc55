from itertools import chain, permutations, product

from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms

RIPPLE_EFFECT = find_genre("ripple-effect")
ONCE_IN_REGION, SPACED, GIVENS = RIPPLE_EFFECT.rules


def numberings(puzzle):
    regions = puzzle.region_cells
    for orders in product(*(permutations("123456"[: len(cells)]) for cells in regions)):
        yield dict(sorted(zip(chain(*regions), chain(*orders), strict=True)))


def start(rng, grid):
    while True:
        puzzle = in_rooms(RIPPLE_EFFECT)(rng, grid)
        if max(map(len, puzzle.region_cells)) <= 5 or len(grid.cells) > 20:
            return puzzle


CASES = Cases(
    RIPPLE_EFFECT,
    broken=(
        Broken(ONCE_IN_REGION, ". . .", "1 2 1", "A A A"),
        Broken(SPACED, ". . . .", "1 2 1 2", "A A B B"),
        Broken(GIVENS, "2 .", "1 2", "A A"),
    ),
    clues="0 1 2 3 4 ?",
    boards=numberings,
    sizes=((1, 1), (1, 2), (1, 7), (6, 1), (2, 2), (2, 3), (4, 2), (3, 3), (2, 5)),
    start=start,
)
