from genres.cave import ONE_CAVE, WALLS
from genres.twilight_cave import SIGHT, TWILIGHT_CAVE, WALL_SIZE
from tests.genres.cases import Broken, Cases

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
