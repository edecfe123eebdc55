"""Puzzles and solutions as text. Reading forgives what editors, keyboards and spreadsheets do."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from genres.kit import layout
from genres.kit.clues import Arrow, Clue, ClueKind, Count, Mark, Number, Runs
from genres.kit.genre import Example, Form, Genre, Regions
from genres.kit.grid import MAX_SIDE, Cell, Direction, Grid, Wall, cell_name
from genres.kit.layout import Rows
from genres.kit.puzzle import Flaw, InvalidPuzzleError, Options, Puzzle, Solution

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
    genre: Genre,
    grid: str | None,
    regions: str | None = None,
    options: Options | None = None,
    walls: str | None = None,
) -> Puzzle:
    """Raises InvalidPuzzleError with every flaw."""
    tables = {
        "grid": _table("grid", grid, partial(_clue_rows, genre)),
        "regions": _table("regions", regions, _label_rows),
    }
    defaults = {o.name: o.default for o in genre.options if o.default is not None}
    options = {**defaults, **(options or {})}
    clues, flaws = _clues(genre, tables["grid"])
    if flaws := [*_field_flaws(genre, tables, options), *_shape_flaws(tables), *flaws]:
        raise InvalidPuzzleError(flaws)

    rows = tables["grid"] or tables["regions"]
    size = Grid(len(rows), len(rows[0]))
    puzzle = Puzzle(genre, size, clues, None, options, _walls(genre, size, walls or ""))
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
    if puzzle.walls:
        fields["walls"] = " ".join(map(_wall_name, sorted(puzzle.walls)))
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


def _clue_rows(genre: Genre, lines: list[str]) -> Rows:
    separators = ";" if Runs in genre.clue_kinds else ",;"

    def split(lines: list[str]) -> Rows:
        plainer = [line.translate(_PLAIN) for line in lines]
        return layout.split_rows(plainer, separators, partial(_is_cell, genre))

    lines = [line.lower() for line in lines]
    if genre.form is Form.DIGITS:
        return layout.digit_square(lines, split, blanks=_LOOKALIKES["."])
    return split(lines)


def _label_rows(lines: list[str]) -> Rows:
    return layout.split_rows(lines, ",;", lambda word: len(word) == 1)


def _is_cell(genre: Genre, word: str) -> bool:
    return word == "." or bool(_clue(genre, word))


def _table(field: str, text: str | None, split: Callable[[list[str]], Rows]) -> Rows:
    """A size line may give rows or columns first. It is only held against the rows below it."""
    rows, size = layout.sized_rows(layout.lines_of(text or ""), split)
    if size and len(widths := set(map(len, rows))) == 1:
        found = (len(rows), widths.pop())
        if sorted(size) != sorted(found):
            message = (
                f"the first line of `{field}` reads as the size {size[0]}x{size[1]}, but the rows "
                f"below it are {found[0]}x{found[1]}; correct that line or the rows"
            )
            raise InvalidPuzzleError([Flaw(message, field=field)])
    return rows


def _walls(genre: Genre, grid: Grid, text: str) -> frozenset[Wall]:
    words = re.findall(r"[^\s,;]+", layout.plain(text).upper())
    if not words:
        return frozenset()
    if not genre.wall_rule:
        message = f"{genre.title} has no given walls; remove `walls`"
        raise InvalidPuzzleError([Flaw(message, field="walls")])
    named = {_wall_name(way): pair for pair in grid.pairs for way in (pair, (pair[1], pair[0]))}
    cure = "name the two cells of the grid that it lies between, as in R1C1-R1C2"
    if unknown := [word for word in words if word not in named]:
        raise InvalidPuzzleError(
            [Flaw(f"“{word[:20]}” is not a wall; {cure}", field="walls") for word in unknown]
        )
    return frozenset(named[word] for word in words)


def _wall_name(wall: Wall) -> str:
    return "-".join(map(cell_name, wall))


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
