"""From f-puzzles' data to a Sudoku. Whatever is not known to be harmless is read, or refused."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import isqrt

from genres.kit.declaring.parts.cell_lists import write_cells
from genres.kit.declaring.parts.crossings import slant
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import Genre, InvalidPuzzleError, Options, Puzzle
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.errors import LinkError, damaged, quoted, variant
from genres.kit.grid import Cell, Grid, cell_name
from genres.kit.links.assembly import assemble, check_agreement, checked_grid, with_variants
from genres.kit.links.sudokupad.packing import Data, PadLink
from genres.kit.links.sudokupad.retelling import check_retelling

_HARMLESS = {
    *("size", "grid", "title", "author", "ruleset", "solution", "successMessage"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
}
_NOTES = {"title", "author", "rules", "solution", "source", "msgcorrect", "msgincorrect"}
"""Of the names in a `cage` that stands for metadata."""
_IN_A_CELL = {
    *("value", "given", "region", "candidates", "highlight", "highlightArray"),
    *("centerPencilMarks", "cornerPencilMarks"),
}
_IN_A_CONSTRAINT = {"cell", "cells", "lines", "value", "values", "direction", "outlineC", "fontC"}
_DRAWN = {"line", "circle", "rectangle", "text", "cage"}
_SWITCHES = {"antiknight": "anti-knight", "antiking": "anti-king", "disjointgroups": "disjoint"}
_NEGATIVES = {"ratio": "all-black-dots", "xv": "all-xv"}
_DIAGONALS = {"diagonal+": "rising", "diagonal-": "falling"}
_STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

Entry = Callable[[Data, Grid], Sequence[Field]]
"""From one of a field's objects, what a file would list."""


def _cell(name: object) -> Cell:
    if not (found := re.fullmatch("R([0-9]{1,2})C([0-9]{1,2})", str(name).upper())):
        raise ValueError(name)
    return int(found[1]) - 1, int(found[2]) - 1


def _cells(names: Sequence[object]) -> str:
    return write_cells(map(_cell, names))


def _value(item: Data) -> str:
    return "" if item.get("value") is None else str(item["value"]).strip()


def _sum(item: Data, what: str) -> str:
    if not re.fullmatch("[0-9]{1,6}", _value(item)):
        raise variant(f"{what} that is not a number")
    return _value(item)


def _paths(item: Data, grid: Grid) -> list[Field]:
    if _value(item):
        raise variant("a number on a line that takes none")
    return [*map(_cells, item["lines"])]


def _whispers(item: Data, grid: Grid) -> list[Field]:
    usual = _value(item) in ("", str((grid.cols + 1) // 2))
    return [{"" if usual else _value(item): _cells(path)} for path in item["lines"]]


def _arrows(item: Data, grid: Grid) -> list[Field]:
    if not item["lines"]:
        raise variant("a circle with no arrow")
    return [{_cells(item["cells"]): path} for path in _paths(item, grid)]


def _cage(item: Data, grid: Grid) -> list[Field]:
    return [{"sum": _value(item) and _sum(item, "a cage's clue"), "cells": _cells(item["cells"])}]


def _labelled(item: Data, grid: Grid) -> list[Field]:
    return [{_value(item): _cells(item["cells"])}]


def _single(item: Data, grid: Grid) -> list[Field]:
    return [{_value(item): _cells([item["cell"]])}]


def _quadruple(item: Data, grid: Grid) -> list[Field]:
    return [{" ".join(map(str, item["values"])): _cells(item["cells"])}]


def _little_killer(item: Data, grid: Grid) -> list[Field]:
    cells = slant(grid, _cell(item["cell"]), _STEPS[item["direction"]])
    return [{_sum(item, "a clue outside the grid"): write_cells(cells)}]


_FIELDS: dict[str, tuple[str, Entry]] = {
    "killercage": ("cages", _cage),
    "thermometer": ("thermometers", _paths),
    "arrow": ("arrows", _arrows),
    "difference": ("white_dots", _labelled),
    "ratio": ("black_dots", _labelled),
    "xv": ("xv", _labelled),
    "renban": ("renbans", _paths),
    "whispers": ("whispers", _whispers),
    "palindrome": ("palindromes", _paths),
    "betweenline": ("between_lines", _paths),
    "regionsumline": ("region_sum_lines", _paths),
    "entropicline": ("entropic_lines", _paths),
    "littlekillersum": ("little_killers", _little_killer),
    "quadruple": ("quadruples", _quadruple),
    "extraregion": ("extra_regions", _labelled),
    **{name: (name, _single) for name in ("odd", "even", "minimum", "maximum")},
}
_READ = {*_FIELDS, *_SWITCHES, *_DIAGONALS, "sandwichsum", "nonconsecutive", "negative"}


def read_pad(
    link: PadLink,
    genres: Sequence[Genre],
    asked: Genre | None,
    options: Options,
    variants: Sequence[Variant] = (),
    *,
    plain: bool = False,
) -> Puzzle:
    if link.is_drawing:
        raise LinkError(
            "This SudokuPad link is only a drawing, so it cannot be proved. "
            "Use its f-puzzles link, or set it as genre 'other'."
        )
    sudoku = next(genre for genre in genres if genre.name == "sudoku")
    if asked:
        check_agreement(asked, [sudoku])
    try:
        data = {name: value for name, value in link.data.items() if value}
        _refuse_the_rest(data)
        own = (every_variant()[name] for name in _variants(data))
        puzzle = _puzzle(data, with_variants(asked or sudoku, [*variants, *own]), options)
    except InvalidPuzzleError as error:
        raise LinkError(f"The link cannot be proved: {error.flaws[0].message}.") from None
    except LinkError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):  # Its data has no sure shape.
        raise damaged("its constraints cannot be read") from None
    if not plain:
        check_retelling(*words_of(link), puzzle)
    return puzzle


def words_of(link: PadLink) -> tuple[str, str]:
    """Its title and its rules text."""
    cages = link.data.get("cage")
    notes = [_note(c) for c in cages if isinstance(c, dict)] if isinstance(cages, list) else []
    title, rules = (
        "\n".join([str(link.data.get(field) or ""), *(text for n, text in notes if n == name)])
        for field, name in (("title", "title"), ("ruleset", "rules"))
    )
    return title.strip(), rules.strip()


def _note(cage: Data) -> tuple[str, str]:
    name, colon, text = _value(cage).partition(":")
    return name.strip().lower() * bool(colon), text.strip()


def _refuse_the_rest(data: Data) -> None:
    cages = data.get("cage", ())
    named = {*data, *data.get("negative", ()), *(_value(cage).lower() for cage in cages)}
    if not named.isdisjoint(("fogofwar", "foglight", "fow")):
        raise variant("fog")
    if unknown := sorted({*data.get("negative", ())} - _NEGATIVES.keys()):
        raise variant(f"the negative constraint {quoted(unknown[0])}")
    items = [item for name in (*_FIELDS, "sandwichsum") for item in data.get(name, ())]
    for name in (name for item in items for name in item.keys() - _IN_A_CONSTRAINT):
        raise variant(f"a constraint with the setting {quoted(name)}")
    paths = {tuple(path) for item in items for path in item.get("lines", ())}
    shown = {
        "cage": all(_note(cage)[0] in _NOTES for cage in cages),
        "line": all(
            (line.get("fromConstraint") or line.get("isNewConstraint"))
            and paths.issuperset(map(tuple, line["lines"]))
            for line in data.get("line", ())
        ),
    }
    if unknown := sorted(data.keys() - _HARMLESS - _READ - _DRAWN):
        raise variant(f"the constraint {quoted(unknown[0])}")
    if drawn := sorted(name for name in data.keys() & _DRAWN if not shown.get(name)):
        raise variant(f"a {quoted(drawn[0])} that is only drawn and may be a clue")


def _variants(data: Data) -> Iterator[str]:
    yield from (ours for name, ours in _SWITCHES.items() if name in data)
    yield from (_NEGATIVES[name] for name in data.get("negative", ()))
    if data.keys() >= _DIAGONALS.keys():
        yield "diagonal"
    if "nonconsecutive" in data:
        yield "all-white-dots" if data.keys() & {"difference", "ratio"} else "non-consecutive"


def _puzzle(data: Data, genre: Genre, options: Options) -> Puzzle:
    grid = checked_grid(int(data["size"]), int(data["size"]))
    if [*map(len, data["grid"])] != [grid.cols] * grid.rows:
        raise damaged("its grid is not of its size")
    cells: dict[Cell, Data] = {(row, col): data["grid"][row][col] for row, col in grid.cells}
    for cell, held in cells.items():
        for name in (name for name in held if held[name] and name not in _IN_A_CELL):
            what = "a colour" if name in ("c", "cArray") else quoted(name)
            raise variant(f"{what} at {cell_name(cell)}, which may be a clue")
    given = {c: held for c, held in cells.items() if held.get("given") and _value(held)}
    clues = {c: Number(int(_sum(held, f"a given at {cell_name(c)}"))) for c, held in given.items()}
    regions, scattered = _regions(grid, cells)
    if scattered and data.keys() & {"disjointgroups", "regionsumline"}:
        raise variant("a rule about regions that are in pieces or missing")
    written = _written(data, grid, scattered)
    puzzle = replace(assemble(genre, grid, clues, set(), options), regions=regions)
    if lacking := written.keys() - {part.field for part in genre.parts}:
        raise variant(f"{min(lacking)} that {genre.title} does not have")
    parts = {p.field: p.read(written[p.field], puzzle) for p in genre.parts if p.field in written}
    return replace(puzzle, parts=parts)


def _written(data: Data, grid: Grid, scattered: Sequence[Sequence[Cell]]) -> dict[str, Field]:
    """The parts, as a file would have them."""
    listed = {
        ours: [each for item in data.get(name, ()) for each in entry(item, grid)]
        for name, (ours, entry) in _FIELDS.items()
    }
    listed["extra_regions"] += map(write_cells, scattered)
    written: dict[str, Field] = {name: own for name, own in listed.items() if own}
    if len(ways := [way for name, way in _DIAGONALS.items() if name in data]) == 1:
        written["diagonal"] = ways[0]
    sides: dict[str, list[str]] = {}
    for item in data.get("sandwichsum", ()):
        (row, col), end = _cell(item["cell"]), grid.cols
        ends = {(-1, col): "top", (end, col): "bottom", (row, -1): "left", (row, end): "right"}
        line = row if 0 <= row < end else range(end).index(col)
        own = sides.setdefault(ends[row, col], ["."] * end)
        if own[line] != ".":
            raise variant("two clues in one place outside the grid")
        own[line] = _sum(item, "a clue outside the grid")
    return written | ({"sandwiches": sides} if sides else {})


def _regions(grid: Grid, cells: Mapping[Cell, Data]) -> tuple[dict[Cell, int], list[list[Cell]]]:
    """Where walls could not show them, the rows stand in, and the real ones are given beside."""
    side = grid.cols
    tall = max(n for n in range(1, isqrt(side) + 1) if side % n == 0)
    found: dict[object, list[Cell]] = {}
    for (row, col), held in cells.items():
        label = held.get("region", row // tall * tall + col // (side // tall))
        found.setdefault(None if label is None else str(label), []).append((row, col))
    whole = found.pop(None, None) is None
    for region in (region for region in found.values() if len(region) != side):
        raise variant(f"a region of {len(region)} cells (at {cell_name(region[0])})")
    rooms = [*found.values()]
    if whole and all(len(grid.groups(room)) == 1 for room in rooms):
        return dict(sorted((cell, n) for n, room in enumerate(rooms) for cell in room)), []
    return {(row, col): row for row, col in grid.cells}, rooms
