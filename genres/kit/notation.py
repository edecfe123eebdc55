"""Puzzles and solutions as text."""

import re
from collections.abc import Mapping
from dataclasses import replace

from genres.kit.clues import Arrow, Clue, ClueKind, Count, Mark, Number, Runs
from genres.kit.genre import Example, Genre
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.puzzle import Flaw, InvalidPuzzleError, Options, Puzzle, Solution


def read_puzzle(
    genre: Genre, grid: str | None, regions: str | None = None, options: Options | None = None
) -> Puzzle:
    """Raises InvalidPuzzleError with every flaw."""
    shape, texts = _table(grid or regions or "")
    clues, flaws = {}, []
    for cell, text in texts.items() if grid else ():
        if found := next(filter(None, (_clue(text, k) for k in genre.clue_kinds)), None):
            clues[cell] = found
        elif text != ".":
            flaws.append(Flaw(f"{text} is not a {genre.title} clue", cell))
    defaults = {o.name: o.default for o in genre.options if o.default is not None}
    puzzle = Puzzle(genre, shape, clues, None, {**defaults, **(options or {})})
    if regions:
        labels: dict[str, int] = {}
        numbered = {c: labels.setdefault(t, len(labels)) for c, t in _table(regions)[1].items()}
        puzzle = replace(puzzle, regions=numbered)
    elif genre.default_regions:
        puzzle = replace(puzzle, regions=genre.default_regions(puzzle))
    if flaws := flaws or list(genre.validate(puzzle) if genre.validate else ()):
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
    return _table(text)[1]


def _table(text: str) -> tuple[Grid, dict[Cell, str]]:
    rows = [line.split() for line in text.splitlines() if line.strip()]
    cells = {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row)}
    return Grid(len(rows), len(rows[0])), cells


def _clue(text: str, kind: ClueKind) -> Clue | None:
    if isinstance(kind, Mark):
        return kind if text == kind.value else None
    if kind is Number and re.fullmatch(r"\d+|\?", text):
        return Number(None if text == "?" else int(text))
    if kind is Arrow and re.fullmatch(r"[\^v<>]", text):
        return Arrow(Direction(text))
    if kind is Count and re.fullmatch(r"\d+[\^v<>]", text):
        return Count(int(text[:-1]), Direction(text[-1]))
    if kind is Runs and re.fullmatch(r"[\d?](,[\d?]){0,3}", text):
        return Runs(tuple(None if part == "?" else int(part) for part in text.split(",")))
    return None
