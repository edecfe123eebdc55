"""Slitherlink Cave. Published hybrids differ, so the `clues` option picks one of three readings."""

from collections.abc import Collection, Iterator

from genres.kit.declaring.encoder import INSIDE, OUTSIDE, Encoder
from genres.kit.declaring.forms.outline import EDGE_LOOP
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    Option,
    Recipe,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.generate.outlines import Winding
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.counts import Counts, Sides, Sight, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.loops import edges_round
from genres.slitherlink import ONE_LOOP


class SightOrSides(Sight):
    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, looks = encoder.model, encoder.model.var()
        model.add(-looks, encoder.layer(INSIDE)[place])
        self.sees(encoder, place, number, looks)
        edges_round(model, encoder.layer(INSIDE), place, number, when=-looks)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        yield from super().counts(puzzle, solution, places)
        yield from Sides(INSIDE).counts(puzzle, solution, places)

    def most(self, puzzle: Givens) -> int:
        return max(4, super().most(puzzle))


_SEES = (
    "the cells it sees up, down, left and right before the loop blocks the view, itself included"
)
_SIDES = "the sides of its cell that the loop runs along"

CAVE_INSIDE = rule(
    "cave-inside",
    f"A number inside the loop counts {_SEES}. A number outside counts {_SIDES}.",
    Sight(INSIDE),
    Sides(INSIDE, on=OUTSIDE),
    when={"clues": "cave-inside"},
)
SLITHERLINK_INSIDE = rule(
    "slitherlink-inside",
    f"A number inside the loop counts {_SIDES}. A number outside counts {_SEES}; "
    "the view ends at the edge of the grid.",
    Sight(OUTSIDE),
    Sides(INSIDE, on=INSIDE),
    when={"clues": "slitherlink-inside"},
)
EITHER = rule(
    "either",
    f"Each number counts {_SIDES}, or is inside the loop and counts {_SEES}. It may do both.",
    SightOrSides(INSIDE),
    when={"clues": "either"},
)
READINGS = {each.name: each for each in (CAVE_INSIDE, SLITHERLINK_INSIDE, EITHER)}


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = max(4, puzzle.grid.rows + puzzle.grid.cols - 1)
    return numbers_between(puzzle, 0, most, "counts sides of its cell, or cells in line with it")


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
    form=EDGE_LOOP,
    key=KeyKind.INSIDE,
    look=Look(GridLines.DOTS),
    true_clues=true_numbers,
    recipe=Recipe(Winding(inside="#"), symmetric=True, refinements=3, pace=1.2, efforts=(110, 300)),
)
