"""Rules that genres share, in plain Python. Nothing here knows of SAT."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from genres.kit.grid import Cell, Direction, Grid
from genres.kit.puzzle import Solution


def cells_with(solution: Solution, text: str) -> set[Cell]:
    return {cell for cell, written in solution.items() if written == text}


def is_connected(grid: Grid, cells: Collection[Cell]) -> bool:
    """No cells at all count as connected."""
    return len(grid.groups(cells)) <= 1


def all_reach_edge(grid: Grid, cells: Collection[Cell]) -> bool:
    return all(any(map(grid.on_edge, group)) for group in grid.groups(cells))


def has_2x2(grid: Grid, cells: set[Cell]) -> bool:
    return any(map(cells.issuperset, grid.squares))


def has_neighbours(grid: Grid, cells: set[Cell]) -> bool:
    return any(not cells.isdisjoint(grid.neighbours[cell]) for cell in cells)


def in_line(grid: Grid, cells: Collection[Cell], cell: Cell, way: Direction) -> Iterator[Cell]:
    """Those of `cells` in an unbroken line beyond `cell`."""
    return takewhile(cells.__contains__, grid.ray(cell, way))


def sight(grid: Grid, cells: Collection[Cell], cell: Cell) -> int:
    """`cell` itself, and those of `cells` in unbroken lines from it."""
    return 1 + len([seen for way in Direction for seen in in_line(grid, cells, cell, way)])
