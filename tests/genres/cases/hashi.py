from itertools import product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from genres.kit.grid import Direction
from tests.genres.cases import Broken, Cases

HASHI = find_genre("hashi")
NETWORK, CROSSING, COUNT = HASHI.rules


def boards(puzzle):
    grid, islands = puzzle.grid, puzzle.clues.keys()

    def texts(cell):
        ways = Direction.RIGHT, Direction.DOWN
        return map("".join, product(*("012" if islands & grid.ray(cell, w) else "0" for w in ways)))

    for chosen in product(*map(texts, islands)):
        yield dict.fromkeys(grid.cells, ".") | dict(zip(islands, chosen, strict=True))


def start(rng, grid):
    cells = rng.sample(grid.cells, min(rng.randrange(7), len(grid.cells)))
    if grid.rows == grid.cols == 3 and rng.random() < 0.5:  # where bridges could cross
        cells = [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (2, 2)]
    return Puzzle(HASHI, grid, dict.fromkeys(cells, Number(None)))


CASES = Cases(
    HASHI,
    broken=(
        Broken(NETWORK, "1 1/1 1", "10 00/10 00"),
        Broken(NETWORK, "?", "00"),
        Broken(CROSSING, "? ? ./? . ?/. ? .", "11 01 ./10 . 00/. 00 ."),
        Broken(COUNT, "1 . 2", "20 . 00"),
    ),
    clues="? 1 1 2 2 3 4",
    boards=boards,
    sizes=((1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (3, 4)),
    start=start,
)
