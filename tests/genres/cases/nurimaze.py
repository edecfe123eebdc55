from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Mark
from genres.kit.givens.signposts import Signpost
from tests.genres.cases import Broken, Cases, random_regions

NURIMAZE = find_genre("nurimaze")
TILES, CONNECTED, NO_POOL, NO_RING, CLUES, ROUTE = NURIMAZE.rules


def start(rng, grid):
    """Tiles are mostly single cells, or there would seldom be a solution."""
    count = len(grid.cells) - rng.randint(0, 1)
    ends = dict(zip(rng.sample(grid.cells, 2), (Signpost.START, Signpost.GOAL), strict=True))
    return Puzzle(NURIMAZE, grid, ends, random_regions(rng, grid, count))


def dress(rng, puzzle, solution):
    """On a tiny grid, now and then a mark that need not fit."""
    if len(puzzle.grid.cells) > 20 or rng.random() < 0.6:
        return puzzle
    mark = rng.choice((Mark.WHITE_PEARL, Signpost.TRIANGLE))
    return replace(puzzle, clues={rng.choice(puzzle.grid.cells): mark, **puzzle.clues})


CASES = Cases(
    NURIMAZE,
    broken=(
        Broken(TILES, "s g .", ". . #", "A B B"),
        Broken(CONNECTED, "s g . .", ". . # .", "A A B C"),
        Broken(NO_POOL, "s . ./g . .", ". # #/. # #", "A B B/A B B"),
        Broken(NO_RING, "s g/. .", ". ./. .", "A A/A A"),
        Broken(NO_RING, "s g ./. . ./. . .", ". . ./. # ./. . .", "A A A/A B A/A A A"),
        Broken(CLUES, "s g t", ". . #", "A A B"),
        Broken(ROUTE, "s g w", ". . .", "A A A"),
        Broken(ROUTE, "s t g", ". . .", "A A A"),
    ),
    rounds=24,
    usual=(7, 7),
    start=start,
    dress=dress,
    sizes=((1, 2), (4, 1), (2, 3), (4, 2), (3, 3), (3, 3), (2, 5)),
)
