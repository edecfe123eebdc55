"""Cave, and Bag or Corral, which is the same puzzle drawn as a loop."""

from collections.abc import Iterator
from dataclasses import replace

from genres.kit.checks import all_reach_edge, cells_with, is_connected, sight
from genres.kit.clues import Clue, Number
from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.shading import new_layer, opposite, written
from genres.kit.constraints.sight import sees
from genres.kit.generate.outlines import Winding
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule, Ruling
from genres.kit.grid import Cell
from genres.kit.limits import possible_sights
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Puzzle, Solution

ONE_CAVE = Rule(
    "one-cave", "Shade some cells so that the unshaded cells form one connected area, the cave."
)
WALLS = Rule("walls", "Every group of shaded cells touches the edge of the grid.")
CLUES_INSIDE = Rule("clues-inside", "Clues are never shaded.")
SIGHT = Rule(
    "sight",
    "A number counts the unshaded cells it sees in unbroken lines up, down, left and right, "
    "itself included.",
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    cave = new_layer(model, grid)

    for cell, number in model.each(puzzle.numbers):
        # Clues inside
        model.add(cave[cell])
        # Sight
        if number is not None:
            sees(model, grid, cave, cell, number)

    # One cave, and walls
    cave_shape(model, grid, cave, anchors=puzzle.clues)
    return written(opposite(cave))


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, cave = puzzle.grid, cells_with(solution, ".")
    if not cave or not is_connected(grid, cave):
        yield ONE_CAVE
    if not all_reach_edge(grid, cells_with(solution, "#")):
        yield WALLS
    yield from check_clues(puzzle, cave)


def check_clues(puzzle: Puzzle, cave: set[Cell]) -> Iterator[Rule]:
    for cell, number in puzzle.numbers.items():
        if cell not in cave:
            yield CLUES_INSIDE
        elif number not in (None, sight(puzzle.grid, cave, cell)):
            yield SIGHT


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    cave = cells_with(solution, ".")
    return ((cell, Number(sight(puzzle.grid, cave, cell))) for cell in sorted(cave))


CAVE = Genre(
    name="cave",
    title="Cave",
    credit="Invented by Gesaku (Nikoli, 1996).",
    rules=(ONE_CAVE, WALLS, CLUES_INSIDE, SIGHT),
    examples=(Example(". 4 . . .\n. 5 7 4 5\n. . . . .\n. . . 3 .\n. 3 . . ."),),
    clue_kinds=(Number,),
    validate=possible_sights,
    form=Form.SHADING,
    key=KeyKind.UNSHADED,
    look=Look(Ruling.DASHED),
    puzzlink=PuzzLink(("cave", "bag", "corral", "correl"), Body.NUMBERS),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(Winding(), symmetric=True, pace=0.8),
)

BAG = replace(
    CAVE,
    name="bag",
    title="Bag",
    same_as="cave",
    rules=(
        replace(ONE_CAVE, text="Draw one closed loop along the grid lines."),
        replace(WALLS, text="The loop never touches or crosses itself."),
        replace(CLUES_INSIDE, text="Every clue is inside the loop."),
        replace(
            SIGHT,
            text="A number counts the cells it sees up, down, left and right before the loop "
            "blocks the view, itself included.",
        ),
    ),
    form=Form.SHADING_AS_LOOP,
    key=KeyKind.INSIDE,
)

CORRAL = replace(BAG, name="corral", title="Corral")
