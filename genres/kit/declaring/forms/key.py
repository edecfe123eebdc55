"""What a marked line gives. A form lists the keys that it can have."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import groupby
from typing import ClassVar

from genres.kit.declaring.encoder import EMPTY, State
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.value import Value

Entry = tuple[int, ...]


class KeyKind(StrEnum):
    """The usual kinds. A new form may name its own."""

    SHADED = auto()
    UNSHADED = auto()
    INSIDE = auto()
    OUTSIDE = auto()
    LOOP = auto()
    CELLS = auto()
    FIRST = auto()
    EMPTY = auto()
    LONGEST = auto()
    TALLY = auto()


class Style(StrEnum):
    """What entries look like, which is all that is needed to judge or to guess one."""

    RUNS = auto()
    STEPS = auto()
    CELLS = auto()
    SPARSE = auto()
    DIGITS = auto()
    WIDTHS = auto()
    LETTERS = auto()
    GAPS = auto()
    COUNTS = auto()
    POSITIONS = auto()
    """One number a line, and no commas."""


class Key(Value):
    kind: str
    gives: str
    """Finishes the instruction "for each line, give ..."."""

    style: ClassVar[Style]

    def seen(self, puzzle: Givens, solution: Solution) -> Solution:
        """What `read` is given, for a key that shows what the clues say of the solution."""
        return solution

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        raise NotImplementedError

    def slips(
        self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool
    ) -> Iterator[tuple[Entry, str]]:
        """What the right line gives when it is misread, and how."""
        return iter(())

    def bits(self, puzzle: Givens, cells: Sequence[Cell]) -> float | None:
        """How hard the line is to guess, where the clues tell that better than other lines do."""
        return None

    def largest(self, grid: Grid) -> int:
        """The most that one number of an entry can be."""
        return len(grid.cells)

    def write(self, number: int) -> str:
        return str(number)


class RunsKey(Key):
    state: State
    sides: str = "colour"
    """What the state and its opposite are two of."""

    style = Style.RUNS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return run_lengths([(solution[c] == self.state.text) is self.state.wanted for c in cells])

    def slips(
        self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool
    ) -> Iterator[tuple[Entry, str]]:
        other = RunsKey(self.kind, self.gives, ~self.state)
        yield other.read(grid, solution, cells, is_row), f"reads the other {self.sides}"


class CellsKey(Key):
    kind: str = KeyKind.CELLS
    gives: str = "the number in every cell, givens included"

    style = Style.CELLS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(int(solution[cell]) for cell in cells)


class FirstKey(Key):
    text: str

    style = Style.POSITIONS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return (next((n for n, cell in enumerate(cells, 1) if solution[cell] == self.text), 0),)


def run_lengths(counted: Sequence[bool]) -> Entry:
    return tuple(len(list(run)) for wanted, run in groupby(counted) if wanted) or (0,)


class CountKey(Key):
    style = Style.COUNTS

    @classmethod
    def of(cls, noun: str) -> "CountKey":
        return cls("count", f"the number of {noun}s in it")

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return (sum(solution[cell] != "." for cell in cells),)


class OneNumberKey(Key):
    """One number for another key's entry. Read off every row, it leaves no cell unseen."""

    of: Key
    by: Callable[[Entry], int]

    style = Style.POSITIONS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return (self.by(self.of.read(grid, solution, cells, is_row)),)


def longest(key: Key, run: str) -> Key:
    return OneNumberKey(KeyKind.LONGEST, f"the length of its longest {run}", key, max)


def tally(key: Key, things: str, by: Callable[[Entry], int] = sum) -> Key:
    return OneNumberKey(KeyKind.TALLY, f"the number of {things}", key, by)


def keys_by_gaps(noun: str) -> list[Key]:
    """Where things stand alone, the runs between them say where."""
    run = f"run of cells with no {noun}"
    gaps = RunsKey(KeyKind.EMPTY, f"the length of each {run}", EMPTY, "kind of cell")
    return [gaps, longest(gaps, run)]
