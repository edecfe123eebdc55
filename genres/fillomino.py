"""Fillomino: regions that are numbered with their own size."""

from collections.abc import Iterator, Mapping

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.areas import AREAS, division
from genres.kit.declaring.forms.partition import regions_in
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.parts.walls import OPTIONAL_WALLS, WALLS
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.fillings import regions
from genres.kit.generate.recipe import amid_equals
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid
from genres.kit.rules.counts import OwnNumber, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.sat.constraints.flood import flood
from genres.kit.sat.constraints.region_sizes import size_labels, sized_regions
from genres.kit.sat.model import FALSE

_SMALL = 12


class SizeWritten(Condition):
    def encode(self, encoder: Encoder) -> None:
        """The form writes each region's size, so nothing is left to say."""

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(r) >= int(solution[r[0]]) for r in regions_of(puzzle.grid, solution))


class EqualsApart(Condition):
    def encode(self, encoder: Encoder) -> None:
        sized_regions(encoder.model, division(encoder), {})

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(r) <= int(solution[r[0]]) for r in regions_of(puzzle.grid, solution))


@shared
def small_sizes(encoder: Encoder) -> Mapping[Cell, Mapping[int, int]]:
    return size_labels(encoder.model, division(encoder), range(1, _SMALL + 1))


class GivenSize(Measuring, OwnNumber):
    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, members = (
            encoder.model,
            flood(encoder.model, encoder.grid, [place], number, encoder.grid),
        )
        for cell, member in members.items():
            for near, wall in division(encoder).walls[cell].items():
                model.add(-member, wall, members.get(near, FALSE))
                model.add(-member, -wall, -members.get(near, FALSE))

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        super().equals_one_of(encoder, place, meanings)
        if EqualsApart() in encoder.certain:
            # Implied, so that two clues are compared without counting out their regions.
            for size, label in small_sizes(encoder)[place].items():
                meant = meanings.get(size, FALSE)
                encoder.model.add(-meant, label)
                encoder.model.add(meant, -label)

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        walls = division(encoder).walls
        return lambda cell, near: -walls[cell][near]


class WallsDivide(Condition):
    def encode(self, encoder: Encoder) -> None:
        for wall in sorted(WALLS.of(encoder.puzzle) or ()):
            encoder.model.add(division(encoder).between[wall])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(solution[a] != solution[b] for a, b in WALLS.of(puzzle) or ())


REGION_SIZE = rule(
    "region-size",
    "Divide the grid into regions, and write in each cell how many cells its region has.",
    SizeWritten(),
)
NEIGHBOURS_DIFFER = rule(
    "neighbours-differ", "Regions of the same size never share an edge.", EqualsApart()
)
GIVENS = rule(
    "givens",
    "Some numbers are given. A region may hold several of them or none, "
    "and may be larger than them all.",
    GivenSize(),
)
GIVEN_WALLS = rule(
    "given-walls",
    "A thick line in the grid lies between two different regions.",
    WallsDivide(),
    about=WALLS,
)

_LABELLED = Shortcut(
    lambda encoder: sized_regions(encoder.model, division(encoder), encoder.puzzle.numbers),
    replaces=(EqualsApart(), GivenSize()),
)


def regions_of(grid: Grid, solution: Solution) -> list[list[Cell]]:
    """The groups of cells with the same number."""
    return [region for cells in regions_in(solution).values() for region in grid.groups(cells)]


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, len(puzzle.grid.cells), "is the size of a region")


def refute(puzzle: Puzzle) -> str | None:
    needed, cells = sum(filter(None, set(puzzle.numbers.values()))), len(puzzle.grid.cells)
    return f"its regions need {needed} cells, and the grid has {cells}" if needed > cells else None


FILLOMINO = Genre(
    name="fillomino",
    title="Fillomino",
    credit="First published by Nikoli.",
    rules=(REGION_SIZE, NEIGHBOURS_DIFFER, GIVENS, GIVEN_WALLS),
    shortcuts=(_LABELLED,),
    examples=(Example("3 . 6 2 2\n. . . . .\n. . 1 . .\n. 1 . 4 5\n. . . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    parts=(WALLS,),
    refute=refute,
    form=AREAS,
    key=KeyKind.CELLS,
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(
        ("fillomino", "fillomino01"),
        NUMBERS + OPTIONAL_WALLS,
        variant_flags={"t": "no region is larger than 3"},
    ),
    true_clues=true_numbers,
    recipe=Recipe(
        regions, clues=34, dullness=amid_equals, refinements=2, pace=0.9, efforts=(150, 260)
    ),
)
