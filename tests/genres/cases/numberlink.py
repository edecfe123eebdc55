from functools import partial

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import (
    Broken,
    Cases,
    random_loop,
)
from tests.genres.tracks import (
    LINE_SIZES,
    cut_up,
    drawn,
    networks,
)

NUMBERLINK = find_genre("numberlink")
EQUAL_ENDS, NO_OTHERS = NUMBERLINK.rules


def start(rng, grid):
    cells = rng.sample(grid.cells, 2 * rng.randint(1, min(3, len(grid.cells) // 2)))
    clues = {cell: Number(1 + n // 2) for n, cell in enumerate(cells)}
    return Puzzle(NUMBERLINK, grid, dict(sorted(clues.items())))


def joining(grid, lines):
    clues = {end: Number(n) for n, line in enumerate(lines, 1) for end in (line[0], line[-1])}
    return Puzzle(NUMBERLINK, grid, dict(sorted(clues.items())))


def plant(rng, grid):
    lines = cut_up(rng, random_loop(rng, grid), 6, least=3)
    return joining(grid, lines), drawn(grid, lines)


CASES = Cases(
    NUMBERLINK,
    broken=(
        Broken(EQUAL_ENDS, "1 2/2 1", "e w/e w"),
        Broken(NO_OTHERS, ". . 1/. . 1", "se sw s/ne nw n"),
    ),
    boards=partial(networks, at_clues=[1]),
    sizes=(*LINE_SIZES, (4, 4)),
    start=start,
    rounds=36,
    usual=(8, 8),
    plant=plant,
)
