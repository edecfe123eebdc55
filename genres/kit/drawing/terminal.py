"""A puzzle or its solution in box-drawing characters."""

from collections.abc import Iterable
from dataclasses import dataclass

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing.figure import layers_of
from genres.kit.grid import Cell, Direction
from genres.kit.keys import Marks
from genres.kit.shapes import Corner, Edge, Layers, rim

_SOLID = "█"
"""A sign that fills its cell."""
# Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right.
_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_ARMS = {Direction.UP: 1, Direction.DOWN: 2, Direction.LEFT: 4, Direction.RIGHT: 8}


def as_text(puzzle: Puzzle, *, solution: Solution | None = None, marks: Marks | None = None) -> str:
    layers, grid = layers_of(puzzle, solution), puzzle.grid
    texts = {cell: _cell_text(puzzle, layers, cell) for cell in grid.cells}
    walls = layers.walls | layers.fence | (rim(grid) if puzzle.genre.form.framed else frozenset())
    lines, signs = marks.lines if marks else [], sorted(layers.signs.items())
    widest = max(map(len, [*texts.values(), *layers.signs.values(), *(n.label for n in lines)]))
    page = _Page(puzzle, layers, texts, walls, width=max(3, widest + 1))

    def beyond(rows: Iterable[int]) -> list[tuple[str, str]]:
        return [("", page.heading({c: s for (r, c), s in signs if r == row})) for row in rows]

    pointers = {line.index: f"{line.label} → " for line in lines if line.is_row}
    out = [("", note) for note in layers.notes]
    if letters := {line.index: line.label for line in lines if not line.is_row}:
        out += [("", page.heading(letters)), ("", page.heading(dict.fromkeys(letters, "↓")))]
    signed, ruled = sorted({row for row, _ in layers.signs}), page.ruled_rows()
    out += beyond(row for row in signed if row < 0)
    for row in range(grid.rows + 1):
        if row in ruled:
            out.append(("", page.between(row)))
        if row < grid.rows:
            before = "".join(f"{s} " for (r, c), s in signs if r == row and c < 0)
            after = "".join(f" {s}" for (r, c), s in signs if r == row and c >= grid.cols)
            out.append((pointers.get(row, "") + before, page.cells(row) + after))
    out += beyond(row for row in signed if row >= grid.rows)
    indent = max(len(pointer) for pointer, _ in out)
    return "\n".join((pointer.rjust(indent) + text).rstrip() for pointer, text in out)


@dataclass(frozen=True)
class _Page:
    puzzle: Puzzle
    layers: Layers
    texts: dict[Cell, str]
    walls: frozenset[Edge]
    width: int

    def ruled_rows(self) -> set[int]:
        """The grid lines that get a line of text. Plain grids and boxes need only some."""
        grid = self.puzzle.grid
        counts = {
            row: sum(((row, col), (row, col + 1)) in self.walls for col in range(grid.cols))
            for row in range(grid.rows + 1)
        }
        if self.puzzle.genre.form.framed and set(counts.values()) <= {0, grid.cols}:
            return {row for row, count in counts.items() if count}
        return set(counts)

    def heading(self, labels: dict[int, str]) -> str:
        columns = range(self.puzzle.grid.cols)
        return "".join(" " + labels.get(col, "").center(self.width) for col in columns)

    def between(self, row: int) -> str:
        text = self._joint((row, 0))
        for col in range(self.puzzle.grid.cols):
            text += ("─" if ((row, col), (row, col + 1)) in self.walls else " ") * self.width
            text += self._joint((row, col + 1))
        return text

    def cells(self, row: int) -> str:
        inner = (self._gap(cell) + self._cell(cell) for cell in self.puzzle.grid.row(row))
        return "".join(inner) + self._gap((row, self.puzzle.grid.cols))

    def _cell(self, cell: Cell) -> str:
        text, sides = self.texts[cell], self.layers.track.get(cell, frozenset())
        if cell in self.layers.shaded or text == _SOLID:
            return text.center(self.width, _SOLID)
        before = (self.width - len(text) + self.width % 2) // 2
        left, right = ("─" if s in sides else " " for s in (Direction.LEFT, Direction.RIGHT))
        return (left * before + text).ljust(self.width, right)

    def _gap(self, cell: Cell) -> str:
        """What lies on a cell's left side."""
        row, col = cell
        if (cell, (row + 1, col)) in self.walls:
            return "│"
        return "─" if Direction.LEFT in self.layers.track.get(cell, ()) else " "

    def _joint(self, corner: Corner) -> str:
        arms = 0
        for direction, arm in _ARMS.items():
            end = (corner[0] + direction.step[0], corner[1] + direction.step[1])
            arms += arm * ((min(corner, end), max(corner, end)) in self.walls)
        return _JOINTS[arms] if arms or self.puzzle.genre.form.framed else "·"


def _cell_text(puzzle: Puzzle, layers: Layers, cell: Cell) -> str:
    if cell in layers.numbers:
        return layers.numbers[cell]
    if cell in puzzle.clues:
        return "░" * (cell in layers.grey) + puzzle.clues[cell].sign
    if cell in layers.track:
        return _JOINTS[sum(_ARMS[side] for side in layers.track[cell])]
    return layers.signs.get(cell, "·" * (puzzle.genre.form.framed and cell not in layers.shaded))
