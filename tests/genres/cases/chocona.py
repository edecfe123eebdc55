from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms, miscounted
from tests.genres.shadings import SMALL

CHOCONA = find_genre("chocona")
RECTANGLES, COUNT = CHOCONA.rules


CASES = Cases(
    CHOCONA,
    broken=(
        Broken(RECTANGLES, ". ./. .", "# #/# .", "A A/A B"),
        Broken(COUNT, "1 . .", "# # .", "A A B"),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=in_rooms(CHOCONA),
    dress=miscounted,
)
