from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms, miscounted
from tests.genres.shadings import SMALL

SHIMAGUNI = find_genre("shimaguni")
ISLAND, COUNT, APART, DIFFER = SHIMAGUNI.rules


def start(rng, grid):
    """Large grids of random regions seldom have a solution."""
    if len(grid.cells) < 20:
        return in_rooms(SHIMAGUNI, size=3)(rng, grid)
    blocks = {(row, col): row // 3 * grid.cols // 3 + col // 3 for row, col in grid.cells}
    return Puzzle(SHIMAGUNI, grid, regions=blocks)


CASES = Cases(
    SHIMAGUNI,
    broken=(
        Broken(ISLAND, ". . .", "# . #", "A A A"),
        Broken(ISLAND, ". .", ". .", "A A"),
        Broken(COUNT, "1 .", "# #", "A A"),
        Broken(APART, ". . .", "# # #", "A A B"),
        Broken(DIFFER, ". . .", "# . #", "A A B"),
    ),
    sizes=SMALL,
    rounds=24,
    start=start,
    dress=miscounted,
    usual=(6, 9),
)
