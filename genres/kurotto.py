"""Kurotto: circles that add up the shaded groups beside them."""

from collections.abc import Collection, Iterator, Mapping

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, shared
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.pieces import clumps
from genres.kit.generate.recipe import largeness
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid
from genres.kit.rules.cells import CluesAre, Some
from genres.kit.rules.counts import Counts, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.sat.constraints.areas import has_area
from genres.kit.sat.model import TRUE


class GroupsBeside(Measuring):
    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(UNSHADED)]

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        # The circle joins its groups into one area.
        grid, shaded = encoder.grid, encoder.layer(SHADED)
        room = _blank_cells(encoder) if CluesAre(UNSHADED) in encoder.certain else grid
        has_area(encoder.model, grid, {**shaded, place: TRUE}, place, number + 1, room)

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        shaded = encoder.layer(SHADED)
        return lambda _, near: TRUE if near == place else shaded[near]

    def size(self, number: int) -> int:
        return number + 1

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        grid, totals = puzzle.grid, {cell: 0 for cell in places if solution[cell] == "."}
        for group in grid.groups(SHADED.cells(solution)):
            for circle in {n for cell in group for n in grid.neighbours[cell] if n in totals}:
                totals[circle] += len(group)
        yield from totals.items()


@shared
def _blank_cells(encoder: Encoder) -> set[Cell]:
    return set(encoder.grid.cells).difference(encoder.puzzle.clues)


def _within_reach(encoder: Encoder) -> None:
    """No group is larger than a number beside it, so small numbers fence in the large ones."""
    grid, shaded, blank = encoder.grid, encoder.layer(SHADED), _blank_cells(encoder)
    numbers = {cell: n for cell, n in encoder.puzzle.numbers.items() if n is not None}
    most = dict.fromkeys(blank, len(blank))
    for cell, number in sorted(numbers.items(), key=lambda clue: -clue[1]):
        most.update((near, number) for near in grid.neighbours[cell] if near in blank)
    for cell, number in encoder.model.each(numbers):
        room = _reach(grid, cell, number, most)
        # Nothing but its walks and its count shapes a group.
        has_area(encoder.model, grid, {**shaded, cell: TRUE}, cell, number + 1, room, worth=10)


def _reach(grid: Grid, circle: Cell, number: int, most: Mapping[Cell, int]) -> Collection[Cell]:
    """The ends of the paths from the circle that are no longer than `most` of any cell on them."""
    longest, front, steps = dict[Cell, int](), {circle: number}, 0
    while front:
        behind, front, steps = front, {}, steps + 1
        for cell, limit in behind.items():
            for near in grid.neighbours[cell] if steps <= limit else ():
                allowed = min(limit, most.get(near, 0))
                if allowed >= steps and allowed > longest.get(near, 0):
                    longest[near] = front[near] = allowed
    return longest


SOME_SHADED = rule("some-shaded", "Shade one or more cells.", Some(SHADED))
CLUES_UNSHADED = rule(
    "clues-unshaded", "Circles, with or without a number, are never shaded.", CluesAre(UNSHADED)
)
TOTAL = rule(
    "total",
    "A number counts all the cells of the shaded groups that share an edge with its cell.",
    GroupsBeside(),
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    blanks = len(puzzle.grid.cells) - len(puzzle.clues)
    return numbers_between(puzzle, 0, blanks, "counts cells that have no circle")


KUROTTO = Genre(
    name="kurotto",
    title="Kurotto",
    credit="First published by Nikoli.",
    rules=(SOME_SHADED, CLUES_UNSHADED, TOTAL),
    shortcuts=(Shortcut(_within_reach, CLUES_UNSHADED.conditions, replaces=TOTAL.conditions),),
    examples=(Example(". . 2 . .\n. . . . .\n. 3 4 . .\n. . 0 7 .\n. 1 . . ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(circled=True),
    puzzlink=PuzzLink(("kurotto",), NUMBERS),
    true_clues=true_numbers,
    recipe=Recipe(
        clumps,
        symmetric=True,
        clues=25,
        dullness=largeness,
        refinements=3,
        pace=0.8,
        efforts=(75, 140),
    ),
)
