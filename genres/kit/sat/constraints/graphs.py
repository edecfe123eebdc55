"""Lines between any points. These rules are lazy: a guess that breaks one is cut off."""

from collections.abc import Collection, Container, Iterator, Mapping

from genres.kit.grid import Cell
from genres.kit.sat.model import Assignment, Clause

Edges = Mapping[int, tuple[Cell, Cell]]
"""Each line that could be drawn, by its literal, with its two ends."""


class Graph:
    def __init__(self, edges: Edges) -> None:
        self.edges = edges
        self._at: dict[Cell, list[tuple[int, Cell]]] = {}
        for literal, (a, b) in edges.items():
            self._at.setdefault(a, []).append((literal, b))
            self._at.setdefault(b, []).append((literal, a))

    def circuit_through(self, literal: int, holds: Container[int]) -> list[int]:
        """The shortest of those drawn that take in this line, or nothing."""
        start, end = self.edges[literal]
        tree = self._tree(start, holds, without=literal)
        return [literal, *self._way_up(tree, end)] if end in tree else []

    def no_circuit(self, holds: Assignment) -> Iterator[Clause]:
        """A lazy rule."""
        seen, spare = set[Cell](), holds.intersection(self.edges)
        for start in self._at:
            if start not in seen:
                seen.update(tree := self._tree(start, holds))
                spare.difference_update(tree.values())
        for literal in sorted(spare):
            yield [-line for line in self.circuit_through(literal, holds)]

    def all_joined(self, points: Collection[Cell], holds: Assignment) -> Iterator[Clause]:
        """A lazy rule, once it has its points."""
        seen = set[Cell]()
        for start in points:
            if start not in seen:
                seen.update(tree := self._tree(start, holds))
                if not all(point in tree for point in points):
                    yield self.ways_out(tree)

    def ways_out(self, points: Collection[Cell]) -> list[int]:
        return [line for at in points for line, end in self._at.get(at, ()) if end not in points]

    def reached(self, start: Cell, holds: Container[int]) -> Collection[Cell]:
        return self._tree(start, holds).keys()

    def _tree(self, start: Cell, holds: Container[int], without: int = 0) -> dict[Cell, int]:
        """Each point that lines lead to, with the last of them."""
        tree, todo = {start: 0}, [start]
        for point in todo:
            for line, end in self._at.get(point, ()):
                if line in holds and end not in tree and line != without:
                    tree[end] = line
                    todo.append(end)
        return tree

    def _way_up(self, tree: Mapping[Cell, int], point: Cell) -> Iterator[int]:
        while line := tree[point]:
            yield line
            first, second = self.edges[line]
            point = first if point == second else second
