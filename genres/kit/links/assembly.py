"""What both readers do last: settle the genre, and make a puzzle of what the link holds."""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import replace

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.needs import Feature
from genres.kit.declaring.parts.table import Table
from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Regions
from genres.kit.declaring.rule import conditions_of
from genres.kit.declaring.variant import Variant
from genres.kit.givens.clues import Clue
from genres.kit.givens.coding.errors import LinkError, variant
from genres.kit.givens.coding.walls import enclosed, walls_between
from genres.kit.grid import MAX_SIDE, Cell, Grid, Wall, cell_name


def checked_grid(rows: int, cols: int) -> Grid:
    if not (0 < rows <= MAX_SIDE and 0 < cols <= MAX_SIDE):
        raise LinkError(
            f"The link's grid is {rows}x{cols}. Grids run from 1x1 to {MAX_SIDE}x{MAX_SIDE}."
        )
    return Grid(rows, cols)


def check_agreement(asked: Genre, named: Collection[Genre]) -> None:
    """A genre that the sites lack may be drawn under another's name. Any other clash is a slip."""
    for genre in named:
        same = (genre.same_as or genre.name) == (asked.same_as or asked.name)
        if not same and (asked.puzzlink or not genre.puzzlink):
            raise LinkError(
                f"The link says that it is {genre.title}, not {asked.title}. "
                "Leave the genre out, or correct the link."
            )


def assemble(
    genre: Genre,
    grid: Grid,
    clues: Mapping[Cell, Clue],
    walls: Set[Wall],
    options: Options,
    parts: Mapping[str, object] | None = None,
) -> Puzzle:
    for cell, clue in clues.items():
        if clue.kind not in genre.clue_kinds:
            raise variant(f"a clue at {cell_name(cell)} that {genre.title} does not have")
    parts = {name: value for name, value in (parts or {}).items() if value}
    if extra := sorted(parts.keys() - {part.field for part in genre.parts}):
        raise variant(f"{extra[0]} that {genre.title} does not have")
    for part in genre.parts:
        if isinstance(part, Table) and part.field in parts:
            area = part.area(parts[part.field], grid)
            grid = checked_grid(area.rows, area.cols)
        if walls and part.is_walls:
            bare = genre.regions is Regions.NEVER
            borders = set() if bare else walls_between(grid, enclosed(grid, walls))
            parts |= {part.field: frozenset(walls - borders)} if walls != borders else {}
            walls = borders
    puzzle = Puzzle(genre, grid, dict(sorted(clues.items())), None, _options(genre, options), parts)
    if walls and genre.regions is Regions.NEVER:
        raise variant(f"given walls (one is at {cell_name(min(walls)[0])})")
    if walls or genre.regions is Regions.REQUIRED:
        walls = {*walls, *(pair for pair in grid.pairs if not puzzle.holes.isdisjoint(pair))}
        regions = enclosed(grid, walls)
        if (loose := walls - walls_between(grid, regions)) and _may_heed_walls(puzzle):
            raise variant(f"a wall inside a region (at {cell_name(min(loose)[0])})")
        return replace(puzzle, regions=regions)
    return replace(puzzle, regions=usual_regions(puzzle))


def _may_heed_walls(puzzle: Puzzle) -> bool:
    """A wall inside a region means nothing where regions only have their shaded cells counted."""
    form = puzzle.genre.form
    about = (each for each in conditions_of(puzzle) if Feature.REGIONS in each.needs)
    counted = form.two_way and all(isinstance(c, Counting) and c.in_rooms for c in about)
    return form.joins_cells and not counted


def usual_regions(puzzle: Puzzle) -> Mapping[Cell, int] | None:
    return puzzle.genre.default_regions(puzzle) if puzzle.genre.default_regions else None


def _options(genre: Genre, given: Options) -> Options:
    if extra := sorted(given.keys() - {option.name for option in genre.options}):
        raise LinkError(f"{genre.title} has no '{extra[0]}'. Leave it out.")
    options: dict[str, int | str] = {}
    for option in genre.options:
        # A count is never assumed: it is part of the puzzle, as a clue is.
        value = given.get(option.name, option.default if option.choices else None)
        if value is None:
            raise LinkError(
                f"The link does not say how many {option.name} this {genre.title} has. "
                f"Give '{option.name}' with the link, or put '2 {option.name}' in its title."
            )
        options[option.name] = value
    return options


def with_variants(genre: Genre, variants: Iterable[Variant]) -> Genre:
    try:
        return genre.varied(*variants)
    except ValueError as error:
        raise LinkError(f"{error}.") from None
