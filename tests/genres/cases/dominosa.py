from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement

from genres import find_genre
from genres.kit.declaring.forms.partition import regions_in
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import cut_at_random, cuttings

DOMINOSA = find_genre("dominosa")
DOMINOES, EACH_PAIR = DOMINOSA.rules


def dealt(rng, puzzle, solution):
    numbers = range(min(puzzle.grid.rows, puzzle.grid.cols))
    pairs = [rng.sample(pair, 2) for pair in combinations_with_replacement(numbers, 2)]
    laid = zip(regions_in(solution).values(), rng.sample(pairs, len(pairs)), strict=True)
    clues = {c: Number(n) for cells, pair in laid for c, n in zip(cells, pair, strict=True)}
    return replace(puzzle, clues=dict(sorted(clues.items())))


def start(rng, grid):
    numbers = [*range(min(grid.rows, grid.cols))] * max(grid.rows, grid.cols)
    rng.shuffle(numbers)
    return Puzzle(DOMINOSA, grid, dict(zip(grid.cells, map(Number, numbers), strict=True)))


CASES = Cases(
    DOMINOSA,
    broken=(
        Broken(DOMINOES, "0 0", "1 2"),
        Broken(EACH_PAIR, "0 0 1/1 1 0", "1 2 3/1 2 3"),
    ),
    boards=partial(cuttings, sizes=[2]),
    sizes=((1, 2), (2, 2), (2, 3), (3, 2), (3, 4), (4, 3)),
    rounds=36,
    clues="0 1 ? ?",
    start=start,
    usual=(6, 7),
    plant=cut_at_random(DOMINOSA, [2], clued=dealt),
)
