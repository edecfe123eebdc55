"""Thermometers that fill from their bulbs, and lines whose cells are weighed."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.parts.tubes import TUBES
from genres.kit.declaring.parts.weights import WEIGHTED_TOTALS
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Solution, cell_name
from genres.kit.rules.cells import OfCells
from genres.kit.rules.measures import PLACE_SUM, Measure, Measured
from genres.kit.rules.places import OfPart
from genres.kit.rules.words import COUNTS, RULES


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

    def encode(self, encoder: Encoder) -> None:
        """Each puzzle keeps it or is refused."""

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return True

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        counts = Counter(chain(*TUBES.of(puzzle) or ()))
        for cell in islice((cell for cell in puzzle.grid.cells if counts[cell] != 1), 1):
            found = f"{cell_name(cell)} is in {counts[cell] or 'no'} thermometers"
            yield Flaw(f"{found}; each cell needs to be in just one", field=TUBES.field)


RULES.add(
    "each thermometer is {cells} from its bulb without a gap",
    FillFromBulb,
    "It may be so in full, in part or not at all.",
)
RULES.word("thermometers cover the grid", TubesCover())
COUNTS.add(
    "the sum of the weights of the {cells} in its line",
    lambda state: [Measured(OfPart(WEIGHTED_TOTALS), Measure(PLACE_SUM, state))],
    "Along a row the cells weigh 1, 2, 3… from the left, and down a column from the top.",
)
