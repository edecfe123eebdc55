from itertools import product

from genres import find_genre
from genres.kit.declaring.parts.run_sums import SumBlock, runs, with_border
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases

KAKURO = find_genre("kakuro")
DIGITS = "123456789"
NO_REPEATS, SUMS = KAKURO.rules


def fillings(puzzle):
    white = [cell for cell in puzzle.grid.cells if cell not in puzzle.parts["grid"]]
    for digits in product(DIGITS, repeat=len(white)):
        yield dict.fromkeys(puzzle.grid.cells, ".") | dict(zip(white, digits, strict=True))


def start(rng, grid):
    """Up to four white cells, and some sums of random digits, which may repeat."""
    count = min(len(grid.cells), rng.choice((2, 3, 3, 3, 4)))
    digits = {cell: rng.randint(1, 9) for cell in rng.sample(grid.cells, count)}
    blocks = with_border(grid, {cell: SumBlock() for cell in grid.cells if cell not in digits})
    sums = {cell: [] for cell in blocks}
    for run in runs(grid, blocks):
        total = sum(map(digits.get, run.cells)) + (bool(run.cells) and rng.random() < 0.05)
        sums[run.block].append(total if total and rng.random() < 0.8 else None)
    return Puzzle(KAKURO, grid, parts={"grid": {cell: SumBlock(*sums[cell]) for cell in sums}})


def plant(rng, grid):
    """A regular pattern of shuffled digits, with runs of every length."""
    black = [cell for cell in grid.cells if rng.random() < 0.15]
    blocks, names = with_border(grid, dict.fromkeys(black, SumBlock())), rng.sample(DIGITS, 9)
    solution = {cell: "." if cell in blocks else names[sum(cell) % 9] for cell in grid.cells}
    for run in runs(grid, dict(blocks)):
        total = sum(int(solution[cell]) for cell in run.cells) or None
        way = "across" if run.is_across else "down"
        blocks[run.block] = blocks[run.block]._replace(**{way: total})
    return Puzzle(KAKURO, grid, parts={"grid": blocks}), solution


CASES = Cases(
    KAKURO,
    broken=(
        Broken(NO_REPEATS, r"# # #/\4 . .", "2 2"),
        Broken(SUMS, r"# # #/\4 . .", "1 2"),
        Broken(SUMS, r"# 4\ /# ./# .", "1/2"),
    ),
    boards=fillings,
    sizes=((1, 1), (1, 3), (3, 1), (2, 2), (2, 2), (2, 3)),
    start=start,
    rounds=30,
    usual=(9, 9),
    plant=plant,
)
