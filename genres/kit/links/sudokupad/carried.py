"""The solution in an f-puzzles or SudokuPad link, and the link without it."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from genres.kit.givens.coding.errors import LinkError
from genres.kit.grid import Cell, Grid
from genres.kit.keys import Line, Marks
from genres.kit.links.assembly import checked_grid
from genres.kit.links.solutions import Carried, numbered
from genres.kit.links.sudokupad.packing import Data, PadLink, pack

_METADATA = "metadata", "metaData"
_SECRET = re.compile("solution|msg.*|successMessage", re.IGNORECASE)
_WORKING = "value", "candidates", "highlight", "highlightArray"
_PENCIL_MARKS = "centerPencilMarks", "cornerPencilMarks"
_FOG = "fogofwar", "foglight", "foglink", "triggereffect", "fow"


def solution_of(link: PadLink) -> Carried | None:
    """Raises LinkError if there is one that gives no key."""
    cells = _cells(link)
    if not (words := next(_solutions(link), None)):
        return None
    if len(words) != len(cells) or len(cells) != len(_grid(cells).cells):
        raise LinkError("it does not fill the grid")
    solution = {cell: word for cell, word in zip(cells, words, strict=True) if word != "."}
    given = {cell for cell, held in cells.items() if _is_given(link, held)}
    return numbered(_grid(cells), solution, given)


def has_pencil_marks(link: PadLink) -> bool:
    return any(cell.get(name) for cell in _cells(link).values() for name in _PENCIL_MARKS)


def needs_solution(link: PadLink) -> bool:
    """Without its solution, any digit would clear the fog."""
    named = {name for name in link.data if link.data[name]}
    named |= {str(cage.get("value")).lower() for cage in _cages(link)}
    return not named.isdisjoint(_FOG) and any(_solutions(link))


def for_players(link: PadLink, marks: Marks | None, *, pencil_marks: bool) -> str:
    link = replace(link, data=deepcopy(link.data))
    for holder in link.data, *_objects([link.data.get(name) for name in _METADATA]):
        for name in [*filter(_SECRET.fullmatch, holder)]:
            del holder[name]
    for name in link.data.keys() & {"cage", "cages", "killercage"}:
        link.data[name] = [
            c for c in _objects(link.data[name]) if not _SECRET.fullmatch(_named(c)[0])
        ]
    for cell in _cells(link).values():
        for name in _WORKING[_is_given(link, cell) :] + _PENCIL_MARKS * (not pencil_marks):
            cell.pop(name, None)
    if marks:
        layer = "overlays" if link.is_drawing else "text"
        labels = [_label(link, line) for line in marks.lines]
        link.data[layer] = [*_objects(link.data.get(layer)), *labels]
    return pack(link)


def _label(link: PadLink, line: Line) -> Data:
    """Before its line or, where a clue stands there, further out or after it."""
    text = line.label + ("→" if line.is_row else "↓")
    if link.is_drawing:
        drawn = [*_objects(link.data.get("overlays")), *_objects(link.data.get("underlays"))]
        centres = (shape["center"] for shape in drawn if isinstance(shape.get("center"), list))
        places = (n for centre in centres for n in centre if isinstance(n, int | float))
        centre = [line.index + 0.5, min(0.5, min(places, default=1)) - 1]
        size = {"width": 0.8, "height": 0.8, "fontSize": 24}
        return {"center": centre if line.is_row else centre[::-1], "text": text, **size}
    name = f"R{line.index + 1}C{{}}" if line.is_row else f"R{{}}C{line.index + 1}"
    if f'"{(cell := name.format(0))}"' in json.dumps(link.data):
        cell, text = name.format(_grid(_cells(link)).rows + 1), line.label
    return {"cells": [cell], "value": text, "fontC": "#000000", "size": 0.6}


def _solutions(link: PadLink) -> Iterator[list[str]]:
    """A word for each cell, from each place that has any. The site goes by the first."""
    written = [each.get("solution") for each in _objects([*map(link.data.get, _METADATA)])]
    written += [link.data.get("solution")]
    written += [text for name, text in map(_named, _cages(link)) if name == "solution"]
    values = [cell.get("value") for cell in _cells(link).values()]
    for each in filter(None, [*written, all(values) and not link.is_drawing and values]):
        listed = each if isinstance(each, list) else str(each).split(",")
        words = [
            str(word or "").strip() or "." for word in (str(each) if len(listed) == 1 else listed)
        ]
        if set(words) - {"0", "."}:
            yield words


def _objects(listed: Any) -> list[Data]:
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _cells(link: PadLink) -> dict[Cell, Data]:
    rows = link.data.get("cells" if link.is_drawing else "grid")
    listed = enumerate(rows if isinstance(rows, list) else ())
    return {(r, c): cell for r, row in listed for c, cell in enumerate(_objects(row))}


def _grid(cells: dict[Cell, Data]) -> Grid:
    return checked_grid(*(max(axis) + 1 for axis in zip(*cells, strict=True)))


def _is_given(link: PadLink, cell: Data) -> bool:
    return "value" in cell if link.is_drawing else bool(cell.get("given"))


def _cages(link: PadLink) -> list[Data]:
    return [c for name in ("cage", "cages", "killercage") for c in _objects(link.data.get(name))]


def _named(cage: Data) -> tuple[str, str]:
    """A cage may stand in for metadata, with a value such as `solution: 1234`."""
    name, _, text = str(cage.get("value")).partition(":")
    return name.strip().lower(), text.strip()
