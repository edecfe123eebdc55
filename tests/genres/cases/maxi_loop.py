from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import (
    Broken,
    Cases,
    loops,
    random_regions,
)
from tests.genres.rooms import in_rooms, miscounted
from tests.genres.tracks import FULL_SIZES, LEFT_SQUARE, RING, TWO_SQUARES, full_loop

MAXI_LOOP = find_genre("maxi-loop")
ONE_LOOP, EVERY_CELL, COUNT = MAXI_LOOP.rules


def plant(rng, grid):
    return Puzzle(MAXI_LOOP, grid, regions=random_regions(rng, grid, 8)), full_loop(rng, grid)


CASES = Cases(
    MAXI_LOOP,
    broken=(
        Broken(ONE_LOOP, ". . . ./. . . .", TWO_SQUARES, "A A B B/A A B B"),
        Broken(EVERY_CELL, ". . ./. . .", LEFT_SQUARE, "A A B/A A B"),
        Broken(COUNT, "3 . ./. . .", RING, "A A B/A A B"),
    ),
    boards=loops,
    sizes=FULL_SIZES,
    start=in_rooms(MAXI_LOOP, size=4),
    rounds=32,
    dress=miscounted,
    usual=(8, 8),
    plant=plant,
)
