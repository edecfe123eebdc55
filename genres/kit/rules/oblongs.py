"""Groups of one colour that are all rectangles, or all squares, or none of them rectangles."""

from collections.abc import Collection, Iterator
from itertools import combinations, islice, pairwise, product
from math import isqrt
from operator import add

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.rule import Shortcut
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Solution
from genres.kit.rules.cells import CluesAre, OfCells
from genres.kit.rules.sizes import GroupsBeside, GroupSize
from genres.kit.sat.constraints.automata import accepted
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.shading import around, corners, new_layer, opposite
from genres.kit.sat.constraints.sight import run, sees_area
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause

_BARRED = (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)
"""The sizes of rectangle that are ruled out beforehand. Larger ones are met in guesses."""


def _sides(cells: Collection[Cell]) -> tuple[int, int] | None:
    """Its height and width, if it is a rectangle."""
    tall, wide = (len(set(axis)) for axis in zip(*cells, strict=True))
    return (tall, wide) if tall * wide == len(cells) else None


class Oblongs(OfCells):
    square: bool = False
    is_vague = True

    def __post_init__(self) -> None:
        vars(self)["fault"] = f"a group could not be a {'square' if self.square else 'rectangle'}"

    def encode(self, encoder: Encoder) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        # Three cells of a 2x2 block have the fourth.
        own, others = (corners(grid, list(each.values())) for each in (layer, opposite(layer)))
        for n in range(4):
            model.clauses += zip(own[n], *others[:n], *others[n + 1 :], strict=True)
        if not self.square:
            return
        # Down the diagonal from its top left cell, a square ends both ways at once.
        diagonal = new_layer(model, grid)
        for (row, col), (up, left, right, down) in zip(layer, around(grid, layer), strict=True):
            here = diagonal[row, col]
            model.clauses += (
                (-layer[row, col], up, left, here),
                (-here, -right, down),
                (-here, -down, right),
                (-here, -right, diagonal.get((row + 1, col + 1), FALSE)),
            )

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        sides = map(_sides, puzzle.grid.groups(self.state.cells(solution)))
        return all(each and (each[0] == each[1] or not self.square) for each in sides)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(self._sizes, (self,), replaces=(GroupSize(self.state),))
        if self.square:
            apart = self, CluesAre(~self.state)
            yield Shortcut(self._areas_beside, apart, replaces=(GroupsBeside(self.state),))

    def _sizes(self, encoder: Encoder) -> None:
        """A rectangle's size is what a cell sees across, times what it sees down."""
        for cell, area in encoder.model.each(GroupSize(self.state).given(encoder.puzzle)):
            sees_area(encoder.model, encoder.grid, encoder.layer(self.state), cell, area)

    def _areas_beside(self, encoder: Encoder) -> None:
        """Each side of a number has a square of its own, as wide as it is deep."""
        model, layer = encoder.model, encoder.layer(self.state)
        for cell, number in model.each(GroupsBeside(self.state).given(encoder.puzzle)):
            areas = []
            for way in Direction:
                ray = encoder.grid.ray(cell, way)[: isqrt(number) + 1]
                depth = [TRUE, *run(model, [layer[c] for c in ray]), FALSE]
                steps = enumerate(pairwise(depth))
                areas.append({n * n: -model.any_of(-deep, deeper) for n, (deep, deeper) in steps})
            accepted(model, areas, 0, add, number.__eq__)

    def keep_clues_apart(self, encoder: Encoder) -> None:
        """No two are in one group, which would hold the whole box between them."""
        layer, marked = encoder.layer(self.state), encoder.puzzle.clues
        for (top, start), (bottom, end) in combinations(sorted(marked), 2):
            rows, cols = range(top, bottom + 1), range(min(start, end), max(start, end) + 1)
            if len([*islice((c for c in marked if c[0] in rows and c[1] in cols), 3)]) == 2:
                way = {*product(rows, [start]), *product([bottom], cols)}
                encoder.model.add(*[-layer[cell] for cell in sorted(way)])


class NoOblongs(OfCells):
    fault = "a group would be a rectangle"

    def encode(self, encoder: Encoder) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        board = bitboard(grid)

        def is_no_group(bits: int) -> Clause:
            rim = (layer[cell] for cell in board.cells(board.around(bits)))
            return [*rim, *[-layer[cell] for cell in board.cells(bits)]]

        def cuts(holds: Assignment) -> Iterator[Clause]:
            groups = board.groups(board.where(layer.values(), holds))
            return (is_no_group(bits) for bits in groups if _sides([*board.cells(bits)]))

        for tall, wide in _BARRED:
            first = sum((2**wide - 1) << row * board.stride for row in range(tall))
            tops = product(range(grid.rows - tall + 1), range(grid.cols - wide + 1))
            model.clauses += [is_no_group(first * board.bit[top]) for top in tops]
        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(map(_sides, puzzle.grid.groups(self.state.cells(solution))))
