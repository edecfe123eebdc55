"""Cells that are printed grey, under any clues."""

import re
from collections.abc import Callable, Iterable

from genres.kit.declaring.parts.cell_lists import read_cells
from genres.kit.declaring.parts.part import Field, Lifted, Part, as_text, reject
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell
from genres.kit.layout import lines_of
from genres.kit.shapes import Layers

_GREYS = 1, 3, 8
"""Penpa+'s styles."""
_MARKED = re.compile(r"(?<!\S)[g#](\S{0,20})(?!\S)", re.IGNORECASE)


class Grey(Part[frozenset[Cell]]):
    field = "grey"
    how = "rows with # for a grey cell and . for a white one; or write g or g3 in `grid`"

    def read(self, written: Field, puzzle: Givens) -> frozenset[Cell]:
        text, grid = as_text(written), puzzle.grid
        if "r" in text.lower():
            return frozenset(read_cells(self.field, written, grid))
        lines = map(str, written) if isinstance(written, list) else lines_of(text.lower())
        rows = ["".join(line.split()).replace("g", "#") for line in lines]
        if [*map(len, rows)] != [grid.cols] * grid.rows or "".join(rows).strip("#."):
            cure = "write # for a grey cell and . for a white one"
            reject(self.field, f"`grey` needs {grid.rows} rows of {grid.cols} cells; {cure}")
        return frozenset((row, col) for row, col in grid.cells if rows[row][col] == "#")

    def write(self, value: frozenset[Cell], puzzle: Givens) -> Field:
        return "\n".join(" ".join(".#"[c in value] for c in row) for row in puzzle.grid.all_rows)

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        rows = ("".join(".#"[bool(_MARKED.match(w))] for w in line.split()) for line in lines)
        rest = [_MARKED.sub(lambda word: word[1] or ".", line) for line in lines]
        return [Lifted("\n".join(rows), rest)] if rest != lines else []

    def draw(self, value: frozenset[Cell], puzzle: Givens) -> Layers:
        return Layers(grey=value, signs=dict.fromkeys(value, "░"))

    def to_penpa(self, value: frozenset[Cell], puzzle: Givens) -> Iterable[Stamp]:
        return (Stamp("surface", (centre(cell),), _GREYS[-1]) for cell in sorted(value))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> frozenset[Cell]:
        greys = (s for s in stamps if s.layer == "surface" and s.value in _GREYS)
        found = {c: s for s in greys if (c := cell_at(s.spots[0])) and c in puzzle.grid}
        taken = set(map(id, found.values()))
        stamps[:] = [stamp for stamp in stamps if id(stamp) not in taken]
        return frozenset(found)


GREY = Grey()
