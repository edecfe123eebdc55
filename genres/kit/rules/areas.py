"""The regions of a division: their sizes and clues, as in Fillomino and Shikaku."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import HOLE, Encoder, shared
from genres.kit.declaring.forms.areas import Areas, division
from genres.kit.declaring.forms.facts import reached
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.pad import Pad, edge_spot
from genres.kit.declaring.forms.partition import Partition, regions_in
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.walls import WALLS
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, Solution
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import COUNTS, RULES, Scene
from genres.kit.sat.constraints.division import two_colourable
from genres.kit.sat.constraints.flood import flood
from genres.kit.sat.constraints.large_areas import area_is
from genres.kit.sat.constraints.owners import marks_in_each, walled_in
from genres.kit.sat.constraints.rectangles import (
    Rectangle,
    all_rectangles,
    is_region,
    rectangles_round,
)
from genres.kit.sat.constraints.region_sizes import size_labels, sized_regions
from genres.kit.sat.model import FALSE, TRUE
from genres.kit.shapes import edge_of

_BY_SIZE = SolvedBy("regions numbered with their size", (Areas,))
_SMALL = 12


def areas_of(puzzle: Givens, solution: Solution) -> list[list[Cell]]:
    """The regions that a solution draws: the groups of cells with the same text."""
    alike = (cells for text, cells in regions_in(solution).items() if text != HOLE)
    return [area for cells in alike for area in puzzle.grid.groups(cells)]


class SizeWritten(Condition):
    uses = (_BY_SIZE,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        """The form writes each region's size, so nothing is left to say."""

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(r) >= int(solution[r[0]]) for r in areas_of(puzzle, solution))


class EqualsApart(Condition):
    uses = (_BY_SIZE,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        sized_regions(encoder.model, division(encoder), {})

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(r) <= int(solution[r[0]]) for r in areas_of(puzzle, solution))


@shared
def small_sizes(encoder: Encoder) -> Mapping[Cell, Mapping[int, int]]:
    return size_labels(encoder.model, division(encoder), range(1, _SMALL + 1))


class RegionSize(Measuring):
    uses = (BY_REGIONS,)
    takes_holes = True
    meaning = "is the size of a region"

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, len(puzzle.grid.cells) + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, grid = encoder.model, encoder.grid
        walled_in(model, division(encoder), flood(model, grid, [place], number, grid))

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        walls = division(encoder).walls
        return lambda cell, near: -walls[cell][near]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        sizes = {cell: len(region) for region in areas_of(puzzle, solution) for cell in region}
        return ((cell, sizes[cell]) for cell in places)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        puzzle, sides = impasse.puzzle, [mark for mark in impasse.marks if mark.other]
        walls = {pair for mark in sides if mark.holds for pair in (mark.cells, mark.cells[::-1])}
        room, seen = [place], {place, *puzzle.holes}
        for cell in room:
            ways = puzzle.grid.neighbours[cell]
            room += (new := [n for n in ways if n not in seen and (cell, n) not in walls])
            seen.update(new)
        return [len(reached([place], [mark for mark in sides if not mark.holds])), len(room)]

    def explain(self, impasse: Impasse) -> str:
        puzzle, names = impasse.puzzle, listed(impasse.clues or [""])
        if puzzle.reading is LITERALLY and len(impasse.clues) == 2:
            gaps = [mark for mark in impasse.marks if mark.other and not mark.holds]
            one, other = (set(reached([place], gaps)) for place in impasse.clues.values())
            first, second = map(puzzle.numbers.get, impasse.clues.values())
            walls = (set(mark.cells) for mark in impasse.marks if mark.holds)
            if first and second and one == other and first != second:
                return f"{names} would share a region"
            touch = one != other and any(wall & one and wall & other for wall in walls)
            if first and first == second and touch and puzzle.obeys(EqualsApart()):
                return f"{names} would have equal regions side by side"
        return super().explain(impasse)


class GivenSize(RegionSize):
    """Where the size is also written in each cell."""

    uses = (_BY_SIZE,)
    states_cell = True

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        super().equals_one_of(encoder, place, meanings)
        if encoder.puzzle.obeys(self) and EqualsApart() in encoder.certain:
            # Implied, so that two clues are compared without counting out their regions.
            for size, label in small_sizes(encoder)[place].items():
                meant = meanings.get(size, FALSE)
                encoder.model.add(-meant, label)
                encoder.model.add(meant, -label)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, int(solution[cell])) for cell in places)

    def refute(self, puzzle: Givens) -> str | None:
        needed, cells = sum(set(self.given(puzzle).values())), len(puzzle.grid.cells)
        return (
            f"its regions need {needed} cells, and the grid has {cells}" * (needed > cells) or None
        )

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_labelled, replaces=(EqualsApart(), self), takes_holes=True)


def _labelled(encoder: Encoder) -> None:
    sized_regions(encoder.model, division(encoder), encoder.puzzle.numbers)


class WallsDivide(Condition):
    uses = BY_REGIONS, WALLS
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        for wall in sorted(WALLS.of(encoder.puzzle) or ()):
            encoder.model.add(division(encoder).between.get(wall, TRUE))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(solution[a] == solution[b] != HOLE for a, b in WALLS.of(puzzle) or ())

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return replace(pad, walls=[edge_spot(edge_of(wall)) for wall in WALLS.of(puzzle) or ()])


class TwoColours(Condition):
    uses = (BY_REGIONS,)

    def encode(self, encoder: Encoder) -> None:
        two_colourable(encoder.model, division(encoder))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        shaded = {(0, 0): False}
        for first, second in puzzle.grid.pairs:
            colour = shaded[first] != (solution[first] != solution[second])
            if shaded.setdefault(second, colour) != colour:
                return False
        return True


class CluesEach(Condition):
    """Every region holds this many clues."""

    count: int
    uses = (BY_REGIONS,)
    counts_clues = takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        marks_in_each(encoder.model, division(encoder), encoder.puzzle.clues, self.count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = areas_of(puzzle, solution)
        return all(len(puzzle.clues.keys() & cells) == self.count for cells in regions)

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return replace(pad, seeds=[*puzzle.clues], seeds_each=self.count)


_MOST_LISTED = 2000
"""A `?` with more rectangles than this is left to the other rules."""
_FEW_CLUES = 30


class Rectangles(Condition):
    uses = (BY_REGIONS,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        all_rectangles(encoder.model, division(encoder))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(
            len(cells) == len({row for row, _ in cells}) * len({col for _, col in cells})
            for cells in areas_of(puzzle, solution)
        )


@shared
def candidates(encoder: Encoder) -> dict[Cell, dict[Rectangle, int]]:
    """The rectangles that each clue could be alone in."""
    grid, taken, found = encoder.grid, {*encoder.puzzle.clues, *encoder.puzzle.holes}, {}
    for cell, written in encoder.puzzle.numbers.items():
        every = range(1, len(grid.cells) + 1)
        areas = every if written is None else encoder.meanings((None, cell), written, len(every))
        shapes = rectangles_round(grid, cell, taken, areas, max(areas, default=0))
        listed = list(islice(shapes, _MOST_LISTED if written is None else None))
        if written is not None or len(listed) < _MOST_LISTED:
            found[cell] = {
                each: is_region(encoder.model, division(encoder), each) for each in listed
            }
    return found


class RectangleArea(RegionSize):
    uses = (SolvedBy("a division into regions", (Partition,)),)
    clue_fault = "would have no rectangle of its size"
    meaning = "is the area of a rectangle"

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
            covers = {cell: [FALSE] for cell in division(encoder).cells}
            for rectangle, chosen in (each for own in listed.values() for each in own.items()):
                for cell in rectangle.cells:
                    covers[cell].append(chosen)
            encoder.model.clauses += covers.values()

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        own = candidates(encoder)[place]
        encoder.model.add(FALSE, *[own[rectangle] for rectangle in own if rectangle.area == number])

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        Counting.equals_one_of(self, encoder, place, meanings)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        areas = Counter(solution.values())
        return ((cell, areas[solution[cell]]) for cell in places)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_count_corners, tuple(self.presumes))

    def refute(self, puzzle: Givens) -> str | None:
        given, cells = self.given(puzzle), len(puzzle.grid.cells) - len(puzzle.holes)
        total = sum(given.values()) + len(puzzle.clues) - len(given)
        if total > cells or (total < cells and len(given) == len(puzzle.clues)):
            return f"its rectangles take {total} cells, and the grid has {cells}"
        return None

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        """A new number takes its cells from the one whose rectangle it stands in."""
        for solution in solutions:
            region = regions_in(solution)[solution[cell]]
            old = next(own for own in region if own in puzzle.clues)
            for area in range(1, len(region)):
                yield {cell: Number(area), old: Number(len(region) - area)}


def _count_corners(encoder: Encoder) -> None:
    """There is a top left corner for each clue, which is all that bounds a `?` in open space."""
    clues, walls = encoder.puzzle.clues, division(encoder).walls
    if len(candidates(encoder)) < len(clues) <= _FEW_CLUES:
        corners = {
            cell: -encoder.model.any_of(FALSE, *[-near[other] for other in near if other < cell])
            for cell, near in walls.items()
        }
        area_is(encoder.model, corners, len(clues))


@COUNTS.phrase("the (cells|size) of its region")
def _region_size(scene: Scene) -> list[Counting]:
    return [GivenSize() if scene.solved_by(Areas) else RegionSize()]


RULES.word("a number counts the cells of its rectangle", RectangleArea())
RULES.word("each cell holds the size of its region", SizeWritten())
RULES.word("regions of the same size never share an edge", EqualsApart())
RULES.word("a (wall|thick line) lies between two [different] regions", WallsDivide())
RULES.word(
    "two colours can tell neighbouring regions apart",
    TwoColours(),
    "Of any two that share an edge, exactly one could be shaded.",
)
