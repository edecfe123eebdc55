from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases

HITORI = find_genre("hitori")
APART, CONNECTED, NO_REPEATS = HITORI.rules


def start(rng, grid):
    most, share = max(grid.rows, grid.cols) + rng.choice((0, 1)), rng.choice((0.5, 1, 1))
    cells = [cell for cell in grid.cells if rng.random() < share]
    return Puzzle(HITORI, grid, {cell: Number(rng.randint(1, most)) for cell in cells})


CASES = Cases(
    HITORI,
    broken=(
        Broken(APART, "1 1 1", "# # ."),
        Broken(CONNECTED, "1 1 2", ". # ."),
        Broken(NO_REPEATS, "1 2 1 3", ". . . #"),
        Broken(NO_REPEATS, "1 2/1 3", ". #/. ."),
    ),
    clues="0 1 2 40 ?",
    start=start,
)
