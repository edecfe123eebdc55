"""Cells as puzz.link's bits: one for each cell in reading order, five to a digit."""

import re
from collections.abc import Container
from itertools import compress

from genres.kit.givens.coding.codes import DIGITS
from genres.kit.grid import Cell, Grid


def read_bits(body: str, grid: Grid) -> tuple[list[Cell], str]:
    """The cells whose bit is set, and the rest of the body. It may stop early."""
    digits = re.split("[^0-9a-v]", body[: (len(grid.cells) + 4) // 5], maxsplit=1)[0]
    bits = "".join(f"{int(digit, 32):05b}" for digit in digits)
    return list(compress(grid.cells, map(int, bits))), body[len(digits) :]


def write_bits(cells: Container[Cell], grid: Grid) -> str:
    fives = (enumerate(grid.cells[at : at + 5]) for at in range(0, len(grid.cells), 5))
    return "".join(DIGITS[sum(16 >> n for n, cell in five if cell in cells)] for five in fives)
