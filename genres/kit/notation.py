"""Puzzles and solutions as text. Reading forgives what editors, keyboards and spreadsheets do."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from genres.kit.clues import Arrow, Clue, ClueKind, Count, Mark, Number, Runs
from genres.kit.genre import Example, Genre, Regions
from genres.kit.grid import MAX_SIDE, Cell, Direction, Grid
from genres.kit.puzzle import Flaw, InvalidPuzzleError, Options, Puzzle, Solution

Rows = list[list[str]]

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
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_NUMBER = r"0*[0-9]{1,6}"
_HOW_WRITTEN: dict[ClueKind, str] = {
    Number: "a number",
    Arrow: "an arrow (^ v < >)",
    Count: "a number with an arrow (2>)",
    Runs: "up to four lengths (1,3)",
    Mark.SHADED: "# for a shaded cell",
    Mark.WHITE_PEARL: "w for a white pearl",
    Mark.BLACK_PEARL: "b for a black pearl",
    Mark.UNKNOWN: "?",
}


def read_puzzle(
    genre: Genre, grid: str | None, regions: str | None = None, options: Options | None = None
) -> Puzzle:
    """Raises InvalidPuzzleError with every flaw."""
    tables = {
        "grid": _clue_rows(genre, grid or ""),
        "regions": _rows(regions or "", ",;", lambda word: len(word) == 1),
    }
    defaults = {o.name: o.default for o in genre.options if o.default is not None}
    options = {**defaults, **(options or {})}
    clues, flaws = _clues(genre, tables["grid"])
    if flaws := [*_field_flaws(genre, tables, options), *_shape_flaws(tables), *flaws]:
        raise InvalidPuzzleError(flaws)

    rows = tables["grid"] or tables["regions"]
    puzzle = Puzzle(genre, Grid(len(rows), len(rows[0])), clues, None, options)
    if tables["regions"]:
        puzzle = replace(puzzle, regions=_regions(puzzle.grid, _cells(tables["regions"])))
    elif genre.default_regions:
        puzzle = replace(puzzle, regions=genre.default_regions(puzzle))
    if flaws := list(genre.validate(puzzle) if genre.validate else ()):
        raise InvalidPuzzleError(flaws)
    return puzzle


def read_example(genre: Genre, example: Example) -> Puzzle:
    return read_puzzle(genre, example.grid, example.regions, example.options)


def puzzle_fields(puzzle: Puzzle) -> dict[str, str | int]:
    """The puzzle as a contest file has it."""
    genre, grid = puzzle.genre, puzzle.grid
    fields: dict[str, str | int] = {"genre": genre.name, **puzzle.options}
    if genre.clue_kinds:
        fields["grid"] = "\n".join(text_rows(grid, puzzle.clues))
    usual = genre.default_regions(puzzle) if genre.default_regions else None
    if puzzle.regions and puzzle.regions != usual:
        fields["regions"] = "\n".join(text_rows(grid, puzzle.regions))
    return fields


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
    if flaws := [
        Flaw(
            f"the cells labelled “{label[:20]}” are not in one piece; {cure}", min(piece), "regions"
        )
        for label, cells in labelled.items()
        for piece in sorted(grid.groups(cells), key=len, reverse=True)[1:]
    ]:
        raise InvalidPuzzleError(flaws)
    numbers = {label: number for number, label in enumerate(labelled)}
    return {cell: numbers[label] for cell, label in labels.items()}


def _clue_rows(genre: Genre, text: str) -> Rows:
    separators = ";" if Runs in genre.clue_kinds else ",;"
    text = unicodedata.normalize("NFKC", text).lower().translate(_PLAIN)
    return _rows(text, separators, partial(_is_cell, genre))


def _is_cell(genre: Genre, word: str) -> bool:
    return word == "." or bool(_clue(genre, word))


def _rows(text: str, separators: str, is_cell: Callable[[str], bool]) -> Rows:
    """Split text into rows of cells, however it was laid out."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    lines = [line for line in text.splitlines() if line.strip(" ")]
    if len(lines) == 1:  # as a one-line form field has it
        lines = re.split(r"[/;]|\\n", lines[0])
    # A little past the limit is enough to refuse, however much was pasted.
    lines = lines[: 4 * MAX_SIDE]
    for separator in "\t" + separators:
        if rows := _spreadsheet_rows(lines, separator):
            return rows
    rows = [words[: MAX_SIDE + 1] for line in lines if (words := line.split())]
    return _unpacked(rows, is_cell) or rows


def _spreadsheet_rows(lines: list[str], separator: str) -> Rows | None:
    """Cells between separators, where an empty cell may have been left blank."""
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    if len({len(row) for row in rows}) != 1 or len(rows[0]) == 1:
        return None
    cells = {cell for row in rows for cell in row}
    if any(" " in cell for cell in cells) or {"", "."} <= cells:
        return None
    # Tabs that only indent or trail the rows leave whole columns blank, and separate nothing.
    columns = zip(*rows, strict=True)
    if separator == "\t" and not any(any(column) and not all(column) for column in columns):
        return None
    return [[cell or "." for cell in row[: MAX_SIDE + 1]] for row in rows]


def _unpacked(rows: Rows, is_cell: Callable[[str], bool]) -> Rows | None:
    """Rows typed with nothing between the cells, where no two digits could be one number."""
    words = [row[0] for row in rows]
    if len(rows) < 2 or any(len(row) > 1 for row in rows) or len(set(map(len, words))) > 1:
        return None
    square = len(words[0]) == len(words)
    # Three numbers of three digits are far too large to be one column's clues.
    column = all(map(is_cell, words)) and not (square and len(words) > 2)
    if column or not all(map(is_cell, set("".join(words)))):
        return None
    doubtful = any(is_cell(pair) for word in words for pair in re.findall(r"\d[^.]", word))
    if doubtful and not square:
        return None
    return [list(word[: MAX_SIDE + 1]) for word in words]


def _field_flaws(genre: Genre, tables: Mapping[str, Rows], options: Options) -> Iterator[Flaw]:
    if tables["regions"] and genre.regions is Regions.NEVER:
        yield Flaw(f"{genre.title} has no regions; remove `regions`", field="regions")
    if not tables["regions"] and genre.regions is Regions.REQUIRED:
        yield Flaw(f"{genre.title} needs `regions`, with one label a cell", field="regions")
    elif not tables["grid"] and genre.clue_kinds:
        yield Flaw("there is no grid; add `grid: |` with its rows below, or a `url`")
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
    allowed = ", ".join(_HOW_WRITTEN[kind] for kind in genre.clue_kinds)
    cure = f"write {allowed}, or . for an empty cell" if allowed else "it has only `regions`"
    for cell, word in _cells(rows).items():
        if word == ".":
            continue
        if clue := _clue(genre, word):
            clues[cell] = clue
        else:
            packed = ", with spaces between cells" * all(
                _is_cell(genre, c) for c in word[:MAX_SIDE]
            )
            flaws.append(Flaw(f"“{word[:20]}” is not a {genre.title} clue; {cure}{packed}", cell))
    return clues, flaws


def _clue(genre: Genre, word: str) -> Clue | None:
    return next(filter(None, (_clue_of_kind(word, kind) for kind in genre.clue_kinds)), None)


def _clue_of_kind(word: str, kind: ClueKind) -> Clue | None:
    if len(word) > 20:
        return None
    if isinstance(kind, Mark):
        return kind if word == kind.value else None
    if kind is Number and re.fullmatch(rf"{_NUMBER}|\?", word):
        return Number(None if word == "?" else int(word))
    if kind is Arrow and re.fullmatch(r"[\^v<>]", word):
        return Arrow(Direction(word))
    if kind is Count and re.fullmatch(rf"{_NUMBER}[\^v<>]|[\^v<>]{_NUMBER}", word):
        return Count(int(word.strip("^v<>")), Direction(word.strip("0123456789")))
    if kind is Runs and re.fullmatch(r"[0-9?](,[0-9?]){0,3}", word):
        return Runs(tuple(None if part == "?" else int(part) for part in word.split(",")))
    return None
