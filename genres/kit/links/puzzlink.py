"""puzz.link addresses: `<genre>/[v:<variant>/][<flags>/]<columns>/<rows>/<body>`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from genres.kit.clues import Clue
from genres.kit.genre import Body, Genre, PuzzLink, Regions
from genres.kit.grid import Cell, Grid
from genres.kit.links import codes
from genres.kit.links.assembly import assemble, check_agreement, checked_grid
from genres.kit.links.errors import LinkError, damaged, foreign, marked_variant, variant
from genres.kit.links.walls import walls_between, walls_of
from genres.kit.puzzle import Options, Puzzle

SITE = "https://puzz.link/p?"


@dataclass(frozen=True)
class _Layout:
    """A body is some of these, in this order."""

    count: bool = False
    cells: codes.CellCodec | None = None
    walls: bool = False


_LAYOUTS = {
    Body.NUMBERS: _Layout(cells=codes.NUMBERS),
    Body.NUMBERS_THEN_BORDERS: _Layout(cells=codes.NUMBERS, walls=True),
    Body.SLITHER: _Layout(cells=codes.SLITHER),
    Body.PEARLS: _Layout(cells=codes.PEARLS),
    Body.ARROWS: _Layout(cells=codes.ARROWS),
    Body.RUNS: _Layout(cells=codes.RUNS),
    Body.BORDERS: _Layout(walls=True),
    Body.STARS_THEN_BORDERS: _Layout(count=True, walls=True),
}
_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
"""The rows and columns of the boxes that the site draws unasked, by the grid's side."""
_LETTERED, _PACKED = "d", "c"
"""Old links flag how their borders are written: one character a cell, or as today."""
_AFTER_GENRE = re.compile(
    r"(?:(?P<flags>[a-zA-Z]*)/)?(?P<cols>[0-9]{1,6})/(?P<rows>[0-9]{1,6})(?:/(?P<body>.*))?"
)


def read_puzzlink(
    path: str, genres: Sequence[Genre], asked: Genre | None, options: Options
) -> Puzzle:
    name, _, rest = path.partition("/")
    if marked := re.search(r"(?:^|/)v:([^/]*)", path):
        raise marked_variant(marked[1])
    named, site = find_on_site(name, genres)
    if asked:
        check_agreement(asked, [named])
    if not (parts := _AFTER_GENRE.fullmatch(rest)):
        raise damaged("the grid's size is missing")
    grid = checked_grid(int(parts["rows"]), int(parts["cols"]))
    flags, body, layout = parts["flags"] or "", parts["body"] or "", _LAYOUTS[site.body]
    check_flags(flags, site)
    check_boxes(named, grid)

    clues: dict[Cell, Clue] = {}
    if layout.count:
        count, _, body = body.partition("/")
        if not re.fullmatch("[0-9]{1,3}", count):
            raise damaged(f"the count of {named.options[0].name} is missing")
        options = {named.options[0].name: int(count), **options}
    body = body.rstrip("/")
    if layout.cells:
        clues, body = layout.cells.read(body, grid)
        body = _optional_walls(body, grid) if layout.walls else ""
    if site.body is Body.BORDERS and _LETTERED in flags:
        walls = walls_between(grid, {cell: body[n : n + 1] for n, cell in enumerate(grid.cells)})
    else:
        walls = codes.read_walls(body, grid) if layout.walls else set()
    return assemble(asked or named, grid, clues, walls, options)


def write_puzzlink(puzzle: Puzzle) -> str | None:
    """None where the site lacks the genre, or cannot hold this puzzle."""
    genre, grid, regions = puzzle.genre, puzzle.grid, puzzle.regions
    if genre.puzzlink is None:
        return None
    layout = _LAYOUTS[genre.puzzlink.body]
    body = layout.cells.write(puzzle.clues, grid) if layout.cells else ""
    if body is None:
        return None
    if layout.count:
        body = f"{puzzle.options[genre.options[0].name]}/{body}"
    if layout.walls and (regions or puzzle.walls):
        body += codes.write_walls(walls_of(puzzle), grid)
    elif regions and regions != _boxes(grid):
        return None
    if body.endswith("."):
        body += "/"  # or chat programs take the last clue for a full stop
    return f"{SITE}{genre.puzzlink.names[0]}/{grid.cols}/{grid.rows}/{body}"


def find_on_site(name: str, genres: Sequence[Genre]) -> tuple[Genre, PuzzLink]:
    name = re.sub(r"(_edit|_play)$", "", name.lower())
    for genre in genres:
        if genre.puzzlink and not genre.same_as and name in genre.puzzlink.names:
            return genre, genre.puzzlink
    raise foreign(name)


def check_flags(flags: str, site: PuzzLink) -> None:
    known = site.harmless_flags + (_LETTERED + _PACKED if site.body is Body.BORDERS else "")
    for flag in flags:
        if flag in site.variant_flags:
            raise variant(f"an extra rule ({site.variant_flags[flag]}; flag '{flag}')")
        if flag not in known:
            raise variant(f"a flag that we do not know ('{flag}')")


def check_boxes(genre: Genre, grid: Grid) -> None:
    if genre.regions is Regions.OPTIONAL and _boxes(grid) is None:
        raise LinkError(
            f"puzz.link has no boxes for a {grid.rows}x{grid.cols} {genre.title}. "
            "Draw it in Penpa+, or type the grid."
        )


def _optional_walls(rest: str, grid: Grid) -> str:
    """Of what follows the last cell, the walls. The rest of a sentence may follow the link."""
    digits, after = re.split("(?![0-9a-z])", rest, maxsplit=1)
    wanted = len(codes.write_walls((), grid))
    if len(digits) < wanted and (word := re.search(r"\w+", after)):
        like_walls = re.search("[0-9]", word[0]) or re.fullmatch(f"[a-v]{{{wanted}}}", word[0])
        if digits or like_walls or word.start() == 0:
            raise damaged("there is a gap in its walls")
    return digits


def _boxes(grid: Grid) -> Mapping[Cell, int] | None:
    if grid.rows != grid.cols or grid.rows not in _BOXES:
        return None
    high, wide = _BOXES[grid.rows]
    return {(row, col): row // high * high + col // wide for row, col in grid.cells}
