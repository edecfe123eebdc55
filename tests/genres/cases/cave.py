from genres import find_genre
from tests.genres.cases import Broken, Cases

CAVE = find_genre("cave")
ONE_CAVE, WALLS, CLUES_INSIDE, SIGHT = CAVE.rules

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
