"""Both sites store regions as the walls between cells."""

from collections.abc import Collection, Mapping

from genres.kit.grid import Cell, Grid
from genres.kit.grid import Wall as Wall
from genres.kit.puzzle import Puzzle


def sides(grid: Grid) -> tuple[list[Wall], list[Wall]]:
    """Every place for a wall: those right of a cell, and those below one, in reading order."""
    return (
        [((row, col), (row, col + 1)) for row, col in grid.cells if col + 1 < grid.cols],
        [((row, col), (row + 1, col)) for row, col in grid.cells if row + 1 < grid.rows],
    )


def walls_between(grid: Grid, regions: Mapping[Cell, object]) -> set[Wall]:
    return {(a, b) for places in sides(grid) for a, b in places if regions[a] != regions[b]}


def walls_of(puzzle: Puzzle) -> set[Wall]:
    """Those that are given, and those round its regions."""
    return {*puzzle.walls, *(walls_between(puzzle.grid, puzzle.regions) if puzzle.regions else ())}


def enclosed(grid: Grid, walls: Collection[Wall]) -> dict[Cell, int]:
    """The regions that the walls enclose, numbered in reading order."""
    found: dict[Cell, int] = {}
    for number, first in enumerate(cell for cell in grid.cells if cell not in found):
        found[first] = number
        region = [first]
        for cell in region:
            for near in grid.neighbours[cell]:
                if near not in found and (min(cell, near), max(cell, near)) not in walls:
                    found[near] = number
                    region.append(near)
    return {cell: found[cell] for cell in grid.cells}
