"""A puzzle or its solution as a list of shapes, bottom first, for any medium to paint."""

from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from itertools import product
from operator import or_

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell, Grid
from genres.kit.shapes import (
    Disc,
    Edge,
    GridLines,
    Hue,
    Layers,
    Shape,
    Stroke,
    Text,
    borders,
    enclosure,
    fill,
    middle,
    rim,
    towards,
)


def layers_of(puzzle: Puzzle, solution: Solution | None) -> Layers:
    """Everything but the ruling, the frame and the clues in cells."""
    form = puzzle.genre.form
    own = [part.draw(value, puzzle) for part, value in puzzle.given_parts]
    own.append(form.legend(puzzle))
    if puzzle.regions:
        own.append(Layers(walls=borders(puzzle.grid, puzzle.regions)))
    if puzzle.has_diagonals:
        own.append(_diagonals(puzzle.grid))
    return reduce(or_, own, form.draw(puzzle, solution) if solution else Layers())


def picture(
    puzzle: Puzzle, solution: Solution | None = None, highlight: Collection[Cell] = ()
) -> list[Shape]:
    layers, grid, look = layers_of(puzzle, solution), puzzle.grid, puzzle.look
    # Region borders must show through the shading.
    dark = frozenset() if layers.walls else layers.shaded
    fills = {
        Hue.PEN_TINT: layers.inside,
        Hue.TINT: layers.tinted,
        Hue.LIGHT_SHADE: layers.shaded - dark | layers.grey,
        Hue.SHADE: dark,
        # A highlight must leave it plain which colour the solution gives the cell.
        Hue.ALARM_SHADE: dark.intersection(highlight),
        Hue.ALARM_TINT: frozenset(highlight).difference(
            layers.shaded, layers.inside, layers.tinted, layers.grey
        ),
    }
    shapes: list[Shape] = [fill(cell, hue) for hue in fills for cell in sorted(fills[hue])]
    shapes += layers.under
    for cell, clue in puzzle.clues.items():
        if cell not in layers.numbers:
            shapes += clue.draw(cell, look, Hue.PAPER if cell in dark else Hue.INK)
    if look.ruling in (GridLines.SOLID, GridLines.DASHED):
        shapes += ruling(grid, dashed=look.ruling is GridLines.DASHED)
    shapes += _traced(layers.walls | (rim(grid) if puzzle.genre.form.framed else set()), Hue.INK)
    shapes += _traced(layers.fence, Hue.PEN)
    if look.ruling is GridLines.DOTS:
        corners = product(range(grid.cols + 1), range(grid.rows + 1))
        shapes += [Disc(corner, 0.075, Hue.INK) for corner in corners]
    shapes += [enclosure(cell, cell) for cell in highlight]
    for cell, sides in layers.track.items():
        ends = sorted(towards(cell, side, 0.5) for side in sides)
        shapes += [Stroke((middle(cell), end), 0.1, Hue.PEN) for end in ends]
    numbers = layers.numbers.items()
    shapes += [Text(middle(cell), text, 0.607, Hue.PEN, bold=False) for cell, text in numbers]
    return [*shapes, *layers.over]


def ruling(grid: Grid, *, dashed: bool) -> list[Stroke]:
    across = [((0, row), (grid.cols, row)) for row in range(grid.rows + 1)]
    down = [((col, 0), (col, grid.rows)) for col in range(grid.cols + 1)]
    return [Stroke(ends, 1 / 28, Hue.RULE, dashed) for ends in across + down]


def _diagonals(grid: Grid) -> Layers:
    ends = ((0, 0), (grid.cols, grid.rows)), ((0, grid.rows), (grid.cols, 0))
    return Layers(under=tuple(Stroke(line, 0.03, Hue.LIGHT_SHADE) for line in ends))


def _traced(edges: Iterable[Edge], hue: Hue) -> Iterator[Stroke]:
    return (Stroke((a[::-1], b[::-1]), 0.11, hue) for a, b in sorted(edges))
