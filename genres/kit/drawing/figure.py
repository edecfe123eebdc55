"""What a puzzle and its solution look like, in terms that any medium can print."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from genres.kit.clues import Mark
from genres.kit.genre import Form
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.puzzle import Puzzle, Solution

Corner = tuple[int, int]
"""A crossing of grid lines, named after the cell whose top left corner it is."""
Edge = tuple[Corner, Corner]
"""One side of a cell, from its upper or left end."""

_SIDES = {"n": Direction.UP, "s": Direction.DOWN, "w": Direction.LEFT, "e": Direction.RIGHT}


@dataclass(frozen=True)
class Figure:
    """Everything on a board but its ruling and its clues."""

    shaded: frozenset[Cell] = frozenset()
    tinted: frozenset[Cell] = frozenset()
    """The darker of two colours."""
    walls: frozenset[Edge] = frozenset()
    fence: frozenset[Edge] = frozenset()
    """A loop along the grid lines."""
    inside: frozenset[Cell] = frozenset()
    track: Mapping[Cell, frozenset[Direction]] = field(default_factory=dict)
    """The sides by which a loop through cell centres leaves each cell."""
    rays: Mapping[Cell, Direction] = field(default_factory=dict)
    numbers: Mapping[Cell, str] = field(default_factory=dict)
    """Those that the solver wrote."""
    stars: frozenset[Cell] = frozenset()


def figure_of(puzzle: Puzzle, solution: Solution | None) -> Figure:
    given = frozenset(cell for cell, clue in puzzle.clues.items() if clue is Mark.SHADED)
    figure = Figure() if solution is None else _solved(puzzle, solution)
    walls = _borders(puzzle.grid, puzzle.regions) if puzzle.regions else frozenset()
    walls |= {(second, (first[0] + 1, first[1] + 1)) for first, second in puzzle.walls}
    return replace(figure, shaded=figure.shaded | given, walls=figure.walls | walls)


def has_frame(puzzle: Puzzle) -> bool:
    """Where the solver's loop may run along the rim, a frame would hide it."""
    return puzzle.genre.form not in (Form.EDGE_LOOP, Form.SHADING_AS_LOOP)


def stars_wanted(puzzle: Puzzle) -> int | str | None:
    return puzzle.options.get("stars") if puzzle.genre.form is Form.STARS else None


def rim(grid: Grid) -> frozenset[Edge]:
    return _outline(grid, frozenset(grid.cells))


def _outline(grid: Grid, cells: frozenset[Cell]) -> frozenset[Edge]:
    return frozenset(e for e, one, other in _edges(grid) if (one in cells) != (other in cells))


def _solved(puzzle: Puzzle, solution: Solution) -> Figure:
    grid, form = puzzle.grid, puzzle.genre.form
    hashed = frozenset(cell for cell in grid.cells if solution[cell] == "#")
    written = {cell: text for cell, text in solution.items() if text not in ("#", ".")}
    unclued = {cell: text for cell, text in written.items() if cell not in puzzle.clues}
    match form:
        case Form.SHADING:
            return Figure(shaded=hashed)
        case Form.SHADING_AS_LOOP | Form.EDGE_LOOP:
            inside = hashed if form is Form.EDGE_LOOP else frozenset(grid.cells) - hashed
            return Figure(fence=_outline(grid, inside), inside=inside)
        case Form.CENTRE_LOOP:
            track = {cell: frozenset(map(_SIDES.__getitem__, t)) for cell, t in written.items()}
            return Figure(shaded=hashed, track=track)
        case Form.RAYS:
            return Figure(rays={cell: Direction(text) for cell, text in unclued.items()})
        case Form.AREAS | Form.DIGITS:
            unknown = {cell: solution[cell] for cell, n in puzzle.numbers.items() if n is None}
            return Figure(
                numbers=unclued | unknown,
                walls=_borders(grid, solution) if form is Form.AREAS else frozenset(),
                tinted=_checkering(grid, solution) if puzzle.genre.look.checkered else frozenset(),
            )
        case Form.STARS:
            return Figure(stars=frozenset(written))


def _edges(grid: Grid) -> Iterator[tuple[Edge, Cell, Cell]]:
    """Every edge with the cells on its two sides, which may lie off the grid."""
    for row in range(grid.rows + 1):
        for col in range(grid.cols + 1):
            if col < grid.cols:
                yield ((row, col), (row, col + 1)), (row - 1, col), (row, col)
            if row < grid.rows:
                yield ((row, col), (row + 1, col)), (row, col - 1), (row, col)


def _borders(grid: Grid, labels: Mapping[Cell, object]) -> frozenset[Edge]:
    return frozenset(e for e, one, other in _edges(grid) if labels.get(one) != labels.get(other))


def _checkering(grid: Grid, solution: Solution) -> frozenset[Cell]:
    """The rarer colour. It flips at every border, so each cell follows from one before it."""
    dark = {(0, 0): False}
    for row, col in grid.cells[1:]:
        before = (row, col - 1) if col else (row - 1, col)
        dark[row, col] = dark[before] != (solution[before] != solution[row, col])
    rarer = 2 * sum(dark.values()) <= len(dark)
    return frozenset(cell for cell in grid.cells if dark[cell] == rarer)
