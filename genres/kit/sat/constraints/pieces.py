"""Shapes placed on the grid."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from genres.kit.grid import Cell, Grid
from genres.kit.polyominoes import Polyomino, poses
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer, opposite
from genres.kit.sat.model import TRUE, Model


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


def whole_pieces(
    model: Model, grid: Grid, layer: Layer, shapes: Iterable[Polyomino]
) -> list[list[int]]:
    """Each group of the layer is one of the shapes. Gives each one's literals, one for each place.

    In a proof, places that break what is already settled get none.
    """
    board, laid = bitboard(grid), list[list[int]]()
    settled = {clause[0] for clause in model.clauses if len(clause) == 1} if model.whole else {TRUE}
    sure = board.where(layer.values(), settled)
    room = board.everything ^ board.where(opposite(layer).values(), settled)
    literal_at = board.spread(layer.values())[::-1]
    covers = [[-literal] for literal in literal_at]
    for shape in shapes:
        laid.append([])
        for own, rim in (_steps(pose, board.stride) for pose in poses(shape)):
            starts = room
            for step in own:
                starts &= room >> step if step >= 0 else 0
            for step in rim:
                starts &= ~(sure >> step if step >= 0 else sure << -step)
            firsts = [n for n, bit in enumerate(f"{starts:b}"[::-1]) if bit == "1"]
            laid[-1] += (picks := model.vars(len(firsts)))
            for first, pick in zip(firsts, picks, strict=True):
                for step in own:
                    covers[first + step].append(pick)
                model.clauses += [(-pick, literal_at[first + step]) for step in own]
                near = (first + step for step in rim)
                model.clauses += [(-pick, -literal_at[n]) for n in near if n >= 0 and room >> n & 1]
    model.clauses += covers
    return laid


@lru_cache(maxsize=1024)
def _steps(pose: Polyomino, stride: int) -> tuple[list[int], list[int]]:
    """In bits from its first cell: to its own cells, and to those beside them."""
    own = [row * stride + col - pose[0][1] for row, col in pose]
    return own, sorted({step + n for step in own for n in (-stride, -1, 1, stride)} - {*own})
