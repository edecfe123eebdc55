"""The lines of a link that hold the puzzle. Whatever may hold its solution is dropped."""

import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

from genres.kit.givens.coding.errors import LinkError, damaged, quoted, variant
from genres.kit.givens.coding.stamps import Spot, cell_at
from genres.kit.grid import Direction, Grid
from genres.kit.links.assembly import checked_grid
from genres.kit.links.penpa.packing import unpack
from genres.kit.links.penpa.points import Numbering

HEADER, MARGINS, TOOLS, LAYERS, CELLS, TAB_TOOLS, VERSION, TAGS = 0, 1, 2, 3, 5, 6, 10, 17
ANSWER, ANY_TICKS = 4, 16
"""Line numbers."""
ANY_CHECK = 20
"""The field of the header that is true if any one list of the answer check is enough."""
MAX_CANVAS_SIDE = 200
MAX_TEXT_LENGTH = 5_000
"""Of the title and the rules, this much is read."""

_SQUARE_GRIDS = ("square", "sudoku", "kakuro")
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}
HISTORY = ("command_undo", "command_redo", "command_replay")

_Shape = TypeVar("_Shape")


@dataclass(frozen=True)
class View:
    """Everything is stored upright, and shown turned clockwise and then mirrored."""

    quarter_turns: int
    mirror_across: int
    mirror_down: int

    def turn(self, spot: Spot) -> Spot:
        down, across = spot
        for _ in range(self.quarter_turns):
            down, across = across, -down
        return down * self.mirror_down, across * self.mirror_across

    def turn_back(self, spot: Spot) -> Spot:
        down, across = spot[0] * self.mirror_down, spot[1] * self.mirror_across
        for _ in range(self.quarter_turns):
            down, across = -across, down
        return down, across

    def direction(self, stored: Direction) -> Direction:
        return next(shown for shown in Direction if shown.step == self.turn(stored.step))


@dataclass(frozen=True)
class Frame:
    """The rectangle of cells on the canvas, as its reader sees it."""

    canvas: Numbering
    view: View
    corner: Spot
    grid: Grid

    def spot(self, point: object) -> Spot | None:
        """From the board's top left corner. None where Penpa+ would draw nothing."""
        stored = None
        if isinstance(point, int | str) and re.fullmatch("[0-9]{1,9}", str(point)):
            stored = self.canvas.spot(int(point))
        if stored is None:
            return None
        down, across = self.view.turn(stored)
        return down - self.corner[0], across - self.corner[1]

    def point(self, spot: Spot) -> int:
        return self.canvas.point(self._stored(spot))

    def is_on_canvas(self, spot: Spot) -> bool:
        down, across = self._stored(spot)
        return 0 <= down <= 2 * self.canvas.rows and 0 <= across <= 2 * self.canvas.cols

    def _stored(self, spot: Spot) -> Spot:
        return self.view.turn_back((spot[0] + self.corner[0], spot[1] + self.corner[1]))

    def holds(self, spot: Spot) -> bool:
        """The frame is part of the board."""
        return 0 <= spot[0] <= 2 * self.grid.rows and 0 <= spot[1] <= 2 * self.grid.cols


@dataclass(frozen=True)
class Document:
    board: Frame
    layers: Mapping[str, object]
    title: str
    rules: str
    tags: tuple[str, ...]
    diagonals: tuple[bool, bool]


def lines_in(packed: str) -> list[str]:
    lines = unpack(packed)
    if lines[HEADER][:1].isdigit():
        raise LinkError(
            "The link is in Penpa's first format, of 2019. Open it in Penpa+ and share it again."
        )
    if len(lines) <= CELLS:
        raise damaged("it holds no drawing")
    return lines


def read_document(packed: str) -> Document:
    lines = lines_in(packed)
    header = dict(enumerate(lines[HEADER].split(",", 20)))
    if header[0] not in _SQUARE_GRIDS:
        raise variant(f"a {quoted(header[0])} grid, not one of squares")
    layers = parsed(lines[LAYERS], dict, "drawing")
    tags = parsed(lines[TAGS], list, "tags") if "".join(lines[TAGS : TAGS + 1]).strip() else []
    return Document(
        board=_board(header, parsed(lines[CELLS], list, "cells")),
        layers={name: layer for name, layer in layers.items() if layer and name not in HISTORY},
        title=_text(header.get(15, "")).removeprefix("Title:").strip(),
        rules=_text(header.get(18, "")),
        tags=tuple(tag for tag in tags if isinstance(tag, str)),
        diagonals=(header.get(11) == "1", header.get(14) == "1"),
    )


def parsed(line: str, shape: type[_Shape], what: str) -> _Shape:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, shape):
        raise damaged(f"its {what} cannot be read")
    return value


def escaped(text: str) -> str:
    """For a field of the header."""
    return text.translate({ord(char): escape for escape, char in _ESCAPES.items()})


def _text(field: str) -> str:
    text = re.sub("|".join(_ESCAPES), lambda found: _ESCAPES[found[0]], field[:MAX_TEXT_LENGTH])
    return re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), text)


def _board(header: Mapping[int, str], steps: list[object]) -> Frame:
    fields = ",".join(header.get(field, "") for field in (1, 2, 4, 5, 6))
    if not re.fullmatch(r"([0-9]{1,3},){2}-?[0-9]{1,3}(,-?1){2}", fields):
        raise damaged("its size cannot be read")
    cols, rows, degrees, across, down = map(int, fields.split(","))
    if max(rows, cols) > MAX_CANVAS_SIDE or len(steps) > MAX_CANVAS_SIDE**2:
        raise LinkError(
            f"The drawing is over {MAX_CANVAS_SIDE} cells wide or high. Make it smaller."
        )
    if degrees % 90:
        raise LinkError("The grid is drawn at a slant. Turn it upright, and share it again.")
    canvas, view = Numbering(rows, cols), View(degrees // 90 % 4, across, down)

    centres = set()
    for point in accumulate(step for step in steps if isinstance(step, int)):
        if (spot := canvas.spot(point)) is None or cell_at(spot) is None:
            raise damaged("its cells cannot be read")
        centres.add(view.turn(spot))
    if not centres:
        raise LinkError("The drawing has no cells. Draw the puzzle on a grid.")
    downs, acrosses = zip(*centres, strict=True)
    high, wide = ((max(axis) - min(axis)) // 2 + 1 for axis in (downs, acrosses))
    if len(centres) != high * wide:
        raise variant("a board that is not a full rectangle")
    return Frame(canvas, view, (min(downs) - 1, min(acrosses) - 1), checked_grid(high, wide))
