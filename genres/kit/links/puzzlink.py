"""puzz.link addresses: `<genre>/[v:<variant>/][<flags>/]<columns>/<rows>/<body>`, and files."""

import re
from collections.abc import Mapping, Sequence

from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Regions
from genres.kit.givens.coding.codec import PuzzLink, Unpacked
from genres.kit.givens.coding.errors import LinkError, damaged, foreign, marked_variant, variant
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.grid import Cell, Grid
from genres.kit.links.assembly import assemble, check_agreement, checked_grid

SITE = "https://puzz.link/p?"


_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
"""The rows and columns of the boxes that the site draws unasked, by the grid's side."""
_AFTER_GENRE = re.compile(
    r"(?:(?P<flags>[a-zA-Z]*)/)?(?P<cols>[0-9]{1,6})/(?P<rows>[0-9]{1,6})(?:/(?P<body>.*))?"
)


def read_puzzlink(
    path: str, genres: Sequence[Genre], asked: Genre | None, options: Options
) -> Puzzle:
    name, _, rest = path.partition("/")
    if marked := re.search(r"(?:^|/)v:([^/]*)", path):
        raise marked_variant(marked[1])
    named, site = _find(name, genres, asked)
    if not (parts := _AFTER_GENRE.fullmatch(rest)):
        raise damaged("the grid's size is missing")
    grid = checked_grid(int(parts["rows"]), int(parts["cols"]))
    found = _begun(named, site, grid, parts["flags"] or "")
    site.body.unpack((parts["body"] or "").rstrip("/"), found)
    return _finished(asked or named, found, options)


def unmarked(path: str) -> str:
    return re.sub("/v:[^/]*", "", path, count=1)


def read_saved(text: str, genres: Sequence[Genre], asked: Genre | None, options: Options) -> Puzzle:
    lines = SavedLines(text)
    named, site = _find(lines.genre, genres, asked)
    rows = lines.number()
    grid = checked_grid(rows, rows if named.default_regions else lines.number())
    found = _begun(named, site, grid, lines.flags())
    site.body.restore(lines, found)
    return _finished(asked or named, found, options)


def write_puzzlink(puzzle: Puzzle) -> str | None:
    """None where the site lacks the genre, or cannot hold this puzzle."""
    genre, grid, site = puzzle.genre, puzzle.grid, puzzle.genre.puzzlink
    if site is None or (body := site.body.pack(puzzle)) is None:
        return None
    if genre.regions is Regions.OPTIONAL and puzzle.regions and puzzle.regions != _boxes(grid):
        return None
    if puzzle.given_parts:
        # The site would check a puzzle without any part that the body has no place for.
        site.body.unpack(body, found := Unpacked(grid, ""))
        if _finished(genre, found, puzzle.options).given_parts != puzzle.given_parts:
            return None
    if body.endswith("."):
        body += "/"  # or chat programs take the last clue for a full stop
    start = "/".join(filter(None, (site.names[0], site.body.flags(puzzle))))
    return f"{SITE}{start}/{grid.cols}/{grid.rows}/{body}"


def _find(name: str, genres: Sequence[Genre], asked: Genre | None) -> tuple[Genre, PuzzLink]:
    name = re.sub(r"(_edit|_play)$", "", name.lower())
    for genre in genres:
        if genre.puzzlink and not genre.same_as and name in genre.puzzlink.names:
            if asked:
                check_agreement(asked, [genre])
            return genre, genre.puzzlink
    raise foreign(name)


def _begun(genre: Genre, site: PuzzLink, grid: Grid, flags: str) -> Unpacked:
    for flag in flags:
        if flag in site.variant_flags:
            raise variant(f"an extra rule ({site.variant_flags[flag]}; flag '{flag}')")
        if flag not in site.harmless_flags:
            raise variant(f"a flag that we do not know ('{flag}')")
    if genre.regions is Regions.OPTIONAL and _boxes(grid) is None:
        raise LinkError(
            f"puzz.link has no boxes for a {grid.rows}x{grid.cols} {genre.title}. "
            "Draw it in Penpa+, or type the grid."
        )
    return Unpacked(grid, flags)


def _finished(genre: Genre, found: Unpacked, options: Options) -> Puzzle:
    options = {**found.options, **options}
    return assemble(genre, found.grid, found.clues, found.walls, options, found.parts)


def _boxes(grid: Grid) -> Mapping[Cell, int] | None:
    if grid.rows != grid.cols or grid.rows not in _BOXES:
        return None
    high, wide = _BOXES[grid.rows]
    return {(row, col): row // high * high + col // wide for row, col in grid.cells}
