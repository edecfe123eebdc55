from genres import find_genre
from tests.genres.cases import Broken, Cases

FULL_CAVE = find_genre("full-cave")
ONE_CAVE, WALLS, SOME_SHADED, SIGHT = FULL_CAVE.rules

CASES = Cases(
    FULL_CAVE,
    broken=(
        Broken(ONE_CAVE, ". . .", ". # ."),
        Broken(WALLS, ". . ./. . ./. . .", ". . ./. # ./. . ."),
        Broken(SOME_SHADED, "2 2", ". ."),
        Broken(SIGHT, "2 9", ". #"),
    ),
    clues="0 1 2 3 4 5 9 ?",
)
