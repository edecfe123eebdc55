"""Sets of cells as the bits of an integer, so that a flood moves a whole front in one step."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress

from genres.kit.grid import Cell, Grid
from genres.kit.model import Assignment


class Bitboard:
    """Each row is followed by one unused bit, which keeps a flood from wrapping round."""

    def __init__(self, grid: Grid) -> None:
        self.stride = grid.cols + 1
        self.bit = {(row, col): 1 << (row * self.stride + col) for row, col in grid.cells}
        self.cell_at = {bit.bit_length(): cell for cell, bit in self.bit.items()}
        self.everything = self.of(grid.cells)
        self.edge = self.of(filter(grid.on_edge, grid.cells))

    def of(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def where(self, literals: Iterable[int], holds: Assignment) -> int:
        """The cells whose literal holds, given one for each cell in reading order."""
        return sum(compress(self.bit.values(), map(holds.__contains__, literals)))

    def cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            top = bits.bit_length()
            yield self.cell_at[top]
            bits ^= 1 << top - 1

    def around(self, bits: int) -> int:
        """The cells outside `bits` that share an edge with it."""
        near = bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride
        return near & self.everything & ~bits

    def flood(self, start: int, within: int) -> int:
        stride, before, bits = self.stride, 0, start & within
        while bits != before:
            before = bits
            # The carry of an addition runs to the end of a row's stretch at once.
            bits = (bits | (within + bits) ^ within | bits >> 1) & within
            bits = (bits | bits << stride | bits >> stride) & within
        return bits

    def groups(self, bits: int) -> Iterator[int]:
        while bits:
            group = self.flood(bits & -bits, bits)
            yield group
            bits ^= group


bitboard = lru_cache(maxsize=32)(Bitboard)
