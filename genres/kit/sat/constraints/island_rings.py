"""Islands that meet at their corners must not ring off a part of the sea."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.flood import Members
from genres.kit.sat.model import FALSE, Assignment, Clause, Model

_COAST = -1
"""The edge of the grid, as one more island."""


def no_rings(model: Model, grid: Grid, islands: Sequence[Members]) -> None:
    """Implied where these are whole, separate islands, and the other cells are connected.

    Where two islands meet, the corner's other two cells are sea, and a ring would part them.
    """
    for members in islands:
        model.clauses += [
            (-member, -across, members.get((row + 1, col), FALSE), members.get((row, side), FALSE))
            for (row, col), member in members.items()
            for side in (col - 1, col + 1)
            if (across := members.get((row + 1, side)))
        ]
    model.lazy.append(_Rings(model, grid, islands))


class _Rings:
    """Cuts that name only who meets whom, and so hold whatever the islands' shapes."""

    def __init__(self, model: Model, grid: Grid, islands: Sequence[Members]) -> None:
        self.model, self.grid, self.islands = model, grid, islands
        self._owner = {
            member: (cell, island)
            for island, members in enumerate(islands)
            for cell, member in list(members.items())[1:]
        }
        self._clues = {next(iter(members)): n for n, members in enumerate(islands) if members}
        self._meets: dict[tuple[int, int], int] = {}

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        for ring in _cycles(self._meetings(holds)):
            pairs = [(min(pair), max(pair)) for pair in pairwise([*ring, ring[0]])]
            for pair in pairs:
                if pair not in self._meets:
                    meets = self._meets[pair] = self.model.var()
                    yield from ((*apart, meets) for apart in self._ways_to_meet(*pair))
            yield [-self._meets[pair] for pair in pairs]

    def _meetings(self, holds: Assignment) -> set[tuple[int, int]]:
        owners = dict(self._clues)
        owners.update(map(self._owner.__getitem__, holds.intersection(self._owner)))
        found, last_row, last_col = set(), self.grid.rows - 1, self.grid.cols - 1
        for (row, col), island in owners.items():
            if not (0 < row < last_row and 0 < col < last_col):
                found.add((_COAST, island))
            for side in col - 1, col + 1:
                if (other := owners.get((row + 1, side), island)) != island:
                    found.add((island, other) if island < other else (other, island))
        return found

    def _ways_to_meet(self, first: int, second: int) -> list[Clause]:
        members = self.islands[second].items()
        if first == _COAST:
            return [(-member,) for cell, member in members if self.grid.on_edge(cell)]
        other = self.islands[first]
        return [
            (-m, -other[near]) for cell, m in members for near in _corners(cell) if near in other
        ]


def _corners(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down in (-1, 1) for right in (-1, 1)]


def _cycles(links: set[tuple[int, int]]) -> Iterator[list[int]]:
    """A shortest cycle for each link that closes one."""
    linked: dict[int, list[int]] = {}
    for start, end in links:
        if start in linked and end in linked:
            came_from, queue = {start: start}, [start]
            for node in queue:
                for near in linked[node]:
                    if near not in came_from:
                        came_from[near] = node
                        queue.append(near)
                if end in came_from:
                    cycle = [end]
                    while cycle[-1] != start:
                        cycle.append(came_from[cycle[-1]])
                    yield cycle
                    break
        linked.setdefault(start, []).append(end)
        linked.setdefault(end, []).append(start)
