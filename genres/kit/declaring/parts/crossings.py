"""Clues of variant Sudoku that cross the whole grid: a diagonal, a little killer, a sandwich."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, takewhile
from math import inf
from random import Random

from genres.kit.declaring.parts.drawn_lines import arrowhead
from genres.kit.declaring.parts.markings import Marking, Markings, Marks
from genres.kit.declaring.parts.outside import FIELD, Totals, line_from
from genres.kit.declaring.parts.part import Field, Lifted, Part, reject
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.givens.given import Givens, InvalidPuzzleError
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.shapes import Hue, Layers, Point, Shape, Stroke, Text, middle

_SLANTS = {(-1, -1): 1, (-1, 1): 3, (1, 1): 5, (1, -1): 7}
"""Each step, with its place among the eight arrows of Penpa+'s symbol."""


def slant(grid: Grid, start: Cell, step: Cell) -> tuple[Cell, ...]:
    """The cells beyond `start` that way."""
    cells = ((start[0] + n * step[0], start[1] + n * step[1]) for n in count(1))
    return tuple(takewhile(grid.__contains__, cells))


def _step(marking: Marking) -> Cell:
    (row, col), (first_row, first_col) = marking.head[0], marking.cells[0]
    return first_row - row, first_col - col


class LittleKillers(Markings):
    """A marking's head is where its number stands, off the grid."""

    field, title = "little_killers", "Little Killer"
    how = "optional: each sum with its whole diagonal, as in `[{12: R1C3 R2C2 R3C1}]`"
    on_top = True

    @staticmethod
    def _starts(cells: tuple[Cell, ...], grid: Grid) -> list[Cell]:
        starts = {(cells[0][0] - step[0], cells[0][1] - step[1]): step for step in _SLANTS}
        return [
            at for at, step in starts.items() if at not in grid and slant(grid, at, step) == cells
        ]

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        if (total := puzzle.reading.number(label)) is None or not self._starts(cells, puzzle.grid):
            self.reject(cells, f"needs {self.how.partition(': ')[2]}")
        return Marking(cells, (total,))

    def read(self, written: Field, puzzle: Givens) -> Marks:
        """A clue for a corner's one cell can stand on either side of it, so it chooses last."""
        placed: dict[Cell, Marking] = {}
        for marking in sorted(super().read(written, puzzle), key=lambda m: -len(m.cells)):
            if not (free := {*self._starts(marking.cells, puzzle.grid)} - placed.keys()):
                self.reject(marking.cells, "would stand on another; list it from its other end")
            placed[min(free)] = marking._replace(head=(min(free),))
        return tuple(sorted(placed.values()))

    def place(self, marking: Marking) -> Cell:
        return marking.head[0]

    def numbers(self, value: Marks) -> Mapping[Cell, int | None]:
        return {self.place(marking): marking.numbers[0] for marking in value}

    def where(self, place: Cell, grid: Grid) -> str:
        nearest = min(max(place[0], 0), grid.rows - 1), min(max(place[1], 0), grid.cols - 1)
        return f"the arrow by {cell_name(nearest)}"

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        grid = puzzle.grid
        starts = [((-1, n), (1, -1)) for n in range(2, grid.cols)]
        starts += [((grid.rows, n), (-1, 1)) for n in range(grid.cols - 2)]
        for start, step in rng.sample(starts, len(starts)):
            cells = slant(grid, start, step)
            total = sum(int(solution[cell]) for cell in cells if solution[cell].isdecimal())
            yield from [Marking(cells, (total,), (start,))] * (len(cells) > 1)

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        place, (down, right) = self.place(marking), _step(marking)
        tail, tip = (middle(place, right * reach, down * reach) for reach in (0.2, 0.41))
        yield Text(middle(place, -0.03 * right, -0.05 * down), self.label(marking), 0.44, room=0.6)
        yield from (Stroke((tail, tip), 0.035, Hue.INK), arrowhead(tail, tip, Hue.INK, 0.1))

    def draw(self, value: Marks, puzzle: Givens) -> Layers:
        rows, cols = zip(*self.places(value), strict=True)
        beyond = -1 in cols, -1 in rows, puzzle.grid.cols in cols, puzzle.grid.rows in rows
        left, top, right, bottom = (0.85 * there for there in beyond)
        return replace(super().draw(value, puzzle), margins=(left, top, right, bottom))

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        at, arrows = (centre(self.place(marking)),), [0] * 8
        arrows[_SLANTS[_step(marking)]] = 1
        yield Stamp("symbol", at, [arrows, "arrow_eight", 2])
        yield Stamp("number", at, [self.label(marking), 1, "6"])


class Sandwiches(Totals):
    """In a field of their own, which leaves `outside` to a setter's rules."""

    field, title, optional = "sandwiches", "Sandwich", True
    how = f"optional: {Totals.how}"

    @property
    def noun(self) -> str:
        return "sandwich"

    def read(self, written: Field, puzzle: Givens) -> Mapping[Cell, Clue]:
        try:
            return super().read(written, puzzle)
        except InvalidPuzzleError as error:
            reject(self.field, error.flaws[0].message.replace(f"`{FIELD}`", f"`{self.field}`"))

    def size(self, written: Field) -> Grid | None:
        return None

    def outside_places(self, grid: Grid) -> list[Cell]:
        return []

    def ways(self, value: Mapping[Cell, Clue], place: Cell, puzzle: Givens) -> float:
        return inf

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """A number beside a Sudoku might mean many things."""
        return []

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Mapping[Cell, Clue] | None:
        return None

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Mapping[Cell, Clue]:
        found: dict[Cell, Clue] = {}
        for place in sorted(super().outside_places(puzzle.grid)):
            line = [int(solution[c].replace(".", "0")) for c in line_from(puzzle.grid, place)]
            if 1 in line:
                first, last = sorted((line.index(1), line.index(max(line))))
                found[place] = Number(sum(line[first + 1 : last]))
        return found


Diagonal = tuple[tuple[Cell, ...]]


class OneDiagonal(Part[Diagonal]):
    field, title, optional = "diagonal", "One-Diagonal", True
    how = "optional: `rising` from the bottom left, or `falling` from the top left"

    @staticmethod
    def _both(grid: Grid) -> dict[str, Diagonal]:
        rising, falling = slant(grid, (grid.rows, -1), (-1, 1)), slant(grid, (-1, -1), (1, 1))
        return {"rising": (rising,), "falling": (falling,)}

    def read(self, written: Field, puzzle: Givens) -> Diagonal:
        if not (found := self._both(puzzle.grid).get(str(written).strip().lower())):
            cure = "for both, write `variants: diagonal`"
            reject(self.field, f"`diagonal` is `rising` or `falling`; {cure}")
        return found

    def write(self, value: Diagonal, puzzle: Givens) -> Field:
        return "falling" if value[0][0] == (0, 0) else "rising"

    def _ends(self, value: Diagonal, puzzle: Givens) -> Iterator[tuple[Point, Point]]:
        """Of the line in each cell."""
        down = 0.5 if self.write(value, puzzle) == "falling" else -0.5
        return ((middle(cell, -0.5, -down), middle(cell, 0.5, down)) for cell in value[0])

    def draw(self, value: Diagonal, puzzle: Givens) -> Layers:
        lines = tuple(Stroke(ends, 0.03, Hue.LIGHT_SHADE) for ends in self._ends(value, puzzle))
        return Layers(under=lines, notes=(f"Diagonal: {self.write(value, puzzle)}",))

    def to_penpa(self, value: Diagonal, puzzle: Givens) -> Iterator[Stamp]:
        for ends in self._ends(value, puzzle):
            yield Stamp("lineE", tuple(sorted((int(2 * y), int(2 * x)) for x, y in ends)), 12)

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        return [cell for cells in self.of(puzzle) or () for cell in cells]

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Diagonal:
        """If neither is true, the example tries another solution."""
        return max(self._both(puzzle.grid).values(), key=lambda d: len({*map(solution.get, d[0])}))


LITTLE_KILLERS, SANDWICHES, DIAGONAL = LittleKillers(), Sandwiches(), OneDiagonal()
