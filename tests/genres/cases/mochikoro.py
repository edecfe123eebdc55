from itertools import accumulate

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

MOCHIKORO = find_genre("mochikoro")
RECTANGLES, CORNERS, NO_POOL, CLUES, ONE_CLUE, SIZE = MOCHIKORO.rules


def plant(rng, grid):
    """A checkerboard whose columns are stretched."""
    bands = list(accumulate(rng.choices((0, 1), k=grid.cols - 2), initial=0))
    bands.append(bands[-1] + 1)
    return Puzzle(MOCHIKORO, grid), {(r, c): ".#"[(r + bands[c]) % 2] for r, c in grid.cells}


CASES = Cases(
    MOCHIKORO,
    broken=(
        Broken(RECTANGLES, ". ./. .", "# ./. ."),
        Broken(CORNERS, ". . .", ". # ."),
        Broken(NO_POOL, ". . ./. . .", "# # ./# # ."),
        Broken(CLUES, "? .", "# ."),
        Broken(ONE_CLUE, "? 2", ". ."),
        Broken(SIZE, "2 . .", ". . ."),
    ),
    sizes=SMALL,
    rounds=24,
    plant=plant,
    usual=(7, 7),
    clues="? 1 2 3 4",
)
