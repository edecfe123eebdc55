"""How often a loop through cell centres enters a region, and how long it stays."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from genres.kit.grid import Cell
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.loops import Loop
from genres.kit.sat.model import FALSE, Model


def visits_once(model: Model, loop: Loop, regions: Mapping[Cell, int]) -> None:
    """Walked with its inside on the left, the line enters and leaves each region once.

    That propagates better than counting two crossings. A cell in no region is off the loop.
    """
    entries, exits = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for a, b in loop.grid.pairs:
        if a in regions and b in regions and regions[a] != regions[b]:
            row, col = a
            corners = ((row - 1, col), a) if row == b[0] else (a, (row, col - 1))
            left, right = (loop.inside.get(corner, FALSE) for corner in corners)
            for start, end, inner, outer in (a, b, left, right), (b, a, right, left):
                step = model.var()
                model.clauses += (-inner, outer, step), (-step, inner), (-step, -outer)
                exits[regions[start]].append(step)
                entries[regions[end]].append(step)
    for steps in entries, exits:
        for region in dict.fromkeys(regions.values()):
            exactly(model, steps[region], 1)


def stays(model: Model, loop: Loop, room: Collection[Cell]) -> Iterator[list[int]]:
    """For 1 step, then 2, and so on: literals of which one holds if a visit has that many."""
    links = {}
    for cell in room:
        (row, col), ways = cell, loop.exits[cell]
        for near, link in ((row + 1, col), ways.s), ((row, col + 1), ways.e):
            if near in room and link != FALSE:
                links[cell, near] = links[near, cell] = link
    # For each step, taken one way: that it is the last of so many.
    last = links
    while True:
        yield list(dict.fromkeys(last.values()))
        into = defaultdict[Cell, list[tuple[Cell, int]]](list)
        for (start, end), literal in last.items():
            into[end].append((start, literal))
        last = {}
        for (start, end), link in links.items():
            if before := [literal for source, literal in into[start] if source != end]:
                longer = last[start, end] = model.var()
                model.clauses += (-longer, link), (-longer, *before)
                model.clauses += [(longer, -link, -literal) for literal in before]
