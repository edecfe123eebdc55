"""Kakuro's black cells with their sums. The top row and the left column lie off the grid."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from genres.kit.declaring.parts.part import CluePiece, Field
from genres.kit.declaring.parts.table import Table
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.errors import damaged, no_number
from genres.kit.givens.coding.saved import SavedLines, unfinished
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Flaw, Givens, refuse
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.layout import Rows
from genres.kit.shapes import Hue, Layers, Shape, Stroke, Text, fill, middle

_ACROSS, _DOWN = 1, 2
"""The corners of a cell in which Penpa+ has its sums."""


class SumBlock(NamedTuple):
    down: int | None = None
    across: int | None = None

    def __str__(self) -> str:
        return "#" if self == SumBlock() else "\\".join("" if n is None else str(n) for n in self)


Blocks = Mapping[Cell, SumBlock]


class Run(NamedTuple):
    block: Cell
    is_across: bool
    total: int | None
    cells: list[Cell]
    """None at all, where another block or the edge comes next."""


def runs(grid: Grid, blocks: Blocks) -> Sequence[Run]:
    """The two that follow each block."""
    return _runs(grid, tuple(blocks.items()))


@lru_cache(maxsize=4)
def _runs(grid: Grid, blocks: tuple[tuple[Cell, SumBlock], ...]) -> list[Run]:
    white, found = set(grid.cells).difference(dict(blocks)), []
    for block, sums in blocks:
        for is_across, total in zip((False, True), sums, strict=True):
            (row, col), cells = block, []
            while (cell := (row := row + (not is_across), col := col + is_across)) in white:
                cells.append(cell)
            found.append(Run(block, is_across, total, cells))
    return found


def with_border(grid: Grid, blocks: Blocks) -> dict[Cell, SumBlock]:
    every = product(range(-1, grid.rows), range(-1, grid.cols))
    return {cell: blocks.get(cell, SumBlock()) for cell in every if cell in blocks or -1 in cell}


class BlockTable(Table[Blocks]):
    border = 1
    how = (
        r"the grid as it is printed, top row and left column included: . for a white cell, "
        r"# for a black one, and 16\7, 16\ or \7 for the sums down and across"
    )

    @property
    def noun(self) -> str:
        return "sum"

    def holes(self, value: Blocks, grid: Grid) -> Collection[Cell]:
        return [cell for cell in value if cell in grid]

    def is_cell(self, word: str) -> bool:
        return bool(re.fullmatch(r"[.#xX]|[\w?]{0,3}\\[\w?]{0,3}", word.replace(".\\", "\\")))

    def _rows(self, written: Field) -> Rows:
        """Collections write `16,7` for the sums, with 0 for a white cell and a dash for a black."""
        rows = super()._rows(written)
        zeros = any("0" in row for row in rows) and rows[0][0] == "."
        signs = {"0": ".", ".": "#"} if zeros else {}
        return [[signs.get(word, word.replace(",", "\\")) for word in row] for row in rows]

    def read(self, written: Field, puzzle: Givens) -> Blocks:
        blocks, flaws = {}, []
        for (row, col), word in self.words(written).items():
            sums = [part.strip(".?#") for part in word.split("\\")] if "\\" in word else []
            block = SumBlock(*(_total(part, puzzle.reading) for part in sums))
            if word != ".":
                blocks[row, col] = block
            elif -1 in (row, col):
                cure = "begin with the black row and column that hold the first sums"
                flaws.append(Flaw(f"this cell cannot be white: {cure}", (row + 1, col + 1)))
            if any(part.strip("0") and n is None for part, n in zip(sums, block, strict=False)):
                flaws.append(Flaw(f"“{word}” cannot be read; write {self.how}", (row + 1, col + 1)))
        refuse(flaws)
        return blocks

    def write(self, value: Blocks, puzzle: Givens) -> Field:
        return self.text({cell: str(value.get(cell, ".")) for cell in [*value, *puzzle.grid.cells]})

    def area(self, value: Blocks, drawn: Grid) -> Grid:
        row, col = map(max, zip(*value, strict=True))
        return Grid(row + 1, col + 1)

    def draw(self, value: Blocks, puzzle: Givens) -> Layers:
        shapes: list[Shape] = [fill(cell, Hue.SHADE) for cell in value]
        shapes += [fill(cell, Hue.RULE)._replace(outline=0.018) for cell in value if -1 in cell]
        for cell, block in value.items():
            if block != SumBlock():
                ends = middle(cell, -0.46, -0.46), middle(cell, 0.46, 0.46)
                shapes.append(Stroke(ends, 0.03, Hue.PAPER))
            for total, shift in zip(block, (-0.21, 0.21), strict=True):
                if total is not None:
                    at = middle(cell, shift, -shift * 1.1)
                    shapes.append(Text(at, str(total), 0.4, Hue.PAPER, room=0.44))
        signs = {cell: "█" if block == SumBlock() else str(block) for cell, block in value.items()}
        return Layers(under=tuple(shapes), margins=(1, 1, 0, 0), signs=signs)

    def to_penpa(self, value: Blocks, puzzle: Givens) -> Iterator[Stamp]:
        for cell, block in value.items():
            yield Stamp("symbol", (centre(cell),), [2 if block == SumBlock() else 1, "kakuro", 2])
            for total, corner in zip(block, (_DOWN, _ACROSS), strict=True):
                if total is not None:
                    yield Stamp("numberS", (centre(cell),), [str(total), 4], corner)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Blocks | None:
        grid = puzzle.grid
        black = {cell for cell in map(_black_cell, stamps) if cell}
        black &= set(product(range(-1, grid.rows), range(-1, grid.cols)))
        if not black:
            return None
        sums, left = {}, []
        for stamp in stamps:
            cell = cell_at(stamp.spots[0])
            if cell in black and (text := _small_text(stamp)) is not None:
                sums[cell, stamp.quarter] = total = _total(text, puzzle.reading)
                if total is None and text.strip("0?"):
                    raise no_number("in a black cell")
            elif _black_cell(stamp) not in black and not _outlines(stamp, black):
                left.append(stamp)
        stamps[:] = left
        # Penpa+'s own Kakuro has the top row and left column on its board.
        shift = int(black.issuperset(grid.row(0) + grid.column(0)) and min(map(min, black)) == 0)
        blocks = {
            (row - shift, col - shift): SumBlock(
                *(sums.get(((row, col), q)) for q in (_DOWN, _ACROSS))
            )
            for row, col in black
        }
        return with_border(Grid(grid.rows - shift, grid.cols - shift), blocks)

    def places(self, value: Blocks) -> Collection[Cell]:
        return [cell for cell, block in value.items() if block != SumBlock()]

    def keeping(self, value: Blocks, places: Collection[Cell]) -> Blocks:
        return {cell: block if cell in places else SumBlock() for cell, block in value.items()}

    def pieces(self, value: Blocks, grid: Grid) -> Iterator[CluePiece]:
        """A sum stands between the blocks at both ends of its run."""
        for block, is_across, total, cells in runs(grid, value):
            if total is not None and cells:
                beyond = cells[-1][0] + (not is_across), cells[-1][1] + is_across
                sums = SumBlock(across=total) if is_across else SumBlock(down=total)
                yield CluePiece(block, (centre(block), centre(beyond)), sums)

    def adding(self, value: Blocks | None, pieces: Iterable[CluePiece]) -> Blocks:
        blocks = dict(value or {})
        for place, _, sums, _ in pieces:
            both = zip(blocks[place], sums, strict=True)
            blocks[place] = SumBlock(*(old if new is None else new for old, new in both))
        return blocks

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Blocks:
        sums: dict[Cell, list[int | None]] = {}
        for run in runs(puzzle.grid, self.of(puzzle) or {}):
            digits = (solution[cell] for cell in run.cells if solution[cell].isdecimal())
            sums.setdefault(run.block, []).append(sum(map(int, digits)) or None)
        return {cell: SumBlock(*own) for cell, own in sums.items()}


def _black_cell(stamp: Stamp) -> Cell | None:
    match stamp:
        case Stamp("symbol", [spot], [_, "kakuro", *_], None) | Stamp("surface", [spot], 1 | 4 | 8):
            return cell_at(spot)
    return None


def _total(word: str, reading: Reading) -> int | None:
    """Setters write 0 for no sum, unless a variant lets it mean one."""
    total = reading.number(word)
    return None if total == 0 and not any(reading.meanings(0, 1)) else total


def _small_text(stamp: Stamp) -> str | None:
    match stamp:
        case Stamp("numberS", _, [text, *_], quarter) if quarter in (_DOWN, _ACROSS):
            return str(text).strip()
    return None


def _outlines(stamp: Stamp, black: Collection[Cell]) -> bool:
    """Whether it is a line along one side of a black cell, or across one."""
    if stamp.layer not in ("lineE", "deletelineE") or len(stamp.spots) != 2:
        return False
    one, other = (
        {(d // 2 - a, r // 2 - b) for a in (0, 1) for b in (0, 1)} for d, r in stamp.spots
    )
    return any(cell in black for cell in one & other)


BLOCKS = BlockTable()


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
                blocks[cells[at]], at = SumBlock(*map(_sum, code[0])), at + 1
        outside = _outside(found.grid, blocks)
        if not re.fullmatch("[-.0-9a-jA-Z]*", sums := body[read : read + len(outside)]):
            raise damaged("the sums beside the grid cannot be read")
        for (row, col), total in zip(outside, map(_sum, sums), strict=False):
            blocks[row, col] = SumBlock(down=total) if row < 0 else SumBlock(across=total)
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
                blocks[row - 1, col - 1] = SumBlock(down=sums[-1], across=sums[0])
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
    found.parts[BLOCKS.field] = {cell: SumBlock(*sums) for cell, sums in kept.items()}


BLOCK_CODES = _BlockCodec()
