"""A puzzle or its solution in box-drawing characters."""

from dataclasses import dataclass

from genres.kit.clues import Arrow, Clue, Count, Mark
from genres.kit.drawing.figure import Corner, Edge, Figure, figure_of, has_frame, rim, stars_wanted
from genres.kit.grid import Cell, Direction
from genres.kit.keys import Marks
from genres.kit.puzzle import Puzzle, Solution

_ARROWS = {Direction.UP: "↑", Direction.DOWN: "↓", Direction.LEFT: "←", Direction.RIGHT: "→"}
_MARKS = {Mark.WHITE_PEARL: "○", Mark.BLACK_PEARL: "●", Mark.SHADED: "█", Mark.UNKNOWN: "?"}
# Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right.
_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_ARMS = {Direction.UP: 1, Direction.DOWN: 2, Direction.LEFT: 4, Direction.RIGHT: 8}


def as_text(puzzle: Puzzle, *, solution: Solution | None = None, marks: Marks | None = None) -> str:
    figure = figure_of(puzzle, solution)
    grid = puzzle.grid
    texts = {cell: _cell_text(puzzle, figure, cell) for cell in grid.cells}
    walls = figure.walls | figure.fence | (rim(grid) if has_frame(puzzle) else frozenset())
    lines = marks.lines if marks else []
    widest = max(map(len, [*texts.values(), *(line.label for line in lines)]))
    page = _Page(puzzle, figure, texts, walls, width=max(3, widest + 1))

    pointers = {line.index: f"{line.label} → " for line in lines if line.is_row}
    indent = max(map(len, pointers.values()), default=0)
    out = [("", f"{stars} ★")] if (stars := stars_wanted(puzzle)) else []
    if letters := {line.index: line.label for line in lines if not line.is_row}:
        out += [("", page.heading(letters)), ("", page.heading(dict.fromkeys(letters, "↓")))]
    ruled = page.ruled_rows()
    for row in range(grid.rows + 1):
        if row in ruled:
            out.append(("", page.between(row)))
        if row < grid.rows:
            out.append((pointers.get(row, ""), page.cells(row)))
    return "\n".join((pointer.rjust(indent) + text).rstrip() for pointer, text in out)


@dataclass(frozen=True)
class _Page:
    puzzle: Puzzle
    figure: Figure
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
        if has_frame(self.puzzle) and set(counts.values()) <= {0, grid.cols}:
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
        text, sides = self.texts[cell], self.figure.track.get(cell, frozenset())
        if cell in self.figure.shaded:
            return text.center(self.width, "█")
        before = (self.width - len(text) + self.width % 2) // 2
        left, right = ("─" if s in sides else " " for s in (Direction.LEFT, Direction.RIGHT))
        return (left * before + text).ljust(self.width, right)

    def _gap(self, cell: Cell) -> str:
        """What lies on a cell's left side."""
        row, col = cell
        if (cell, (row + 1, col)) in self.walls:
            return "│"
        return "─" if Direction.LEFT in self.figure.track.get(cell, ()) else " "

    def _joint(self, corner: Corner) -> str:
        arms = 0
        for direction, arm in _ARMS.items():
            end = (corner[0] + direction.step[0], corner[1] + direction.step[1])
            arms += arm * ((min(corner, end), max(corner, end)) in self.walls)
        return _JOINTS[arms] if arms or has_frame(self.puzzle) else "·"


def _cell_text(puzzle: Puzzle, figure: Figure, cell: Cell) -> str:
    if cell in figure.numbers:
        return figure.numbers[cell]
    if cell in puzzle.clues:
        return _clue_text(puzzle.clues[cell])
    if cell in figure.track:
        return _JOINTS[sum(_ARMS[side] for side in figure.track[cell])]
    if cell in figure.rays:
        return _ARROWS[figure.rays[cell]]
    if cell in figure.stars:
        return "★"
    return "·" if has_frame(puzzle) and cell not in figure.shaded else ""


def _clue_text(clue: Clue) -> str:
    match clue:
        case Mark():
            return _MARKS[clue]
        case Arrow(direction):
            return _ARROWS[direction]
        case Count(value, direction):
            return f"{value}{_ARROWS[direction]}"
    return str(clue)
