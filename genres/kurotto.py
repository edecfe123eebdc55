"""Kurotto: circles that add up the shaded groups beside them."""

from collections.abc import Iterator

from genres.kit.checks import cells_with
from genres.kit.clues import Clue, Number
from genres.kit.constraints.areas import has_area
from genres.kit.constraints.shading import new_layer, written
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule
from genres.kit.grid import Cell, Grid
from genres.kit.limits import numbers_between
from genres.kit.model import TRUE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

SOME_SHADED = Rule("some-shaded", "Shade one or more cells.")
CLUES_UNSHADED = Rule("clues-unshaded", "Circles, with or without a number, are never shaded.")
TOTAL = Rule(
    "total", "A number counts all the cells of the shaded groups that share an edge with its cell."
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    shaded = new_layer(model, grid)
    blank = set(grid.cells).difference(puzzle.clues)

    for cell, number in model.each(puzzle.numbers):
        # Clues unshaded
        model.add(-shaded[cell])
        # Total: the circle joins its groups into one area
        if number is not None:
            has_area(model, grid, {**shaded, cell: TRUE}, cell, number + 1, blank)

    # Some shaded
    model.add(*shaded.values())
    return written(shaded)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    if "#" not in solution.values():
        yield SOME_SHADED
    totals = _totals(puzzle.grid, solution)
    for cell, number in puzzle.numbers.items():
        if solution[cell] == "#":
            yield CLUES_UNSHADED
        elif number not in (None, totals[cell]):
            yield TOTAL


def _totals(grid: Grid, solution: Solution) -> dict[Cell, int]:
    """What a circle would say in each unshaded cell."""
    totals = {cell: 0 for cell in grid.cells if solution[cell] == "."}
    for group in grid.groups(cells_with(solution, "#")):
        for beside in {near for cell in group for near in grid.neighbours[cell] if near in totals}:
            totals[beside] += len(group)
    return totals


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    blanks = len(puzzle.grid.cells) - len(puzzle.clues)
    return numbers_between(puzzle, 0, blanks, "counts cells that have no circle")


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Number(total)) for cell, total in _totals(puzzle.grid, solution).items())


KUROTTO = Genre(
    name="kurotto",
    title="Kurotto",
    credit="First published by Nikoli.",
    rules=(SOME_SHADED, CLUES_UNSHADED, TOTAL),
    examples=(Example(". . 2 . .\n. . . . .\n. 3 4 . .\n. . 0 7 .\n. 1 . . ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    look=Look(circled=True),
    puzzlink=PuzzLink(("kurotto",), Body.NUMBERS),
    encode=encode,
    check=check,
    true_clues=true_clues,
)
