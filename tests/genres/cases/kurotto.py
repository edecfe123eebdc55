from genres.kurotto import CLUES_UNSHADED, KUROTTO, SOME_SHADED, TOTAL
from tests.genres.cases import Broken, Cases

CASES = Cases(
    KUROTTO,
    broken=(
        Broken(SOME_SHADED, "0 . .", ". . ."),
        Broken(CLUES_UNSHADED, "? .", "# ."),
        Broken(TOTAL, ". 2 . .", "# . # #"),
        Broken(TOTAL, "6 . . ./. . . .", ". # . ./# # . ."),
    ),
    clues="0 1 2 3 4 5 7 ?",
)
