"""A full set of dominoes, laid on the grid's numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, count, islice, product
from math import isqrt

from genres.kit.declaring.checks import matching
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.areas import areas_of
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.tilings import tiled
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.model import FALSE

Domino = tuple[int, ...]
"""Its numbers, the smaller first."""


def _known(puzzle: Givens) -> dict[Cell, int]:
    return {cell: number for cell, number in puzzle.numbers.items() if number is not None}


def _in_use(puzzle: Givens) -> list[int]:
    """As many numbers as the grid has room for, with any that it does not show made up."""
    shown, size = {*_known(puzzle).values()}, isqrt(len(puzzle.grid.cells) - len(puzzle.holes))
    hidden = (number for number in count() if number not in shown)
    return sorted([*shown, *islice(hidden, max(0, size - len(shown)))])


class DominoSet(Condition):
    """Each pair of the numbers in use is one region. A cell without a number may have any."""

    uses = BY_REGIONS, Number
    takes_holes = True
    fault = "a domino would be used twice, or have no place"

    @property
    def presumes(self) -> list[Condition]:
        return [tiled(2)]

    def encode(self, encoder: Encoder) -> None:
        model, known, numbers = encoder.model, _known(encoder.puzzle), _in_use(encoder.puzzle)
        if self.refute(encoder.puzzle):
            model.add(FALSE)
            return
        places: dict[Domino, list[int]] = {d: [] for d in combinations_with_replacement(numbers, 2)}
        for pair, wall in division(encoder).between.items():
            shown = [known[cell] for cell in pair if cell in known]
            if len(shown) == 2:
                places[min(shown), max(shown)].append(-wall)
            elif shown:
                picks = model.vars(len(numbers))
                model.add(wall, *picks)
                for number, pick in zip(numbers, picks, strict=True):
                    places[tuple(sorted([*shown, number]))].append(pick)
        for own in places.values():
            at_most_one(model, own)
            if len(known) == len(division(encoder).cells):  # Implied.
                model.add(FALSE, *own)

    def _laid(self, puzzle: Givens, solution: Solution) -> dict[Cell, int] | None:
        """A number for every cell, such that the regions are the set."""
        known, numbers = _known(puzzle), _in_use(puzzle)
        regions = {cells[0]: cells for cells in areas_of(puzzle, solution)}
        every = {*combinations_with_replacement(numbers, 2)}
        if [*map(len, regions.values())] != [2] * len(every):
            return None

        def fitting(cells: list[Cell]) -> set[Domino]:
            ends = ([known[cell]] if cell in known else numbers for cell in cells)
            return {tuple(sorted(pair)) for pair in product(*ends)}

        if (owners := matching({first: fitting(regions[first]) for first in regions})) is None:
            return None
        laid: dict[Cell, int] = {}
        for (low, high), first in owners.items():
            a, b = regions[first]
            turned = known.get(a, low) != low or known.get(b, high) != high
            laid |= {a: high, b: low} if turned else {a: low, b: high}
        return laid

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        """Regions of other sizes break the rule that it presumes."""
        return self._laid(puzzle, solution) is not None or not tiled(2).holds(puzzle, solution)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return ((cell, Number(n)) for cell, n in (self._laid(puzzle, solution) or {}).items())

    def refute(self, puzzle: Givens) -> str | None:
        size, cells = len(_in_use(puzzle)), len(puzzle.grid.cells) - len(puzzle.holes)
        whole = f"the dominoes of {size} different numbers"
        if cells != size * (size + 1):
            return f"{whole} take {size * (size + 1)} cells, and the grid has {cells}"
        for number, times in Counter(_known(puzzle).values()).most_common(1):
            if times > size + 1:
                return f"{whole} show each {size + 1} times, but {times} cells have {number}"
        return None

    def suits(self, blank: Givens) -> bool:
        return not self.refute(blank)


RULES.word(
    "each pair of numbers is on one domino",
    DominoSet(),
    "That is every pair of the numbers in the grid, doubles included, in either order.",
)
