"""Shapes made of cells, whichever way they lie."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import product

from genres.kit.grid import Cell, Direction

Polyomino = tuple[Cell, ...]
"""In reading order, and pushed to the top left."""

_DRAWN = """
I3 ###   L3 ##/#.   I4 ####   L4 ###/#..   O4 ##/##   S4 .##/##.   T4 ###/.#.
F5 .##/##./.#.   I5 #####   L5 ####/#...   N5 ##../.###   P5 ###/##.   T5 ###/.#./.#.
U5 #.#/###   V5 #../#../###   W5 #../##./.##   X5 .#./###/.#.   Y5 ####/.#..   Z5 ##./.#./.##
"""
LETTERED = dict(zip(_DRAWN.split()[::2], _DRAWN.split()[1::2], strict=True))
"""By letter and size."""


def pushed(cells: Collection[Cell]) -> Polyomino:
    top, left = min(row for row, _ in cells), min(col for _, col in cells)
    return tuple(sorted((row - top, col - left) for row, col in cells))


@lru_cache(maxsize=4096)
def poses(shape: Polyomino) -> list[Polyomino]:
    """Its turns and mirror images."""
    flips = product((shape, [(col, row) for row, col in shape]), (1, -1), (1, -1))
    return sorted(
        {pushed([(r * down, c * right) for r, c in cells]) for cells, down, right in flips}
    )


def canonical(cells: Collection[Cell]) -> Polyomino:
    """The same for all that are alike, turned or mirrored."""
    return poses(pushed(cells))[0]


@cache
def polyominoes(size: int) -> list[Polyomino]:
    if size < 2:
        return [((0, 0),)] * size
    smaller = polyominoes(size - 1)
    grown = ({*shape, near} for shape in smaller for cell in shape for near in _beside(cell))
    return sorted({canonical(cells) for cells in grown if len(cells) == size})


def pieces_of(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Split into connected groups, on a grid of any size."""
    left, found = set(cells), []
    while left:
        found.append(piece := [left.pop()])
        for cell in piece:
            piece += (joined := left.intersection(_beside(cell)))
            left -= joined
    return found


def is_one_piece(cells: Iterable[Cell]) -> bool:
    return len(pieces_of(cells)) == 1


def drawn_cells(text: str) -> list[Cell]:
    """Of a shape drawn as in `##/#.`."""
    rows = enumerate(text.split("/"))
    return [(row, col) for row, line in rows for col, sign in enumerate(line) if sign == "#"]


def as_drawn(shape: Polyomino) -> str:
    rows, cols = (range(max(axis) + 1) for axis in zip(*shape, strict=True))
    return "/".join("".join(".#"[(row, col) in shape] for col in cols) for row in rows)


def _beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + way.step[0], cell[1] + way.step[1]) for way in Direction]
