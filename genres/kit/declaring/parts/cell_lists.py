"""Fields that list things by their cells, such as `R1C1 R1C2`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from genres.kit.declaring.parts.part import Field, as_text, reject
from genres.kit.grid import MAX_SIDE, Cell, Grid, cell_name
from genres.kit.layout import plain

_LARGEST = Grid(MAX_SIDE, MAX_SIDE)


def entries(field: str, written: Field) -> Sequence[Field]:
    """A list, or the lines of a block, or just one."""
    if isinstance(written, Mapping):
        return [written]
    listed = written if isinstance(written, list) else str(written).splitlines()
    if len(listed) > len(_LARGEST.cells):
        reject(field, f"`{field}` may list at most {len(_LARGEST.cells):,}")
    return [entry for entry in listed if entry]


def read_cells(field: str, written: Field, grid: Grid = _LARGEST) -> list[Cell]:
    cells: dict[Cell, None] = {}
    for word in re.findall(r"R[^\sR,;>→-]*|[^\sR,;>→-]+", plain(as_text(written)).upper()):
        if not (named := re.fullmatch("R([0-9]{1,3})C([0-9]{1,3})", word)):
            reject(field, f"“{word[:20]}” in `{field}` is not a cell; write cells as in R1C1 R1C2")
        if (cell := (int(named[1]) - 1, int(named[2]) - 1)) not in grid:
            reject(field, f"{word} in `{field}` is off the grid; correct it")
        if cell in cells:
            reject(field, f"{word} is twice in one of the `{field}`; list it once")
        cells[cell] = None
    return list(cells)


def write_cells(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_name, cells))
