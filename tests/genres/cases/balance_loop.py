from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import LOOP_SIZES, Broken, Cases, loops, random_loop

BALANCE_LOOP = find_genre("balance-loop")
ONE_LOOP, EVERY_CIRCLE, WHITE, BLACK, SUM = BALANCE_LOOP.rules

CASES = Cases(
    BALANCE_LOOP,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(EVERY_CIRCLE, ". . w/. . .", "se sw ./ne nw ."),
        Broken(WHITE, "w . ./. . .", "se ew sw/ne ew nw"),
        Broken(BLACK, ". b ./. . .", "se ew sw/ne ew nw"),
        Broken(SUM, "w2 . ./. . ./. . .", "se ew sw/ns . ns/ne ew nw"),
    ),
    clues="w b w b w2 w3 w4 w6 b1 b2 b3 b4 b5 b9",
    boards=loops,
    sizes=LOOP_SIZES,
    plant=lambda rng, grid: (Puzzle(BALANCE_LOOP, grid), random_loop(rng, grid)),
)
