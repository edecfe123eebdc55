"""A solution that a link carries, in the form that its marks suggest. No rule has checked it."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from enum import Enum, auto

from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.coding.stamps import Spot, cell_at
from genres.kit.givens.coding.walls import enclosed, walls_between
from genres.kit.grid import Cell, Grid, Solution, Wall

Segment = tuple[Spot, Spot]
"""The upper or left end first."""

_COMPASS = {(-2, 0): "n", (2, 0): "s", (0, 2): "e", (0, -2): "w"}


class Drawn(Enum):
    SHADING = auto()
    STARS = auto()
    NUMBERS = auto()
    SOME_NUMBERS = auto()
    LOOP = auto()
    OUTLINE = auto()
    DIVISION = auto()


@dataclass(frozen=True)
class Carried:
    drawn: Drawn
    grid: Grid
    solution: Solution
    given: Collection[Cell] = ()


def filled(
    drawn: Drawn, grid: Grid, texts: Mapping[Cell, str], given: Set[Cell] = frozenset()
) -> Carried:
    return Carried(drawn, grid, {cell: texts.get(cell, ".") for cell in grid.cells}, given)


def numbered(grid: Grid, texts: Mapping[Cell, str], given: Set[Cell]) -> Carried:
    if not all(re.fullmatch("0|[1-9][0-9]{0,2}", text) for text in texts.values()):
        raise LinkError("it has letters, signs or cells that are not checked")
    if len(texts) == len(grid.cells):
        return filled(Drawn.NUMBERS, grid, texts, given)
    if "0" in texts.values():
        raise LinkError("it has both zeros and empty cells")
    return filled(Drawn.SOME_NUMBERS, grid, texts, given)


def looped(grid: Grid, lines: Set[Segment], shaded: Set[Cell]) -> Carried | None:
    """If the lines make one loop through unshaded cells."""
    texts = dict.fromkeys(shaded, "#")
    for spot, ways in (loop := _loop(lines)).items():
        if (cell := cell_at(spot)) is None or cell in shaded:
            return None
        texts[cell] = ways
    return filled(Drawn.LOOP, grid, texts) if loop else None


def outlined(grid: Grid, edges: Set[Segment]) -> Carried | None:
    """If the edges make one loop."""
    inside, within = {}, False
    for row, col in grid.cells:
        within = (col > 0 and within) != (((2 * row, 2 * col), (2 * row + 2, 2 * col)) in edges)
        inside[row, col] = "#" if within else "."
    return filled(Drawn.OUTLINE, grid, inside) if _loop(edges) else None


def divided(grid: Grid, edges: Set[Segment]) -> Carried | None:
    """If each edge is on the frame, or between two regions."""
    walls: set[Wall] = set()
    for (top, left), (bottom, right) in edges:
        if (bottom - top, right - left) not in _COMPASS:
            return None
        wall = (bottom // 2 - 1, right // 2 - 1), (top // 2, left // 2)
        if all(cell in grid for cell in wall):
            walls.add(wall)
    regions = enclosed(grid, walls)
    if walls != walls_between(grid, regions):
        return None
    return filled(Drawn.DIVISION, grid, {cell: str(n + 1) for cell, n in regions.items()})


def _loop(segments: Set[Segment]) -> dict[Spot, str]:
    """The ways out of each of its points, or nothing unless they make one loop."""
    near: dict[Spot, set[Spot]] = defaultdict(set)
    for one, other in segments:
        near[one].add(other)
        near[other].add(one)
    ways = {
        (down, across): "".join(
            way for (d, a), way in _COMPASS.items() if (down + d, across + a) in others
        )
        for (down, across), others in near.items()
    }
    if not near or any(len(ways[spot]) != 2 or len(near[spot]) != 2 for spot in near):
        return {}
    seen = {spot := min(near)}
    while onward := near[spot] - seen:
        seen.add(spot := min(onward))
    return ways if len(seen) == len(near) else {}
