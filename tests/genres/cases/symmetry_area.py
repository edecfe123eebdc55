from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.polyominoes import pushed
from genres.kit.rules.groups import is_symmetric
from tests.genres.cases import Broken, Cases
from tests.genres.cases.fillomino import numberings, with_walls
from tests.genres.divisions import cuttings

SYMMETRY_AREA = find_genre("symmetry-area")
REGION_SIZE, NEIGHBOURS_DIFFER, SYMMETRIC, GIVENS, GIVEN_WALLS = SYMMETRY_AREA.rules


def plant(rng, grid):
    puzzle = Puzzle(SYMMETRY_AREA, grid)
    while True:
        board = next(cuttings(puzzle, range(1, 7), lambda cells: is_symmetric(pushed(cells)), rng))
        sizes = {cell: str([*board.values()].count(board[cell])) for cell in board}
        if not any(SYMMETRY_AREA.check(puzzle, sizes)):
            return puzzle, sizes


CASES = Cases(
    SYMMETRY_AREA,
    broken=(
        Broken(REGION_SIZE, ". . .", "3 3 1"),
        Broken(NEIGHBOURS_DIFFER, ". ./. .", "2 2/2 2"),
        Broken(SYMMETRIC, ". ./. .", "3 3/3 1"),
        Broken(GIVENS, "2 . .", "3 3 3"),
        Broken(GIVEN_WALLS, ". .", "2 2", parts={"walls": "R1C1-R1C2"}),
    ),
    clues="1 2 3 4 5 8 ?",
    boards=numberings,
    dress=with_walls,
    sizes=((1, 1), (1, 7), (2, 2), (2, 3), (4, 2), (3, 3), (1, 2), (2, 4)),
    rounds=16,
    usual=(4, 5),
    plant=plant,
)
