from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.lights import Sky
from tests.genres.cases import (
    LOOP_SIZES,
    Broken,
    Cases,
    grown_regions,
    loops,
    random_loop,
)
from tests.genres.rooms import in_rooms
from tests.genres.tracks import (
    LEFT_SQUARE,
    RING,
    TWO_SQUARES,
    cut_up,
)

MOON_OR_SUN = find_genre("moon-or-sun")
ONE_LOOP, ONCE, ONE_KIND, CHANGES = MOON_OR_SUN.rules


def plant(rng, grid, count=8):
    stretches = cut_up(rng, board := random_loop(rng, grid), count)
    marks = {rng.choice(own): [*Sky][n % 2] for n, own in enumerate(stretches)}
    regions = grown_regions(rng, grid, stretches)
    return Puzzle(MOON_OR_SUN, grid, dict(sorted(marks.items())), regions), board


def start(rng, grid):
    if min(grid.rows, grid.cols) < 2:
        return in_rooms(MOON_OR_SUN)(rng, grid)
    if len(grid.cells) < 9:
        marks = {cell: rng.choice([*Sky]) for cell in grid.cells[::3]}
        return replace(in_rooms(MOON_OR_SUN)(rng, grid), clues=marks)
    return plant(rng, grid, rng.choice((1, 2, 2, 3, 4)))[0]


CASES = Cases(
    MOON_OR_SUN,
    broken=(
        Broken(ONE_LOOP, "s . . ./. . . .", TWO_SQUARES, "A A A A/A A A A"),
        Broken(ONCE, "s m s/. . .", RING, "A B C/A B C"),
        Broken(ONE_KIND, "s m s/. . .", LEFT_SQUARE, "A A A/A A A"),
        Broken(ONE_KIND, "s . s/. . .", LEFT_SQUARE, "A A A/A A A"),
        Broken(ONE_KIND, ". . s/. . .", LEFT_SQUARE, "A A A/A A A"),
        Broken(CHANGES, "s . s/. . .", RING, "A A B/A A B"),
    ),
    clues="s m",
    boards=loops,
    sizes=LOOP_SIZES,
    start=start,
    rounds=30,
    usual=(8, 8),
    plant=plant,
)
