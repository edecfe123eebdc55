"""Lines through cells, each kind with the look that Sudoku's solvers know it by."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, dist, sin, tau
from random import Random
from typing import ClassVar

from genres.kit.declaring.parts.cell_lists import read_cells, write_cells
from genres.kit.declaring.parts.markings import Marking, Markings
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution, block_round, cell_name
from genres.kit.shapes import Disc, Hue, Point, Shape, Stroke, Text, middle

_RIM = 0.4
"""Of a circle on a line."""


def arrowhead(start: Point, tip: Point, hue: Hue, size: float = 0.16) -> Stroke:
    x, y = ((b - a) * size / dist(start, tip) for a, b in zip(start, tip, strict=True))
    barbs = [(tip[0] - x + side * y * 0.8, tip[1] - y - side * x * 0.8) for side in (1, -1)]
    return Stroke((barbs[0], tip, barbs[1]), 0.045, hue)


def corner_note(cell: Cell, text: str, quarter: int) -> Stamp:
    return Stamp("numberS", (centre(cell),), [text, 1], quarter)


def _band(cells: tuple[Cell, ...], width: float, hue: Hue) -> Iterator[Shape]:
    yield from (Stroke((middle(a), middle(b)), width, hue) for a, b in pairwise(cells))
    yield from (Disc(middle(cell), width / 2, hue) for cell in cells)


def _ring(cells: Sequence[Cell], hue: Hue) -> Stroke:
    """Round one cell, or a straight line of them. It is hollow, to hide no other mark."""
    (left, top), (right, bottom) = middle(cells[0]), middle(cells[-1])
    ways = ((cos(tau * n / 36), sin(tau * n / 36)) for n in range(37))
    points = (
        (_RIM * x + (right if x > 0 else left), _RIM * y + (bottom if y > 1e-9 else top))
        for x, y in ways
    )
    return Stroke(tuple(points), 0.045, hue)


def _on_rim(start: Point, towards: Point) -> Point:
    share = _RIM / dist(start, towards)
    return start[0] + share * (towards[0] - start[0]), start[1] + share * (towards[1] - start[1])


def _circled(cell: Cell, puzzle: Givens) -> Stamp:
    """As text, which leaves the cell's one symbol for another mark."""
    return Stamp("number", (centre(cell),), [str(puzzle.clues.get(cell, " ")), 6, "1"])


def _segments(cells: tuple[Cell, ...], style: int) -> Iterator[Stamp]:
    return (Stamp("line", tuple(sorted(map(centre, step))), style) for step in pairwise(cells))


class DrawnLines(Markings):
    how = "optional: a list of paths, such as `[R2C1 R2C2 R3C2]`"
    hue: ClassVar[Hue] = Hue.LIGHT_SHADE
    width: ClassVar[float] = 0.045
    """Each kind has its own, to tell them apart in grey."""
    style: ClassVar[int] = 5
    """Penpa+'s nearest colour."""
    tag: ClassVar[str] = ""
    """Names it in Penpa+, if that is not near."""

    def path(self, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        if len(cells) < 2:
            self.reject(cells, "is too short; list every cell in order")
        for a, b in pairwise(cells):
            if b not in block_round(a)[1:]:
                jump = f"jumps from {cell_name(a)} to {cell_name(b)}"
                self.reject(cells, f"{jump}; list every cell in order")
        return cells

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        return super().marking(label, min(self.path(cells), cells[::-1]), puzzle)

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        return _band(marking.cells, self.width, self.hue)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield from _segments(marking.cells, self.style)
        if note := self.tag or self.label(marking):
            yield corner_note(marking.cells[0], note, 2)

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterator[Marking]:
        for _ in range(12 * len(solution)):
            cells = [rng.choice(puzzle.grid.cells)]
            for _ in range(rng.choice((2, 2, 3))):
                near = [c for c in block_round(cells[-1]) if c in solution and c not in cells]
                straight = [c for c in near if c in puzzle.grid.neighbours[cells[-1]]]
                cells += rng.choices(near + 3 * straight) if near else ()
            if len(cells) > 2:
                yield self.marking("", tuple(cells), puzzle)


class Renbans(DrawnLines):
    field, title, tag = "renbans", "Renban", "renban"
    hue, width, style = Hue.PURPLE_TINT, 0.34, 8


class Whispers(DrawnLines):
    field, title = "whispers", "Whispers"
    how = f"{DrawnLines.how}, or `[{{4: R2C1 R2C2}}]` for another least difference"
    hue, width, style = Hue.GREEN_TINT, 0.15, 3

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        numbers = self.plain_numbers(label, cells, puzzle)
        if numbers[1:]:
            self.reject(cells, "has one least difference; keep one number")
        return super().marking("", cells, puzzle)._replace(numbers=numbers)

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        yield from super().shapes(marking, puzzle)
        if marking.numbers:
            (x, y), (next_x, next_y) = map(middle, marking.cells[:2])
            at = x + 0.36 * (next_x - x), y + 0.36 * (next_y - y)
            yield from (Disc(at, 0.15, self.hue), Text(at, self.label(marking), 0.24))


class Palindromes(DrawnLines):
    field, title = "palindromes", "Palindrome"
    width = 0.1


class RegionSumLines(DrawnLines):
    field, title = "region_sum_lines", "Region Sum"
    hue, width, style = Hue.BLUE_TINT, 0.21, 9

    def is_true(self, marking: Marking, puzzle: Givens, solution: Solution) -> bool:
        crosses = len({(puzzle.regions or {}).get(cell) for cell in marking.cells}) > 1
        return crosses and super().is_true(marking, puzzle, solution)


class EntropicLines(DrawnLines):
    field, title, tag = "entropic_lines", "Entropic", "entropic"
    hue, width, style = Hue.ORANGE_TINT, 0.27, 13


class BetweenLines(DrawnLines):
    field, title = "between_lines", "Between Line"

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        points, cells = [*map(middle, marking.cells)], marking.cells
        inner = _on_rim(points[0], points[1]), *points[1:-1], _on_rim(points[-1], points[-2])
        yield Stroke(inner, 0.07, self.hue)
        yield from (_ring(cells[:1], self.hue), _ring(cells[-1:], self.hue))

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield from super().stamps(marking, puzzle)
        yield from (_circled(end, puzzle) for end in (marking.cells[0], marking.cells[-1]))


class SumArrows(DrawnLines):
    """A marking's head is its circle, or its pill in reading order. Its path starts there."""

    field, title = "arrows", "Arrow"
    how = f"{DrawnLines.how}, circle first, or `[{{R1C1 R1C2: R1C2 R2C3 R3C3}}]` for a pill"

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        head = tuple(sorted(read_cells(self.field, label, puzzle.grid))) or cells[:1]
        straight = dist(head[0], head[-1]) == len(head) - 1 and not puzzle.grid.groups(head)[1:]
        if cells[0] not in head or len(head) > 3 or not straight:
            self.reject(cells, "must start in its pill, which is up to three cells in a line")
        return Marking(self.path(cells), (), head)

    def label(self, marking: Marking) -> str:
        return write_cells(marking.head) if marking.head[1:] else ""

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterator[Shape]:
        start, *rest = map(middle, marking.cells)
        points = _on_rim(start, rest[0]), *rest
        yield from (Stroke(points, self.width, Hue.RULE), _ring(marking.head, Hue.RULE))
        yield arrowhead(points[-2], points[-1], Hue.RULE)

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterator[Stamp]:
        yield Stamp("arrows", tuple(map(centre, marking.cells)))
        yield from (_circled(cell, puzzle) for cell in marking.head)
        yield from _segments(marking.head, 30)


RENBANS, WHISPERS, PALINDROMES = Renbans(), Whispers(), Palindromes()
REGION_SUM_LINES, ENTROPIC_LINES = RegionSumLines(), EntropicLines()
BETWEEN_LINES, ARROWS = BetweenLines(), SumArrows()
