"""A sketcher for Kakuro."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from genres.kit.declaring.parts.run_sums import BLOCKS, SumBlock, runs, with_border
from genres.kit.generate.recipe import patch
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Cell, Grid

_LONGEST_RUN = 6
_BLACK_SHARE = 0.27


def crossword(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Digits lean to the end that their runs lean to, as a sum near its limit says most."""
    grid = sketch.puzzle.grid
    if not (blocks := BLOCKS.of(sketch.puzzle) or _pattern(grid, rng)):
        return None
    every = list(runs(grid, blocks))
    free = [c for c in patch(sketch, loose, rng, rng.choice((0, 0, 1))) if c not in blocks]
    digits = {c: int(text) for c, text in sketch.solution.items() if text != "." and c not in free}
    for cell in free:
        seen = [digits[c] for run in every if cell in run.cells for c in run.cells if c in digits]
        if not (left := [digit for digit in range(1, 10) if digit not in seen]):
            return None
        leaning = min if sum(seen) + rng.uniform(-5, 5) < 5 * len(seen) else max
        digits[cell] = leaning(rng.choices(left, k=5))
    solution = {cell: str(digits.get(cell, ".")) for cell in grid.cells}
    sums = BLOCKS.true_of(replace(sketch.puzzle, parts={BLOCKS.field: blocks}), solution, rng)
    return Sketch(replace(sketch.puzzle, parts={BLOCKS.field: sums}), solution)


def _pattern(grid: Grid, rng: Random) -> dict[Cell, SumBlock] | None:
    """Black cells, alike after a half turn, that leave the white ones connected in short runs."""

    def blocks(black: set[Cell]) -> dict[Cell, SumBlock]:
        return with_border(grid, dict.fromkeys(black, SumBlock()))

    def faults(black: set[Cell]) -> float:
        lengths = [len(run.cells) for run in runs(grid, blocks(black))]
        pieces = len(grid.groups(cell for cell in grid.cells if cell not in black))
        astray = abs(len(black) - _BLACK_SHARE * len(grid.cells))
        return (
            sum(max(length == 1, length - _LONGEST_RUN) for length in lengths)
            + 3 * abs(pieces - 1)
            + max(0, astray - 3) / 4
        )

    black = set[Cell]()
    cost = faults(black)
    for row, col in rng.choices(grid.cells, k=12 * len(grid.cells)):
        if not cost:
            return blocks(black)
        tried = black ^ {(row, col), (grid.rows - 1 - row, grid.cols - 1 - col)}
        if (found := faults(tried)) <= cost + rng.expovariate(2):
            black, cost = tried, found
    return None
