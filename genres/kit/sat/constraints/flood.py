"""A connected set of cells, grown from a seed no further than its size allows."""

from collections.abc import Container, Iterator, Mapping, Sequence, Set

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.large_areas import LargeArea, area_is
from genres.kit.sat.model import FALSE, TRUE, Model

Members = Mapping[Cell, int]
"""A literal for each cell that a set could hold. It cannot hold any other."""

SHARED_SIZE = 24
"""From this size, seeds in one set share a flood. Below it, one each propagates better."""
PATCHED_SIZE = 12
"""From this size, cells are counted patch by patch, and not by their distance."""
MOST_STEPS = 6000
"""Past this many cells times steps, walks and a counter slow the solver more than they tell it."""


def flood(
    model: Model,
    grid: Grid,
    seed: Sequence[Cell],
    size: int,
    room: Container[Cell],
    when: int = TRUE,
    worth: float = 1,
) -> Members:
    """A connected seed and cells of `room` joined to it, `size` in all; none unless `when`.

    `worth` scales `MOST_STEPS`, where walks tell the solver more or less than is usual.
    """
    growth = size - len(seed)
    distance = distances(grid, seed, room, growth)
    if when == FALSE or not len(seed) <= size <= len(distance):
        model.add(-when)
        return {}
    grown = list(distance)[len(seed) :]
    members = dict.fromkeys(seed, when) | dict(zip(grown, model.vars(len(grown)), strict=True))
    if when != TRUE:
        model.clauses += [(-members[cell], when) for cell in grown]
    if len(grown) * growth > MOST_STEPS * worth:
        model.lazy.append(LargeArea(model, grid, members, seed, size, when))
        return members
    # All walks from one cell to another have the same parity, so half the lengths will do.
    join_up(model, grid, members, distance, growth, stride=2 if len(seed) == 1 else 1)
    if size >= PATCHED_SIZE:
        area_is(model, {cell: members[cell] for cell in grown}, growth, when)
    else:
        count_outwards(
            model, [(members[cell], distance[cell]) for cell in reversed(grown)], growth, when
        )
    return members


def floods(
    model: Model,
    grid: Grid,
    seeds: Sequence[tuple[Sequence[Cell], int]],
    size: int,
    room: Set[Cell],
) -> Iterator[Members]:
    """Floods of one size, such that one holds a seed's first cell if the seed's literal holds.

    The caller must see to it that floods which meet are equal, and that no seed is split.
    """
    earlier: list[Members] = []
    for cell, (seed, needed) in model.each({seed[0]: (seed, needed) for seed, needed in seeds}):
        when = needed
        if holders := [members[cell] for members in earlier if cell in members]:
            when = -model.any_of(-needed, *holders)
        members = flood(model, grid, seed, size, room, when)
        yield members
        if size >= SHARED_SIZE:
            earlier.append(members)
            room = room - set(seed)
            if when == TRUE and len(seed) + len(room) < 2 * size:
                room = set()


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


def join_up(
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


def count_outwards(model: Model, cells: Sequence[tuple[int, int]], total: int, when: int) -> None:
    """Just `total` of the cells are members. Each is a literal and a distance, furthest first.

    A member at distance d needs d - 1 nearer ones, so the running count stays short
    where most of the cells are, and a few far members already rule out all the others.
    """
    clauses = model.clauses
    # count[n] says that at least `least + n` of the cells so far are members.
    count, least = [when], 0
    for seen, (member, steps) in enumerate(cells, 1):
        before = [*count, FALSE]
        if seen + total > len(cells):
            # Too few cells are left to make up the total, unless one more is found by now.
            least += 1
            before = before[1:]
            clauses.append((-when, before[0], member))
        count = [when, *model.vars(min(seen, total - steps + 1) - least)]
        for now, already, one_short in zip(count[1:], before[1:], before, strict=False):
            clauses += (
                (-already, now),
                (-one_short, -member, now),
                (-now, already, member),
                (-now, one_short),
            )
        clauses.append((-before[len(count) - 1], -member))
