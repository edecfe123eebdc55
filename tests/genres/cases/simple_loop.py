from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Mark
from tests.genres.cases import (
    Broken,
    Cases,
    loops,
    random_loop,
)
from tests.genres.tracks import (
    FULL_SIZES,
    LEFT_SQUARE,
    RING,
    TWO_SQUARES,
)

SIMPLE_LOOP = find_genre("simple-loop")
ONE_LOOP, NO_BLACK, EVERY_WHITE = SIMPLE_LOOP.rules


def start(rng, grid):
    black = rng.choice(grid.pairs) if rng.random() < 0.4 else ()
    return Puzzle(SIMPLE_LOOP, grid, dict.fromkeys(black, Mark.SHADED))


def plant(rng, grid):
    board = random_loop(rng, grid)
    return Puzzle(SIMPLE_LOOP, grid, {c: Mark.SHADED for c in board if board[c] == "."}), board


CASES = Cases(
    SIMPLE_LOOP,
    broken=(
        Broken(ONE_LOOP, ". . . ./. . . .", TWO_SQUARES),
        Broken(NO_BLACK, "# . ./. . .", RING),
        Broken(EVERY_WHITE, ". . #/. . .", LEFT_SQUARE),
    ),
    clues="#",
    boards=loops,
    sizes=FULL_SIZES,
    start=start,
    rounds=32,
    usual=(8, 8),
    plant=plant,
)
