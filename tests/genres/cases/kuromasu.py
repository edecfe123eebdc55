from genres import find_genre
from tests.genres.cases import Broken, Cases

KUROMASU = find_genre("kuromasu")
APART, CONNECTED, CLUES_INSIDE, SIGHT = KUROMASU.rules

CASES = Cases(
    KUROMASU,
    broken=(
        Broken(APART, ". . .", "# # ."),
        Broken(APART, ". .", ". ."),
        Broken(CONNECTED, ". . .", ". # ."),
        Broken(CLUES_INSIDE, "1 .", "# ."),
        Broken(SIGHT, "3 . .", ". . #"),
    ),
    clues="0 1 2 3 4 5 6 ?",
)
