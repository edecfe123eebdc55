"""What the regions of a division must hold."""

from collections import Counter

from genres.kit.board import Board
from genres.kit.constraints.owners import marks_in_each
from genres.kit.forms.areas import division
from genres.kit.givens import Givens
from genres.kit.grid import Solution
from genres.kit.rule import Condition


class CluesEach(Condition):
    """Every region holds this many clues."""

    count: int

    def encode(self, board: Board) -> None:
        marks_in_each(board.model, division(board), board.puzzle.clues, self.count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        held = Counter(solution[cell] for cell in puzzle.clues)
        return all(held[region] == self.count for region in set(solution.values()))
