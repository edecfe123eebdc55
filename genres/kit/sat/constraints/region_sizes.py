"""The sizes of a division's regions, where neighbours differ in size."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from genres.kit.grid import Cell
from genres.kit.sat.constraints.areas import all_in_force, by_number
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.constraints.flood import flood, floods
from genres.kit.sat.constraints.large_areas import area_is
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause, Model

FEW_SPARE = 8
"""Up to this many, it pays to count the cells that the given numbers leave over."""


def sized_regions(model: Model, division: Division, numbers: Mapping[Cell, int | None]) -> None:
    """A number is the size of its region, and regions of one size share no edge.

    Regions with a number, and the smallest without, are labelled with their size in the formula.
    Any other may be as large as it likes, and is cut off if a guess has it beside its equal.
    """
    sizes = _Sizes(model, division, numbers)
    sizes.label_numbered_regions()
    sizes.label_smallest_regions()
    sizes.keep_equals_apart()
    model.lazy.append(sizes.part_hidden_equals)


def size_labels(
    model: Model, division: Division, wanted: Iterable[int]
) -> Mapping[Cell, Mapping[int, int]]:
    """For each cell and size, a literal that its region shares and no neighbouring region does."""
    sizes = _Sizes(model, division, {})
    for cell, size in product(division.cells, wanted):
        sizes.label(cell, size)
    sizes.label_smallest_regions()
    sizes.keep_equals_apart()
    return sizes.labels


class _Sizes:
    def __init__(
        self, model: Model, division: Division, numbers: Mapping[Cell, int | None]
    ) -> None:
        self.model, self.division, self.given = model, division, by_number(numbers)
        self.blank = {cell for cell in division.cells if numbers.get(cell) is None}
        self.labels: dict[Cell, dict[int, int]] = {cell: {} for cell in division.grid.cells}

    def label(self, cell: Cell, size: int) -> int:
        """That the cell's region has this size."""
        labels = self.labels[cell]
        if size not in labels:
            labels[size] = self.model.var()
        return labels[size]

    def label_numbered_regions(self) -> None:
        grid, clauses = self.division.grid, self.model.clauses
        # What is left once each number has one region.
        spare = len(self.division.cells) - sum(self.given)
        numbered = {cell: size for size, cells in self.given.items() for cell in cells}
        tight = spare < max(self.given, default=0) or spare <= FEW_SPARE
        in_force = all_in_force(self.model, numbered) if tight else TRUE
        owners: dict[Cell, list[int]] = {cell: [] for cell in self.division.cells}
        for size, cells in self.given.items():
            for cell, _ in self.model.each(dict.fromkeys(cells)):
                self.model.add(self.label(cell, size))
            # Equal numbers side by side are in one region, so one flood serves them all.
            seeds = sorted(grid.groups(cells), key=len, reverse=True)
            room = self.blank.union(cells)
            # A seed that is already whole keeps its number out of the cells round it.
            for seed in seeds:
                if len(seed) == size:
                    room.difference_update(seed, *map(grid.neighbours.__getitem__, seed))
            found = floods(self.model, grid, [(seed, TRUE) for seed in seeds], size, room)
            if size > spare:
                # There is no room for a second region of this size.
                only = flood(self.model, grid, seeds[0], size, room)
                self.model.clauses += [(-in_force, only.get(cell, FALSE)) for cell in cells]
                found = iter([only])
            for index, members in enumerate(found):
                for cell, member in members.items():
                    clauses.append((-member, self.label(cell, size)))
                    if index == 0:
                        owners[cell].append(member)
                    for near, wall in self.division.walls[cell].items():
                        if near in members:
                            clauses.append((-member, wall, members[near]))
                        else:
                            clauses.append((-member, wall))
        if spare <= FEW_SPARE:
            left = {cell: -self.model.any_of(FALSE, *members) for cell, members in owners.items()}
            area_is(self.model, left, spare, in_force)

    def label_smallest_regions(self) -> None:
        grid = self.division.grid
        singles = [(cell,) for cell in grid.cells if cell in self.blank]
        regions = [*singles, *filter(self.blank.issuperset, grid.pairs)]
        for region in regions:
            labels = [self.label(cell, len(region)) for cell in region]
            self.model.add(*self.division.is_not_region(region), labels[0])

    def keep_equals_apart(self) -> None:
        clauses = self.model.clauses
        for labels in self.labels.values():
            at_most_one(self.model, list(labels.values()))
        for (first, second), wall in self.division.between.items():
            others = self.labels[second]
            for size, a in self.labels[first].items():
                if b := others.get(size):
                    clauses += (-a, -b, -wall), (-a, b, wall), (a, -b, wall)

    def part_hidden_equals(self, holds: Assignment) -> Iterator[Clause]:
        regions = self.division.regions(holds)
        clashes = {}
        for first, second in self.division.between:
            one, other = regions[first], regions[second]
            if one is not other and len(one) == len(other):
                clashes[one[0], other[0]] = first, second
        for clash in clashes.values():
            yield [
                literal for cell in clash for literal in self._resized(cell, regions[cell], holds)
            ]

    def _resized(self, cell: Cell, region: list[Cell], holds: Assignment) -> list[int]:
        """A clause that holds if the cell's region has another size, but not in this guess."""
        label = self.labels[cell].get(len(region))
        return [-label] if label and label in holds else self.division.is_not_region(region)
