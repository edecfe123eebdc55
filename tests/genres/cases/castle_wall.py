from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import LOOP_SIZES, Broken, Cases, loops, random_loop

CASTLE_WALL = find_genre("castle-wall")
ONE_LOOP, CLEAR, SIDES, STEPS = CASTLE_WALL.rules

CASES = Cases(
    CASTLE_WALL,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(ONE_LOOP, ". . . ./. . . .", "se sw se sw/ne nw ne nw"),
        Broken(CLEAR, "g ./. .", "se sw/ne nw"),
        Broken(SIDES, ". . ./. b ./. . .", "se ew sw/ns . ns/ne ew nw"),
        Broken(SIDES, ". . . ./. . w ./. . . .", "se sw . ./ne nw . ./. . . ."),
        Broken(STEPS, ". . g0</. . .", "se sw ./ne nw ."),
    ),
    clues="w b g g0^ b0> g1v w1< b1> g2v b2< g3>",
    boards=loops,
    sizes=LOOP_SIZES,
    plant=lambda rng, grid: (Puzzle(CASTLE_WALL, grid), random_loop(rng, grid)),
)
