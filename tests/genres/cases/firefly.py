from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.tracks import SIDES
from genres.kit.givens.lights import Firefly
from genres.kit.grid import Direction
from tests.genres.cases import (
    Broken,
    Cases,
    random_loop,
)
from tests.genres.tracks import (
    LINE_SIZES,
    RING,
    TWO_SQUARES,
    networks,
    steps_round,
)

FIREFLY = find_genre("firefly")
BEAMS, NO_OTHERS, TURNS, ONE_NETWORK = FIREFLY.rules


def start(rng, grid):
    cells = sorted(rng.sample(grid.cells, rng.randint(1, min(3, len(grid.cells)))))
    ways = {c: [way for way in Direction if grid.ray(c, way)] for c in cells}
    return Puzzle(FIREFLY, grid, {cell: Firefly(None, rng.choice(ways[cell])) for cell in cells})


def plant(rng, grid):
    steps = sorted(rng.sample(steps_round(board := random_loop(rng, grid)), 8))
    return Puzzle(FIREFLY, grid, {cell: Firefly(None, SIDES[side]) for cell, side in steps}), board


CASES = Cases(
    FIREFLY,
    broken=(
        Broken(BEAMS, "> . </. . .", RING),
        Broken(BEAMS, "< ./. .", "se sw/ne nw"),
        Broken(NO_OTHERS, "> . . ./. . . .", TWO_SQUARES),
        Broken(TURNS, "2> ./. .", "se sw/ne nw"),
        Broken(ONE_NETWORK, "> . > ./. . . .", TWO_SQUARES),
    ),
    clues="> 0v 1< 2^ 3> 99v",
    boards=networks,
    sizes=LINE_SIZES,
    start=start,
    rounds=48,
    usual=(8, 8),
    plant=plant,
)
