from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.parts.on_lines import MIDPOINTS
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import (
    LOOP_SIZES,
    Broken,
    Cases,
    loops,
    random_loop,
)
from tests.genres.tracks import (
    LEFT_SQUARE,
    RING,
)

MID_LOOP = find_genre("mid-loop")
ONE_LOOP, EVERY_DOT, MIDDLE = MID_LOOP.rules


def dress(rng, puzzle, solution):
    dots = {dot for dot in sorted(MIDPOINTS.true_of(puzzle, solution, rng)) if rng.random() < 0.6}
    if (grid := puzzle.grid).rows < 5 and rng.random() < 0.3:
        dots.add((rng.randrange(1, 2 * grid.rows), rng.randrange(1, 2 * grid.cols)))
    return replace(puzzle, parts={"grid": frozenset(dots)} if dots else {})


CASES = Cases(
    MID_LOOP,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(EVERY_DOT, ". > ./. . .", LEFT_SQUARE),
        Broken(EVERY_DOT, ". . o/. . .", LEFT_SQUARE),
        Broken(MIDDLE, "> . ./. . .", RING),
        Broken(MIDDLE, "o . ./. . .", RING),
    ),
    boards=loops,
    sizes=LOOP_SIZES,
    rounds=30,
    dress=dress,
    usual=(8, 8),
    plant=lambda rng, grid: (Puzzle(MID_LOOP, grid), random_loop(rng, grid)),
)
