from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

CHOCO_BANANA = find_genre("choco-banana")
CHOCOLATE, BANANA, SIZE = CHOCO_BANANA.rules


CASES = Cases(
    CHOCO_BANANA,
    broken=(
        Broken(CHOCOLATE, ". . ./. . ./. . .", "# # ./# . ./. . ."),
        Broken(BANANA, ". ./. .", "# ./# ."),
        Broken(BANANA, ". . ./. . .", ". . ./. . ."),
        Broken(SIZE, "2 ./. .", "# ./. ."),
        Broken(SIZE, ". ./. 2", "# ./. ."),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? 1 2 3 4 6",
)
