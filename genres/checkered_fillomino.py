"""Checkered Fillomino: a Fillomino whose regions can be told apart with two colours."""

from dataclasses import replace

from genres.fillomino import FILLOMINO
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.genre import Example, GridLines, Look, Recipe, rule
from genres.kit.declaring.puzzle import Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.fillings import two_colour_regions
from genres.kit.generate.recipe import amid_equals
from genres.kit.givens.given import Givens
from genres.kit.sat.constraints.division import two_colourable


class TwoColours(Condition):
    def encode(self, encoder: Encoder) -> None:
        two_colourable(encoder.model, division(encoder))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        shaded = {(0, 0): False}
        for first, second in puzzle.grid.pairs:
            colour = shaded[first] != (solution[first] != solution[second])
            if shaded.setdefault(second, colour) != colour:
                return False
        return True


TWO_COLOURS = rule(
    "two-colours",
    "It must be possible to shade some whole regions so that, of any two that share an edge, "
    "exactly one is shaded.",
    TwoColours(),
)

CHECKERED_FILLOMINO = replace(
    FILLOMINO,
    name="checkered-fillomino",
    title="Checkered Fillomino",
    credit="",
    rules=(*FILLOMINO.rules, TWO_COLOURS),
    examples=(Example(". 4 . . .\n. . . 6 6\n4 1 . 6 .\n. . . . .\n. 4 . . 2"),),
    look=Look(GridLines.DASHED, checkered=True),
    puzzlink=None,
    recipe=Recipe(
        two_colour_regions,
        symmetric=True,
        dullness=amid_equals,
        refinements=2,
        pace=1.0,
        efforts=(90, 150),
    ),
)
