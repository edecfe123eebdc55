"""Small marks of variant Sudoku: in a cell, on a side, or on a corner. And its extra regions."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, product
from random import Random
from string import ascii_uppercase
from typing import ClassVar

from genres.kit.declaring.parts.drawn_lines import corner_note
from genres.kit.declaring.parts.markings import Marking, Markings, Marks
from genres.kit.declaring.parts.part import CluePiece, Field
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.givens.coding.stamps import Spot, Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Grid, Solution
from genres.kit.shapes import (
    Box,
    Disc,
    Hue,
    Layers,
    Point,
    Shape,
    Stroke,
    Text,
    fill,
    middle,
    towards,
    turned,
)


def _spot(marking: Marking) -> Spot:
    """Midway between its first and last cells."""
    (top, left), (bottom, right) = marking.cells[0], marking.cells[-1]
    return top + bottom + 1, left + right + 1


def _point(marking: Marking) -> Point:
    down, across = _spot(marking)
    return across / 2, down / 2


class InCells(Markings):
    how = "optional: cells, as in `R1C1 R3C4`"
    span = 1

    @property
    def noun(self) -> str:
        return f"{self.field} cell"

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        return (Marking((cell,)) for cell in rng.sample(puzzle.grid.cells, len(solution)))


class OddCells(InCells):
    field, title = "odd", "Odd"

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        if marking.cells[0] in THERMOMETERS.places(THERMOMETERS.of(puzzle) or ()):
            yield Disc(_point(marking), 0.44, Hue.LIGHT_SHADE)  # The bulb would hide it.
        yield Disc(_point(marking), 0.34, Hue.TINT)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("symbol", (_spot(marking),), [3, "circle_L", 1])


class EvenCells(InCells):
    field, title = "even", "Even"

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        (cell,) = marking.cells
        yield Box(middle(cell, -0.33, -0.33), middle(cell, 0.33, 0.33), Hue.TINT)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("symbol", (_spot(marking),), [3, "square_L", 1])


class Maxima(InCells):
    field, title = "maximum", "Maximum"
    outwards: ClassVar[int] = 1
    """Its arrows point at the smaller cell."""

    def rivals(self, cell: Cell, puzzle: Givens) -> list[Cell]:
        """Those beside it that have not the same mark."""
        marked = self.of(puzzle) or ()
        return [near for near in puzzle.grid.neighbours[cell] if Marking((near,)) not in marked]

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        (cell,), tip = marking.cells, 0.04 * self.outwards
        yield fill(cell, Hue.GREY_WASH)
        for way in Direction:
            if (cell[0] + way.step[0], cell[1] + way.step[1]) in self.rivals(cell, puzzle):
                outline = (-tip, -0.1), (tip, 0), (-tip, 0.1)
                points = turned(towards(cell, way, 0.37), outline, way, Hue.INK).points
                yield Stroke(points, 0.03, Hue.INK)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("surface", (_spot(marking),), 3)
        yield corner_note(marking.cells[0], self.field[:3], 1)


class Minima(Maxima):
    field, title, outwards = "minimum", "Minimum", -1


class PairMarks(Markings):
    span, on_top = 2, True

    def pair(self, cells: tuple[Cell, ...], puzzle: Givens) -> tuple[Cell, ...]:
        if len(cells) != 2 or cells[1] not in puzzle.grid.neighbours[cells[0]]:
            self.reject(cells, "is not between two neighbours; write them as in R1C1-R1C2")
        return tuple(sorted(cells))

    def read(self, written: Field, puzzle: Givens) -> Marks:
        value = super().read(written, puzzle)
        for one, other in pairwise(value):
            if one.cells == other.cells:
                self.reject(one.cells, "is given in two ways; keep one")
        return value

    def keeping(self, value: Marks, places: Collection[Cell]) -> Marks:
        """They all stay, as a rule may speak of the sides that have none."""
        return value

    def pieces(self, value: Marks, grid: Grid) -> Iterable[CluePiece]:
        return (CluePiece(self.place(m), [*map(centre, m.cells)], m.numbers) for m in value)

    def adding(self, value: Marks | None, pieces: Iterable[CluePiece]) -> Marks:
        return tuple(
            sorted([*(value or ()), *(Marking(piece.cells, piece.clue) for piece in pieces)])
        )

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Marks:
        """Every one, for the same reason."""
        every = self.guesses(puzzle, solution, rng)
        return tuple(sorted(each for each in every if self.is_true(each, puzzle, solution)))


class WhiteDots(PairMarks):
    field, title = "white_dots", "White Dot"
    how = "optional: pairs, as in `R1C1-R1C2 R2C2-R3C2`, or `{3: R1C1-R1C2}` for one with a number"
    usual: ClassVar[int] = 1
    """The number that it need not show."""
    black: ClassVar[bool] = False

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        numbers = self.plain_numbers(label, cells, puzzle)
        if numbers[1:]:
            self.reject(cells, "has room for one number; keep one")
        return Marking(self.pair(cells, puzzle), () if numbers == (self.usual,) else numbers)

    def number(self, marking: Marking) -> int:
        return (*marking.numbers, self.usual)[0]

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        return map(Marking, puzzle.grid.pairs)

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        hue, ink = (Hue.INK, Hue.PAPER) if self.black else (Hue.PAPER, Hue.INK)
        yield Disc(_point(marking), 0.18 if marking.numbers else 0.13, hue, ring=0.03)
        if marking.numbers:
            yield Text(_point(marking), self.label(marking), 0.26, ink, 0.24)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        if marking.numbers:
            yield Stamp("number", (_spot(marking),), [self.label(marking), 6 + self.black, "5"])
        else:
            yield Stamp("symbol", (_spot(marking),), [1 + self.black, "circle_SS", 2])


class BlackDots(WhiteDots):
    field, title, usual, black = "black_dots", "Black Dot", 2, True


XV_SUMS = {"x": 10, "v": 5}


class XsAndVs(PairMarks):
    field, title = "xv", "XV"
    how = "optional: each letter with its pairs, as in `{x: R1C1-R1C2, v: R2C2-R3C2}`"

    @property
    def noun(self) -> str:
        return "letter"

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        if label.lower() not in XV_SUMS:
            self.reject(cells, "is neither X nor V; write `x: R1C1-R1C2` or `v: R1C1-R1C2`")
        return Marking(self.pair(cells, puzzle), (XV_SUMS[label.lower()],))

    def label(self, marking: Marking) -> str:
        return next(letter for letter, total in XV_SUMS.items() if total in marking.numbers)

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        return (Marking(pair, (n,)) for pair, n in product(puzzle.grid.pairs, XV_SUMS.values()))

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        at = _point(marking)
        yield from (Disc(at, 0.17, Hue.PAPER), Text(at, self.label(marking).upper(), 0.36))

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("number", (_spot(marking),), [self.label(marking).upper(), 5, "6"])


class Quadruples(Markings):
    field, title = "quadruples", "Quadruple"
    how = "optional: numbers and their 2x2 block, as in `[{1 2 2: R1C1 R1C2 R2C1 R2C2}]`"
    on_top = True

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        spaced = " ".join(label) if puzzle.grid.cols < 10 and label.isdecimal() else label
        numbers, block = self.plain_numbers(spaced, cells, puzzle), tuple(sorted(cells))
        if not numbers or block not in puzzle.grid.squares:
            self.reject(cells, f"needs {self.how.partition(': ')[2]}")
        return Marking(block, tuple(sorted(numbers)))

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        for block in rng.sample(puzzle.grid.squares, len(puzzle.grid.squares)):
            texts = rng.sample([solution[cell] for cell in block], rng.randint(2, 4))
            if all(map(str.isdecimal, texts)):
                yield Marking(block, tuple(sorted(map(int, texts))))

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        (x, y), words = _point(marking), self.label(marking).split()
        yield Disc((x, y), 0.3, Hue.PAPER, ring=0.03)
        rows = [(0.0, words)] if len(words) < 3 else [(-0.11, words[:2]), (0.11, words[2:])]
        yield from (Text((x, y + down), " ".join(own), 0.22, room=0.4) for down, own in rows)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("symbol", (_spot(marking),), [8, "circle_M", 2])
        yield Stamp("number", (_spot(marking),), [self.label(marking), 1, "5"])


class ExtraRegions(Markings):
    field, title = "extra_regions", "Extra Region"
    how = "optional: a list of regions of any shape, such as `[R2C2 R2C3 R3C2 R3C3]`"

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        return super().marking(label, tuple(sorted(set(cells))), puzzle)

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        """Just one, as large as it can be."""
        cells = [rng.choice(puzzle.grid.cells)]
        for cell in cells:
            for near in puzzle.grid.neighbours[cell]:
                cells += [near] * (solution[near] not in map(solution.get, cells))
        yield Marking(tuple(sorted(cells)))

    def _letter(self, marking: Marking, puzzle: Givens) -> str:
        """Where grey alone would not tell them apart."""
        every = self.of(puzzle) or ()
        areas = puzzle.grid.groups(cell for each in every for cell in each.cells)
        if len(every) == 1 or sorted(map(sorted, areas)) == [[*each.cells] for each in every]:
            return ""
        turn, index = divmod(every.index(marking), len(ascii_uppercase))
        return f"{ascii_uppercase[index]}{turn or ''}"

    def _letters(self, value: Marks, puzzle: Givens) -> dict[Cell, str]:
        found: dict[Cell, str] = {}
        for marking in value:
            letter = self._letter(marking, puzzle)
            found |= {cell: found.get(cell, "") + letter for cell in marking.cells if letter}
        return found

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        return (fill(cell, Hue.GREY_WASH) for cell in marking.cells)

    def draw(self, value: Marks, puzzle: Givens) -> Layers:
        letters = self._letters(value, puzzle).items()
        texts = (Text(middle(cell, 0.42, 0.33), text, 0.2, align=1) for cell, text in letters)
        return super().draw(value, puzzle) | Layers(over=tuple(texts))

    def to_penpa(self, value: Marks, puzzle: Givens) -> Iterator[Stamp]:
        yield from (Stamp("surface", (centre(cell),), 3) for each in value for cell in each.cells)
        yield from (corner_note(c, text, 3) for c, text in self._letters(value, puzzle).items())


ODD, EVEN, MAXIMA, MINIMA = OddCells(), EvenCells(), Maxima(), Minima()
WHITE_DOTS, BLACK_DOTS, XV = WhiteDots(), BlackDots(), XsAndVs()
QUADRUPLES, EXTRA_REGIONS = Quadruples(), ExtraRegions()
