"""Regions over given grey and white cells, as in Double Choco."""

from collections.abc import Collection, Iterator, Mapping, Set

from genres.kit.declaring.counted import Counts
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.parts.grey import GREY
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.polyominoes import canonical
from genres.kit.rules.areas import areas_of
from genres.kit.rules.groups import GROUPS, Clusters
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import COUNTS, RULES
from genres.kit.sat.constraints.flood import flood
from genres.kit.sat.constraints.grouping import Grouping
from genres.kit.sat.constraints.twins import Twins
from genres.kit.sat.model import FALSE


def _grey(puzzle: Givens) -> Set[Cell]:
    return GREY.of(puzzle) or frozenset()


def _parts_of(puzzle: Givens, region: Collection[Cell]) -> list[list[Cell]]:
    colours = _grey(puzzle) & set(region), set(region) - _grey(puzzle)
    return [part for cells in colours for part in puzzle.grid.groups(cells)]


class Parts(Clusters):
    """The connected cells of one colour in a drawn region."""

    uses = BY_REGIONS, GREY

    def of(self, puzzle: Givens, solution: Solution) -> list[list[Cell]]:
        return [part for cells in areas_of(puzzle, solution) for part in _parts_of(puzzle, cells)]

    def _grouping(self, encoder: Encoder) -> Grouping:
        walls, grey = division(encoder), _grey(encoder.puzzle)

        def link(cell: Cell, near: Cell) -> int:
            return -walls.walls[cell][near] if (cell in grey) == (near in grey) else FALSE

        return Grouping(encoder.model, encoder.grid, walls.inside, link)


class PartSize(Measuring):
    uses = Parts.uses
    takes_holes = True
    meaning = "is the size of its part of a region"
    clue_fault = "would have no part of its size"
    is_vague = False

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, len(puzzle.grid.cells) + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, grey, links = encoder.model, _grey(encoder.puzzle), Parts().grouping(encoder).links
        room = {cell for cell in division(encoder).cells if (cell in grey) == (place in grey)}
        members = flood(model, encoder.grid, [place], number, room)
        for cell, member in members.items():
            for near in room.intersection(links[cell]):
                link, other = links[cell][near], members.get(near, FALSE)
                model.clauses += (-member, -link, other), (-member, -other, link)

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        links = Parts().grouping(encoder).links
        return lambda cell, near: links[cell][near]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        sizes = {cell: len(part) for part in Parts().of(puzzle, solution) for cell in part}
        return ((cell, sizes[cell]) for cell in places)


class TwinParts(Condition):
    uses = Parts.uses
    takes_holes = True
    fault = "a region's white and grey parts could not match"
    is_vague = True

    def encode(self, encoder: Encoder) -> None:
        self._twins(encoder, {})

    def _twins(self, encoder: Encoder, sizes: Mapping[Cell, int]) -> Twins:
        return Twins(encoder.model, division(encoder), _grey(encoder.puzzle), sizes)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = (_parts_of(puzzle, cells) for cells in areas_of(puzzle, solution))
        return all(len(r) == 2 and canonical(r[0]) == canonical(r[1]) for r in regions)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not _grey(puzzle):
            yield Flaw(f"there are no grey cells; add `grey`, with {GREY.how}", field=GREY.field)

    def refute(self, puzzle: Givens) -> str | None:
        grey = len(_grey(puzzle) - puzzle.holes)
        white = len(puzzle.grid.cells) - len(puzzle.holes) - grey
        return f"it has {grey} grey cells and {white} white ones" if grey != white else None

    def suits(self, blank: Givens) -> bool:
        return len(blank.grid.cells) % 2 == 0

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(self._numbered, replaces=(self, PartSize()), takes_holes=True)

    def _numbered(self, encoder: Encoder) -> None:
        sizes = PartSize().given(encoder.puzzle)
        twins = self._twins(encoder, sizes if encoder.model.whole else {})
        for cell, size in encoder.model.each(sizes):
            if not (encoder.model.whole and twins.list_parts(cell, size)):
                PartSize().equals(encoder, cell, size)


_PART = "A part is a region's connected cells of one colour, white or grey."
GROUPS.word("white or grey part", Parts(), _PART)
COUNTS.word("the (cells|size) of its part", [PartSize()], _PART)
RULES.word(
    "each region is one white part and one grey part of the same shape",
    TwinParts(),
    "One may be turned or mirrored.",
)
