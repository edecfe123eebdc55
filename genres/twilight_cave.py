"""Twilight Cave: a Cave whose numbers may be shaded, and then measure their wall."""

from collections.abc import Iterator

from genres.cave import ONE_CAVE, WALLS
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle
from genres.kit.generate.outlines import Winding
from genres.kit.givens.clues import Number
from genres.kit.grid import Direction
from genres.kit.rules.cells import Connected, ReachesEdge, draining
from genres.kit.rules.counts import GroupSize, Sight, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.areas import group_sizes
from genres.kit.sat.model import FALSE, TRUE

SIGHT = rule(
    "sight",
    "An unshaded number counts the unshaded cells it sees in unbroken lines up, down, left and "
    "right, itself included.",
    Sight(UNSHADED),
)
WALL_SIZE = rule(
    "wall-size",
    "Numbers may be shaded. A shaded number counts the cells of its shaded group. A group may "
    "hold several numbers or none, and groups do not join outside the grid.",
    GroupSize(SHADED),
)


def _wall_sizes(encoder: Encoder) -> None:
    """A number too large to be seen is shaded, and one too small to reach the edge is not."""
    model, grid, numbers = encoder.model, encoder.grid, encoder.puzzle.numbers
    shaded = dict(encoder.layer(SHADED))
    for cell, number in model.each(numbers):
        if number is not None and number >= grid.rows + grid.cols:
            shaded[cell] = TRUE
        elif number is not None and all(len(grid.ray(cell, way)) >= number for way in Direction):
            model.add(-shaded[cell])
            shaded[cell] = FALSE
    group_sizes(model, grid, shaded, numbers)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    grid = puzzle.grid
    most = max(grid.rows + grid.cols, len(grid.cells)) - 1
    return numbers_between(puzzle, 1, most, "counts the cells it sees or those of its wall")


TWILIGHT_CAVE = Genre(
    name="twilight-cave",
    title="Twilight Cave",
    credit="Set by Gabi Penn-Karras for the 2019 World Puzzle Championship.",
    rules=(ONE_CAVE, WALLS, SIGHT, WALL_SIZE),
    shortcuts=(
        BY_UNSHADED,
        Shortcut(_wall_sizes, WALLS.conditions + SIGHT.conditions, replaces=WALL_SIZE.conditions),
        draining(Connected(UNSHADED)),
        draining(ReachesEdge(SHADED)),
    ),
    examples=(Example(". . . 7 .\n. 5 . . .\n5 . 4 . .\n. . . . .\n3 . 3 . 7"),),
    clue_kinds=(Number,),
    validate=validate,
    form=SHADING,
    key=KeyKind.UNSHADED,
    look=Look(GridLines.DASHED, shaded_numbers=True),
    true_clues=true_numbers,
    recipe=Recipe(
        Winding(largest=10),
        symmetric=True,
        refinements=2,
        depths=(4, 8, 16),
        pace=1.4,
        efforts=(150, 210),
    ),
)
