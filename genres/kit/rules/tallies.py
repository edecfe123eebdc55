"""Numbers that count themselves, region by region, as in Nanro."""

from collections.abc import Collection, Iterator, Mapping

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, Encoder, State, shared
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.forms.tallies import Tallies
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import add_up, exactly
from genres.kit.sat.model import FALSE, TRUE

_BY_TALLIES = SolvedBy("numbers that count their region", (Tallies,))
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
    uses = (_BY_TALLIES,)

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
    uses = (_BY_TALLIES,)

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
    uses = (_BY_TALLIES,)
    states_cell = True
    meaning = "counts cells of its region"

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        encoder.model.clauses += [[each] for each in tallies(encoder)[place].get(number, [FALSE])]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, int(solution[cell])) for cell in places if solution[cell] != ".")

    @property
    def guard(self) -> State:
        return NUMBERED

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(NUMBERED, Number)]

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, len(puzzle.room_of[place]) + 1)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_fold_givens, replaces=(*self.presumes, self), makes=Tallies)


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


RULES.word(
    "each number says how many cells of its region are numbered",
    CountsItsRegion(),
    "Each region has at least one.",
)
