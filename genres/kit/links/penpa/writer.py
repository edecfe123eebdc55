"""A link for solving, drawn from the clues alone."""

import json
from itertools import pairwise

from genres.kit.clues import Arrow, Clue, Count, Mark, Number, Runs
from genres.kit.genre import Form, Genre, Ruling
from genres.kit.grid import Cell, Direction
from genres.kit.keys import Marks
from genres.kit.links.penpa import document
from genres.kit.links.penpa.packing import pack
from genres.kit.links.penpa.picture import NUMBER_ARROWS, SYMBOL_ARROWS
from genres.kit.links.penpa.points import Canvas, Spot, centre
from genres.kit.links.penpa.wording import write_tags, write_title
from genres.kit.links.walls import walls_of
from genres.kit.puzzle import Puzzle

SITE = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="

_CELL_PIXELS = 38
_WHITE_BACKING, _CIRCLED = 5, 6
"""Styles of a number. Plain black is lost on a shaded cell."""
# The page needs every layer, even an empty one.
_OBJECT_LAYERS = "surface numberS line wall cage deletelineE lineE symbol number"
_LIST_LAYERS = "thermo arrows direction squareframe polygon killercages nobulbthermo"
_RULINGS = {
    Ruling.SOLID: ["1", "2", "1"],
    Ruling.DASHED: ["2", "2", "1"],
    Ruling.DOTS: ["3", "1", "2"],
}
_TOOLS = {
    Form.SHADING: ("surface", ["", 1]),
    Form.SHADING_AS_LOOP: ("combi", ["edgex", 3]),
    Form.EDGE_LOOP: ("combi", ["edgex", 3]),
    Form.CENTRE_LOOP: ("combi", ["linex", 3]),
    Form.RAYS: ("combi", ["linex", 3]),
    Form.AREAS: ("number", ["1", 2]),
    Form.DIGITS: ("number", ["1", 2]),
    Form.STARS: ("combi", ["star", 3]),
}
_LOOP_AND_SHADE = ("combi", ["yajilin", 3])
_SUFFIXES = {direction: suffix for suffix, direction in NUMBER_ARROWS.items()}
_STYLES = {direction: style for style, direction in SYMBOL_ARROWS.items()}

Drawn = dict[str, object]
"""What one cell adds to each layer."""


def write_penpa(puzzle: Puzzle, marks: Marks | None, title: str) -> str:
    genre, grid = puzzle.genre, puzzle.grid
    drawn = {cell: _clue(clue, genre) for cell, clue in puzzle.clues.items()}
    drawn |= _margins(puzzle, marks)
    top, left = (int(any(cell[axis] < 0 for cell in drawn)) for axis in (0, 1))
    canvas = Canvas(grid.rows + top, grid.cols + left)

    def point(spot: Spot) -> int:
        return canvas.point((spot[0] + 2 * top, spot[1] + 2 * left))

    layers: dict[str, dict[object, object]] = {name: {} for name in _OBJECT_LAYERS.split()}
    for cell in sorted(drawn):
        for name, value in drawn[cell].items():
            layers[name][point(centre(cell))] = value
    for first, (row, col) in sorted(walls_of(puzzle)):
        ends = (2 * row, 2 * col), (2 * first[0] + 2, 2 * first[1] + 2)
        layers["lineE"][",".join(str(point(end)) for end in ends)] = 2

    cells = [0, *(point(centre(cell)) for cell in grid.cells)]
    tool = _LOOP_AND_SHADE if Count in genre.clue_kinds else _TOOLS[genre.form]
    lines = {
        document.HEADER: _header(canvas, write_title(puzzle, title)),
        document.MARGINS: _json([top, 0, left, 0]),
        document.TOOLS: "~".join(map(_json, (_RULINGS[genre.look.ruling], *tool))),
        document.LAYERS: _json({name: [] for name in _LIST_LAYERS.split()} | layers),
        document.CELLS: _json([after - before for before, after in pairwise(cells)]),
        document.TAB_TOOLS: "[]",
        document.VERSION: "[3,2,3]",
        document.TAGS: _json(write_tags(puzzle)),
    }
    return SITE + pack([lines.get(number, "") for number in range(max(lines) + 1)])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _header(canvas: Canvas, title: str) -> str:
    width, height = (_CELL_PIXELS * (side + 1) for side in (canvas.cols, canvas.rows))
    middle = canvas.point((canvas.rows, canvas.cols))
    return (
        f"square,{canvas.cols},{canvas.rows},{_CELL_PIXELS},0,1,1,{width},{height},"
        f"{middle},{middle},0,0,0,0,Title: {title},Author: ,,,OFF,false"
    )


def _clue(clue: Clue, genre: Genre) -> Drawn:
    match clue:
        case Number(value) if genre.look.circled:
            return {"number": [" " if value is None else str(value), _CIRCLED, "1"]}
        case Number():
            return {"number": [str(clue), _WHITE_BACKING if genre.look.shaded_numbers else 1, "1"]}
        case Runs():
            return {"number": [str(clue).replace(",", ""), 1, "4"]}
        case Count(value, direction):
            return {"number": [f"{value}{_SUFFIXES[direction]}", 1, "2"]}
        case Arrow(direction):
            return {"symbol": [_STYLES[direction], "arrow_N_B", 2]}
        case Mark.UNKNOWN:
            return {"number": ["?", 1, "2"]}
        case Mark.SHADED:
            return {"surface": 4}
        case Mark.WHITE_PEARL | Mark.BLACK_PEARL:
            return {"symbol": [8 if clue is Mark.WHITE_PEARL else 2, "circle_L", 1]}


def _margins(puzzle: Puzzle, marks: Marks | None) -> dict[Cell, Drawn]:
    """A lettered arrow before each marked line."""
    drawn: dict[Cell, Drawn] = {}
    for line in marks.lines if marks else ():
        cell = (line.index, -1) if line.is_row else (-1, line.index)
        style = _STYLES[Direction.RIGHT if line.is_row else Direction.DOWN]
        drawn[cell] = {"symbol": [style, "arrow_B_G", 1], "number": [line.label, 1, "6"]}
    return drawn
