"""Sudoku, with the usual boxes or with regions of any shape."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import DIGITS, digits, one_text_each
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    PuzzLink,
    Recipe,
    Regions,
    Shortcut,
    rule,
)
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate import fillings
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, cell_name
from genres.kit.rules.counts import OwnNumber, true_numbers
from genres.kit.rules.digits import CagesDiffer, CageSum, Rising, possible_sums
from genres.kit.rules.limits import may_mean, numbers_between
from genres.kit.sat.constraints.counting import exactly_one


class EachOnce(Condition):
    def encode(self, encoder: Encoder) -> None:
        choices = digits(encoder)
        for house in encoder.puzzle.houses:
            places: dict[str, list[int]] = {str(n + 1): [] for n in range(encoder.grid.cols)}
            for cell in house:
                for digit, literal in choices[cell].items():
                    places.setdefault(digit, []).append(literal)
            for literals in places.values():
                exactly_one(encoder.model, literals)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        every = sorted(str(number + 1) for number in range(puzzle.grid.cols))
        return all(sorted(map(solution.__getitem__, house)) == every for house in puzzle.houses)


EACH_ONCE = rule(
    "each-once",
    "Fill the cells with the numbers from 1 up to the width of the grid, so that every row, "
    "column and outlined region holds each number once.",
    EachOnce(),
)
GIVENS = rule("givens", "A given number says what its cell holds.", OwnNumber())
IN_CAGES = rule(
    "cages",
    "No number is twice in a dashed cage, and a small number in its corner is the cage's sum.",
    CagesDiffer(),
    CageSum(part=CAGES),
    about=CAGES,
)
RISING = rule(
    "thermometers",
    "Along a thermometer, each number is higher than the last, starting from the bulb.",
    Rising(),
    about=THERMOMETERS,
)

_BOX_ROWS = {4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4, 25: 5}


def _eliminate(encoder: Encoder) -> None:
    """Only a digit that no given rules out gets a variable."""
    given = {cell: str(n) for cell, n in encoder.puzzle.numbers.items() if n is not None}
    taken: dict[Cell, set[str]] = {cell: set() for cell in encoder.grid.cells}
    for house in encoder.puzzle.houses:
        here = {given[cell] for cell in house if cell in given}
        for cell in house:
            taken[cell] |= here
    every = [str(number + 1) for number in range(encoder.grid.cols)]
    left = {c: () if c in given else [d for d in every if d not in taken[c]] for c in taken}
    encoder.made[digits] = one_text_each(encoder, left, given)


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
    for first, (cells, total) in (CAGES.of(puzzle) or {}).items():
        name, sums = f"the cage at {cell_name(first)}", possible_sums(side, len(cells))
        if not sums:
            yield Flaw(f"{name} has {len(cells)} cells: use at most {side}", field=CAGES.field)
        elif total is not None and not may_mean(puzzle, total, sums[0], sums[-1]):
            cure = f"use {sums[0]} to {sums[-1]}, or correct its cells"
            yield Flaw(f"{name} cannot add up to {total}: {cure}", field=CAGES.field)
    for path in THERMOMETERS.of(puzzle) or ():
        if len(path) > side:
            message = f"the thermometer from {cell_name(path[0])} has {len(path)} cells"
            yield Flaw(f"{message}: use at most {side}", field=THERMOMETERS.field)


SUDOKU = Genre(
    name="sudoku",
    title="Sudoku",
    credit="Attributed to Howard Garns (1979).",
    rules=(EACH_ONCE, GIVENS, IN_CAGES, RISING),
    shortcuts=(Shortcut(_eliminate, EACH_ONCE.conditions, GIVENS.conditions, early=True),),
    examples=(Example(". 3 . 1\n. . 3 .\n. 1 . .\n. . . 2"),),
    clue_kinds=(Number,),
    regions=Regions.OPTIONAL,
    default_regions=usual_boxes,
    parts=(CAGES, THERMOMETERS),
    validate=validate,
    form=DIGITS,
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("sudoku",), NUMBERS),
    penpa_tags=("classic", "sudoku"),
    true_clues=true_numbers,
    recipe=Recipe(
        fillings.digits,
        symmetric=True,
        clues=32,
        refinements=0,
        depths=(0, 4, 10),
        sides=(4, 6, 8, 9, 12, 16),
        square=True,
        pace=1.2,
        efforts=(41, 47),
    ),
)
