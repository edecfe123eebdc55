from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL, with_bank

PENTOPIA = find_genre("pentopia")
SHAPES, APART, CLUES, NEAREST = PENTOPIA.rules


CASES = Cases(
    PENTOPIA,
    broken=(
        Broken(SHAPES, ". . .", "# . #", parts={"shapes": "# ##"}),
        Broken(APART, ". ./. .", "# ./. #", parts={"shapes": "# #"}),
        Broken(CLUES, "> .", "# #", parts={"shapes": "##"}),
        Broken(NEAREST, ". > .", "# . #", parts={"shapes": "# #"}),
        Broken(NEAREST, ". <> . .", "# . . #", parts={"shapes": "# #"}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? > v <> ^v ^> v<",
    start=with_bank(PENTOPIA),
)
