"""puzz.link's saved files: `pzprv3`, the genre, the size, any flag, then tables of cells.

The tables after the clues hold a solver's answer. Only given walls are taken from them.
"""

import re
from collections.abc import Sequence

from genres.kit.clues import Clue, Count, Mark, Number, Runs
from genres.kit.genre import Body, Genre
from genres.kit.grid import Cell, Direction, Grid, Wall, cell_name
from genres.kit.links.assembly import assemble, check_agreement, checked_grid
from genres.kit.links.errors import LinkError
from genres.kit.links.puzzlink import check_boxes, check_flags, find_on_site
from genres.kit.links.walls import sides, walls_between
from genres.kit.puzzle import Options, Puzzle

_PEARLS = {"1": Mark.WHITE_PEARL, "2": Mark.BLACK_PEARL}
_ARROWS = {"1": Direction.UP, "2": Direction.DOWN, "3": Direction.LEFT, "4": Direction.RIGHT}
_NUMBER = "[0-9]{1,6}"


class _Lines:
    def __init__(self, text: str) -> None:
        lines = [words for line in re.split(r"[\r\n/]|\\n", text) if (words := line.split())]
        self._joined = len(lines) == 1  # as a one-line form field has it
        self._left = ([[word] for word in lines[0]] if self._joined else lines)[::-1]

    def row(self, width: int) -> list[str]:
        count = width if self._joined else min(width, 1)
        words = [word for _ in range(count) if self._left for word in self._left.pop()]
        if len(words) != width:
            raise _damaged("a line is missing, or of the wrong length")
        return words

    def number(self) -> int:
        if not re.fullmatch(_NUMBER, word := self.row(1)[0]):
            raise _damaged("its size cannot be read")
        return int(word)

    def flags(self) -> str:
        return self.row(1)[0] if self._left and self._left[-1][0].isalpha() else ""

    def table(self, rows: int, cols: int) -> list[str]:
        return [word for _ in range(rows) for word in self.row(cols)]

    def cells(self, grid: Grid) -> dict[Cell, str]:
        return dict(zip(grid.cells, self.table(grid.rows, grid.cols), strict=True))

    def walls(self, grid: Grid, mark: str) -> set[Wall]:
        words = self.table(grid.rows, grid.cols - 1) + self.table(grid.rows - 1, grid.cols)
        places = (place for places in sides(grid) for place in places)
        return {place for place, word in zip(places, words, strict=True) if word.endswith(mark)}


def read_saved(text: str, genres: Sequence[Genre], asked: Genre | None, options: Options) -> Puzzle:
    lines = _Lines(text)
    version, name = lines.table(2, 1)
    named, site = find_on_site(name, genres)
    if asked:
        check_agreement(asked, [named])
    rows = lines.number()
    grid = checked_grid(rows, rows if named.default_regions else lines.number())
    check_flags(lines.flags(), site)
    check_boxes(named, grid)

    clues: dict[Cell, Clue] = {}
    walls: set[Wall] = set()
    if site.body is Body.STARS_THEN_BORDERS:
        options = {named.options[0].name: lines.number(), **options}
    if named.clue_kinds:
        words = lines.cells(grid).items()
        clues = {cell: clue for cell, word in words if (clue := _clue(word, site.body, cell))}
    elif site.body is Body.BORDERS and version != "pzprv3":
        walls = lines.walls(grid, "1")
    else:
        lines.number()  # of regions
        walls = walls_between(grid, lines.cells(grid))
    if site.body is Body.NUMBERS_THEN_BORDERS:
        lines.cells(grid)  # the solver's numbers
        walls = lines.walls(grid, "X")
    return assemble(asked or named, grid, clues, walls, options)


def _clue(word: str, body: Body, cell: Cell) -> Clue | None:
    # Nurikabe and Tapa keep a solver's shading and dots among the clues.
    if word == "." or (word in ("#", "+") and body in (Body.NUMBERS, Body.RUNS)):
        return None
    if re.fullmatch(f"({_NUMBER}|-)(,({_NUMBER}|-)){{0,3}}", word):
        values = tuple(None if part == "-" else int(part) for part in word.split(","))
        match body, values:
            case Body.RUNS, _:
                return Runs(values)
            case Body.PEARLS, _ if word in _PEARLS:
                return _PEARLS[word]
            case Body.ARROWS, (_, None):
                return Mark.UNKNOWN
            case Body.ARROWS, (way, int(count)) if str(way) in _ARROWS:
                return Count(count, _ARROWS[str(way)])
            case Body.NUMBERS | Body.NUMBERS_THEN_BORDERS | Body.SLITHER, (value,):
                return Number(value)
    raise _damaged(f"the clue at {cell_name(cell)} cannot be read")


def _damaged(what: str) -> LinkError:
    return LinkError(f"The saved puzzle is damaged or unfinished: {what}. Copy all of it again.")
