"""Lines through cell centres that may end at some cells, and pair those up."""

from collections.abc import Collection, Mapping
from itertools import combinations

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.counting import at_most_one, exactly_one
from genres.kit.sat.constraints.loops import Exits, Loop
from genres.kit.sat.model import FALSE, TRUE, Model


def open_lines(model: Model, grid: Grid, ends: Collection[Cell], *, single: bool) -> Loop:
    """Elsewhere a line neither stops nor forks. With `single`, just one leaves each end."""
    south = {(r, c): model.var() for r, c in grid.cells if r + 1 < grid.rows}
    east = {(r, c): model.var() for r, c in grid.cells if c + 1 < grid.cols}
    exits, clauses = dict[Cell, Exits](), model.clauses
    for row, col in grid.cells:
        n, w = south.get((row - 1, col), FALSE), east.get((row, col - 1), FALSE)
        s, e = south.get((row, col), FALSE), east.get((row, col), FALSE)
        exits[row, col] = Exits(n, s, e, w)
        if (row, col) not in ends:
            clauses += combinations((-n, -s, -e, -w), 3)
            clauses += (-n, s, e, w), (n, -s, e, w), (n, s, -e, w), (n, s, e, -w)
        elif single:
            exactly_one(model, [way for way in (n, s, e, w) if way != FALSE])
    return Loop(grid, exits)


def label_bits(model: Model, grid: Grid, lines: Loop, bits: int) -> dict[Cell, range]:
    """A label in binary for each cell, which is the same all along a line."""
    labels = {cell: model.vars(bits) for cell in grid.cells}
    for link, (a, b) in lines.edges.items():
        for one, other in zip(labels[a], labels[b], strict=True):
            model.clauses += (-link, -one, other), (-link, one, -other)
    return labels


def beside_taut_lines(model: Model, grid: Grid, lines: Loop, ends: Mapping[Cell, int]) -> None:
    """Implied, where `lines` join just the ends of equal number, and nothing else is drawn.

    Such lines can be pulled taut: cut each short where it runs beside itself, and move each upper
    corner down into an empty cell, until neither can be done. Far fewer drawings are taut, so the
    solver looks for one of those. The lines are that one, unless its last move could be undone.
    """
    taut = open_lines(model, grid, ends, single=True)
    exits, clauses, numbers = taut.exits, model.clauses, sorted({*ends.values()})
    used = {cell: TRUE if cell in ends else model.any_of(*exits[cell]) for cell in grid.cells}
    labels: dict[Cell, list[int]] = {}
    for cell in grid.cells:
        if cell in ends:
            labels[cell] = [TRUE if number == ends[cell] else FALSE for number in numbers]
        else:
            labels[cell] = list(model.vars(len(numbers)))
            clauses.append((-used[cell], *labels[cell]))
            at_most_one(model, [-used[cell], *labels[cell]])
    for link, (a, b) in taut.edges.items():
        for one, other in zip(labels[a], labels[b], strict=True):
            clauses += (-link, -one, other), (-link, one, -other), (link, -one, -other)

    undone = []
    for a, b, c, d in grid.squares:
        top, left, right, bottom = exits[a].e, exits[a].s, exits[b].s, exits[c].e
        clauses += combinations((-top, -left, -right, -bottom), 3)
        # The cell inside an upper corner is in use, so it is an end or turns the same way.
        if a not in ends and d not in ends:
            clauses += (-top, -left, exits[d].s), (-top, -left, exits[d].e)
            undone.append((right, bottom, -used[a]))
        if b not in ends and c not in ends:
            clauses += (-top, -right, exits[c].s), (-top, -right, exits[c].w)
            undone.append((left, bottom, -used[b]))
        # A detour that was cut out: of two cells, or of more, which then had a bend.
        for link, p, q in (top, c, d), (bottom, a, b), (left, b, d), (right, a, c):
            undone.append((link, -used[p], -used[q]))
        undone += combinations([-used[cell] for cell in (a, b, c, d)], 3)
    slack, possible = model.var(), [own for own in undone if FALSE not in own]
    signs = model.vars(len(possible))
    clauses.append((-slack, *signs))
    clauses += [(-sign, need) for sign, own in zip(signs, possible, strict=True) for need in own]
    for real, own in zip(lines.links, taut.links, strict=True):
        clauses += (slack, -real, own), (slack, real, -own)
