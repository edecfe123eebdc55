"""A link for solving, drawn from the clues alone."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise

from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.coding.stamps import (
    ARROW_STYLES,
    DOWN,
    RIGHT,
    Spot,
    Stamp,
    centre,
    wall_stamp,
)
from genres.kit.givens.coding.walls import walls_between
from genres.kit.grid import Grid
from genres.kit.keys import Marks, largest_number
from genres.kit.links.penpa import document
from genres.kit.links.penpa.diagonals import diagonal_stamps
from genres.kit.links.penpa.packing import pack
from genres.kit.links.penpa.points import Numbering
from genres.kit.links.penpa.wording import write_rules, write_tags, write_title
from genres.kit.shapes import GridLines

SITE = "https://swaroopg92.github.io/penpa-edit/#m=solve&p="

_CELL_PIXELS = 38
# The page needs every layer, even an empty one.
_OBJECT_LAYERS = "surface numberS line wall cage deletelineE lineE symbol number"
_LIST_LAYERS = "thermo arrows direction squareframe polygon killercages nobulbthermo"
_RULINGS = {
    GridLines.SOLID: ["1", "2", "1"],
    GridLines.DASHED: ["2", "2", "1"],
    GridLines.DOTS: ["3", "1", "2"],
    GridLines.NONE: ["3", "2", "1"],
}


def write_penpa(puzzle: Puzzle, marks: Marks | None, title: str) -> str:
    genre, grid = puzzle.genre, puzzle.grid
    stamps = _stamps(puzzle)
    stamps += key_arrows(marks, margins_for(grid, stamps))
    top, bottom, left, right = margins = margins_for(grid, stamps)
    canvas = Numbering(grid.rows + top + bottom, grid.cols + left + right)

    def point(spot: Spot, quarter: int | None = None) -> int:
        spot = spot[0] + 2 * top, spot[1] + 2 * left
        return canvas.point(spot) if quarter is None else canvas.quarter_point(spot, quarter)

    paths: dict[str, list[list[int]]] = {name: [] for name in _LIST_LAYERS.split()}
    layers: dict[str, dict[str, object]] = {name: {} for name in _OBJECT_LAYERS.split()}
    for stamp in sorted(stamps, key=lambda stamp: stamp.spots if len(stamp.spots) == 1 else ()):
        points = [point(spot, stamp.quarter) for spot in stamp.spots]
        if stamp.last_quarter is not None:
            points[-1] = point(stamp.spots[-1], stamp.last_quarter)
        if stamp.layer in paths:
            paths[stamp.layer].append(points)
        else:
            layers.setdefault(stamp.layer, {})[",".join(map(str, points))] = stamp.value

    cells = [0, *(point(centre(cell)) for cell in grid.cells)]
    lines = {
        document.HEADER: _header(canvas, write_title(puzzle, title), write_rules(puzzle)),
        document.MARGINS: compact(margins),
        document.TOOLS: "~".join(map(compact, (_RULINGS[genre.look.ruling], *_tool(puzzle)))),
        document.LAYERS: compact(paths | layers),
        document.CELLS: compact([after - before for before, after in pairwise(cells)]),
        document.TAB_TOOLS: "[]",
        document.VERSION: "[3,2,3]",
        document.TAGS: compact(write_tags(puzzle)),
    }
    return SITE + pack([lines.get(number, "") for number in range(max(lines) + 1)])


def _tool(puzzle: Puzzle) -> tuple[str, list[str | int]]:
    """The number tool appends, so that 4 corrected to 3 is 43. The Sudoku tool replaces."""
    form = puzzle.genre.form
    by_number = KeyKind.CELLS in form.kinds and form.penpa_tool[0] == "number"
    if by_number and largest_number(puzzle, KeyKind.CELLS) <= 9:
        return "sudoku", ["1", 9]
    return form.penpa_tool


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _header(canvas: Numbering, title: str, rules: str) -> str:
    width, height = (_CELL_PIXELS * (side + 1) for side in (canvas.cols, canvas.rows))
    middle = canvas.point((canvas.rows, canvas.cols))
    return (
        f"square,{canvas.cols},{canvas.rows},{_CELL_PIXELS},0,1,1,{width},{height},"
        f"{middle},{middle},0,0,0,0,Title: {title},Author: ,,{document.escaped(rules)},OFF,false"
    )


def _stamps(puzzle: Puzzle) -> list[Stamp]:
    walls = walls_between(puzzle.grid, puzzle.regions) if puzzle.regions else set()
    return [
        *(
            Stamp(layer, (centre(cell),), value, quarter)
            for cell, clue in puzzle.clues.items()
            for layer, own in clue.to_penpa(puzzle.look).items()
            for quarter, value in (own if isinstance(own, dict) else {None: own}).items()
        ),
        *map(wall_stamp, sorted(walls)),
        *(diagonal_stamps(puzzle.grid) if puzzle.has_diagonals else ()),
        *(stamp for part, value in puzzle.given_parts for stamp in part.to_penpa(value, puzzle)),
    ]


def margins_for(grid: Grid, stamps: Sequence[Stamp]) -> list[int]:
    """How many cells the stamps need above, below, left and right of the grid."""
    spots = [(0, 0), (2 * grid.rows, 2 * grid.cols), *(s for stamp in stamps for s in stamp.spots)]
    downs, acrosses = zip(*spots, strict=True)
    reaches = -min(downs), max(downs) - 2 * grid.rows, -min(acrosses), max(acrosses) - 2 * grid.cols
    return [(reach + 1) // 2 for reach in reaches]


def key_arrows(marks: Marks | None, margins: Sequence[int]) -> Iterator[Stamp]:
    """A lettered arrow before each marked line, beyond all else that stands there."""
    top, _, left, _ = margins
    for line in marks.lines if marks else ():
        at = (centre((line.index, -1 - left) if line.is_row else (-1 - top, line.index)),)
        yield Stamp("symbol", at, [ARROW_STYLES[RIGHT if line.is_row else DOWN], "arrow_B_G", 1])
        yield Stamp("number", at, [line.label, 1, "6"])
