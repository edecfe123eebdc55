"""Penpa+ numbers every point of its canvas: centres, corners, sides, and places inside cells."""

from dataclasses import dataclass

from genres.kit.givens.coding.stamps import Spot

_RINGS = 2
"""Of hidden cells round the canvas."""
_OFFSETS = ((0, 0), (1, 1), (1, 0), (0, 1))
"""From a cell's centre to the point it has in each block: itself, a corner and two sides."""
_BLOCKS = 12


@dataclass(frozen=True)
class Numbering:
    """Of a canvas: the board with its margins."""

    rows: int
    cols: int

    @property
    def _width(self) -> int:
        return self.cols + 2 * _RINGS

    @property
    def _block(self) -> int:
        return self._width * (self.rows + 2 * _RINGS)

    def point(self, spot: Spot) -> int:
        (row, down), (col, across) = divmod(spot[0] - 1, 2), divmod(spot[1] - 1, 2)
        block = _OFFSETS.index((down, across))
        return block * self._block + (row + _RINGS) * self._width + col + _RINGS

    def spot(self, point: int) -> Spot | None:
        """A place inside a cell counts as its centre. None is no point of this canvas."""
        if not 0 <= point < _BLOCKS * self._block:
            return None
        inside = self.is_inside_cell(point)
        block, index = (0, point // 4 % self._block) if inside else divmod(point, self._block)
        row, col = divmod(index, self._width)
        down, across = _OFFSETS[block]
        return 2 * (row - _RINGS) + 1 + down, 2 * (col - _RINGS) + 1 + across

    def quarter_point(self, spot: Spot, quarter: int) -> int:
        """Where a small number stands, at a corner or side of the cell with this centre."""
        return 4 * (self._block * (1 + quarter // 4) + self.point(spot)) + quarter % 4

    def quarter(self, point: int) -> int:
        """Of a point inside a cell."""
        return 4 * (point // (4 * self._block) - 1) + point % 4

    def is_inside_cell(self, point: int) -> bool:
        return point >= len(_OFFSETS) * self._block
