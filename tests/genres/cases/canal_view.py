from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

CANAL_VIEW = find_genre("canal-view")
CONNECTED, NO_POOL, CLUES, SIGHT = CANAL_VIEW.rules


CASES = Cases(
    CANAL_VIEW,
    broken=(
        Broken(CONNECTED, ". . .", "# . #"),
        Broken(NO_POOL, ". ./. .", "# #/# #"),
        Broken(CLUES, "? .", "# ."),
        Broken(SIGHT, "1 . .", ". # #"),
        Broken(SIGHT, "1 . .", ". . #"),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? 0 1 2 3 5",
)
