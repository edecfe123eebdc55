from itertools import product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.figures import Block
from tests.genres.cases import Broken, Cases

SHAKASHAKA = find_genre("shakashaka")
PLACE, RECTANGLES, COUNT = SHAKASHAKA.rules


def boards(puzzle):
    """Every board of a tiny grid. On others, each triangle's white sides must face white."""
    grid, found = puzzle.grid, [{}]
    free = len(grid.cells) <= 4

    def fits(board, cell, text, side, facing, other):
        theirs = "nesw" if other not in board or other in puzzle.clues else board[other]
        ours = "nesw" if cell in puzzle.clues else text
        if len(ours) == 2 and side not in ours and facing in theirs:
            return False
        return not (len(theirs) == 2 and facing not in theirs and side in ours)

    for row, col in grid.cells:
        cell = row, col
        texts = ["."] if cell in puzzle.clues else [".", "nw", "ne", "se", "sw"]
        found = [
            {**board, cell: text}
            for board, text in product(found, texts)
            if free
            or (
                fits(board, cell, text, "n", "s", (row - 1, col))
                and fits(board, cell, text, "w", "e", (row, col - 1))
                and ("n" not in text or row + 1 < grid.rows)
                and ("w" not in text or col + 1 < grid.cols)
            )
        ]
    return found


def start(rng, grid):
    black = rng.choices(grid.cells, k=rng.randrange(3))
    return Puzzle(SHAKASHAKA, grid, dict.fromkeys(black, Block(None)))


CASES = Cases(
    SHAKASHAKA,
    broken=(
        Broken(PLACE, ". ./. .", ". ./. ."),
        Broken(RECTANGLES, ". ./. .", "nw ./. se"),
        Broken(RECTANGLES, ". . ./. . ./. . .", "nw ne ./sw se ./. . ."),
        Broken(RECTANGLES, ". ./. ./. .", "nw ne/. ./sw se"),
        Broken(COUNT, ". . 0/. . .", "nw ne ./sw se ."),
    ),
    clues="# 0 1 2",
    boards=boards,
    sizes=((1, 1), (1, 3), (2, 2), (2, 3), (4, 2), (2, 5), (3, 3), (3, 3)),
    start=start,
    rounds=48,
)
