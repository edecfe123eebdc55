"""Answer keys. The same marked lines make the key, its instruction and the picture's arrows."""

from dataclasses import dataclass
from itertools import groupby

from genres.kit.genre import Form, KeyKind
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.puzzle import Puzzle, Solution

_COLOURS = (KeyKind.SHADED, KeyKind.UNSHADED)
_SIDES = (KeyKind.INSIDE, KeyKind.OUTSIDE)
KINDS: dict[Form, tuple[KeyKind, ...]] = {
    Form.SHADING: _COLOURS,
    Form.SHADING_AS_LOOP: _SIDES + _COLOURS,
    Form.EDGE_LOOP: _SIDES,
    Form.CENTRE_LOOP: (KeyKind.LOOP,),
    Form.RAYS: (KeyKind.CELLS,),
    Form.AREAS: (KeyKind.CELLS,),
    Form.DIGITS: (KeyKind.CELLS,),
    Form.STARS: (KeyKind.FIRST,),
}


@dataclass(frozen=True)
class Line:
    label: str
    is_row: bool
    index: int
    """From 0."""

    def cells(self, grid: Grid) -> list[Cell]:
        return grid.row(self.index) if self.is_row else grid.column(self.index)

    def __str__(self) -> str:
        return f"{'row' if self.is_row else 'column'} {self.index + 1}"


@dataclass(frozen=True)
class Marks:
    """The lines that a key is read from, counted from 0, and what is read."""

    kind: KeyKind
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()

    @property
    def lines(self) -> list[Line]:
        places = [(True, r) for r in sorted(self.rows)] + [(False, c) for c in sorted(self.columns)]
        return [Line(_label(n), *place) for n, place in enumerate(places)]


def read_line(puzzle: Puzzle, solution: Solution, kind: KeyKind, line: Line) -> tuple[int, ...]:
    cells = line.cells(puzzle.grid)
    texts = [solution[cell] for cell in cells]
    if kind is KeyKind.CELLS:
        return tuple(_number(puzzle, solution, cell) for cell in cells)
    if kind is KeyKind.FIRST:
        return (texts.index("*") + 1 if "*" in texts else 0,)
    if kind is KeyKind.LOOP:
        counted = [("e" if line.is_row else "s") in text for text in texts]
    else:
        hashed = KeyKind.INSIDE if puzzle.genre.form is Form.EDGE_LOOP else KeyKind.OUTSIDE
        counted = [(text == "#") == (kind in (KeyKind.SHADED, hashed)) for text in texts]
    return tuple(len(list(run)) for wanted, run in groupby(counted) if wanted) or (0,)


def read_key(puzzle: Puzzle, solution: Solution, marks: Marks, *, last_digits: bool = False) -> str:
    """The canonical key, or the one that writes only the last digit of 10 and more."""
    entries = [read_line(puzzle, solution, marks.kind, line) for line in marks.lines]
    written = ["".join(str(n % 10 if last_digits else n) for n in entry) for entry in entries]
    return ("" if marks.kind is KeyKind.FIRST else ",").join(written)


def _number(puzzle: Puzzle, solution: Solution, cell: Cell) -> int:
    if puzzle.genre.form is not Form.RAYS:
        return int(solution[cell])
    if solution[cell] != ".":
        back = puzzle.grid.ray(cell, Direction(solution[cell]).opposite)
        cell = next(c for c in back if solution[c] == ".")
    covered = 0
    for direction in Direction:
        for near in puzzle.grid.ray(cell, direction):
            if solution[near] != direction.value:
                break
            covered += 1
    return covered


def _label(position: int) -> str:
    """A to Z, then AA, AB and on."""
    rounds, letter = divmod(position, 26)
    return (_label(rounds - 1) if rounds else "") + chr(ord("A") + letter)
