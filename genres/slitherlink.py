"""Slitherlink."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import INSIDE, OUTSIDE
from genres.kit.declaring.forms.outline import EDGE_LOOP
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle
from genres.kit.generate.outlines import Winding
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import SLITHER
from genres.kit.rules.cells import Connected, ReachesEdge, Some
from genres.kit.rules.counts import Sides, true_numbers
from genres.kit.rules.limits import numbers_between

ONE_LOOP = rule(
    "one-loop",
    "Draw one closed loop along the grid lines. It never touches or crosses itself.",
    Some(INSIDE),
    Connected(INSIDE),
    ReachesEdge(OUTSIDE),
)
EDGES = rule(
    "edges", "A number counts the sides of its cell that the loop runs along.", Sides(INSIDE)
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 0, 4, "counts sides of its cell")


SLITHERLINK = Genre(
    name="slitherlink",
    title="Slitherlink",
    credit="First published by Nikoli.",
    rules=(ONE_LOOP, EDGES),
    examples=(Example("3 . . . 3\n. . 3 . 1\n2 . . . 2\n2 . 2 1 .\n2 3 . 0 ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=EDGE_LOOP,
    key=KeyKind.INSIDE,
    look=Look(GridLines.DOTS),
    puzzlink=PuzzLink(
        ("slither", "slitherlink"),
        SLITHER,
        variant_flags={"f": "the loop visits every dot"},
    ),
    true_clues=true_numbers,
    recipe=Recipe(
        Winding(inside="#"),
        symmetric=True,
        clues=41,
        depths=(3, 6, 14),
        pace=0.6,
        efforts=(200, 290),
    ),
)
