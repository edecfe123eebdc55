"""A connected set of cells, grown from a seed no further than its size allows."""

from collections.abc import Container, Mapping, Sequence

from genres.kit.grid import Cell, Grid
from genres.kit.model import FALSE, TRUE, Model

Members = Mapping[Cell, int]
"""A literal for each cell that a set could hold. It cannot hold any other."""


def flood(
    model: Model,
    grid: Grid,
    seed: Sequence[Cell],
    size: int,
    room: Container[Cell],
    when: int = TRUE,
) -> Members:
    """The seed and cells of `room` joined to it, `size` in all; but none, unless `when` holds."""
    growth = size - len(seed)
    distance = distances(grid, seed, room, growth)
    if not len(seed) <= size <= len(distance):
        model.add(-when)
        return {}
    grown = list(distance)[len(seed) :]
    members = dict.fromkeys(seed, when) | dict(zip(grown, model.vars(len(grown)), strict=True))
    # Every walk from one cell to another has the same parity, so half the lengths are enough.
    _join_up(model, grid, members, distance, growth, stride=2 if len(seed) == 1 else 1)
    _count(model, [(members[cell], distance[cell]) for cell in reversed(grown)], growth, when)
    return members


def distances(
    grid: Grid, seed: Sequence[Cell], room: Container[Cell], limit: int
) -> dict[Cell, int]:
    """The steps from the seed to each cell of `room` within `limit` of it, nearest first."""
    distance, queue = dict.fromkeys(seed, 0), list(seed)
    for cell in queue:
        steps = distance[cell] + 1
        if steps > limit:
            break
        for near in grid.neighbours[cell]:
            if near in room and near not in distance:
                distance[near] = steps
                queue.append(near)
    return distance


def _join_up(
    model: Model,
    grid: Grid,
    members: Members,
    distance: Mapping[Cell, int],
    limit: int,
    stride: int,
) -> None:
    """Each member can be reached from the seed in `limit` steps, walking on members."""
    # within[cell][n] says that n steps are enough. For the longest walk, that is being a member.
    within = {cell: [member] * (limit + 1) for cell, member in members.items()}
    for cell, steps in distance.items():
        if steps > 1:
            for length in range(steps, limit + 1 - stride, stride):
                within[cell][length] = model.var()
    clauses = model.clauses
    for cell, steps in distance.items():
        if steps <= 1:
            continue
        own = within[cell]
        beside = [(distance[n], within[n]) for n in grid.neighbours[cell] if n in distance]
        for length in range(steps, limit + 1, stride):
            clauses.append([-own[length], *[w[length - 1] for d, w in beside if d < length]])
            if length + stride <= limit:
                clauses.append((-own[length], own[length + stride]))


def _count(model: Model, cells: Sequence[tuple[int, int]], total: int, when: int) -> None:
    """Just `total` of the cells are members. Each is a literal and a distance, furthest first.

    A member at distance d needs d - 1 nearer ones, so the running count stays short
    where most of the cells are, and a few far members already rule out all the others.
    """
    if when != TRUE:
        model.clauses += [(-member, when) for member, _ in cells]
    clauses = model.clauses
    # count[n] says that at least n of the cells so far are members. It ends in FALSE.
    count = [TRUE, FALSE]
    for seen, (member, steps) in enumerate(cells, 1):
        least = max(total - (len(cells) - seen), 0)
        most = min(seen, total - steps + 1)
        before = [*count, FALSE]
        count = [TRUE, *[when] * least, *model.vars(most - least), FALSE]
        for n in range(max(least, 1), most + 2):
            now, already, one_short = count[n], before[n], before[n - 1]
            clauses += (
                (-already, now),
                (-one_short, -member, now),
                (-now, already, member),
                (-now, one_short),
            )
