"""Twilight Cave: a Cave whose numbers may be shaded, and then measure their wall."""

from collections.abc import Iterator

from genres.cave import ONE_CAVE, WALLS
from genres.kit.checks import all_reach_edge, cells_with, is_connected, sight
from genres.kit.clues import Clue, Number
from genres.kit.constraints.areas import group_sizes
from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.drainage import drains_to_edge, drains_to_first
from genres.kit.constraints.shading import new_layer, opposite, written
from genres.kit.constraints.sight import sees
from genres.kit.generate.outlines import Winding
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Example, Form, Genre, KeyKind, Look, Rule, Ruling
from genres.kit.grid import Cell, Direction
from genres.kit.limits import numbers_between
from genres.kit.model import FALSE, TRUE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

SIGHT = Rule(
    "sight",
    "An unshaded number counts the unshaded cells it sees in unbroken lines up, down, left and "
    "right, itself included.",
)
WALL_SIZE = Rule(
    "wall-size",
    "Numbers may be shaded. A shaded number counts the cells of its shaded group. A group may "
    "hold several numbers or none, and groups do not join outside the grid.",
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid, numbers = puzzle.grid, puzzle.numbers
    cave = new_layer(model, grid)
    shaded = dict(opposite(cave))

    for cell, number in model.each(numbers):
        if number is None:
            continue
        # Sight
        sees(model, grid, cave, cell, number, when=cave[cell])
        # Implied: a number too large to be seen is shaded; one too small to reach the edge is not
        if number >= grid.rows + grid.cols:
            shaded[cell] = TRUE
        elif all(len(grid.ray(cell, way)) >= number for way in Direction):
            model.add(cave[cell])
            shaded[cell] = FALSE

    # Wall size
    group_sizes(model, grid, shaded, numbers)
    # One cave, and walls
    cave_shape(model, grid, cave)
    drains_to_first(model, grid, cave)
    drains_to_edge(model, grid, shaded)
    return written(opposite(cave))


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, cave, shaded = puzzle.grid, cells_with(solution, "."), cells_with(solution, "#")
    if not cave or not is_connected(grid, cave):
        yield ONE_CAVE
    if not all_reach_edge(grid, shaded):
        yield WALLS
    sizes = {cell: len(group) for group in grid.groups(shaded) for cell in group}
    for cell, number in puzzle.numbers.items():
        if cell in cave and number not in (None, sight(grid, cave, cell)):
            yield SIGHT
        if cell in shaded and number not in (None, sizes[cell]):
            yield WALL_SIZE


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    grid = puzzle.grid
    most = max(grid.rows + grid.cols, len(grid.cells)) - 1
    return numbers_between(puzzle, 1, most, "counts the cells it sees or those of its wall")


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    grid, cave = puzzle.grid, cells_with(solution, ".")
    sizes = {cell: len(group) for group in grid.groups(cells_with(solution, "#")) for cell in group}
    return ((cell, Number(sizes.get(cell) or sight(grid, cave, cell))) for cell in grid.cells)


TWILIGHT_CAVE = Genre(
    name="twilight-cave",
    title="Twilight Cave",
    credit="Set by Gabi Penn-Karras for the 2019 World Puzzle Championship.",
    rules=(ONE_CAVE, WALLS, SIGHT, WALL_SIZE),
    examples=(Example(". . . 7 .\n. 5 . . .\n5 . 4 . .\n. . . . .\n3 . 3 . 7"),),
    clue_kinds=(Number,),
    validate=validate,
    form=Form.SHADING,
    key=KeyKind.UNSHADED,
    look=Look(Ruling.DASHED, shaded_numbers=True),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(Winding(largest=10), symmetric=True, refinements=2, depths=(4, 8, 16), pace=1.4),
)
