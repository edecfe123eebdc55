"""Thermometers that fill from their bulbs, and lines whose cells are weighed."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice, pairwise
from math import comb

from genres.kit.declaring.counted import Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.parts.tubes import TUBES
from genres.kit.declaring.parts.weights import WEIGHTED_TOTALS
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution, cell_name
from genres.kit.rules.cells import OfCells
from genres.kit.rules.counts import Scoped
from genres.kit.rules.places import OfPart
from genres.kit.rules.words import COUNTS, RULES
from genres.kit.sat.constraints.totals import weighted_sum


class FillFromBulb(OfCells):
    uses = (TUBES,)
    fault = "a thermometer would have a gap"

    def encode(self, encoder: Encoder) -> None:
        layer, tubes = encoder.layer(self.state), TUBES.of(encoder.puzzle) or ()
        encoder.model.clauses += [(layer[a], -layer[b]) for t in tubes for a, b in pairwise(t)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        return all(own.issuperset(t[: len(own & {*t})]) for t in TUBES.of(puzzle) or ())


class TubesCover(Condition):
    """It is for the setter to keep, and catches a cell that was left out or typed twice."""

    uses = (TUBES,)
    fault = FillFromBulb.fault

    def encode(self, encoder: Encoder) -> None:
        """Each puzzle keeps it or is refused."""

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return True

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        counts = Counter(chain(*TUBES.of(puzzle) or ()))
        for cell in islice((cell for cell in puzzle.grid.cells if counts[cell] != 1), 1):
            found = f"{cell_name(cell)} is in {counts[cell] or 'no'} thermometers"
            yield Flaw(f"{found}; each cell needs to be in just one", field=TUBES.field)


class CellWeight(Scoped):
    """The positions in its line, from 1, of the cells in the state, added up."""

    state: State
    clue_fault = "could not be made up from its line's weights"
    is_vague = True

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        layer, line = encoder.layer(self.state), self.scope(encoder.puzzle, place)
        weighted_sum(encoder.model, [(layer[c], n) for n, c in enumerate(line, 1)], number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        own = self.state.cells(solution)
        for place in places:
            yield place, sum(n for n, c in enumerate(self.scope(puzzle, place), 1) if c in own)

    def most(self, puzzle: Givens) -> int:
        return comb(max(puzzle.grid.rows, puzzle.grid.cols) + 1, 2)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(comb(len(self.scope(puzzle, place)) + 1, 2) + 1)


RULES.add(
    "each thermometer is {cells} from its bulb without a gap",
    FillFromBulb,
    "It may be so in full, in part or not at all.",
)
RULES.word("thermometers cover the grid", TubesCover())
COUNTS.add(
    "the sum of the weights of the {cells} in its line",
    lambda state: [CellWeight(OfPart(WEIGHTED_TOTALS), state)],
    "Along a row the cells weigh 1, 2, 3… from the left, and down a column from the top.",
)
