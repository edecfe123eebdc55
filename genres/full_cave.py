"""Full Cave: a Cave whose numbers may be shaded."""

from collections.abc import Iterator

from genres.cave import ONE_CAVE, WALLS
from genres.kit.checks import all_reach_edge, cells_with, is_connected, sight
from genres.kit.clues import Clue, Number
from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.shading import new_layer, opposite, written
from genres.kit.constraints.sight import sees
from genres.kit.generate.outlines import Decoys
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Example, Form, Genre, KeyKind, Look, Rule, Ruling
from genres.kit.grid import Cell
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Puzzle, Solution

SOME_SHADED = Rule("some-shaded", "At least one cell is shaded.")
SIGHT = Rule(
    "sight",
    "Numbers may be shaded, and then mean nothing. An unshaded number counts the unshaded cells "
    "it sees in unbroken lines up, down, left and right, itself included.",
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    cave = new_layer(model, grid)
    shaded = opposite(cave)

    # One cave, and walls
    cave_shape(model, grid, cave)

    # Some shaded
    model.add(*shaded.values())

    # Sight
    for cell, number in model.each(puzzle.numbers):
        if number is not None:
            sees(model, grid, cave, cell, number, when=cave[cell])

    return written(shaded)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, cave, shaded = puzzle.grid, cells_with(solution, "."), cells_with(solution, "#")
    if not cave or not is_connected(grid, cave):
        yield ONE_CAVE
    if not all_reach_edge(grid, shaded):
        yield WALLS
    if not shaded:
        yield SOME_SHADED
    for cell, number in puzzle.numbers.items():
        if cell in cave and number not in (None, sight(grid, cave, cell)):
            yield SIGHT


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    grid, cave = puzzle.grid, cells_with(solution, ".")
    for cell in grid.cells:
        numbers = [sight(grid, cave, cell)] if cell in cave else range(1, grid.rows + grid.cols)
        yield from ((cell, Number(number)) for number in numbers)


FULL_CAVE = Genre(
    name="full-cave",
    title="Full Cave",
    credit="Invented by Matej Uher.",
    rules=(ONE_CAVE, WALLS, SOME_SHADED, SIGHT),
    examples=(Example("9 5 5 3 4\n5 8 4 6 5\n3 6 6 4 4\n9 5 2 6 3\n3 5 7 2 3"),),
    clue_kinds=(Number,),
    form=Form.SHADING,
    key=KeyKind.UNSHADED,
    look=Look(Ruling.DASHED, shaded_numbers=True),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(Decoys(), thinned=False, depths=(5, 8, 14), by_elimination=True, pace=1.5),
)
