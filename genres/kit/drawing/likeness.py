"""What a grid shows, in a form that can be turned: how a puzzle is known upside down.

It is read off the picture, so a new clue or part needs no code here. Whatever a turned copy
would print in another place or pose, such as a cage's total, is kept without that place or pose.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise, product

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing.figure import layers_of
from genres.kit.givens.clues import Number
from genres.kit.grid import Direction, Grid
from genres.kit.notation import fingerprint
from genres.kit.shapes import Box, Disc, Hue, Look, Point, Shape, Stroke, Text, middle, towards

View = dict[str, str]
"""What stands at each place, with the grid lying one way."""
_Spot = tuple[int, int]
"""Right and down from the grid's centre, in half cells."""
_Sight = tuple[list[Point], str]
"""Something seen, and the points that it belongs to. With none, it could be anywhere."""

_OFF_CENTRE = 0.05


def views(puzzle: Puzzle) -> list[View]:
    """The eight ways that it can lie. They say nothing of its genre."""
    grid = puzzle.grid
    seen = [*_clues(puzzle), *_walls(puzzle), *_parts(puzzle)]
    placed = [({_spot(grid, at) for at in points}, what) for points, what in seen if points]
    loose = sorted(what for points, what in seen if not points)
    anywhere = {f"{what}#{n - loose.index(what)}": what for n, what in enumerate(loose)}
    found = []
    for across, down, order in product((1, -1), repeat=3):
        places = defaultdict(list)
        for spots, what in placed:
            turned = sorted((x * across, y * down)[::order] for x, y in spots)
            places[" ".join(f"{x},{y}" for x, y in turned)].append(what)
        size = {"size": "{}x{}".format(*(grid.rows, grid.cols)[::order])}
        found.append({at: " ".join(sorted(here)) for at, here in places.items()} | anywhere | size)
    return found


def likeness(puzzle: Puzzle) -> str:
    """The same for one puzzle however it is turned or mirrored.

    Stored ones are compared with new ones, so a change here needs a migration that clears them.
    """
    rules = fingerprint(replace(puzzle, grid=Grid(4, 4), clues={}, regions=None, parts={}))
    least = min(json.dumps(view, sort_keys=True) for view in views(puzzle))
    return sha256(f"{rules}{least}".encode()).hexdigest()


def _clues(puzzle: Puzzle) -> Iterator[_Sight]:
    regions = puzzle.regions or {}
    numbered = [regions.get(cell) for cell in puzzle.clues_of(Number)]
    # A region's number may be printed in any of its cells.
    by_region = None not in numbered and len(set(numbered)) == len(numbered)
    for cell, clue in puzzle.clues.items():
        cells = [cell]
        if by_region and isinstance(clue, Number):
            cells = [other for other in regions if regions[other] == regions[cell]]
        for shape in clue.draw(cell, Look(), Hue.INK):
            yield [*map(middle, cells)], _name(shape)
        for way in Direction:
            if way.value in str(clue):
                yield [middle(cell), towards(cell, way, 0.5)], "arrow"


def _walls(puzzle: Puzzle) -> Iterator[_Sight]:
    """But for those that cross the whole grid, like every Sudoku's, which tell no two apart."""
    grid, lines = puzzle.grid, defaultdict(list)
    for (top, left), (bottom, right) in layers_of(puzzle, None).walls:
        line = (top, None) if top == bottom else (None, left)
        lines[line].append(_centre([(left, top), (right, bottom)]))
    for (row, _), walls in lines.items():
        if len(walls) < (grid.rows if row is None else grid.cols):
            yield from (([at], "wall") for at in walls)


def _parts(puzzle: Puzzle) -> Iterator[_Sight]:
    grid = puzzle.grid
    for part, value in puzzle.given_parts:
        layers = part.draw(value, puzzle)
        yield from (([middle(cell)], "shade") for cell in layers.shaded | layers.tinted)
        figures = set()
        for shape in (*layers.under, *layers.over):
            if isinstance(shape, Text):
                yield _subject(grid, shape.at), shape.text
            else:
                figures |= {(_snapped(grid, at), _name(shape)) for at in _anchors(grid, shape)}
        yield from (([at], what) for at, what in figures)


def _subject(grid: Grid, at: Point) -> list[Point]:
    """Where a text is surely about. One beside the grid is about its line, from either end."""
    x, y = spot = _snapped(grid, at)
    in_column, in_row = abs(x - at[0]) < _OFF_CENTRE, abs(y - at[1]) < _OFF_CENTRE
    if _is_inside(grid, at):
        return [spot] if in_column and in_row else []
    if in_row and 0 < y < grid.rows:
        return [(0, y), (grid.cols, y)]
    return [(x, 0), (x, grid.rows)] if in_column and 0 < x < grid.cols else []


def _anchors(grid: Grid, shape: Shape) -> list[Point]:
    """None for a key or a guide, which leaves the grid, nor for a label's white backing."""
    match shape:
        case Box(hue=Hue.PAPER) | Stroke(hue=Hue.PAPER):
            return []
        case Box(corner, opposite):
            points: tuple[Point, ...] = corner, opposite
        case Disc(at) | Text(at):
            points = (at,)
        case _:
            points = shape.points
    if not all(_is_inside(grid, point) for point in points):
        return []
    return [*map(_centre, pairwise(points) if isinstance(shape, Stroke) else [points])]


def _name(shape: Shape) -> str:
    """With nothing that a turn would change."""
    if isinstance(shape, Text):
        return shape.text
    return f"{shape.hue}-{shape.radius if isinstance(shape, Disc) else type(shape).__name__}"


def _is_inside(grid: Grid, at: Point) -> bool:
    return 0 <= at[0] <= grid.cols and 0 <= at[1] <= grid.rows


def _centre(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _spot(grid: Grid, at: Point) -> _Spot:
    # Counted from the centre, a tie is rounded alike on both sides.
    return round(round(2 * at[0] - grid.cols, 3)), round(round(2 * at[1] - grid.rows, 3))


def _snapped(grid: Grid, at: Point) -> Point:
    x, y = _spot(grid, at)
    return (x + grid.cols) / 2, (y + grid.rows) / 2
