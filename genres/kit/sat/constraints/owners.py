"""Regions of a division that are known by something in them: a clue, or a dot."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import combinations, pairwise

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.constraints.flood import Members
from genres.kit.sat.model import FALSE, Assignment, Clause, Model


def walled_in(model: Model, division: Division, members: Members) -> None:
    """Walls stand all round the members, and nowhere between two of them."""
    clauses = model.clauses
    for cell, member in members.items():
        for near, wall in division.walls[cell].items():
            if near not in members:
                clauses.append((-member, wall))
                continue
            clauses.append((-member, wall, members[near]))
            if near > cell:
                clauses.append((-member, -wall, -members[near]))


def one_owner_each(model: Model, cells: Iterable[Cell], regions: Iterable[Members]) -> None:
    owners: dict[Cell, list[int]] = {cell: [] for cell in cells}
    for members in regions:
        for cell, member in members.items():
            owners[cell].append(member)
    for candidates in owners.values():
        exactly_one(model, candidates)


def joined_to(model: Model, grid: Grid, seed: Cell, members: Members) -> None:
    """Every member is joined to the seed. A piece adrift is cut off when it turns up."""
    board = bitboard(grid)
    model.clauses += [
        [-member, *[members[near] for near in grid.neighbours[cell] if near in members]]
        for cell, member in members.items()
        if cell != seed
    ]

    def cuts(holds: Assignment) -> Iterator[Clause]:
        bits = board.of(cell for cell, member in members.items() if member in holds)
        for piece in board.groups(bits ^ board.flood(board.bit[seed], bits)):
            shore = [members[cell] for cell in board.cells(board.around(piece)) if cell in members]
            for cell in board.cells(piece):
                yield [-members[cell], *shore]

    model.lazy.append(cuts)


def no_line_skipped(model: Model, seed: Cell, members: Members) -> None:
    """Implied by `joined_to`: members in a row or column reach the next towards the seed."""
    for axis in 0, 1:
        lines: dict[int, list[Cell]] = {}
        for cell in members:
            lines.setdefault(cell[axis], []).append(cell)
        used = {at: model.any_of(*[members[cell] for cell in lines[at]]) for at in lines}
        for at in lines.keys() - {seed[axis]}:
            step, bridges = 1 if at < seed[axis] else -1, []
            for row, col in lines[at]:
                if near := members.get((row, col + step) if axis else (row + step, col)):
                    bridges.append(-model.any_of(-members[row, col], -near))
            model.clauses += (-used[at], *bridges), (-used[at], used.get(at + step, FALSE))


def drain_to_marks(model: Model, division: Division, marks: Container[Cell]) -> None:
    """Implied where each region has a marked cell: the others each lead on to a neighbour."""
    leads = {way: model.var() for pair in division.between for way in (pair, pair[::-1])}
    for (a, b), wall in division.between.items():
        model.clauses += combinations((-wall, -leads[a, b], -leads[b, a]), 2)
    for cell in division.cells:
        out = [leads.get((cell, near), FALSE) for near in division.walls[cell]]
        model.clauses += [(-lead,) for lead in out] if cell in marks else [[FALSE, *out]]
    for a, b, c, d in division.grid.squares:
        for ring in (a, b, d, c, a), (a, c, d, b, a):
            model.add(*[-leads.get(step, FALSE) for step in pairwise(ring)])


def marks_in_each(
    model: Model, division: Division, marks: Mapping[Cell, object], count: int
) -> None:
    """Each region holds just so many of the marked cells."""

    def cuts(holds: Assignment) -> Iterator[Clause]:
        for first, cells in division.regions(holds).items():
            if first != cells[0]:
                continue
            own = [cell for cell in cells if cell in marks]
            if len(own) > count:
                ways = (division.way_round(own[0], other, holds) for other in own[1 : count + 1])
                yield [wall for way in ways for wall in way]
            elif len(own) < count:
                yield [wall for wall in division.is_not_region(cells) if wall < 0] or [FALSE]

    model.lazy.append(cuts)
