"""Loops through the centres of cells."""

from genres.kit.board import Board
from genres.kit.checks import is_one_loop, loop_cells
from genres.kit.constraints.loops import at_most_one_loop
from genres.kit.forms.loop import track
from genres.kit.givens import Givens
from genres.kit.grid import Solution
from genres.kit.model import FALSE
from genres.kit.rule import Condition, rule


class OneLoop(Condition):
    or_none: bool = False

    def encode(self, board: Board) -> None:
        at_most_one_loop(board.model, board.grid, track(board))
        if not self.or_none:
            board.model.add(FALSE, *track(board).links)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop = loop_cells(solution)
        return is_one_loop(loop) if loop else self.or_none


ONE_LOOP = rule(
    "one-loop",
    "Draw one closed loop through the centres of cells, moving up, down, left and right. "
    "It enters no cell twice.",
    OneLoop(),
)
