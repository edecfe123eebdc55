from itertools import combinations, product

from genres.kit.puzzle import Puzzle
from genres.lits import CONNECTED, DIFFERENT, LITS, NO_2X2, TETROMINO
from tests.genres.cases import Broken, Cases, random_regions


def boards(puzzle):
    grid = puzzle.grid
    pieces = [
        [four for four in combinations(region, 4) if len(grid.groups(four)) == 1]
        for region in puzzle.region_cells
    ]
    for chosen in product(*pieces):
        yield dict.fromkeys(grid.cells, ".") | {cell: "#" for piece in chosen for cell in piece}


def start(rng, grid):
    count = rng.randint(1, max(1, len(grid.cells) // 5))
    return Puzzle(LITS, grid, regions=random_regions(rng, grid, count))


CASES = Cases(
    LITS,
    broken=(
        Broken(TETROMINO, None, "# # # .", regions="A A A A"),
        Broken(TETROMINO, None, "# # # # #", regions="A A A A A"),
        Broken(CONNECTED, None, "# # # # . # # # #", regions="A A A A A B B B B"),
        Broken(NO_2X2, None, "# #/# #", regions="A A/A A"),
        Broken(
            DIFFERENT,
            None,
            "# # # ./# . . ./# # # ./. . # .",
            regions="A A A A/A A A A/B B B B/B B B B",
        ),
    ),
    boards=boards,
    sizes=((1, 3), (1, 4), (9, 1), (2, 2), (2, 3), (3, 3), (2, 6), (3, 4), (4, 4), (4, 4), (4, 5)),
    start=start,
)
