"""Kuromasu, also called Kurodoko."""

from collections.abc import Iterator

from genres.cave import CLUES_INSIDE, SIGHT, check_clues, true_clues
from genres.kit.checks import cells_with, has_neighbours, is_connected
from genres.kit.clues import Number
from genres.kit.constraints.connectivity import connected
from genres.kit.constraints.shading import new_layer, no_neighbours, opposite, written
from genres.kit.constraints.sight import sees
from genres.kit.generate.pieces import scattered
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule
from genres.kit.limits import possible_sights
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Puzzle, Solution

APART = Rule("apart", "Shade at least one cell. No two shaded cells share an edge.")
CONNECTED = Rule("connected", "The unshaded cells form one connected area.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    white = new_layer(model, grid)
    shaded = opposite(white)

    for cell, number in model.each(puzzle.numbers):
        # Clues unshaded
        model.add(white[cell])
        # Sight
        if number is not None:
            sees(model, grid, white, cell, number)

    # Apart
    model.add(*shaded.values())
    no_neighbours(model, grid, shaded)

    # Connected
    connected(model, grid, white, anchors=puzzle.clues)
    return written(shaded)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, white, shaded = puzzle.grid, cells_with(solution, "."), cells_with(solution, "#")
    if not shaded or has_neighbours(grid, shaded):
        yield APART
    if not is_connected(grid, white):
        yield CONNECTED
    yield from check_clues(puzzle, white)


KUROMASU = Genre(
    name="kuromasu",
    title="Kuromasu",
    aliases=("kurodoko",),
    credit="First published by Nikoli.",
    rules=(APART, CONNECTED, CLUES_INSIDE, SIGHT),
    examples=(Example(". 7 . 6 .\n6 . . . .\n. . 4 . .\n. . . . .\n. . . . 2"),),
    clue_kinds=(Number,),
    validate=possible_sights,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    look=Look(circled=True),
    puzzlink=PuzzLink(("kurodoko",), Body.NUMBERS),
    penpa_tags=("kuromasu", "kurodoko"),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(scattered, symmetric=True, pace=0.7),
)
