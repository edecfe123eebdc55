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

GERADEWEG = find_genre("geradeweg")
ONE_LOOP, EVERY_CLUE, LENGTH = GERADEWEG.rules

CASES = Cases(
    GERADEWEG,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(EVERY_CLUE, ". . 1/. . .", LEFT_SQUARE),
        Broken(LENGTH, ". 1 ./. . .", RING),
        Broken(LENGTH, "2 . ./. . .", RING),
        Broken(LENGTH, "? . ./. . .", RING),
    ),
    clues="? ? 0 1 2 3 4",
    boards=loops,
    sizes=LOOP_SIZES,
    rounds=30,
    usual=(8, 8),
    plant=lambda rng, grid: (Puzzle(GERADEWEG, grid), random_loop(rng, grid)),
)
