"""A grid divided into regions by walls between its cells."""

from collections.abc import Collection, Container, Iterator, Set
from itertools import accumulate, pairwise

from genres.kit.grid import Cell, Direction, Grid, Solution
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause, Model, Visible

Sides = int
"""Some sides of a cell: add 1 for up, 2 down, 4 left and 8 right."""


def sides_in(region: Container[Cell], cell: Cell) -> Sides:
    """Those by which the region goes on from the cell."""
    return sum(1 << n for n, near in enumerate(_beside(cell)) if near in region)


def _beside(cell: Cell) -> tuple[Cell, ...]:
    row, col = cell
    return (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)


class Division:
    """Every wall separates two regions. A guess starts from no walls, which is seldom wrong."""

    def __init__(self, model: Model, grid: Grid, holes: Set[Cell] = frozenset()) -> None:
        self.model, self.grid, self.holes = model, grid, holes
        self.cells = [cell for cell in grid.cells if cell not in holes]
        pairs = [*filter(holes.isdisjoint, grid.pairs)]
        self.between = dict(zip(pairs, model.vars(len(pairs)), strict=True))
        self.walls: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
        """For each cell and each of its neighbours, that a wall separates them."""
        for first, second in grid.pairs:
            wall = self.between.get((first, second), TRUE)
            self.walls[first][second] = self.walls[second][first] = wall
        for a, b, c, d in self.crossings():
            model.clauses += (-a, b, c, d), (a, -b, c, d), (a, b, -c, d), (a, b, c, -d)
        model.lazy.append(self._no_inner_walls)

    @property
    def inside(self) -> dict[Cell, int]:
        return {cell: FALSE if cell in self.holes else TRUE for cell in self.grid.cells}

    def round(self, cell: Cell) -> list[int]:
        """Its four walls, in the order of `Direction`. The grid's edge is one."""
        walls = self.walls[cell]
        return [walls.get(near, TRUE) for near in _beside(cell)]

    def run(self, cell: Cell, way: Direction, most: int) -> list[int]:
        """In unary, the cells beyond it that way before a wall, counted no further than `most`."""
        walls = (self.walls[a][b] for a, b in pairwise([cell, *self.grid.ray(cell, way)[:most]]))
        return [-blocked for blocked in accumulate(walls, self.model.any_of)]

    def crossings(self) -> list[tuple[int, int, int, int]]:
        """The four walls that can meet at each inner point of the grid."""
        walls = self.walls
        return [
            (walls[a][b], walls[a][c], walls[b][d], walls[c][d]) for a, b, c, d in self.grid.squares
        ]

    def regions(self, holds: Assignment) -> dict[Cell, list[Cell]]:
        """Each cell's region in a guess. The cells of one region share one list."""
        found: dict[Cell, list[Cell]] = {}
        for first in self.cells:
            if first not in found:
                region = found[first] = [first]
                for cell in region:
                    for near, wall in self.walls[cell].items():
                        if wall not in holds and near not in found and wall != TRUE:
                            found[near] = region
                            region.append(near)
        return found

    def is_not_region(self, cells: Collection[Cell]) -> list[int]:
        """A clause against these connected cells being one whole region."""
        inside = set(cells)
        return [
            wall if near in inside else -wall
            for cell in cells
            for near, wall in self.walls[cell].items()
            if near > cell or near not in inside
        ]

    def written(self) -> Visible:
        """The solution that has its region's size in each cell. Neighbours must differ in size."""

        def read(holds: Assignment) -> Solution:
            regions = self.regions(holds)
            return {c: str(len(regions[c])) if c in regions else "." for c in self.grid.cells}

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {
                cell: [
                    -wall if solution[n] == solution[cell] else wall
                    for n, wall in near.items()
                    if wall != TRUE
                ]
                for cell, near in self.walls.items()
            }

        return Visible(list(self.between.values()), read, spell)

    def _no_inner_walls(self, holds: Assignment) -> Iterator[Clause]:
        regions = self.regions(holds)
        for (first, second), wall in self.between.items():
            if wall in holds and regions[first] is regions[second]:
                yield [-wall, *self.way_round(first, second, holds)]

    def way_round(self, start: Cell, end: Cell, holds: Assignment) -> Iterator[int]:
        """The missing walls on a shortest path between two cells of one region."""
        came_from, queue = {start: start}, [start]
        for cell in queue:
            for near, wall in self.walls[cell].items():
                if wall not in holds and near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
            if end in came_from:
                break
        while end != start:
            yield self.walls[end][came_from[end]]
            end = came_from[end]


def two_colourable(model: Model, division: Division) -> None:
    """Two colours can tell all neighbours apart, which is so unless three walls meet at a point."""
    for a, b, c, d in division.crossings():
        model.clauses += (a, -b, -c, -d), (-a, b, -c, -d), (-a, -b, c, -d), (-a, -b, -c, d)
