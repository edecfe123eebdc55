from functools import cache

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.polyominoes import pushed
from genres.kit.rules.outlines import is_ell
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import cut_at_random, cuttings

SASHIGANE = find_genre("sashigane")
ELLS, CIRCLES, NUMBERS, ARROWS = SASHIGANE.rules


def an_ell(cells):
    return is_ell(pushed(cells))


@cache
def boards(grid):
    return [*cuttings(Puzzle(SASHIGANE, grid), range(3, grid.rows + grid.cols), an_ell)]


CASES = Cases(
    SASHIGANE,
    broken=(
        Broken(ELLS, ". . .", "1 1 1"),
        Broken(ELLS, ". ./. .", "1 1/1 1"),
        Broken(CIRCLES, ". o ./. . .", "1 1 2/1 2 2"),
        Broken(NUMBERS, "4 . ./. . .", "1 1 2/1 2 2"),
        Broken(ARROWS, "> . ./. . .", "1 1 2/1 2 2"),
        Broken(ARROWS, ". v ./. . .", "1 1 2/1 2 2"),
    ),
    clues="o 2 3 4 5 ^ v < >",
    boards=lambda puzzle: boards(puzzle.grid),
    sizes=((1, 3), (2, 2), (2, 3), (4, 2), (3, 3), (3, 4), (4, 3), (2, 6)),
    rounds=32,
    usual=(6, 6),
    plant=cut_at_random(SASHIGANE, range(3, 6), an_ell),
)
