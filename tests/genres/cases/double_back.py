from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import (
    Broken,
    Cases,
    loops,
    random_regions,
)
from tests.genres.tracks import (
    FULL_SIZES,
    LEFT_SQUARE,
    RING,
    TWO_SQUARES,
    cut_up,
    full_loop,
)

DOUBLE_BACK = find_genre("double-back")
ONE_LOOP, HOLES, EVERY_CELL, TWICE = DOUBLE_BACK.rules


def start(rng, grid):
    regions = random_regions(rng, grid, min(len(grid.cells), rng.choice((1, 2, 2, 2, 2, 3))))
    holes = {"holes": frozenset(rng.choice(grid.pairs))} if rng.random() < 0.3 else {}
    return Puzzle(DOUBLE_BACK, grid, regions=regions, parts=holes)


def boards(puzzle):
    return (board for board in loops(puzzle) if all(board[cell] == "." for cell in puzzle.holes))


def plant(rng, grid):
    stretches = cut_up(rng, board := full_loop(rng, grid), 16)
    regions = {cell: n % 8 for n, stretch in enumerate(stretches) for cell in stretch}
    return Puzzle(DOUBLE_BACK, grid, regions=dict(sorted(regions.items()))), board


CASES = Cases(
    DOUBLE_BACK,
    broken=(
        Broken(ONE_LOOP, None, TWO_SQUARES, "A A A A/B B B B"),
        Broken(EVERY_CELL, None, f"{RING}/. . .", "A B A/A B A/A A A"),
        Broken(TWICE, None, RING, "A A B/A A B"),
        Broken(TWICE, None, LEFT_SQUARE, "A A #/A A #"),
    ),
    boards=boards,
    sizes=FULL_SIZES,
    start=start,
    rounds=48,
    usual=(8, 8),
    plant=plant,
)
