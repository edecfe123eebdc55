"""Norinori."""

from collections.abc import Iterator
from itertools import combinations

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Regions, rule
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition
from genres.kit.generate.enclosures import dominoes
from genres.kit.generate.rooms import Rooms
from genres.kit.givens.coding.codec import BORDERS
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Solution
from genres.kit.rules.rooms import EachRoomHas
from genres.kit.sat.constraints.shading import corners, in_lines, none_alone


class Dominoes(Condition):
    def encode(self, encoder: Encoder) -> None:
        grid, unshaded, clauses = encoder.grid, encoder.layer(UNSHADED), encoder.model.clauses
        none_alone(encoder.model, grid, encoder.layer(SHADED))
        # No three are joined, round a corner or in a line.
        for three in combinations(corners(grid, list(unshaded.values())), 3):
            clauses += zip(*three, strict=True)
        clauses += in_lines(grid, unshaded, 3)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(group) == 2 for group in puzzle.grid.groups(SHADED.cells(solution)))


TWO_EACH = rule("two-each", "Shade two cells in each outlined region.", EachRoomHas(SHADED, 2))
DOMINOES = rule(
    "dominoes",
    "Each shaded cell shares an edge with exactly one other, making a domino. "
    "A domino may cross a region border.",
    Dominoes(),
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for first, room in puzzle.rooms.items():
        if len(room) < 2:
            message = "this region is too small for two shaded cells: join it to another"
            yield Flaw(message, first, field="regions")


NORINORI = Genre(
    name="norinori",
    title="Norinori",
    credit="First published by Nikoli.",
    rules=(TWO_EACH, DOMINOES),
    examples=(Example(regions="A A A A A\nA A B B C\nB B B B C\nB D D C C\nE E E E E"),),
    clue_kinds=(),
    regions=Regions.REQUIRED,
    validate=validate,
    form=SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("norinori",), BORDERS),
    recipe=Recipe(Rooms(dominoes, recuts=1), thinned=False, pace=0.3, efforts=(19, 60)),
)
