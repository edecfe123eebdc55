"""Cases for a loop through every cell, with a number for each region."""

from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import (
    Broken,
    Cases,
    loops,
    random_regions,
)
from tests.genres.rooms import in_rooms, miscounted
from tests.genres.tracks import FULL_SIZES, LEFT_SQUARE, RING, TWO_SQUARES, full_loop


def tour_cases(genre):
    one_loop, every_cell, count = genre.rules

    def plant(rng, grid):
        return Puzzle(genre, grid, regions=random_regions(rng, grid, 8)), full_loop(rng, grid)

    return Cases(
        genre,
        broken=(
            Broken(one_loop, ". . . ./. . . .", TWO_SQUARES, "A A B B/A A B B"),
            Broken(every_cell, ". . ./. . .", LEFT_SQUARE, "A A B/A A B"),
            Broken(count, "3 . ./. . .", RING, "A A B/A A B"),
        ),
        boards=loops,
        sizes=FULL_SIZES,
        start=in_rooms(genre, size=4),
        rounds=32,
        dress=miscounted,
        usual=(8, 8),
        plant=plant,
    )
