from genres.winddraughts import (
    ARROW,
    BLACK_NUMBER,
    GIVEN_BLACK,
    SHAPE,
    SHARED_CENTRE,
    WHITE_NUMBER,
    WINDDRAUGHTS,
)
from tests.genres.cases import Broken, Cases

CASES = Cases(
    WINDDRAUGHTS,
    broken=(
        Broken(SHAPE, ". .", ". #"),
        Broken(SHAPE, ". ./. .", ". ./. ."),
        Broken(SHAPE, ". . ./. . .", ". . #/# . ."),
        Broken(WHITE_NUMBER, "1 . .", ". . ."),
        Broken(WHITE_NUMBER, ". 2/. .", ". ./. #"),
        Broken(WHITE_NUMBER, "1 1", ". ."),
        Broken(ARROW, "> . .", "# . ."),
        Broken(ARROW, ". > .", ". . #"),
        Broken(ARROW, "> ./. .", ". ./. #"),
        Broken(SHARED_CENTRE, "> <", ". ."),
        Broken(SHARED_CENTRE, ". < > .", ". . . ."),
        Broken(BLACK_NUMBER, "1 .", "# #"),
        Broken(GIVEN_BLACK, "# .", ". ."),
    ),
    clues="0 1 2 3 4 5 7 9 ? # ^ v < >",
)
