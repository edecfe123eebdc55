"""Checkered Fillomino: a Fillomino whose regions can be told apart with two colours."""

from collections.abc import Iterator

from genres import fillomino
from genres.kit.clues import Number
from genres.kit.constraints.division import two_colourable
from genres.kit.generate.fillings import two_colour_regions
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Example, Form, Genre, KeyKind, Look, Rule, Ruling
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Puzzle, Solution

TWO_COLOURS = Rule(
    "two-colours",
    "It must be possible to shade some whole regions so that, of any two that share an edge, "
    "exactly one is shaded.",
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    division = fillomino.divide(model, puzzle)

    # Two colours
    two_colourable(model, division)
    return division.written()


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    yield from fillomino.check(puzzle, solution)
    shaded = {(0, 0): False}
    for first, second in puzzle.grid.pairs:
        colour = shaded[first] != (solution[first] != solution[second])
        if shaded.setdefault(second, colour) != colour:
            yield TWO_COLOURS


CHECKERED_FILLOMINO = Genre(
    name="checkered-fillomino",
    title="Checkered Fillomino",
    rules=(*fillomino.FILLOMINO.rules, TWO_COLOURS),
    examples=(Example(". 4 . . .\n. . . 6 6\n4 1 . 6 .\n. . . . .\n. 4 . . 2"),),
    clue_kinds=(Number,),
    validate=fillomino.validate,
    wall_rule=fillomino.GIVEN_WALLS,
    refute=fillomino.refute,
    form=Form.AREAS,
    key=KeyKind.CELLS,
    look=Look(Ruling.DASHED, checkered=True),
    encode=encode,
    check=check,
    true_clues=fillomino.true_clues,
    recipe=Recipe(two_colour_regions, symmetric=True, pace=1.0),
)
