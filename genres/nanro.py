"""Nanro: numbers that count themselves, region by region."""

from collections.abc import Collection, Mapping

from genres.kit.declaring.encoder import EMPTY, Encoder, shared
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.forms.tallies import TALLIES
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    PuzzLink,
    Recipe,
    Regions,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Solution
from genres.kit.declaring.rule import Condition, Counting
from genres.kit.generate.rooms import Rooms, patches
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codec import OLD_OR_NEW_BORDERS
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.cells import CluesAre, Connected, NoBlock
from genres.kit.rules.counts import Counts, true_numbers
from genres.kit.rules.limits import numbers_within_regions
from genres.kit.sat.constraints.counting import add_up, exactly
from genres.kit.sat.model import FALSE, TRUE

NUMBERED = ~EMPTY

RegionCount = Mapping[int, tuple[int, int]]
"""For each number that a region could have, two literals that both hold just when it does."""


def _tally(encoder: Encoder, cells: Collection[Cell]) -> RegionCount:
    layer = marked(encoder)
    total = [*add_up(encoder.model, [[layer[cell]] for cell in cells], len(cells)), FALSE]
    return {n: (total[n - 1], -total[n]) for n in range(1, len(total))}


@shared
def tallies(encoder: Encoder) -> dict[Cell, RegionCount]:
    """Each cell has its region's."""
    found: dict[Cell, RegionCount] = {}
    for cells in encoder.puzzle.region_cells:
        found |= dict.fromkeys(cells, _tally(encoder, cells))
    return found


class CountsItsRegion(Condition):
    def encode(self, encoder: Encoder) -> None:
        """The form writes each region's count, so it only has to have one."""
        layer = marked(encoder)
        for _, cells in encoder.model.each(encoder.puzzle.rooms):
            encoder.model.add(*[layer[cell] for cell in cells])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        written = (
            [solution[c] for c in cells if solution[c] != "."] for cells in puzzle.region_cells
        )
        return all(set(texts) == {str(len(texts))} for texts in written)


class EqualsStayInRegion(Condition):
    def encode(self, encoder: Encoder) -> None:
        layer, tally, clauses = marked(encoder), tallies(encoder), encoder.model.clauses
        for a, b in encoder.grid.pairs:
            if (one := tally[a]) is not (other := tally[b]):
                for number in one.keys() & other.keys():
                    (p, q), (r, s) = one[number], other[number]
                    clauses.append((-layer[a], -layer[b], -p, -q, -r, -s))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = puzzle.regions or {}
        alike = ((a, b) for a, b in puzzle.grid.pairs if solution[a] == solution[b] != ".")
        return all(regions[a] == regions[b] for a, b in alike)


class GivenCount(Counting):
    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        encoder.model.clauses += [[each] for each in tallies(encoder)[place].get(number, [FALSE])]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, int(solution[cell])) for cell in places if solution[cell] != ".")


COUNTS = rule(
    "counts",
    "Write numbers in some cells, at least one in each outlined region. "
    "Each says how many cells of its region have a number.",
    CountsItsRegion(),
)
CONNECTED = rule("connected", "All the numbered cells are connected.", Connected(NUMBERED))
NO_BLOCK = rule("no-block", "No 2x2 block of cells is all numbered.", NoBlock(NUMBERED))
EQUALS_APART = rule(
    "equals-apart", "Equal numbers in different regions never share an edge.", EqualsStayInRegion()
)
GIVENS = rule(
    "givens", "A given number says what its cell holds.", CluesAre(NUMBERED), GivenCount()
)


def _fold_givens(encoder: Encoder) -> None:
    """A given needs no variable, and its region no tally."""
    model, numbers = encoder.model, encoder.puzzle.numbers
    layer = encoder.made[marked] = {
        c: TRUE if c in numbers else model.var() for c in encoder.grid.cells
    }
    found = encoder.made[tallies] = dict[Cell, RegionCount]()
    for cells in encoder.puzzle.region_cells:
        given = {n: cell for cell in cells if (n := numbers.get(cell)) is not None}
        blank = [layer[cell] for cell in cells if cell not in numbers]
        for _, number in model.each({cell: n for n, cell in given.items()}):
            exactly(model, blank, number - len(cells) + len(blank))
        tally = dict.fromkeys(given, (TRUE, TRUE)) or _tally(encoder, cells)
        found.update(dict.fromkeys(cells, tally))


NANRO = Genre(
    name="nanro",
    title="Nanro",
    credit="First published by Nikoli.",
    rules=(COUNTS, CONNECTED, NO_BLOCK, EQUALS_APART, GIVENS),
    shortcuts=(Shortcut(_fold_givens, replaces=GIVENS.conditions, early=True),),
    examples=(
        Example(
            "2 . 2 . .\n. . . . 6\n. . 6 . .\n2 . . . .\n. 2 . . .",
            "A A B B C\nA C C C C\nD C C C C\nD E E C C\nD D D C C",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=numbers_within_regions,
    form=TALLIES,
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("nanro",), OLD_OR_NEW_BORDERS + NUMBERS),
    true_clues=true_numbers,
    recipe=Recipe(Rooms(patches), clues=26, efforts=(35, 75)),
)
