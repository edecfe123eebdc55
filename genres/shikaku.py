"""Shikaku: rectangles, each numbered with its area."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.forms.partition import Partition, regions_in
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Counting
from genres.kit.generate.carving import NUMBERED_RECTANGLES
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.counts import Counts
from genres.kit.rules.limits import numbers_between
from genres.kit.rules.regions import CluesEach
from genres.kit.sat.constraints.large_areas import area_is
from genres.kit.sat.constraints.rectangles import (
    Rectangle,
    all_rectangles,
    is_region,
    rectangles_round,
)
from genres.kit.sat.model import FALSE

_MOST_LISTED = 2000
"""A `?` with more rectangles than this is left to the other rules."""
_FEW_CLUES = 30


class Rectangles(Condition):
    def encode(self, encoder: Encoder) -> None:
        all_rectangles(encoder.model, division(encoder))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(
            len(cells) == len({row for row, _ in cells}) * len({col for _, col in cells})
            for cells in regions_in(solution).values()
        )


@shared
def candidates(encoder: Encoder) -> dict[Cell, dict[Rectangle, int]]:
    """The rectangles that each clue could be alone in."""
    grid, found = encoder.grid, {}
    for cell, written in encoder.puzzle.numbers.items():
        every = range(1, len(grid.cells) + 1)
        areas = every if written is None else encoder.meanings((None, cell), written, len(every))
        shapes = rectangles_round(grid, cell, encoder.puzzle.clues, areas, max(areas, default=0))
        listed = list(islice(shapes, _MOST_LISTED if written is None else None))
        if written is not None or len(listed) < _MOST_LISTED:
            found[cell] = {
                each: is_region(encoder.model, division(encoder), each) for each in listed
            }
    return found


class Area(Counting):
    clue_fault = "would have no rectangle of its size"

    @property
    def presumes(self) -> list[Condition]:
        return [Rectangles(), CluesEach(1)]

    def most(self, puzzle: Givens) -> int:
        return len(puzzle.grid.cells)

    def encode(self, encoder: Encoder) -> None:
        super().encode(encoder)
        listed = candidates(encoder)
        if listed.keys() == encoder.puzzle.clues.keys() and CluesEach(1) in encoder.certain:
            # Implied: some rectangle covers each cell.
            covers = {cell: [FALSE] for cell in encoder.grid.cells}
            for rectangle, chosen in (each for own in listed.values() for each in own.items()):
                for cell in rectangle.cells:
                    covers[cell].append(chosen)
            encoder.model.clauses += covers.values()

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        own = candidates(encoder)[place]
        encoder.model.add(FALSE, *[own[rectangle] for rectangle in own if rectangle.area == number])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        areas = Counter(solution.values())
        return ((cell, areas[solution[cell]]) for cell in places)


class Rectangular(Partition):
    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        """A new number takes its cells from the one whose rectangle it stands in."""
        for solution in solutions:
            region = regions_in(solution)[solution[cell]]
            old = next(own for own in region if own in puzzle.clues)
            for area in range(1, len(region)):
                yield {cell: Number(area), old: Number(len(region) - area)}


RECTANGLES = rule("rectangles", "Divide the grid into rectangles along its lines.", Rectangles())
ONE_NUMBER = rule("one-number", "Each rectangle holds exactly one number.", CluesEach(1))
AREA = rule("area", "A number counts the cells of its rectangle.", Area())


def _count_corners(encoder: Encoder) -> None:
    """There is a top left corner for each clue, which is all that bounds a `?` in open space."""
    clues, walls = encoder.puzzle.clues, division(encoder).walls
    if len(candidates(encoder)) < len(clues) <= _FEW_CLUES:
        corners = {
            cell: -encoder.model.any_of(FALSE, *[-near[other] for other in near if other < cell])
            for cell, near in walls.items()
        }
        area_is(encoder.model, corners, len(clues))


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Number(area)) for cell, area in Area().counts(puzzle, solution, puzzle.clues))


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, len(puzzle.grid.cells), "is the area of a rectangle")


def refute(puzzle: Puzzle) -> str | None:
    numbers, cells = list(puzzle.numbers.values()), len(puzzle.grid.cells)
    total = sum(1 if number is None else number for number in numbers)
    if total > cells or (total < cells and None not in numbers):
        return f"its rectangles take {total} cells, and the grid has {cells}"
    return None


SHIKAKU = Genre(
    name="shikaku",
    title="Shikaku",
    credit="Invented by Yoshinao Anpuku, and first published by Nikoli (1989).",
    rules=(RECTANGLES, ONE_NUMBER, AREA),
    shortcuts=(Shortcut(_count_corners, RECTANGLES.conditions + ONE_NUMBER.conditions),),
    examples=(Example(". . 2 . 4\n. . . . .\n. 4 . 4 2\n4 . . . .\n. 3 . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    refute=refute,
    form=Rectangular(),
    key="widths",
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(("shikaku",), NUMBERS),
    true_clues=true_clues,
    vaguest_clue=Number(None),
    recipe=Recipe(NUMBERED_RECTANGLES, thinned=False, depths=(0, 2, 10), pace=0.4, efforts=(6, 18)),
)
