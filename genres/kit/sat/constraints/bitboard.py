"""Sets of cells as the bits of an integer, so that a flood moves a whole front in one step."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress

from genres.kit.grid import Cell, Grid
from genres.kit.sat.model import FALSE, Assignment

_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Bitboard:
    """Each row is followed by one unused bit, which keeps a flood from wrapping round."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.stride = grid, grid.cols + 1
        self.everything = int("0" + ("0" + "1" * grid.cols) * grid.rows, 2)
        inner, stride = self.everything, self.stride
        self.edge = inner ^ (inner & inner << 1 & inner >> 1 & inner << stride & inner >> stride)

    @cached_property
    def bit(self) -> dict[Cell, int]:
        return {cell: 1 << (cell[0] * self.stride + cell[1]) for cell in self.grid.cells}

    @cached_property
    def cell_at(self) -> dict[int, Cell]:
        return {bit.bit_length(): cell for cell, bit in self.bit.items()}

    def of(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def where(self, literals: Iterable[int], holds: Assignment) -> int:
        """The cells whose literal holds, given one for each cell in reading order."""
        return sum(compress(self.bit.values(), map(holds.__contains__, literals)))

    def spread(self, literals: Iterable[int]) -> list[int]:
        """Given a literal for each cell in reading order, one for each bit from the highest."""
        found = list(literals)
        for end in range(self.stride - 1, self.everything.bit_length(), self.stride):
            found.insert(end, FALSE)
        return found[::-1]

    @staticmethod
    def holding(spread: Iterable[int], holds: Assignment) -> int:
        """As `where`, and quicker for many guesses."""
        return int(b"0" + bytes(map(holds.__contains__, spread)).translate(_DIGITS), 2)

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
