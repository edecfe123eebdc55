from genres import find_genre
from tests.genres.cases import Broken, Cases

YIN_YANG = find_genre("yin-yang")
GIVENS, CONNECTED, NO_2X2 = YIN_YANG.rules

CASES = Cases(
    YIN_YANG,
    broken=(
        Broken(GIVENS, "b .", ". #"),
        Broken(GIVENS, ". w", ". #"),
        Broken(CONNECTED, ". . .", "# . #"),
        Broken(CONNECTED, ". . .", ". # ."),
        Broken(NO_2X2, ". ./. .", "# #/# #"),
        Broken(NO_2X2, ". ./. .", ". ./. ."),
    ),
    clues="w b",
)
