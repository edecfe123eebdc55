from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.outlines import Compass
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import cut_at_random, divisions, misled, one_clue_each

COMPASS = find_genre("compass")
ONE_COMPASS, NUMBERS, _ = COMPASS.rules
BLANK = Compass.of({})


def start(rng, grid):
    cells = rng.sample(grid.cells, min(len(grid.cells), rng.randint(1, 3)))
    return Puzzle(COMPASS, grid, dict.fromkeys(cells, BLANK))


def thinned(rng, puzzle, solution):
    clues = {
        cell: Compass(tuple(rng.choice((n, None)) for n in compass.counts))
        for cell, compass in puzzle.clues.items()
    }
    return misled("0^ 1> 2v1< 3>0v 9<")(rng, replace(puzzle, clues=clues), solution)


CASES = Cases(
    COMPASS,
    broken=(
        Broken(ONE_COMPASS, "x x", "1 1"),
        Broken(ONE_COMPASS, "x .", "1 2"),
        Broken(NUMBERS, "1> ./. .", "1 1/1 1"),
        Broken(NUMBERS, "0v ./. #", "1 1/1 ."),
    ),
    boards=divisions,
    sizes=((1, 1), (1, 6), (4, 1), (2, 2), (2, 3), (4, 2), (2, 4)),
    rounds=24,
    start=start,
    dress=thinned,
    usual=(6, 6),
    plant=cut_at_random(COMPASS, range(1, 7), clued=one_clue_each(BLANK)),
)
