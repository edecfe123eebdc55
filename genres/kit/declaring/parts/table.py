"""A part that is typed as a table: as `grid`, where the clues are not each in a cell."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, TypeVar

from genres.kit import layout
from genres.kit.declaring.parts.part import Field, Part, check_size
from genres.kit.givens.given import Flaw, refuse
from genres.kit.grid import Cell, Grid

V = TypeVar("V")


class Table(Part[V]):
    field = "grid"
    border: ClassVar[int] = 0
    """The rows above the playing area, and the columns to its left."""

    def is_cell(self, word: str) -> bool:
        raise NotImplementedError

    def size(self, written: Field) -> Grid | None:
        rows = self._rows(written)
        refuse(replace(flaw, field=self.field) for flaw in self._flaws(rows))
        return Grid(len(rows) - self.border, len(rows[0]) - self.border)

    def area(self, value: V, drawn: Grid) -> Grid:
        """The playing area of a link, whose board may take in the border."""
        return drawn

    def words(self, written: Field) -> dict[Cell, str]:
        """By their cells. Those of the border are off the grid."""
        rows = enumerate(self._rows(written), -self.border)
        return {(r, c): word for r, row in rows for c, word in enumerate(row, -self.border)}

    def text(self, words: dict[Cell, str]) -> str:
        """The inverse of `words`, in even columns."""
        width, lines = max(map(len, words.values())), dict[int, list[str]]()
        for (row, _), word in sorted(words.items()):
            lines.setdefault(row, []).append(word.ljust(width))
        return "\n".join(" ".join(line).rstrip() for line in lines.values())

    def _rows(self, written: Field) -> layout.Rows:
        def split(lines: list[str]) -> layout.Rows:
            return layout.split_rows(lines, ",;", self.is_cell)

        rows, size = layout.sized_rows(layout.lines_of(str(written)), split)
        check_size(self.field, size, rows, self.border)
        return rows

    def _flaws(self, rows: layout.Rows) -> Iterator[Flaw]:
        widths = [len(row) for row in rows]
        usual = max(widths, key=widths.count, default=0)
        if min(len(rows), usual) <= self.border:
            yield Flaw(f"there is no grid; write {self.how}")
        for number, row in enumerate(rows):
            if len(row) != usual:
                found = f"row {number + 1} of `{self.field}` has {len(row)} cells"
                found += f" and others have {usual}"
                cure = "put a space between cells, and . in an empty one"
                yield Flaw(f"{found}; {cure}", (number, min(len(row), usual)))
            for col, word in enumerate(row):
                if not self.is_cell(word):
                    yield Flaw(f"“{word[:20]}” cannot be read; write {self.how}", (number, col))
