"""Shapes placed on the grid."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import Model

Shape = tuple[Cell, ...]


def placements(grid: Grid, shape: Shape, region: Sequence[Cell]) -> list[list[Cell]]:
    """Every way to lay the shape, turned or mirrored, within the region."""
    board = bitboard(grid)
    room = board.of(region)
    found = []
    for pose in _poses(shape):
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


@cache
def _poses(shape: Shape) -> list[Shape]:
    """The shape's turns and mirror images, each with its first cell at (0, 0)."""
    poses = set()
    for cells, down, right in product((shape, [(c, r) for r, c in shape]), (1, -1), (1, -1)):
        turned = sorted((row * down, col * right) for row, col in cells)
        top, left = turned[0]
        poses.add(tuple((row - top, col - left) for row, col in turned))
    return sorted(poses)
