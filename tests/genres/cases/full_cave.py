from genres.cave import ONE_CAVE, WALLS
from genres.full_cave import FULL_CAVE, SIGHT, SOME_SHADED
from tests.genres.cases import Broken, Cases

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
