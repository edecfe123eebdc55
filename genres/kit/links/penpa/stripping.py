"""A setter's own Penpa+ link, for players: the same drawing, less all that may hold a solution."""

import json

from genres.kit.givens.coding.errors import damaged
from genres.kit.givens.coding.stamps import ARROW_STYLES
from genres.kit.grid import Direction
from genres.kit.keys import Marks
from genres.kit.links.penpa import document
from genres.kit.links.penpa.contents import stamps_of
from genres.kit.links.penpa.document import HISTORY, Document, parsed, read_document
from genres.kit.links.penpa.packing import pack
from genres.kit.links.penpa.writer import SITE, compact, key_arrows, margins_for

_KEPT_LINES = (0, 1, 2, 3, 5, 6, 9, 10, 11, 12, 13, 14, 17)
"""Not the answer, its colours, its checks, a solver's clock or the message on solving."""
_COLOURS = 14


def for_players(packed: str, marks: Marks | None) -> str:
    lines = document.lines_in(packed)[: max(_KEPT_LINES) + 1]
    lines = [line if number in _KEPT_LINES else "" for number, line in enumerate(lines)]
    header = lines[document.HEADER].split(",")
    if len(header) > document.ANY_CHECK:
        header[document.ANY_CHECK] = "false"
    if lines[document.TOOLS].startswith("{"):
        lines[document.TOOLS] = _solvers_tools(lines[document.TOOLS])
    for number in document.LAYERS, _COLOURS:
        if "".join(lines[number : number + 1]).startswith("{"):
            layers = parsed(lines[number], dict, "drawing")
            lines[number] = compact({name: layers[name] for name in layers if name not in HISTORY})
    if marks:
        layers = json.loads(lines[document.LAYERS])
        _mark(read_document(packed), marks, layers)
        lines[document.LAYERS] = compact(layers)
        _widen(header)
    return SITE + pack([",".join(header), *lines[1:]])


def _solvers_tools(line: str) -> str:
    tools = parsed(line, dict, "tools")
    try:
        tool = tools["pu_a"]["edit_mode"]
        return "~".join(map(compact, (tools["grid"], tool, tools["pu_a"][tool])))
    except (KeyError, TypeError):
        raise damaged("its tools cannot be read") from None


def _mark(drawing: Document, marks: Marks, layers: dict[str, object]) -> None:
    """Beyond all that is drawn on the canvas: at worst, in the hidden ring of cells round it."""
    board = drawing.board
    stamps = [s for s in stamps_of(drawing).values() if all(map(board.is_on_canvas, s.spots))]
    stored = {ARROW_STYLES[board.view.direction(way)]: ARROW_STYLES[way] for way in Direction}
    for stamp in key_arrows(marks, margins_for(board.grid, stamps)):
        assert isinstance(stamp.value, list)
        first, *rest = stamp.value
        if not isinstance(layer := layers.setdefault(stamp.layer, {}), dict):
            raise damaged("its drawing cannot be read")
        layer[str(board.point(stamp.spots[0]))] = [stored.get(first, first), *rest]


def _widen(header: list[str]) -> None:
    """By a cell each side, to show that ring."""
    try:
        header[7:9] = (f"{float(side) + 2 * float(header[3]):g}" for side in header[7:9])
    except ValueError:
        raise damaged("its size cannot be read") from None
