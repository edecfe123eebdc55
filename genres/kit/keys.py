"""Answer keys. The same marked lines make the key, its instruction and the picture's arrows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
_OPPOSITE = {pair[n]: pair[1 - n] for pair in (_COLOURS, _SIDES) for n in (0, 1)}

_ENTRIES = {
    KeyKind.SHADED: "the length of each run of shaded cells",
    KeyKind.UNSHADED: "the length of each run of unshaded cells",
    KeyKind.INSIDE: "the length of each run of cells inside the loop",
    KeyKind.OUTSIDE: "the length of each run of cells outside the loop",
    KeyKind.LOOP: "the length of each piece of loop that runs along it, in steps from cell to cell",
    KeyKind.CELLS: "the number in every cell, givens included",
    KeyKind.FIRST: "the position of its first star, counting from 1",
}
_RAY_ENTRY = "the number that each cell's line comes from (a numbered cell gives its own)"

CONVENTIONS = (
    "Write numbers from 10 up all in full, or all as their last digit. "
    "A line with nothing to count is 0."
)
"""Ends every instruction. Said only where it mattered, it would be a hint."""


@dataclass(frozen=True)
class Line:
    label: str
    is_row: bool
    index: int
    """From 0."""

    def cells(self, grid: Grid) -> list[Cell]:
        return grid.row(self.index) if self.is_row else grid.column(self.index)

    def is_on(self, grid: Grid) -> bool:
        return 0 <= self.index < (grid.rows if self.is_row else grid.cols)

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
    written = [_write(entry, last_digits) for entry in entries]
    return ("" if marks.kind is KeyKind.FIRST else ",").join(written)


def instruction(puzzle: Puzzle, marks: Marks) -> str:
    """How to read the key. It is shown before Start, so it draws on no clue and no solution."""
    lines = marks.lines
    owned = puzzle.genre.form is Form.RAYS
    entry = _RAY_ENTRY if owned else _ENTRIES[marks.kind]
    ways = ["rows left to right"] * bool(marks.rows) + ["columns top down"] * bool(marks.columns)
    between = marks.kind is not KeyKind.FIRST and len(lines) > 1
    return (
        f"For {'each of ' * (len(lines) > 1)}{_name_lines(puzzle.grid, marks)}, give {entry}. "
        f"Read {' and '.join(ways)}{', with a comma between lines' * between}. {CONVENTIONS}"
    )


def explain(puzzle: Puzzle, solution: Solution, marks: Marks) -> str:
    """How a worked example's key comes about."""
    entries = [(line, read_line(puzzle, solution, marks.kind, line)) for line in marks.lines]
    parts = [f"{line.label} gives {' '.join(map(str, entry))}" for line, entry in entries]
    return f"In the example, {_listed(parts)}, so the key is {read_key(puzzle, solution, marks)}"


def largest_number(puzzle: Puzzle) -> int:
    """The most that one cell of a `cells` key can be, from the genre and the size alone."""
    grid = puzzle.grid
    match puzzle.genre.form:
        case Form.DIGITS:
            return max(grid.rows, grid.cols)
        case Form.RAYS:
            return grid.rows + grid.cols - 2
        case _:
            return grid.rows * grid.cols


def slips(puzzle: Puzzle, solution: Solution, marks: Marks) -> Iterator[tuple[int, str, str]]:
    """What a right grid gives when it is misread: the part of the key, its text, and the slip.

    A `first` key is all one part.
    """
    for last_digits in (False, True):
        for part, entry, slip in _misreadings(puzzle, solution, marks):
            if not last_digits or max(entry) > 9:
                yield part, _write(entry, last_digits), slip


def _misreadings(
    puzzle: Puzzle, solution: Solution, marks: Marks
) -> Iterator[tuple[int, tuple[int, ...], str]]:
    if marks.kind is KeyKind.FIRST:
        turned = [replace(line, is_row=not line.is_row) for line in marks.lines]
        if all(line.is_on(puzzle.grid) for line in turned):
            entry = tuple(read_line(puzzle, solution, marks.kind, line)[0] for line in turned)
            yield 0, entry, "mixes up rows and columns"
        return
    for part, line in enumerate(marks.lines):
        right = read_line(puzzle, solution, marks.kind, line)
        found = [
            (read_line(puzzle, solution, marks.kind, other), f"fits {other}, {where}")
            for other, where in _mistaken_for(line)
            if other.is_on(puzzle.grid)
        ]
        if kind := _OPPOSITE.get(marks.kind):
            what = "colour" if kind in _COLOURS else "side of the loop"
            found.insert(0, (read_line(puzzle, solution, kind, line), f"reads the other {what}"))
        if marks.kind is KeyKind.LOOP and right != (0,):
            found.insert(0, (tuple(n + 1 for n in right), "counts cells, not steps"))
        yield from ((part, entry, slip) for entry, slip in found if entry != right)


def _mistaken_for(line: Line) -> list[tuple[Line, str]]:
    before, after = ("above", "below") if line.is_row else ("left of", "right of")
    marked = f"the marked {'row' if line.is_row else 'column'}"
    return [
        (replace(line, index=line.index - 1), f"{before} {marked}"),
        (replace(line, index=line.index + 1), f"{after} {marked}"),
        (replace(line, is_row=not line.is_row), f"not {line}"),
    ]


def _name_lines(grid: Grid, marks: Marks) -> str:
    lines = marks.lines
    if len(lines) <= 4:
        return _listed([f"{line.label} ({line})" for line in lines])
    every_row = len(marks.rows) == grid.rows and not marks.columns
    return f"the {'rows' if every_row else 'marked lines'} {lines[0].label} to {lines[-1].label}"


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _write(entry: tuple[int, ...], last_digits: bool) -> str:
    return "".join(str(n % 10 if last_digits else n) for n in entry)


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
