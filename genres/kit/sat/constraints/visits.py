"""How often a loop through cell centres enters a region."""

from collections import defaultdict
from collections.abc import Mapping

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.loops import Loop
from genres.kit.sat.model import FALSE, Model


def visits_once(model: Model, grid: Grid, loop: Loop, regions: Mapping[Cell, int]) -> None:
    """Walked with its inside on the left, the line enters and leaves each of several regions once.

    That propagates better than counting two crossings.
    """
    entries, exits = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for a, b in grid.pairs:
        if regions[a] != regions[b]:
            row, col = a
            corners = ((row - 1, col), a) if row == b[0] else (a, (row, col - 1))
            left, right = (loop.inside.get(corner, FALSE) for corner in corners)
            for start, end, inner, outer in (a, b, left, right), (b, a, right, left):
                step = model.var()
                model.clauses += (-inner, outer, step), (-step, inner), (-step, -outer)
                exits[regions[start]].append(step)
                entries[regions[end]].append(step)
    for steps in *entries.values(), *exits.values():
        exactly(model, steps, 1)
