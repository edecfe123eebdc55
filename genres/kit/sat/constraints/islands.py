"""Groups of cells that hold one clue each."""

from collections import Counter
from collections.abc import Iterator, Mapping

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.areas import has_area, whole_groups
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.drainage import drains
from genres.kit.sat.constraints.flood import Members, distances
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import TRUE, Assignment, Clause, Model

_VAST = 24


def islands(
    model: Model, grid: Grid, land: Layer, sizes: Mapping[Cell, int | None]
) -> list[Members]:
    """Each group of the layer holds one cell of `sizes`, and is that large unless that is None."""
    found = []
    clues_near = Counter(cell for clue in sizes for cell in (clue, *grid.neighbours[clue]))
    unclaimed = {cell for cell in grid.cells if cell not in clues_near}
    owners: dict[Cell, list[int]] = {cell: [] for cell in grid.cells}
    for clue, size in model.each(sizes):
        room = unclaimed.union(near for near in grid.neighbours[clue] if clues_near[near] == 1)
        if size is None:
            members = _any_size(model, grid, land, clue, room)
        else:
            # The sea round a vast island says more about it than walks across it do.
            members = has_area(model, grid, land, clue, size, room, 1 if size < _VAST else 0.2)
        found.append(members)
        for cell, member in members.items():
            owners[cell].append(member)
    for cell, candidates in owners.items():
        model.add(-land[cell], *candidates)
        at_most_one(model, candidates)
    if None in sizes.values():
        none_adrift(model, grid, land, sizes)
    return found


def one_clue_each(model: Model, grid: Grid, land: Layer, clues: Mapping[Cell, object]) -> None:
    """Each group of the layer holds just one of the clues. A clue need not be in the layer."""
    room = set(grid.cells).difference(clues)
    for clue, _ in model.each(clues):
        _any_size(model, grid, land, clue, room, when=land[clue])
    none_adrift(model, grid, land, clues)


def _any_size(
    model: Model, grid: Grid, land: Layer, clue: Cell, room: set[Cell], when: int = TRUE
) -> Members:
    reach = distances(grid, [clue], room, len(grid.cells))
    members = dict(zip(reach, [when, *model.vars(len(reach) - 1)], strict=True))
    whole_groups(model, grid, land, members)
    return members


def none_adrift(model: Model, grid: Grid, land: Layer, clues: Mapping[Cell, object]) -> None:
    """A flood of no set size need not be connected, so its far parts are ruled out here."""
    drains(model, grid, land, dict.fromkeys(clues, TRUE))
    board = bitboard(grid)
    clued = board.of(clues)

    def cuts(holds: Assignment) -> Iterator[Clause]:
        bits = board.where(land.values(), holds)
        for group in board.groups(bits ^ board.flood(clued, bits)):
            shore = [land[cell] for cell in board.cells(board.around(group))]
            for cell in board.cells(group):
                yield [-land[cell], *shore]

    model.lazy.append(cuts)
