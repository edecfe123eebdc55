from genres import find_genre
from tests.genres.cases import Broken, Cases

TAPA = find_genre("tapa")
CONNECTED, NO_2X2, CLUES_UNSHADED, RUNS = TAPA.rules

CASES = Cases(
    TAPA,
    broken=(
        Broken(CONNECTED, ". . .", "# . #"),
        Broken(CONNECTED, "0 .", ". ."),
        Broken(NO_2X2, ". ./. .", "# #/# #"),
        Broken(CLUES_UNSHADED, "1 .", "# #"),
        Broken(RUNS, "1,1 ./. .", ". #/. #"),
        Broken(RUNS, ". . ./. 2,? ./. . .", "# # #/. . ./. . ."),
    ),
    clues="0 1 2 3 5 7 8 9 ? ? 1,1 1,2 3,1 1,? ?,? ?,?,? 0,1 0,? 4,4",
)
