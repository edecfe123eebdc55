"""How puzz.link spells a Kakuro: the playing area, then the sums above it and those to its left."""

import re
from itertools import groupby
from string import ascii_uppercase

from genres.kit.coding.codec import Codec, Unpacked
from genres.kit.coding.errors import damaged
from genres.kit.coding.saved import SavedLines, unfinished
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Grid, cell_name
from genres.kit.parts.blocks import BLOCKS, Block, Blocks, runs, with_border

_SUMS = "0123456789abcdefghij" + ascii_uppercase
_WHITES = "klmnopqrstuvwxyz"
_CELLS = re.compile(r"[k-z.]|[-0-9a-jA-Z][-.0-9a-jA-Z]")


class _BlockCodec(Codec):
    def unpack(self, body: str, found: Unpacked) -> str:
        cells, blocks, at, read = found.grid.cells, {}, 0, 0
        while at < len(cells) and read < len(body):
            if not (code := _CELLS.match(body, read)):
                raise damaged(f"the clue at {cell_name(cells[at])} cannot be read")
            read = code.end()
            if code[0] in _WHITES:
                at += _WHITES.index(code[0]) + 1
            else:
                blocks[cells[at]], at = Block(*map(_sum, code[0])), at + 1
        outside = _outside(found.grid, blocks)
        if not re.fullmatch("[-.0-9a-jA-Z]*", sums := body[read : read + len(outside)]):
            raise damaged("the sums beside the grid cannot be read")
        for (row, col), total in zip(outside, map(_sum, sums), strict=False):
            blocks[row, col] = Block(down=total) if row < 0 else Block(across=total)
        _keep(blocks, found)
        return body[read + len(outside) :]

    def pack(self, puzzle: Givens) -> str | None:
        blocks, body = BLOCKS.of(puzzle) or {}, ""
        if any(total and total >= len(_SUMS) for block in blocks.values() for total in block):
            return None
        for is_black, cells in groupby(puzzle.grid.cells, blocks.__contains__):
            if is_black:
                body += "".join(
                    _sign(a) + _sign(b) if a or b else "."
                    for a, b in map(blocks.__getitem__, cells)
                )
            else:
                full, rest = divmod(len(list(cells)), len(_WHITES))
                body += _WHITES[-1] * full + (_WHITES[rest - 1] if rest else "")
        return body + "".join(_sign(blocks[at][at[1] < 0]) for at in _outside(puzzle.grid, blocks))

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        blocks = {}
        for (row, col), word in lines.cells(Grid(found.grid.rows + 1, found.grid.cols + 1)).items():
            if not re.fullmatch(r"\.|-?[0-9]{1,3}(,-?[0-9]{1,3})?", word):
                raise unfinished(f"the clue at {cell_name((row, col))} cannot be read")
            if word != ".":
                sums = [max(0, int(total)) or None for total in word.split(",")]
                blocks[row - 1, col - 1] = Block(down=sums[-1], across=sums[0])
        _keep(blocks, found)


def _sum(sign: str) -> int | None:
    """The site takes 0 for no sum."""
    return _SUMS.index(sign) if sign in _SUMS[1:] else None


def _sign(total: int | None) -> str:
    return _SUMS[total] if total else "-"


def _outside(grid: Grid, blocks: Blocks) -> list[Cell]:
    above = [(-1, col) for col in range(grid.cols) if (0, col) not in blocks]
    return above + [(row, -1) for row in range(grid.rows) if (row, 0) not in blocks]


def _keep(blocks: Blocks, found: Unpacked) -> None:
    """The site neither shows nor checks a sum that has no cells."""
    kept: dict[Cell, list[int | None]] = {}
    for run in runs(found.grid, with_border(found.grid, blocks)):
        kept.setdefault(run.block, []).append(run.total if run.cells else None)
    found.parts[BLOCKS.field] = {cell: Block(*sums) for cell, sums in kept.items()}


BLOCK_CODES = _BlockCodec()
