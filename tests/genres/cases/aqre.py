from genres import find_genre
from tests.genres.cases import TINY, Broken, Cases
from tests.genres.rooms import in_rooms, miscounted

AQRE = find_genre("aqre")
CONNECTED, COUNT, NO_FOUR = AQRE.rules

CASES = Cases(
    AQRE,
    broken=(
        Broken(CONNECTED, ". . .", "# . #", "A A A"),
        Broken(COUNT, "1 . .", "# # .", "A A B"),
        Broken(NO_FOUR, ". . . .", "# # # #", "A A B B"),
        Broken(NO_FOUR, "./././.", "./././.", "A/A/A/A"),
    ),
    sizes=(*TINY, (2, 5)),
    start=in_rooms(AQRE),
    dress=miscounted,
)
