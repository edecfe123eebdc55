from genres import find_genre
from tests.genres.cases import Broken, Cases

TWILIGHT_CAVE = find_genre("twilight-cave")
ONE_CAVE, WALLS, SIGHT, WALL_SIZE = TWILIGHT_CAVE.rules

CASES = Cases(
    TWILIGHT_CAVE,
    broken=(
        Broken(ONE_CAVE, ". . .", ". # ."),
        Broken(WALLS, ". . ./. 1 ./. . .", ". . ./. # ./. . ."),
        Broken(SIGHT, "2 ./. .", ". ./. ."),
        Broken(WALL_SIZE, "2 . .", "# . #"),
    ),
    clues="0 1 2 3 4 5 6 8 ?",
)
