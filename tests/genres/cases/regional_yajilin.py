from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import (
    LOOP_SIZES,
    Broken,
    Cases,
    loops,
    random_regions,
)
from tests.genres.rooms import in_rooms, miscounted
from tests.genres.tracks import TWO_SQUARES, full_loop

REGIONAL_YAJILIN = find_genre("regional-yajilin")
APART, ONE_LOOP, EVERY_CELL, COUNT = REGIONAL_YAJILIN.rules
BLANK, ROOMS, RING_OF_EIGHT = ". . ./. . ./. . .", "A A B/A A B/A A B", "se ew sw/ns {} ns/ne ew nw"


def boards(puzzle):
    return ({c: text.replace(".", "#") for c, text in board.items()} for board in loops(puzzle))


def plant(rng, grid):
    board = full_loop(rng, grid)
    return Puzzle(REGIONAL_YAJILIN, grid, regions=random_regions(rng, grid, 8)), board


CASES = Cases(
    REGIONAL_YAJILIN,
    broken=(
        Broken(APART, ". . ./. . .", "se sw #/ne nw #", "A A A/B B B"),
        Broken(ONE_LOOP, ". . . ./. . . .", TWO_SQUARES, "A A A A/B B B B"),
        Broken(EVERY_CELL, BLANK, RING_OF_EIGHT.format("."), ROOMS),
        Broken(COUNT, "0 . ./. . ./. . .", RING_OF_EIGHT.format("#"), ROOMS),
    ),
    boards=boards,
    sizes=LOOP_SIZES,
    start=in_rooms(REGIONAL_YAJILIN, size=3),
    rounds=30,
    dress=miscounted,
    usual=(8, 8),
    plant=plant,
)
