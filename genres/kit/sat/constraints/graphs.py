"""Lines between any points. These rules are lazy: a guess that breaks one is cut off."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping
from functools import cached_property

from genres.kit.grid import Cell
from genres.kit.sat.model import Assignment, Clause

Edges = Mapping[int, tuple[Cell, Cell]]
"""Each line that could be drawn, by its literal, with its two ends."""


class Graph:
    def __init__(self, edges: Edges) -> None:
        self.edges = edges

    @cached_property
    def _at(self) -> Mapping[Cell, list[tuple[int, Cell]]]:
        found = defaultdict(list)
        for literal, (a, b) in self.edges.items():
            found[a].append((literal, b))
            found[b].append((literal, a))
        return found

    def circuit_through(self, literal: int, holds: Container[int]) -> list[int]:
        """The shortest of those drawn that take in this line, or nothing."""
        start, end = self.edges[literal]
        tree = self._tree(start, holds, without=literal, goal=end)
        return [literal, *self._way_up(tree, end)] if end in tree else []

    def no_circuit(self, holds: Assignment) -> Iterator[Clause]:
        """A lazy rule."""
        towards_root: dict[Cell, Cell] = {}
        for literal in sorted(holds.intersection(self.edges)):
            a, b = self.edges[literal]
            while a in towards_root:
                a = towards_root[a]
            while b in towards_root:
                b = towards_root[b]
            if a == b:
                yield [-line for line in self.circuit_through(literal, holds)]
            else:
                towards_root[max(a, b)] = min(a, b)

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

    def _tree(
        self, start: Cell, holds: Container[int], without: int = 0, goal: Cell | None = None
    ) -> dict[Cell, int]:
        """Each point that lines lead to, with the last of them."""
        tree, todo = {start: 0}, [start]
        for point in todo:
            if point == goal:
                break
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
