"""A loop along the grid lines, written as a shading: the cells on one side of it are `#`."""

from collections.abc import Sequence
from itertools import combinations, product

from genres.kit.board import INSIDE, UNSHADED, State
from genres.kit.forms.key import Key, KeyKind, RunsKey
from genres.kit.forms.pad import LineKind, Pad
from genres.kit.forms.shading import Shading
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import FALSE, Model, Visible
from genres.kit.shapes import Layers, borders


class Outline(Shading):
    """A shading that is only drawn as a loop, so its colours are keys too."""

    inside: State

    penpa_tool = "combi", ["edgex", 3]
    framed = False

    @property
    def keys(self) -> Sequence[Key]:
        sides = {KeyKind.INSIDE: self.inside, KeyKind.OUTSIDE: ~self.inside}
        gives = "the length of each run of cells {} the loop"
        own = [RunsKey(k, gives.format(k), state, "side of the loop") for k, state in sides.items()]
        return [*own, *super().keys]

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(lines=LineKind.OUTLINE, empty=None)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        inside = frozenset(self.inside.cells(solution))
        return Layers(inside=inside, fence=borders(puzzle.grid, dict.fromkeys(inside, True)))


class EdgeLoop(Outline):
    @property
    def keys(self) -> Sequence[Key]:
        return super().keys[:2]

    def jottings(
        self, model: Model, grid: Grid, visible: Visible, solution: Solution
    ) -> dict[int, Cell]:
        """People draw edges before they know which side is in."""
        inside = dict(zip(grid.cells, visible.literals, strict=True))
        facts = {}
        for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
            around = [(row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)]
            edges = []
            for a, b in zip(around, around[1:] + around[:1], strict=True):
                edges.append(model.differ(inside.get(a, FALSE), inside.get(b, FALSE)))
                if a in grid and b in grid:
                    facts[edges[-1] if solution[a] != solution[b] else -edges[-1]] = min(a, b)
            # No dead end, and no fork
            model.clauses += [[-e if n == m else e for m, e in enumerate(edges)] for n in range(4)]
            model.clauses += combinations([-edge for edge in edges], 3)
        return facts


SHADING_AS_LOOP = Outline(UNSHADED)
EDGE_LOOP = EdgeLoop(INSIDE)
