from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import Direction
from tests.genres.cases import Broken, Cases

WINDDRAUGHTS = find_genre("winddraughts")
SHAPE, WHITE_NUMBER, ARROW, SHARED_CENTRE, BLACK_NUMBER, GIVEN_BLACK = WINDDRAUGHTS.rules


def plant(rng, grid):
    """Lays crosses with long arms on a black grid, as far as the checker allows."""
    puzzle, board = Puzzle(WINDDRAUGHTS, grid), dict.fromkeys(grid.cells, "#")
    for centre in rng.choices(grid.cells, k=300):
        arms = [
            c for way in Direction for c in grid.ray(centre, way)[: rng.choice((0, 0, 1, 2, 6))]
        ]
        changed = board | dict.fromkeys([centre, *arms], ".")
        board = board if any(WINDDRAUGHTS.check(puzzle, changed)) else changed
    return puzzle, board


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
    plant=plant,
)
