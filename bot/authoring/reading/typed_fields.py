"""The fields of a contest file in a form's box: written out for editing, and read back."""

import json
from collections.abc import Mapping
from dataclasses import fields as fields_of
from itertools import product
from math import inf
from typing import Any

import yaml

from bot.authoring.drafts import Billing
from bot.authoring.reading.clue_fields import BLOCKS
from bot.authoring.reading.document import node_of, read_document
from bot.authoring.reading.export import as_yaml
from bot.authoring.reading.puzzle_fields import take_billing
from bot.authoring.reading.section import Place, Section
from bot.core.content import Sheet, Standard
from bot.core.times import clock_text

_LENGTHS_OF_TIME = ("penalty", "limit")
_BILLING = tuple(field.name for field in fields_of(Billing))
ANY_GENRE = ("id", "url", "opens", *_BILLING)
"""The fields that mean the same for a proved puzzle and for `genre: other`."""
_SHORT = 60
_MOST_CELLS = 20


def read_fields(text: str) -> dict[str, object]:
    """From `name: value` on each line, or on one line with commas between. Raises InputError."""
    if not (text := text.strip("\n").rstrip()):
        return {}
    if "\n" not in text and text.count(": ") > 1 and not text.lstrip().startswith(("{", "- ")):
        text = f"{{{text}}}"
    root = read_document(text.encode(errors="replace"), "", BLOCKS)
    if isinstance(root.value, list) and len(root.value) == 1:  # Copied with its dash.
        root = root.value[0]
    section = Section(root, place := Place(), "this")
    nodes = {name: section.node(name) for name in section.names}
    section.close()
    place.refuse_if_any()
    # A front end may look at a plain value; the rest keep their lines, for the reader's messages.
    return {
        name: node.value if name in ("genre", "url") and isinstance(node.value, str) else node
        for name, node in nodes.items()
        if node
    }


def read_billing(boxes: Mapping[str, str]) -> dict[str, Any]:
    """Such of a puzzle's title, points and the like as the boxes are for. Raises InputError."""
    fields: dict[str, object] = dict(boxes)
    if boxes.get("standards", "").startswith("{"):
        fields |= read_fields(f"standards: {boxes['standards']}")
    billing = take_billing(Section(node_of(fields), place := Place(in_chat=True), "a puzzle"))
    place.refuse_if_any()
    return {name: getattr(billing, name) for name in boxes}


def what_changed(old: Sheet, new: Sheet) -> str:
    """For players who have seen the old grid. It says where, and nothing of the solution."""
    if not (old.source and new.source) or old.size != new.size:
        return ""
    was, now = _clues(old), _clues(new)
    rows, columns = map(int, old.size.split("x"))
    grids = [
        [line.split() for line in str(each.pop("grid", "")).splitlines()] for each in (was, now)
    ]
    cells = []
    if all([*map(len, grid)] == [columns] * rows for grid in grids):
        places = product(range(rows), range(columns))
        cells = [f"R{r + 1}C{c + 1}" for r, c in places if grids[0][r][c] != grids[1][r][c]]
    elif grids[0] != grids[1]:
        cells = ["the clues"]
    others = [f"the {name}" for name in was | now if was.get(name) != now.get(name)]
    cells = cells if len(cells) <= _MOST_CELLS else [f"{len(cells)} cells"]
    return f"Changed: {', '.join(cells + others)}." if cells or others else ""


def has_fields(text: str) -> bool:
    """Whether what was pasted for a grid is a whole puzzle, as a contest file has it."""
    names = (line.lstrip(" \t-{").partition(":") for line in text.splitlines())
    return any(colon and name.casefold() in ("genre", "url", *BLOCKS) for name, colon, _ in names)


def puzzle_as_fields(sheet: Sheet) -> dict[str, Any]:
    """What a file would have to say for this puzzle, but for its id, opening and pictures."""
    billing = {name: getattr(sheet, name) for name in _BILLING}
    billing["difficulty"] *= not sheet.is_generated
    times = {level.value: clock_text(ms) for level, ms in sheet.standards.times.items()}
    billing["standards"] = " ".join(times.values()) if len(times) == len(Standard) else times
    found = (_clues(sheet) if sheet.source else unproved_fields(sheet)) | billing
    return {name: value for name, value in found.items() if value not in ("", None, {})}


def terms_as_fields(terms: Mapping[str, Any]) -> dict[str, Any]:
    return {n: clock_text(value) if n in _LENGTHS_OF_TIME else value for n, value in terms.items()}


def field_text(name: str, value: object) -> str:
    """Whole lines, which `read_fields` reads back."""
    if name in BLOCKS or (isinstance(value, str) and "\n" in value):
        return as_yaml({name: str(value)})
    flow = None if isinstance(value, list | dict) and len(str(value)) < _SHORT else False
    return yaml.safe_dump(
        {name: value}, default_flow_style=flow, allow_unicode=True, sort_keys=False, width=inf
    ).rstrip()


def _clues(sheet: Sheet) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(sheet.source)
    lines = {way: [n + 1 for n in stored.pop(way)] for way in ("rows", "columns")}
    key = {"kind": stored.pop("kind"), **{way: marked for way, marked in lines.items() if marked}}
    del stored["solution"], stored["options"]
    return stored | {"key": key}


def unproved_fields(sheet: Sheet) -> dict[str, Any]:
    fields = {
        "genre": sheet.genre,
        "name": sheet.genre_title,
        "url": sheet.links.get("web"),
        "rules": list(sheet.rules),
        "instruction": sheet.instruction,
        "answer": list(sheet.key.accepted),
    } | json.loads(sheet.as_set or "{}")
    return {name: value for name, value in fields.items() if value is not None}
