from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases, shadings

NURIMISAKI = find_genre("nurimisaki")
CONNECTED, NO_2X2, CIRCLES, ALL_GIVEN, SIGHT = NURIMISAKI.rules


def start(rng, grid):
    """Circles on the capes of some shading that keeps the other rules."""
    blank = Puzzle(NURIMISAKI, grid)
    if len(grid.cells) > 12:
        return blank
    boards = list(shadings(blank))
    rng.shuffle(boards)
    board = next(b for b in boards if set(NURIMISAKI.check(blank, b)) <= {ALL_GIVEN})
    ways = {c: [board[n] for n in grid.neighbours[c]].count(".") for c in board if board[c] == "."}
    return Puzzle(NURIMISAKI, grid, {cell: Number(None) for cell in ways if ways[cell] == 1})


CASES = Cases(
    NURIMISAKI,
    broken=(
        Broken(CONNECTED, ". . .", ". # ."),
        Broken(CONNECTED, "? ?", ". ."),
        Broken(NO_2X2, ". ./. .", "# #/# #"),
        Broken(NO_2X2, ". . ./. . .", ". . #/. . #"),
        Broken(CIRCLES, "? ? ? .", ". . . #"),
        Broken(CIRCLES, "? .", "# ."),
        Broken(ALL_GIVEN, "? . .", ". . #"),
        Broken(SIGHT, "3 ? .", ". . #"),
    ),
    clues="2 2 3 4 ?",
    start=start,
)
