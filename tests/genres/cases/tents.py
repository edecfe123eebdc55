from itertools import combinations

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.figures import Plant
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside

TENTS = find_genre("tents")
PAIRS, APART, COUNTS = TENTS.rules


def boards(puzzle):
    cells = puzzle.grid.cells
    for tents in combinations(cells, len(puzzle.clues)):
        yield dict.fromkeys(cells, ".") | dict.fromkeys(tents, "*")


def start(rng, grid):
    trees = rng.sample(grid.cells, rng.randint(0, min(4, (len(grid.cells) + 2) // 3)))
    return Puzzle(TENTS, grid, dict.fromkeys(sorted(trees), Plant.TREE))


CASES = Cases(
    TENTS,
    broken=(
        Broken(PAIRS, ". t .", "* . *"),
        Broken(PAIRS, "t . .", ". . *"),
        Broken(PAIRS, "t .", "* ."),
        # Every tree has a tent beside it, and every tent a tree, but they do not pair off.
        Broken(PAIRS, ". t ./. . ./t . t", "* . */. . ./. * ."),
        Broken(APART, "t . . t", ". * * ."),
        Broken(COUNTS, ". t .", "* . .", parts={"outside": {"top": "0 . ."}}),
    ),
    boards=boards,
    sizes=((1, 1), (1, 2), (1, 6), (4, 1), (2, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 4)),
    start=start,
    dress=with_outside,
)
