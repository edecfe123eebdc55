from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL, with_bank

STATUE_PARK = find_genre("statue-park")
SHAPES, CONNECTED, CIRCLES = STATUE_PARK.rules


CASES = Cases(
    STATUE_PARK,
    broken=(
        Broken(SHAPES, ". . . .", "# . . .", parts={"shapes": "##"}),
        Broken(SHAPES, ". . . .", "# . . #", parts={"shapes": "#"}),
        Broken(SHAPES, ". . . .", "# # . .", parts={"shapes": "# #"}),
        Broken(CONNECTED, ". . .", ". # .", parts={"shapes": "#"}),
        Broken(CIRCLES, "w b .", "# . .", parts={"shapes": "#"}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="w b",
    start=with_bank(STATUE_PARK),
)
