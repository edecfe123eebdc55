from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import SIZES, divisions

SHIKAKU = find_genre("shikaku")
RECTANGLES, ONE_NUMBER, AREA = SHIKAKU.rules


def start(rng, grid):
    cells = rng.sample(grid.cells, rng.randint(1, (len(grid.cells) + 1) // 2))
    return Puzzle(SHIKAKU, grid, dict.fromkeys(cells, Number(None)))


CASES = Cases(
    SHIKAKU,
    broken=(
        Broken(RECTANGLES, "3 ./. 1", "1 1/1 2"),
        Broken(ONE_NUMBER, "2 2", "1 1"),
        Broken(ONE_NUMBER, "1 .", "1 2"),
        Broken(AREA, "1 . 2", "1 1 2"),
    ),
    clues="0 1 2 3 4 6 ?",
    boards=divisions,
    sizes=SIZES,
    start=start,
)
