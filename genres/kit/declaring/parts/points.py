"""Numbers on the points where grid lines meet. Each one's place is its `Corner`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import product
from random import Random

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.parts.part import CluePiece, Field, Lifted, reject
from genres.kit.declaring.parts.table import Table
from genres.kit.declaring.rule import conditions_of
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.stamps import Stamp
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.shapes import Corner, Disc, Hue, Layers, Look, Shape, Text

Numbers = Mapping[Corner, Number]


def points_of(grid: Grid) -> Grid:
    """Its points, as the cells of a grid that is one larger each way."""
    return Grid(grid.rows + 1, grid.cols + 1)


class Points(Table[Numbers]):
    field = "corners"
    how = "a number or . for each point where lines meet, the frame too: one more row and column"
    border = 1
    sparse = True

    def is_cell(self, word: str) -> bool:
        return bool(re.fullmatch(r"[.?A-Z]|[0-9]{1,3}", word))

    def read(self, written: Field, puzzle: Givens) -> Numbers:
        if self.size(written) != puzzle.grid:
            size = points_of(puzzle.grid)
            reject(self.field, f"give `corners` {size.rows} rows of {size.cols}, with the frame's")
        numbers = {}
        for (row, col), word in self.words(written).items():
            if number := Number.read(word, puzzle.reading):
                numbers[row + 1, col + 1] = number
            elif word != ".":
                where = self.where((row + 1, col + 1), puzzle.grid)
                reject(self.field, f"“{word}” at {where} is not a number; correct it")
        return numbers

    def write(self, value: Numbers, puzzle: Givens) -> Field:
        return self.text({at: str(value.get(at, ".")) for at in points_of(puzzle.grid).cells})

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """Where no number stands in a cell, `grid` can only mean the points."""
        if any(map(is_cell, "1wb#^")) or not re.search("[0-9A-Z]", "".join(lines)):
            return []
        return [Lifted("\n".join(lines), [])]

    def draw(self, value: Numbers, puzzle: Givens) -> Layers:
        shapes = list[Shape]()
        for (row, col), number in value.items():
            shapes.append(Disc((col, row), 0.3, Hue.PAPER, ring=0.04))
            shapes += [Text((col, row), str(number), 0.44, room=0.42)] * (number.value is not None)
        notes = ("On the grid points:", *str(self.write(value, puzzle)).splitlines())
        return Layers(over=tuple(shapes), margins=(0.25,) * 4, notes=notes)

    def to_penpa(self, value: Numbers, puzzle: Givens) -> Iterator[Stamp]:
        for (row, col), number in value.items():
            yield Stamp("number", ((2 * row, 2 * col),), number.to_penpa(_CIRCLED)["number"])

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Numbers:
        spots = {(2 * row, 2 * col): (row, col) for row, col in points_of(puzzle.grid).cells}
        numbers, left = {}, []
        for stamp in stamps:
            match stamp:
                case Stamp("number", [spot], [str() | int() as text, 1 | 5 | 6, *_], None) if (
                    spot in spots
                ) and (number := Number.read(str(text).strip()[:9] or "?", puzzle.reading)):
                    numbers[spots[spot]] = number
                case _:
                    left.append(stamp)
        stamps[:] = left
        return dict(sorted(numbers.items()))

    def numbers(self, value: Numbers) -> Mapping[Cell, int | None]:
        return {at: number.value for at, number in value.items()}

    def where(self, place: Cell, grid: Grid) -> str:
        row, col = cell = min(place[0], grid.rows - 1), min(place[1], grid.cols - 1)
        corner = (
            f"{'top' if row == place[0] else 'bottom'} {'left' if col == place[1] else 'right'}"
        )
        return f"the {corner} of {cell_name(cell)}"

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        near = product((place[0] - 1, place[0]), (place[1] - 1, place[1]))
        return [cell for cell in near if cell in puzzle.grid]

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Numbers:
        own = (c for c in conditions_of(puzzle) if isinstance(c, Counting) and c.part == self)
        every = points_of(puzzle.grid).cells
        return {at: Number(n) for each in own for at, n in each.counts(puzzle, solution, every)}

    def keeping(self, value: Numbers, places: Collection[Cell]) -> Numbers:
        return {at: number for at, number in value.items() if at in places}

    def pieces(self, value: Numbers, grid: Grid) -> Iterator[CluePiece]:
        return (CluePiece(at, [(2 * at[0], 2 * at[1])], number) for at, number in value.items())


_CIRCLED = Look(circled=True)
POINTS = Points()
