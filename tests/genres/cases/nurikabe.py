from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases

NURIKABE = find_genre("nurikabe")
ONE_SEA, NO_POOLS, CLUES_UNSHADED, ONE_CLUE, ISLAND_SIZE = NURIKABE.rules


def scattered(rng, grid):
    """A blank Nurikabe has next to no solutions, so start from islands of any size."""
    cells = rng.sample(grid.cells, rng.randint(0, min(3, len(grid.cells))))
    return Puzzle(NURIKABE, grid, dict.fromkeys(cells, Number(None)))


CASES = Cases(
    NURIKABE,
    broken=(
        Broken(ONE_SEA, ". 1 .", "# . #"),
        Broken(NO_POOLS, "1 . ./. . .", ". # #/# # #"),
        Broken(CLUES_UNSHADED, "1 1", ". #"),
        Broken(ONE_CLUE, "1 . .", ". # ."),
        Broken(ONE_CLUE, "3 . 3", ". . ."),
        Broken(ISLAND_SIZE, "2 . .", ". # #"),
    ),
    clues="0 1 2 3 4 5 7 ? ?",
    start=scattered,
)
