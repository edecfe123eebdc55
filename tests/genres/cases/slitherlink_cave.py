from genres import find_genre
from tests.genres.cases import Broken, Cases

SLITHERLINK_CAVE = find_genre("slitherlink-cave")
ONE_LOOP, CAVE_INSIDE, SLITHERLINK_INSIDE, EITHER = SLITHERLINK_CAVE.rules

CASES = Cases(
    SLITHERLINK_CAVE,
    broken=(
        Broken(ONE_LOOP, ". . .", "# . #"),
        Broken(CAVE_INSIDE, "4 .", "# ."),
        Broken(CAVE_INSIDE, ". 2 .", "# . ."),
        Broken(SLITHERLINK_INSIDE, "1 .", "# .", options={"clues": "slitherlink-inside"}),
        Broken(SLITHERLINK_INSIDE, ". 1 .", "# . .", options={"clues": "slitherlink-inside"}),
        Broken(EITHER, ". 2 .", "# . .", options={"clues": "either"}),
    ),
    clues="0 1 2 3 4 5 6 ?",
    rounds=90,
)
