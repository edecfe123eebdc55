from genres.cave import CLUES_INSIDE, SIGHT
from genres.kuromasu import APART, CONNECTED, KUROMASU
from tests.genres.cases import Broken, Cases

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
