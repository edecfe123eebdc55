"""Shapes placed on the grid."""

from collections.abc import Sequence

from genres.kit.grid import Cell, Grid
from genres.kit.polyominoes import Polyomino, poses
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import Model


def placements(grid: Grid, shape: Polyomino, region: Sequence[Cell]) -> list[list[Cell]]:
    """Every way to lay the shape, turned or mirrored, within the region."""
    board = bitboard(grid)
    room = board.of(region)
    found = []
    for turned in poses(shape):
        pose = [(row, col - turned[0][1]) for row, col in turned]
        # The cells from which every step of the pose stays in the region. A connected
        # shape cannot wrap round to the next row, since it would cross the unused bit.
        starts = room
        for down, right in pose:
            steps = down * board.stride + right
            starts &= room >> steps if steps >= 0 else room << -steps
        found += [[(row + r, col + c) for r, c in pose] for row, col in board.cells(starts)]
    return found


def one_piece(
    model: Model, layer: Layer, region: Sequence[Cell], pieces: Sequence[Sequence[Cell]]
) -> Sequence[int]:
    """Within the region, the layer is just one of the pieces. Gives a literal for each."""
    picks = model.vars(len(pieces))
    exactly_one(model, picks)
    covering = {cell: [-layer[cell]] for cell in region}
    for pick, piece in zip(picks, pieces, strict=True):
        for cell in piece:
            model.clauses.append((-pick, layer[cell]))
            covering[cell].append(pick)
    model.clauses += covering.values()
    return picks
