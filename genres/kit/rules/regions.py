"""What the regions of a division must hold."""

from collections import Counter

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.sat.constraints.owners import marks_in_each


class CluesEach(Condition):
    """Every region holds this many clues."""

    count: int

    def encode(self, encoder: Encoder) -> None:
        marks_in_each(encoder.model, division(encoder), encoder.puzzle.clues, self.count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        held = Counter(solution[cell] for cell in puzzle.clues)
        return all(held[region] == self.count for region in set(solution.values()))
