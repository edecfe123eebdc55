from genres import find_genre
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

SHINGOKI = find_genre("shingoki")
ONE_LOOP, WHITE, BLACK, SUM = SHINGOKI.rules

CASES = Cases(
    SHINGOKI,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(WHITE, "w . ./. . .", RING),
        Broken(BLACK, ". b ./. . .", RING),
        Broken(BLACK, ". . b/. . .", LEFT_SQUARE),
        Broken(SUM, "b2 . ./. . .", RING),
    ),
    clues="w b w0 w1 w2 w3 b0 b1 b2 b3 b4 b5 b9",
    boards=loops,
    sizes=LOOP_SIZES,
    rounds=30,
    usual=(8, 8),
    plant=lambda rng, grid: (Puzzle(SHINGOKI, grid), random_loop(rng, grid)),
)
