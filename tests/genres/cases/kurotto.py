from genres import find_genre
from tests.genres.cases import Broken, Cases

KUROTTO = find_genre("kurotto")
SOME_SHADED, CLUES_UNSHADED, TOTAL = KUROTTO.rules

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
