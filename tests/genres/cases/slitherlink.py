from genres import find_genre
from tests.genres.cases import Broken, Cases

SLITHERLINK = find_genre("slitherlink")
ONE_LOOP, EDGES = SLITHERLINK.rules

CASES = Cases(
    SLITHERLINK,
    broken=(
        Broken(ONE_LOOP, "0 0", ". ."),
        Broken(ONE_LOOP, ". ./. .", "# ./. #"),
        Broken(ONE_LOOP, ". . ./. . ./. . .", "# # #/# . #/# # #"),
        Broken(EDGES, "3 .", "# ."),
    ),
    clues="0 1 2 3 4 5 ?",
)
