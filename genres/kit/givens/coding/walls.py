"""Both sites store regions as the walls between cells."""

from collections.abc import Collection, Mapping

from genres.kit.givens.coding.errors import damaged
from genres.kit.grid import Cell, Grid, Wall, cell_name

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def sides(grid: Grid) -> tuple[list[Wall], list[Wall]]:
    """Every place for a wall: those right of a cell, and those below one, in reading order."""
    return (
        [((row, col), (row, col + 1)) for row, col in grid.cells if col + 1 < grid.cols],
        [((row, col), (row + 1, col)) for row, col in grid.cells if row + 1 < grid.rows],
    )


def walls_between(grid: Grid, regions: Mapping[Cell, object]) -> set[Wall]:
    return {(a, b) for a, b in grid.pairs if regions[a] != regions[b]}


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


def _fives(grid: Grid) -> list[list[Wall]]:
    """The places that each base-32 digit of a border covers, most significant first."""
    return [places[at : at + 5] for places in sides(grid) for at in range(0, len(places), 5)]


def read_walls(body: str, grid: Grid) -> set[Wall]:
    walls: set[Wall] = set()
    for places, digit in zip(_fives(grid), body, strict=False):
        if digit not in _DIGITS:
            raise damaged(f"the walls at {cell_name(places[0][0])} cannot be read")
        walls.update(place for bit, place in enumerate(places) if int(digit, 32) & 16 >> bit)
    return walls


def write_walls(walls: Collection[Wall], grid: Grid) -> str:
    return "".join(
        _DIGITS[sum(16 >> bit for bit, place in enumerate(places) if place in walls)]
        for places in _fives(grid)
    )
