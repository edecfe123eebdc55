from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Mark
from genres.kit.polyominoes import pushed
from genres.kit.rules.groups import is_rectangle
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import SIZES, cut_at_random, divisions, one_clue_each

TATAMIBARI = find_genre("tatamibari")
RECTANGLES, ONE_SIGN, SIGNS, NO_CROSSROADS = TATAMIBARI.rules


def start(rng, grid):
    cells = rng.sample(grid.cells, min(len(grid.cells), rng.randint(1, 4)))
    return Puzzle(TATAMIBARI, grid, dict.fromkeys(cells, Mark.UNKNOWN))


CASES = Cases(
    TATAMIBARI,
    broken=(
        Broken(RECTANGLES, "? ./. +", "1 1/1 2"),
        Broken(ONE_SIGN, "- -", "1 1"),
        Broken(SIGNS, "| .", "1 1"),
        Broken(SIGNS, "- ./. .", "1 1/1 1"),
        Broken(NO_CROSSROADS, "+ +/+ +", "1 2/3 4"),
    ),
    clues="+ - | ?",
    boards=divisions,
    sizes=SIZES,
    rounds=20,
    start=start,
    usual=(6, 6),
    plant=cut_at_random(
        TATAMIBARI, range(2, 7), lambda c: is_rectangle(pushed(c)), one_clue_each(Mark.UNKNOWN)
    ),
)
