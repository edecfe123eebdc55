"""Puzzles and solutions as text. Reading forgives what editors, keyboards and spreadsheets do."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any

from genres.kit import layout
from genres.kit.declaring.counted import Counting
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.declaring.parts.part import Field, Part, check_size
from genres.kit.declaring.parts.table import Table
from genres.kit.declaring.puzzle import Example, Flaw, Genre, Options, Puzzle, Regions, Solution
from genres.kit.declaring.variant import every_variant
from genres.kit.givens.clues import Clue, Mark, Number
from genres.kit.givens.coding.walls import enclosed, walls_between
from genres.kit.givens.given import InvalidPuzzleError, refuse
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import MAX_SIDE, Cell, Grid
from genres.kit.layout import Rows

FINGERPRINT_VERSION = 1
"""Raise it, and migrate the stored ones, if any puzzle's `puzzle_fields` must ever change."""

_Typed = tuple[str | None, Mapping[str, Field]]
"""A `grid`, and the fields of the parts."""
_HOLE = str(Mark.SHADED)
_LOOKALIKES = {
    ".": "-_‐‑‒–—−ー・·•。",
    "^": "↑⇑⇧⬆▲△∧ˆ",
    "v": "↓⇓⇩⬇▼▽∨",
    "<": "←⇐⇦⬅◀◁◄‹",
    ">": "→⇒⇨➡➔⮕▶▷►›",
    "#": "■█⬛",
    "w": "○◯⚪",
    "b": "●⬤⚫",
    ",": "、",
}
_PLAIN = {ord(other): plain for plain, others in _LOOKALIKES.items() for other in others}


def read_puzzle(
    genre: Genre,
    grid: str | None,
    regions: str | None = None,
    options: Options | None = None,
    parts: Mapping[str, Field] | None = None,
) -> Puzzle:
    """Raises InvalidPuzzleError with every flaw."""
    if any(part.field == Table.field for part in genre.parts):
        parts, grid = {**(parts or {}), Table.field: (grid or "").translate(_PLAIN)}, None
    tables = {
        "grid": _table("grid", grid, partial(_clue_rows, genre)),
        "regions": _table("regions", regions, _label_rows),
    }
    if HOLES in genre.parts and not tables["grid"]:  # `regions` can show the holes.
        tables["grid"] = [[w if w == _HOLE else "." for w in row] for row in tables["regions"]]
    defaults = {o.name: o.default for o in genre.options if o.default is not None}
    options, parts = {**defaults, **(options or {})}, parts or {}
    written = {part: parts[part.field] for part in genre.parts if part.field in parts}
    size = next(filter(None, (part.size(field) for part, field in written.items())), None)
    clues, flaws = _clues(genre, tables["grid"])
    refuse([*_field_flaws(genre, tables, options, parts, size), *_shape_flaws(tables), *flaws])

    if rows := tables["grid"] or tables["regions"]:
        size = Grid(len(rows), len(rows[0]))
    assert size, "a puzzle of no size has been refused"
    puzzle = Puzzle(genre, size, clues, None, options)
    if tables["regions"]:
        labels = _cells(tables["regions"])
        cut = [cell for cell in labels if labels[cell] == _HOLE and clues.get(cell) is Mark.SHADED]
        labels |= {cell: f"{_HOLE} {cell}" for cell in cut}
        puzzle = replace(puzzle, regions=_regions(puzzle.grid, labels))
    elif genre.default_regions:
        puzzle = replace(puzzle, regions=genre.default_regions(puzzle))
    for part, field in written.items():
        if value := part.read(field, puzzle):
            puzzle = replace(puzzle, parts={**puzzle.parts, part.field: value})
    return settled(puzzle)


def settled(puzzle: Puzzle) -> Puzzle:
    """In its one spelling. Raises InvalidPuzzleError."""
    if HOLES in puzzle.genre.parts and (cut := puzzle.cells_of(Mark.SHADED)):
        clues = {cell: clue for cell, clue in puzzle.clues.items() if clue is not Mark.SHADED}
        holes = {HOLES.field: frozenset({*cut, *puzzle.holes})}
        puzzle = replace(puzzle, clues=clues, parts={**puzzle.parts, **holes})
    if puzzle.genre.regions is Regions.REQUIRED and puzzle.regions and puzzle.holes:
        # A hole parts a region as a wall would, and is one by itself.
        walls = walls_between(puzzle.grid, {**puzzle.regions, **{c: c for c in puzzle.holes}})
        puzzle = replace(puzzle, regions=enclosed(puzzle.grid, walls))
    refuse(puzzle.genre.validate(puzzle))
    return puzzle.genre.tidy(puzzle)


def typed_readings(
    genre: Genre,
    grid: str | None,
    regions: str | None,
    options: Options,
    parts: Mapping[str, Field],
) -> list[Puzzle]:
    """As `read_puzzle`, but `grid` may hold other parts too, as a printed puzzle does.

    Gives every reading, likeliest first. If there is none, raises the flaws of the likeliest.
    """

    def is_cell(word: str) -> bool:
        return _is_cell(genre, word if genre.read_as.lettered else word.lower())

    def lifted(part: Part[Any], text: str | None, fields: Mapping[str, Field]) -> list[_Typed]:
        lines = [line.translate(_PLAIN) for line in layout.lines_of(text or "")]
        found = part.from_grid(lines, is_cell, genre.read_as) if lines else []
        return [("\n".join(way.rest), {**fields, part.field: way.field}) for way in found]

    ways: list[_Typed] = [(grid, parts)]
    errors, puzzles = [], []
    for part in (part for part in genre.parts if part.field not in parts):
        try:
            ways = [new for way in ways for new in (*lifted(part, *way), way)]
        except InvalidPuzzleError as error:
            errors.append(error)
    for text, fields in ways:
        try:
            puzzles.append(read_puzzle(genre, text, regions, options, fields))
        except InvalidPuzzleError as error:
            errors.append(error)
    if not puzzles:
        raise errors[0]
    counts = (c for c in genre.conditions if isinstance(c, Counting))
    if any(not (count.part or count.states_cell) for count in counts):
        # Numbers in cells are clues here, so those along its rim may be all that it has.
        puzzles.sort(key=lambda puzzle: -len(puzzle.grid.cells))
    return puzzles


def read_example(genre: Genre, example: Example) -> Puzzle:
    return read_puzzle(genre, example.grid, example.regions, example.options, example.parts)


def read_fields(genre: Genre, fields: Mapping[str, Any]) -> Puzzle:
    """The inverse of `puzzle_fields`. Fields that are not the puzzle's are passed over."""
    genre = genre.varied(*(every_variant()[name] for name in fields.get("variants", ())))
    options = {o.name: fields[o.name] for o in genre.options if o.name in fields}
    parts = {part.field: fields[part.field] for part in genre.parts if part.field in fields}
    return read_puzzle(genre, fields.get("grid"), fields.get("regions"), options, parts)


def puzzle_fields(puzzle: Puzzle) -> dict[str, Field]:
    """The puzzle as a contest file has it."""
    genre, grid = puzzle.genre, puzzle.grid
    own = {"definition": genre.origin.frozen} if genre.origin.frozen else {}
    variants = {"variants": [each.name for each in genre.variants]} if genre.variants else {}
    fields: dict[str, Field] = {"genre": genre.name, **own, **variants, **puzzle.options}
    if genre.clue_kinds:
        fields["grid"] = "\n".join(text_rows(grid, puzzle.clues))
    usual = genre.default_regions(puzzle) if genre.default_regions else None
    if puzzle.regions and puzzle.regions != usual:
        fields["regions"] = "\n".join(text_rows(grid, puzzle.regions))
    return fields | {part.field: part.write(value, puzzle) for part, value in puzzle.given_parts}


def fingerprint(puzzle: Puzzle) -> str:
    """The same for the same puzzle, however it was typed or is drawn.

    Stored ones tell who has seen a grid, so what they are made from is a format, with a version.
    """
    genre, fields = puzzle.genre, puzzle_fields(puzzle)
    own = fields.pop("definition", None)
    fields["genre"] = genre.origin.meaning if own else genre.same_as or genre.name
    return sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def text_rows(grid: Grid, cells: Mapping[Cell, object]) -> list[str]:
    return [" ".join(str(cells.get(c, ".")) for c in grid.row(r)) for r in range(grid.rows)]


def read_solution(text: str) -> Solution:
    return _cells([line.split() for line in text.splitlines() if line.strip()])


def _cells(rows: Rows) -> dict[Cell, str]:
    return {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row)}


def _regions(grid: Grid, labels: Mapping[Cell, str]) -> dict[Cell, int]:
    """Numbered in reading order. A picture would show each piece of a label as a region."""
    labelled: dict[str, list[Cell]] = {}
    for cell, label in labels.items():
        labelled.setdefault(label, []).append(cell)
    cure = "join them, or give this piece its own label"
    refuse(
        Flaw(
            f"the cells labelled “{label[:20]}” are not in one piece; {cure}", min(piece), "regions"
        )
        for label, cells in labelled.items()
        for piece in sorted(grid.groups(cells), key=len, reverse=True)[1:]
    )
    numbers = {label: number for number, label in enumerate(labelled)}
    return {cell: numbers[label] for cell, label in labels.items()}


def _clue_rows(genre: Genre, lines: list[str]) -> Rows:
    separators = ";" if read_clue(genre, "1,1") else ",;"
    # Where a dash is a clue, it is no blank.
    plain = {n: s for n, s in _PLAIN.items() if s != "." or not read_clue(genre, chr(n))}

    def split(lines: list[str]) -> Rows:
        plainer = [line.translate(plain) for line in lines]
        return layout.split_rows(plainer, separators, partial(_is_cell, genre))

    lines = lines if genre.read_as.lettered else [line.lower() for line in lines]
    # Under another reading, a 0 or an X may be a clue.
    if genre.form.digits and genre.read_as is LITERALLY:
        return layout.digit_square(lines, split, blanks=_LOOKALIKES["."])
    return split(lines)


def _label_rows(lines: list[str]) -> Rows:
    return layout.split_rows(lines, ",;", lambda word: len(word) == 1)


def _is_cell(genre: Genre, word: str) -> bool:
    return word == "." or bool(read_clue(genre, word))


def _table(field: str, text: str | None, split: Callable[[list[str]], Rows]) -> Rows:
    rows, size = layout.sized_rows(layout.lines_of(text or ""), split)
    check_size(field, size, rows)
    return rows


def _field_flaws(
    genre: Genre,
    tables: Mapping[str, Rows],
    options: Options,
    parts: Collection[str],
    size: Grid | None,
) -> Iterator[Flaw]:
    for name in sorted({*parts} - {part.field for part in genre.parts}):
        yield Flaw(f"{genre.title} has no given {name}; remove `{name}`", field=name)
    if tables["regions"] and genre.regions is Regions.NEVER:
        yield Flaw(f"{genre.title} has no regions; remove `regions`", field="regions")
    if not tables["regions"] and genre.regions is Regions.REQUIRED:
        yield Flaw(f"{genre.title} needs `regions`, with one label a cell", field="regions")
    elif not (tables["grid"] or size) and (genre.clue_kinds or not tables["regions"]):
        yield Flaw("there is no grid; give `grid` its rows, or use a link")
    elif size and max(size.rows, size.cols) > MAX_SIDE:
        yield Flaw(f"a grid may be at most {MAX_SIDE} by {MAX_SIDE} cells")
    for option in genre.options:
        if option.name not in options:
            yield Flaw(f"{genre.title} needs `{option.name}`", field=option.name)


def _shape_flaws(tables: Mapping[str, Rows]) -> Iterator[Flaw]:
    sizes = {}
    for field, rows in tables.items():
        widths = [len(row) for row in rows]
        if max(len(rows), *widths, 0) > MAX_SIDE:
            yield Flaw(f"`{field}` may be at most {MAX_SIDE} by {MAX_SIDE} cells", field=field)
        elif rows:
            usual = max(widths, key=widths.count)
            sizes[field] = f"{len(rows)}x{usual}"
            for row, width in enumerate(widths):
                if width != usual:
                    message = (
                        f"row {row + 1} of `{field}` has {width} cell{'s' * (width != 1)} and "
                        f"row {widths.index(usual) + 1} has {usual}; "
                        "put a space between cells, and . in an empty one"
                    )
                    yield Flaw(message, (row, min(width, usual)), field)
    if len(set(sizes.values())) > 1:
        message = f"`regions` is {sizes['regions']} and `grid` is {sizes['grid']}; they must match"
        yield Flaw(message, field="regions")


def _clues(genre: Genre, rows: Rows) -> tuple[dict[Cell, Clue], list[Flaw]]:
    clues, flaws = {}, []
    allowed = ", ".join(kind.how for kind in genre.clue_kinds)
    allowed += ", ? for an empty circle" * (genre.vaguest_clue == Number(None))
    allowed += ", a capital letter for a number" * genre.read_as.lettered
    cure = f"write {allowed}, or . for an empty cell" if allowed else "it has only `regions`"
    for cell, word in _cells(rows).items():
        if word == ".":
            continue
        if clue := read_clue(genre, word):
            clues[cell] = clue
        else:
            packed = ", with spaces between cells" * all(
                _is_cell(genre, c) for c in word[:MAX_SIDE]
            )
            flaws.append(Flaw(f"“{word[:20]}” is not a {genre.title} clue; {cure}{packed}", cell))
    return clues, flaws


def read_clue(genre: Genre, word: str) -> Clue | None:
    reading = genre.read_as
    readings = (kind.read(w, reading) for w in reading.spellings(word) for kind in genre.clue_kinds)
    return next(filter(None, readings), None) if len(word) <= 20 else None
