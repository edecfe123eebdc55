from itertools import combinations, product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases, grown_regions, random_regions
from tests.genres.rooms import walled

LITS = find_genre("lits")
TETROMINO, CONNECTED, NO_2X2, DIFFERENT, UNCROSSED = LITS.rules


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


def plant(rng, grid):
    """Lays tetrominoes one by one, as far as the checker allows, then grows regions round them."""
    pieces = []

    def laid(pieces):
        owner = {cell: n for n, piece in enumerate(pieces) for cell in piece}
        shading = {cell: "#" if cell in owner else "." for cell in grid.cells}
        return Puzzle(LITS, grid, regions=dict.fromkeys(grid.cells, 0) | owner), shading

    for start in rng.choices(grid.cells, k=1500):
        piece = {start}
        while len(piece) < 4:
            piece.add(rng.choice(grid.neighbours[rng.choice(sorted(piece))]))
        if all(map(piece.isdisjoint, pieces)) and not any(LITS.check(*laid([*pieces, piece]))):
            pieces.append(sorted(piece))
    return Puzzle(LITS, grid, regions=grown_regions(rng, grid, pieces)), laid(pieces)[1]


CASES = Cases(
    LITS,
    broken=(
        Broken(TETROMINO, None, "# # # .", regions="A A A A"),
        Broken(TETROMINO, None, "# # # # #", regions="A A A A A"),
        Broken(CONNECTED, None, "# # # # . # # # #", regions="A A A A A B B B B"),
        Broken(UNCROSSED, None, "# # #/# . .", regions="A A A/A A A", parts={"walls": "R1C1-R1C2"}),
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
    plant=plant,
    dress=walled,
)
