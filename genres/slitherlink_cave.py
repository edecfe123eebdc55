"""Slitherlink Cave. Published hybrids differ, so the `clues` option picks one of three readings."""

from collections.abc import Iterable, Iterator

from genres.kit.checks import cells_with, edge_count, is_cave_shape, sight
from genres.kit.clues import Clue, Number
from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.loops import edges_round
from genres.kit.constraints.shading import new_layer, opposite, written
from genres.kit.constraints.sight import sees
from genres.kit.generate.outlines import Winding
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Example, Form, Genre, KeyKind, Look, Option, Rule, Ruling
from genres.kit.grid import Cell
from genres.kit.limits import numbers_between
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution
from genres.slitherlink import ONE_LOOP

_SEES = (
    "the cells it sees up, down, left and right before the loop blocks the view, itself included"
)
_SIDES = "the sides of its cell that the loop runs along"

CAVE_INSIDE = Rule(
    "cave-inside",
    f"A number inside the loop counts {_SEES}. A number outside counts {_SIDES}.",
    when={"clues": "cave-inside"},
)
SLITHERLINK_INSIDE = Rule(
    "slitherlink-inside",
    f"A number inside the loop counts {_SIDES}. A number outside counts {_SEES}; "
    "the view ends at the edge of the grid.",
    when={"clues": "slitherlink-inside"},
)
EITHER = Rule(
    "either",
    f"Each number counts {_SIDES}, or is inside the loop and counts {_SEES}. It may do both.",
    when={"clues": "either"},
)
READINGS = {rule.name: rule for rule in (CAVE_INSIDE, SLITHERLINK_INSIDE, EITHER)}


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid, reading = puzzle.grid, _reading(puzzle)
    inside = new_layer(model, grid)

    # One loop
    cave_shape(model, grid, inside)

    # Each number either looks or counts edges, and the reading says which
    lookers = opposite(inside) if reading is SLITHERLINK_INSIDE else inside
    for cell, number in model.each(puzzle.numbers):
        if number is not None:
            looks = lookers[cell]
            if reading is EITHER:
                looks = model.var()
                model.add(-looks, inside[cell])
            sees(model, grid, lookers, cell, number, when=looks)
            edges_round(model, inside, cell, number, when=-looks)

    return written(inside)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    if not is_cave_shape(puzzle.grid, cells_with(solution, "#")):
        yield ONE_LOOP
    numbers = {cell: number for cell, number in puzzle.numbers.items() if number is not None}
    if not numbers.items() <= set(_true_numbers(puzzle, solution, numbers)):
        yield _reading(puzzle)


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    found = dict.fromkeys(_true_numbers(puzzle, solution, puzzle.grid.cells))
    return ((cell, Number(number)) for cell, number in found)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = max(4, puzzle.grid.rows + puzzle.grid.cols - 1)
    return numbers_between(puzzle, 0, most, "counts sides of its cell, or cells in line with it")


def _reading(puzzle: Puzzle) -> Rule:
    return READINGS[str(puzzle.options["clues"])]


def _true_numbers(
    puzzle: Puzzle, solution: Solution, cells: Iterable[Cell]
) -> Iterator[tuple[Cell, int]]:
    reading, inside = _reading(puzzle), cells_with(solution, "#")
    lookers = cells_with(solution, ".") if reading is SLITHERLINK_INSIDE else inside
    for cell in cells:
        if cell in lookers:
            yield cell, sight(puzzle.grid, lookers, cell)
        if cell not in lookers or reading is EITHER:
            yield cell, edge_count(inside, cell)


SLITHERLINK_CAVE = Genre(
    name="slitherlink-cave",
    title="Slitherlink Cave",
    rules=(ONE_LOOP, *READINGS.values()),
    examples=(
        Example("0 . 3 4 .\n. 7 . . .\n. . . . .\n2 . . . .\n2 4 . . 1"),
        Example(
            "4 . . 2 .\n. . . 0 .\n. . . . .\n3 . 4 . .\n. 3 5 . 3",
            options={"clues": "slitherlink-inside"},
        ),
        Example(
            "1 1 . 5 .\n3 . . . .\n. . 2 . 8\n. . . . .\n. 0 . 1 .", options={"clues": "either"}
        ),
    ),
    clue_kinds=(Number,),
    options=(Option("clues", default=CAVE_INSIDE.name, choices=tuple(READINGS)),),
    validate=validate,
    form=Form.EDGE_LOOP,
    key=KeyKind.INSIDE,
    look=Look(Ruling.DOTS),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(Winding(inside="#"), symmetric=True, refinements=3, pace=1.2),
)
