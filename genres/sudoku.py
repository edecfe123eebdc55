"""Sudoku, with the usual boxes or with regions of any shape."""

from collections.abc import Iterator

from genres.kit.clues import Clue, Number
from genres.kit.constraints.choices import chosen
from genres.kit.constraints.counting import exactly_one
from genres.kit.generate.fillings import digits
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import (
    Body,
    Example,
    Form,
    Genre,
    KeyKind,
    PuzzLink,
    Regions,
    Rule,
)
from genres.kit.grid import Cell
from genres.kit.limits import numbers_between
from genres.kit.model import TRUE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

EACH_ONCE = Rule(
    "each-once",
    "Fill the cells with the numbers from 1 up to the width of the grid, so that every row, "
    "column and outlined region holds each number once.",
)
GIVENS = Rule("givens", "The given numbers stay as they are.")

_BOX_ROWS = {4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4, 25: 5}


def encode(model: Model, puzzle: Puzzle) -> Visible:
    houses = puzzle.houses
    digits = [str(number) for number in range(1, puzzle.grid.cols + 1)]

    # Givens: only a digit that no given rules out gets a variable
    givens = {cell: str(number) for cell, number in puzzle.numbers.items() if number is not None}
    taken: dict[Cell, set[str]] = {cell: set() for cell in puzzle.grid.cells}
    for house in houses:
        here = {givens[cell] for cell in house if cell in givens}
        for cell in house:
            taken[cell] |= here
    holds = {
        cell: {givens[cell]: TRUE}
        if cell in givens
        else {digit: model.var() for digit in digits if digit not in taken[cell]}
        for cell in puzzle.grid.cells
    }

    # Each once
    for options in holds.values():
        exactly_one(model, [*options.values()])
    for house in houses:
        places: dict[str, list[int]] = {digit: [] for digit in digits}
        for cell in house:
            for digit, literal in holds[cell].items():
                places.setdefault(digit, []).append(literal)
        for literals in places.values():
            exactly_one(model, literals)

    return chosen(holds)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    digits = sorted(str(number + 1) for number in range(puzzle.grid.cols))
    if any(sorted(map(solution.__getitem__, house)) != digits for house in puzzle.houses):
        yield EACH_ONCE
    if any(number not in (None, int(solution[cell])) for cell, number in puzzle.numbers.items()):
        yield GIVENS


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Number(int(text))) for cell, text in solution.items())


def usual_boxes(puzzle: Puzzle) -> dict[Cell, int] | None:
    side = puzzle.grid.rows
    if side != puzzle.grid.cols or side not in _BOX_ROWS:
        return None
    tall = _BOX_ROWS[side]
    wide = side // tall
    return {(row, col): row // tall * tall + col // wide for row, col in puzzle.grid.cells}


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    side, cols = puzzle.grid.rows, puzzle.grid.cols
    if side != cols:
        yield Flaw(f"the grid has {side} rows and {cols} columns: a Sudoku must be square")
        return
    if not puzzle.regions:
        usual = ", ".join(map(str, _BOX_ROWS))
        yield Flaw(f"a {side}x{side} Sudoku has no usual boxes: add `regions`, or use {usual} rows")
    for region in puzzle.region_cells:
        if len(region) != side:
            message = f"this region has {len(region)} cells: give every region {side}"
            yield Flaw(message, region[0], field="regions")
    yield from numbers_between(puzzle, 1, side, "goes up to the width of the grid")


SUDOKU = Genre(
    name="sudoku",
    title="Sudoku",
    credit="Attributed to Howard Garns (1979).",
    rules=(EACH_ONCE, GIVENS),
    examples=(Example(". 3 . 1\n. . 3 .\n. 1 . .\n. . . 2"),),
    clue_kinds=(Number,),
    regions=Regions.OPTIONAL,
    default_regions=usual_boxes,
    validate=validate,
    form=Form.DIGITS,
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("sudoku",), Body.NUMBERS),
    penpa_tags=("classic", "sudoku"),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(
        digits, symmetric=True, depths=(0, 4, 10), sides=(4, 6, 8, 9, 12, 16), square=True, pace=1.2
    ),
)
