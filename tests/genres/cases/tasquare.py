from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

TASQUARE = find_genre("tasquare")
SQUARES, CONNECTED, CLUES, AREA, SOME = TASQUARE.rules


CASES = Cases(
    TASQUARE,
    broken=(
        Broken(SQUARES, ". . .", "# # ."),
        Broken(CONNECTED, ". . .", ". # ."),
        Broken(CLUES, "1 .", "# ."),
        Broken(AREA, "2 . ./. . .", ". # #/. # #"),
        Broken(SOME, "? . .", ". . #"),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? ? 0 1 2 4 5",
)
