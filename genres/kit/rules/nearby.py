"""Numbers that count what is placed next to them."""

from collections.abc import Collection
from itertools import combinations
from operator import neg

from genres.kit.board import EMPTY, Board
from genres.kit.constraints.counting import exactly
from genres.kit.forms.shading import marked
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.model import FALSE
from genres.kit.rule import Counting, Shortcut
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import Counts


class Nearby(Counting):
    """On an empty cell: the cells beside it that are not empty."""

    corners: bool = False
    """Those that touch it only at a corner count too."""

    def most(self, puzzle: Givens) -> int:
        return 8 if self.corners else 4

    def equals(self, board: Board, place: Cell, number: int) -> None:
        filled = board.layer(~EMPTY)
        near = [lit for lit in map(filled.get, self.near(place)) if lit and lit != FALSE]
        exactly(board.model, near, number, -filled[place])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        filled = (~EMPTY).cells(solution)
        return ((c, len(filled.intersection(self.near(c)))) for c in places if c not in filled)

    def near(self, cell: Cell) -> tuple[Cell, ...]:
        """Some may be off the grid."""
        row, col = cell
        up, down, left, right = row - 1, row + 1, col - 1, col + 1
        if not self.corners:
            return (up, col), (row, left), (row, right), (down, col)
        above, below = (
            ((up, left), (up, col), (up, right)),
            ((down, left), (down, col), (down, right)),
        )
        return *above, (row, left), (row, right), *below

    @property
    def listed(self) -> Shortcut:
        """Lists the ways to have too many or too few, which is quicker than to count."""

        def encode(board: Board) -> None:
            model, numbers = board.model, self._given(board.puzzle)
            free = {c: lit for c, lit in board.layer(~EMPTY).items() if c not in board.puzzle.clues}
            for place, number in model.each(numbers):
                near = [*filter(None, map(free.get, self.near(place)))]
                if number > len(near):
                    model.add(FALSE)
                else:
                    model.clauses += combinations(near, len(near) - number + 1)
                    model.clauses += combinations(map(neg, near), number + 1)

        return Shortcut(encode, rests_on=(CluesAre(EMPTY),), replaces=(self,))


def _none_on_clues(board: Board) -> None:
    clues, var = board.puzzle.clues, board.model.var
    board.made[marked] = {cell: FALSE if cell in clues else var() for cell in board.grid.cells}


NONE_ON_CLUES = Shortcut(_none_on_clues, replaces=(CluesAre(EMPTY),), early=True)
"""A clue's cell needs no variable."""
