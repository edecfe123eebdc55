from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

FILL_A_PIX = find_genre("fill-a-pix")
(COUNT,) = FILL_A_PIX.rules


CASES = Cases(
    FILL_A_PIX,
    broken=(
        Broken(COUNT, "1 . ./. . .", "# . ./. # ."),
        Broken(COUNT, "1 . ./. . .", ". . #/. . #"),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? 0 1 2 3 4",
)
