"""A grid divided into regions by walls between its cells."""

from collections.abc import Collection, Iterator

from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.model import Assignment, Clause, Model, Visible


class Division:
    """Every wall separates two regions. A guess starts from no walls, which is seldom wrong."""

    def __init__(self, model: Model, grid: Grid) -> None:
        self.grid = grid
        self.between = dict(zip(grid.pairs, model.vars(len(grid.pairs)), strict=True))
        self.walls: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
        """For each cell and each of its neighbours, that a wall separates them."""
        for (first, second), wall in self.between.items():
            self.walls[first][second] = self.walls[second][first] = wall
        for a, b, c, d in self.crossings():
            model.clauses += (-a, b, c, d), (a, -b, c, d), (a, b, -c, d), (a, b, c, -d)
        model.lazy.append(self._no_inner_walls)

    def crossings(self) -> list[tuple[int, int, int, int]]:
        """The four walls that can meet at each inner point of the grid."""
        walls = self.walls
        return [
            (walls[a][b], walls[a][c], walls[b][d], walls[c][d]) for a, b, c, d in self.grid.squares
        ]

    def regions(self, holds: Assignment) -> dict[Cell, list[Cell]]:
        """Each cell's region in a guess. The cells of one region share one list."""
        found: dict[Cell, list[Cell]] = {}
        for first in self.grid.cells:
            if first not in found:
                region = found[first] = [first]
                for cell in region:
                    for near, wall in self.walls[cell].items():
                        if wall not in holds and near not in found:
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
            return {cell: str(len(regions[cell])) for cell in self.grid.cells}

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {
                cell: [-wall if solution[n] == solution[cell] else wall for n, wall in near.items()]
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
