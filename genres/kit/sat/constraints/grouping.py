"""Connected groups of cells, be they of one colour or the regions of a division."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from operator import neg

from genres.kit.grid import Cell, Grid
from genres.kit.polyominoes import Polyomino
from genres.kit.sat.constraints.flood import Members, join_up
from genres.kit.sat.constraints.owners import joined_to
from genres.kit.sat.constraints.pieces import placements
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, Assignment, Model

_MOST_STEPS = 6000
"""Past this many cells times steps, a group is joined up lazily."""


class Grouping:
    def __init__(
        self, model: Model, grid: Grid, inside: Layer, link: Callable[[Cell, Cell], int]
    ) -> None:
        """`link` says that a group which holds the first cell goes on to the second, beside it."""
        self.model, self.grid, self.inside = model, grid, inside
        self.links = {a: {b: link(a, b) for b in near} for a, near in grid.neighbours.items()}
        self._placed: dict[Polyomino, dict[tuple[Cell, ...], int]] = {}
        self._round: dict[tuple[Cell, int], Members] = {}

    def groups(self, holds: Assignment) -> list[list[Cell]]:
        """Those of a guess. Each begins with its first cell, and every start of it is connected."""
        found, seen = [], set[Cell]()
        for first, literal in self.inside.items():
            if literal in holds and first not in seen:
                found.append(group := list(self.ways_from(first, holds)))
                seen.update(group)
        return found

    def ways_from(self, start: Cell, holds: Assignment) -> dict[Cell, Cell]:
        """The cells of its group in a guess, nearest first, each with the one that leads to it."""
        came_from, queue = {start: start}, [start]
        for cell in queue:
            for near, link in self.links[cell].items():
                if link in holds and near not in came_from:
                    came_from[near] = cell
                    queue.append(near)
        return came_from

    def joining(self, marked: Sequence[Cell], count: int, holds: Assignment) -> list[Cell]:
        """Few connected cells of a guess's group that take in so many of the marked ones."""
        came_from, cells = self.ways_from(marked[0], holds), {marked[0]: None}
        for cell in [cell for cell in came_from if cell in marked][:count]:
            while cell not in cells:
                cells[cell], cell = None, came_from[cell]
        return list(cells)

    def is_not_joined(self, cells: Sequence[Cell]) -> list[int]:
        """A clause against these connected cells being in one group."""
        own = set(cells)
        links = (n for a in cells for b, n in self.links[a].items() if b in own and n != FALSE)
        return [*dict.fromkeys([-self.inside[cells[0]], *map(neg, links)])]

    def is_not_group(self, cells: Sequence[Cell]) -> list[int]:
        """A clause against these connected cells being one whole group."""
        own = set(cells)
        ways_out = (
            n for a in cells for b, n in self.links[a].items() if b not in own and n != FALSE
        )
        return [*self.is_not_joined(cells), *dict.fromkeys(ways_out)]

    def places(self, shape: Polyomino) -> Iterator[list[Cell]]:
        """Wherever a group could have this shape, turned or mirrored."""
        room = [cell for cell, literal in self.inside.items() if literal != FALSE]
        for cells in placements(self.grid, shape, room):
            if all(self.links[a].get(b) != FALSE for a, b in combinations(cells, 2)):
                yield cells

    def placed(self, shape: Polyomino) -> Mapping[tuple[Cell, ...], int]:
        """For each of those places, the literal that says it is a whole group."""
        if shape not in self._placed:
            self._placed[shape] = {
                tuple(cells): -self.model.any_of(*self.is_not_group(cells))
                for cells in self.places(shape)
            }
        return self._placed[shape]

    def round(self, seed: Cell, most: int) -> Members:
        """The seed's group, which the caller knows to have at most so many cells."""
        if (seed, most) not in self._round:
            with self.model.always():
                self._round[seed, most] = self._grow(seed, most)
        return self._round[seed, most]

    def _grow(self, seed: Cell, most: int) -> Members:
        model, distance, queue = self.model, {seed: 0}, [seed]
        for cell in queue:
            for near, link in self.links[cell].items():
                if link != FALSE and near not in distance and distance[cell] < most - 1:
                    distance[near] = distance[cell] + 1
                    queue.append(near)
        members = dict(zip(queue, [self.inside[seed], *model.vars(len(queue) - 1)], strict=True))
        for cell, member in members.items():
            model.clauses += (-member, self.inside[cell]), (-member, members[seed])
            for near, link in self.links[cell].items():
                other = members.get(near, FALSE)
                model.clauses += (-member, -link, other), (-member, -other, link)
        if most < len(self.grid.cells) and len(queue) * most <= _MOST_STEPS:
            join_up(model, self.grid, members, distance, most - 1, stride=2)
        else:
            joined_to(model, self.grid, seed, members)
        return members
