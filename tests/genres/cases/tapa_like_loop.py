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
)

TAPA_LIKE_LOOP = find_genre("tapa-like-loop")
ONE_LOOP, CLUES_CLEAR, STRETCHES = TAPA_LIKE_LOOP.rules

CASES = Cases(
    TAPA_LIKE_LOOP,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(CLUES_CLEAR, "? ./. .", "se sw/ne nw"),
        Broken(STRETCHES, ". . 1,1/. . .", LEFT_SQUARE),
        Broken(STRETCHES, ". . ./. 7 ./. . .", "se ew sw/ns . ns/ne ew nw"),
    ),
    clues="0 1 2 3 8 ? ?,? 1,? 2,2",
    boards=loops,
    sizes=LOOP_SIZES,
    rounds=30,
    usual=(8, 8),
    plant=lambda rng, grid: (Puzzle(TAPA_LIKE_LOOP, grid), random_loop(rng, grid)),
)
