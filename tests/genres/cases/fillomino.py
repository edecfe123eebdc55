from dataclasses import replace
from functools import cache

from genres import find_genre
from tests.genres.cases import Broken, Cases

FILLOMINO = find_genre("fillomino")
REGION_SIZE, NEIGHBOURS_DIFFER, GIVENS, GIVEN_WALLS = FILLOMINO.rules


def numberings(puzzle):
    return _numberings(puzzle.grid)


@cache
def _numberings(grid):
    """Every division of the grid in which neighbours differ in size, as numbers."""

    def fill(board):
        first = next((cell for cell in grid.cells if cell not in board), None)
        if first is None:
            yield board
            return
        regions = {frozenset([first])}
        while regions:
            larger = set()
            for region in sorted(regions, key=sorted):
                size = str(len(region))
                border = {near for cell in region for near in grid.neighbours[cell]} - region
                if size not in map(board.get, border):
                    yield from fill(board | dict.fromkeys(region, size))
                larger.update(region | {near} for near in border if near not in board)
            regions = larger

    return list(fill({}))


def with_walls(rng, puzzle, solution):
    walls = frozenset(
        (a, b) for a, b in puzzle.grid.pairs if solution[a] != solution[b] and rng.random() < 0.3
    )
    return replace(puzzle, parts={"walls": walls}) if walls and rng.random() < 0.4 else puzzle


CASES = Cases(
    FILLOMINO,
    broken=(
        Broken(REGION_SIZE, ". . .", "3 3 1"),
        Broken(NEIGHBOURS_DIFFER, ". ./. .", "2 2/2 2"),
        Broken(GIVENS, "2 . .", "3 3 3"),
        Broken(GIVEN_WALLS, ". .", "2 2", parts={"walls": "R1C1-R1C2"}),
    ),
    clues="0 1 2 3 4 5 7 ?",
    boards=numberings,
    dress=with_walls,
    sizes=((1, 1), (1, 2), (1, 7), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (2, 5)),
)
