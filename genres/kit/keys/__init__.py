"""Answer keys. The same marked lines make the key, its instruction and the picture's arrows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from genres.kit.declaring.forms.key import Entry, Key, Style
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell, Grid

CONVENTIONS = (
    "A line with nothing to count is 0. Write fifteen as 15, or always keep just the last digit: 5."
)
"""Ends the instruction of every key of numbers. Said only where it mattered, it would be a hint."""
TWO_DIGITS = "Were there a 3, a 15 and a 1, you would write 3151, or by last digits 351."
"""Follows every example, as few are large enough to have such a number."""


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

    kind: str
    rows: tuple[int, ...] = ()
    columns: tuple[int, ...] = ()

    @property
    def lines(self) -> list[Line]:
        places = [(True, r) for r in sorted(self.rows)] + [(False, c) for c in sorted(self.columns)]
        return [Line(_label(n), *place) for n, place in enumerate(places)]


def style_of(puzzle: Puzzle, kind: str) -> Style:
    return puzzle.genre.form.key(kind).style


def has_numbers(puzzle: Puzzle, kind: str) -> bool:
    """Whether a key of this kind, on a grid of this size, may have a 0 or a number above 9."""
    style = style_of(puzzle, kind)
    return largest_number(puzzle, kind) > 9 if style is Style.DIGITS else style is not Style.LETTERS


def read_line(puzzle: Puzzle, solution: Solution, kind: str, line: Line) -> Entry:
    key, grid = puzzle.genre.form.key(kind), puzzle.grid
    return key.read(grid, key.seen(puzzle, solution), line.cells(grid), line.is_row)


def written_line(
    puzzle: Puzzle, solution: Solution, kind: str, line: Line, *, last_digits: bool = False
) -> str:
    return _write(puzzle.genre.form.key(kind), read_line(puzzle, solution, kind, line), last_digits)


def read_key(puzzle: Puzzle, solution: Solution, marks: Marks, *, last_digits: bool = False) -> str:
    """The canonical key, or the one that writes only the last digit of 10 and more."""
    return ("" if style_of(puzzle, marks.kind) is Style.POSITIONS else ",").join(
        written_line(puzzle, solution, marks.kind, line, last_digits=last_digits)
        for line in marks.lines
    )


def instruction(puzzle: Puzzle, marks: Marks) -> str:
    """How to read the key. It is shown before Start, so it draws on no clue and no solution."""
    lines, key = marks.lines, puzzle.genre.form.key(marks.kind)
    ways = ["rows left to right"] * bool(marks.rows) + ["columns top down"] * bool(marks.columns)
    between = key.style is not Style.POSITIONS and len(lines) > 1
    return (
        f"For {'each of ' * (len(lines) > 1)}{_name_lines(puzzle.grid, marks)}, give {key.gives}. "
        f"Read {' and '.join(ways)}{', with a comma between lines' * between}."
        f"{f' {CONVENTIONS}' * has_numbers(puzzle, marks.kind)}"
    )


def explain(puzzle: Puzzle, solution: Solution, marks: Marks) -> str:
    """How a worked example's key comes about."""
    entries = [(line, read_line(puzzle, solution, marks.kind, line)) for line in marks.lines]
    write = puzzle.genre.form.key(marks.kind).write
    parts = [f"{line.label} gives {' '.join(map(write, entry))}" for line, entry in entries]
    return f"In the example, {_listed(parts)}, so the key is {read_key(puzzle, solution, marks)}"


def marks_like(model: Marks, puzzle: Puzzle, solution: Solution) -> Marks:
    """For an example: two telling lines, which run the same ways as those of `model`."""

    shown: set[Entry] = set()

    def telling(is_row: bool, count: int) -> tuple[int, ...]:
        size = puzzle.grid.rows if is_row else puzzle.grid.cols
        lines = (Line("", is_row, index) for index in range(size))
        entries = {read_line(puzzle, solution, model.kind, line): line.index for line in lines}
        # One that reads the same backwards does not show which way to read.
        best = sorted(entries, key=lambda e: (any(e), e not in shown, e != e[::-1], len(e)))
        shown.update(best[-count:])
        return tuple(sorted(entries[entry] for entry in best[-count:]))

    count = 1 if model.rows and model.columns else 2
    rows = telling(True, count) if model.rows else ()
    return Marks(model.kind, rows, telling(False, count) if model.columns else ())


def largest_number(puzzle: Puzzle, kind: str | None = None) -> int:
    """The most that one number of a key can be, from the genre and the size alone."""
    return puzzle.genre.form.key(kind or puzzle.genre.key).largest(puzzle.grid)


def slips(puzzle: Puzzle, solution: Solution, marks: Marks) -> Iterator[tuple[int, str, str]]:
    """What a right grid gives when it is misread: the part of the key, its text, and the slip.

    A `first` key is all one part.
    """
    for last_digits in (False, True):
        for part, entry, slip in _misreadings(puzzle, solution, marks):
            if not last_digits or max(entry) > 9:
                yield part, _write(puzzle.genre.form.key(marks.kind), entry, last_digits), slip


def _misreadings(
    puzzle: Puzzle, solution: Solution, marks: Marks
) -> Iterator[tuple[int, Entry, str]]:
    key = puzzle.genre.form.key(marks.kind)
    if key.style is Style.POSITIONS:
        turned = [replace(line, is_row=not line.is_row) for line in marks.lines]
        if all(line.is_on(puzzle.grid) for line in turned):
            entry = tuple(read_line(puzzle, solution, marks.kind, line)[0] for line in turned)
            yield 0, entry, "mixes up rows and columns"
        return
    for part, line in enumerate(marks.lines):
        right = read_line(puzzle, solution, marks.kind, line)
        found = [*key.slips(puzzle.grid, solution, line.cells(puzzle.grid), line.is_row)]
        found += [
            (read_line(puzzle, solution, marks.kind, other), f"fits {other}, {where}")
            for other, where in _mistaken_for(line)
            if other.is_on(puzzle.grid)
        ]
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


def _write(key: Key, entry: Entry, last_digits: bool) -> str:
    written = map(key.write, entry)
    return "".join(text[-1] if last_digits else text for text in written)


def _label(position: int) -> str:
    """A to Z, then AA, AB and on."""
    rounds, letter = divmod(position, 26)
    return (_label(rounds - 1) if rounds else "") + chr(ord("A") + letter)
