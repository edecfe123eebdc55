from genres.aqre import AQRE, CONNECTED, COUNT, NO_FOUR
from tests.genres.cases import TINY, Broken, Cases
from tests.genres.rooms import in_rooms, miscounted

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
