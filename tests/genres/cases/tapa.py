from genres.tapa import CLUES_UNSHADED, CONNECTED, NO_2X2, RUNS, TAPA
from tests.genres.cases import Broken, Cases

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
