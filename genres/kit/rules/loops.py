"""Loops through the centres of cells."""

from genres.kit.declaring.checks import is_one_loop, loop_cells
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.loop import track
from genres.kit.declaring.rule import Condition, rule
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.sat.constraints.loops import at_most_one_loop
from genres.kit.sat.model import FALSE


class OneLoop(Condition):
    or_none: bool = False

    def encode(self, encoder: Encoder) -> None:
        at_most_one_loop(encoder.model, encoder.grid, track(encoder))
        if not self.or_none:
            encoder.model.add(FALSE, *track(encoder).links)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop = loop_cells(solution)
        return is_one_loop(loop) if loop else self.or_none


ONE_LOOP = rule(
    "one-loop",
    "Draw one closed loop through the centres of cells, moving up, down, left and right. "
    "It enters no cell twice.",
    OneLoop(),
)
