from genres.cave import CAVE, CLUES_INSIDE, ONE_CAVE, SIGHT, WALLS
from tests.genres.cases import Broken, Cases

CASES = Cases(
    CAVE,
    broken=(
        Broken(ONE_CAVE, ". . .", ". # ."),
        Broken(ONE_CAVE, ". .", "# #"),
        Broken(WALLS, ". . ./. . ./. . .", ". . ./. # ./. . ."),
        Broken(CLUES_INSIDE, "? .", "# ."),
        Broken(SIGHT, "2 ./. .", ". ./. ."),
    ),
    clues="0 1 2 3 4 5 6 7 ?",
)
