from dataclasses import replace
from functools import cache
from itertools import permutations, product

from genres import find_genre
from genres.kit.declaring.parts.cages import CAGES, Cage
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases

SUDOKU = find_genre("sudoku")
EACH_ONCE, GIVENS, *OTHERS = SUDOKU.rules
IN_CAGES, RISING = (rule for rule in OTHERS if rule.about in (CAGES, THERMOMETERS))
MARKED = [rule for rule in OTHERS if rule not in (IN_CAGES, RISING)]


@cache
def latin_squares(grid):
    found = [()]
    rows = list(permutations("1234"[: grid.cols]))
    for _ in range(grid.rows):
        found = [
            (*above, row)
            for above, row in product(found, rows)
            if all(a != b for other in above for a, b in zip(other, row, strict=True))
        ]
    return [{(row, col): board[row][col] for row, col in grid.cells} for board in found]


def start(rng, grid):
    regions = SUDOKU.default_regions(Puzzle(SUDOKU, grid))
    if not regions or rng.random() < 0.4:
        shuffled = rng.sample(grid.cells, len(grid.cells))
        regions = {cell: place // grid.cols for place, cell in enumerate(shuffled)}
    return Puzzle(SUDOKU, grid, regions=regions)


def plant(rng, grid):
    """A regular pattern, with its bands, stacks, lines and digits shuffled."""
    rows, cols = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    digits = rng.sample("123456789", 9)
    solution = {(r, c): digits[(3 * rows[r] + rows[r] // 3 + cols[c]) % 9] for r, c in grid.cells}
    return Puzzle(SUDOKU, grid, regions=SUDOKU.default_regions(Puzzle(SUDOKU, grid))), solution


def with_parts(rng, puzzle, solution):
    """True ones, and on a tiny grid now and then a cage or thermometer at random."""
    parts, grid = {}, puzzle.grid
    for part in (part for part in (CAGES, THERMOMETERS) if rng.random() < 0.5):
        value = part.true_of(puzzle, solution, rng)
        parts[part.field] = part.keeping(
            value, [p for p in part.places(value) if rng.random() < 0.7]
        )
    if 1 < grid.cols < 5 and rng.random() < 0.3:
        cells = grid.row(0)[: rng.randint(1, grid.cols - 1)]
        cells.append((1, len(cells) - rng.randint(0, 1)))
        if rng.random() < 0.5:
            parts[THERMOMETERS.field] = (tuple(cells),)
        elif len(grid.groups(cells)) == 1:
            parts[CAGES.field] = {cells[0]: Cage(tuple(cells), rng.choice((None, *range(2, 11))))}
    return replace(puzzle, parts={field: value for field, value in parts.items() if value})


BLANK, FILLED = ". . . ./. . . ./. . . ./. . . .", "1 2 3 4/3 4 1 2/2 1 4 3/4 3 2 1"

UNTRUE = {
    "arrows": "R1C3 R1C2 R2C2",
    "white_dots": "R1C1-R2C1",
    "black_dots": "R1C2-R1C3",
    "xv": {"v": "R1C1-R1C2"},
    "renbans": "R1C1 R2C1 R2C2",
    "whispers": "R1C1 R1C2",
    "palindromes": "R1C1 R1C2 R1C3",
    "between_lines": "R1C2 R2C2 R1C3",
    "region_sum_lines": "R1C1 R1C2 R1C3 R1C4",
    "entropic_lines": "R1C1 R1C2 R1C3",
    "little_killers": {"4": "R1C2 R2C1"},
    "sandwiches": {"left": "4 . . ."},
    "quadruples": {"1 1": "R1C1 R1C2 R2C1 R2C2"},
    "odd": "R1C2",
    "even": "R1C1",
    "maximum": "R1C2",
    "minimum": "R1C2",
    "extra_regions": "R1C1 R2C3",
    "diagonal": "falling",
}
"""Of FILLED."""

CASES = Cases(
    SUDOKU,
    broken=(
        Broken(EACH_ONCE, ". ./. .", "1 2/1 2", regions="A A/B B"),
        Broken(EACH_ONCE, ". . ./. . ./. . .", "1 2 3/2 3 1/3 1 2", regions="A A B/A C B/C C B"),
        Broken(GIVENS, "2 ./. .", "1 2/2 1", regions="A A/B B"),
        Broken(IN_CAGES, BLANK, FILLED, parts={"cages": [{"sum": "4", "cells": "R1C1 R1C2"}]}),
        Broken(IN_CAGES, BLANK, FILLED, parts={"cages": [{"cells": "R1C2 R1C3 R2C3 R2C4"}]}),
        Broken(RISING, BLANK, FILLED, parts={"thermometers": ["R1C1 R1C2 R2C3"]}),
        Broken(RISING, BLANK, FILLED, parts={"thermometers": ["R2C2 R3C3"]}),
        *(
            Broken(rule, BLANK, FILLED, parts={rule.about.field: UNTRUE[rule.about.field]})
            for rule in MARKED
        ),
    ),
    dress=with_parts,
    clues="0 1 2 3 4 5 ?",
    boards=lambda puzzle: latin_squares(puzzle.grid),
    sizes=((1, 1), (2, 2), (3, 3), (4, 4), (4, 4), (4, 4)),
    start=start,
    usual=(9, 9),
    plant=plant,
)
