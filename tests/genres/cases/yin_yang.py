from genres.yin_yang import CONNECTED, GIVENS, NO_2X2, YIN_YANG
from tests.genres.cases import Broken, Cases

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
