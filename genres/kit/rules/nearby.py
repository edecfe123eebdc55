"""Numbers that count what is placed next to them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, compress, filterfalse
from operator import neg

from genres.kit.board import EMPTY, Board
from genres.kit.constraints.counting import exactly
from genres.kit.forms.shading import marked
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Grid, Solution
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
        padded = board.once(_padded, lambda: _padded(board.grid, list(filled.values())))
        near = [n for n in next(self._nearby(board.grid, padded, [place])) if n not in (0, FALSE)]
        exactly(board.model, near, number, -filled[place])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        grid = puzzle.grid
        filled = _padded(grid, [solution[cell] != EMPTY.text for cell in grid.cells])
        nearby = self._nearby(grid, filled, places)
        empty = [solution[cell] == EMPTY.text for cell in places]
        return compress(zip(places, map(sum, nearby), strict=True), empty)

    def _nearby(
        self, grid: Grid, padded: list[int], places: Iterable[Cell]
    ) -> Iterator[Sequence[int]]:
        """For each place, the items of the cells beside it."""
        wide = grid.cols + 2
        steps = [1, wide, wide + 2, 2 * wide + 1]
        steps += [0, 2, 2 * wide, 2 * wide + 2] if self.corners else []
        firsts = [row * wide + col for row, col in places]
        return zip(*[map(padded[step:].__getitem__, firsts) for step in sorted(steps)], strict=True)

    @property
    def listed(self) -> Shortcut:
        """Lists the ways to have too many or too few, which is quicker than to count."""

        def encode(board: Board) -> None:
            model, numbers = board.model, self._given(board.puzzle)
            grid, clauses, clues = board.grid, model.clauses, board.puzzle.clues
            free = [0 if c in clues else literal for c, literal in marked(board).items()]
            rings = self._nearby(grid, _padded(grid, free), numbers)
            nearby, most = dict(zip(numbers, rings, strict=True)), self.most(board.puzzle)
            # The lists grow fast, so a proof leaves out the cells that an earlier number settles.
            # Those that are all or nothing come first.
            plain = {c: n for c, n in numbers.items() if n in (0, most - nearby[c].count(0))}
            settled, filled = {0}, set[int]()
            for place, number in model.each(plain | numbers):
                beside = nearby[place]
                near = [*filterfalse(settled.__contains__, beside)]
                left = number - len(filled.intersection(beside))
                if not 0 <= left <= len(near):
                    model.add(FALSE)
                    continue
                clauses += combinations(near, len(near) - left + 1)
                clauses += combinations(map(neg, near), left + 1)
                if model.whole and left in (0, len(near)):
                    settled.update(near)
                    filled.update(near if left else ())

        return Shortcut(encode, rests_on=(CluesAre(EMPTY),), replaces=(self,))


def _padded(grid: Grid, items: Sequence[int]) -> list[int]:
    """An item for each cell in reading order, inside a frame of zeros."""
    framed = [0] * (grid.cols + 3)
    for start in range(0, len(items), grid.cols):
        framed += *items[start : start + grid.cols], 0, 0
    return framed + [0] * (grid.cols + 1)


def _none_on_clues(board: Board) -> None:
    cells, clues = board.grid.cells, board.puzzle.clues
    free = iter(board.model.vars(len(cells) - len(clues)))
    board.made[marked] = {cell: FALSE if cell in clues else next(free) for cell in cells}


NONE_ON_CLUES = Shortcut(_none_on_clues, replaces=(CluesAre(EMPTY),), early=True)
"""A clue's cell needs no variable."""
