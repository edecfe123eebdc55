"""What follows from each region of a division looking the same after a half turn."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement, product

from genres.kit.grid import Cell
from genres.kit.polyominoes import Polyomino, polyominoes, poses, pushed
from genres.kit.sat.constraints.areas import by_number
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.constraints.tiling import Tiling, laid_within
from genres.kit.sat.model import FALSE, Model

_MOST_LISTED = 12


def half_turns(model: Model, division: Division, sizes: Mapping[Cell, int]) -> None:
    """Each cell has an image, with its walls turned round, and joined cells have joined images.

    That still allows two regions to be each other's image. `sizes` are those known of regions.
    """
    grid, clauses = division.grid, model.clauses
    places = [
        {cell: model.vars(side) for cell in division.cells} for side in (grid.rows, grid.cols)
    ]
    rows, cols = places
    for axis, place in enumerate(places):
        for own in place.values():
            exactly_one(model, own)
        for (a, b), wall in division.between.items():
            first, second = [*place[a]], [*place[b]]
            if a[axis] != b[axis]:
                first, second = [*first, FALSE], [FALSE, *second]
            for x, y in zip(first, second, strict=True):
                clauses += (wall, -x, y), (wall, x, -y)
    walls = {cell: division.round(cell) for cell in division.cells}
    for a, b in combinations_with_replacement(grid.cells, 2):
        if a not in walls or b not in walls:
            ends = ((one, other) for one, other in ((a, b), (b, a)) if one in walls)
            clauses += [(-rows[one][row], -cols[one][col]) for one, (row, col) in ends]
            continue
        there, back = (rows[a][b[0]], cols[a][b[1]]), (rows[b][a[0]], cols[b][a[1]])
        size, steps = sizes.get(a) or sizes.get(b), abs(a[0] - b[0]) + abs(a[1] - b[1])
        if size and (steps >= size or sizes.get(b, size) != size):
            clauses += (-there[0], -there[1]), (-back[0], -back[1])
            continue
        paired = model.var()
        clauses += (-there[0], -there[1], paired), (-back[0], -back[1], paired)
        clauses += [(-paired, literal) for literal in (*there, *back)]
        for way, wall in enumerate(walls[a]):
            clauses += (-paired, -wall, walls[b][way ^ 1]), (-paired, wall, -walls[b][way ^ 1])


def list_numbered(model: Model, division: Division, sizes: Mapping[Cell, int]) -> None:
    """Few shapes are symmetric, so a region of a known size can be picked from them all."""
    grid, board = division.grid, bitboard(division.grid)
    for size, cells in by_number(sizes).items():
        if size > _MOST_LISTED:
            continue
        room, own = (
            board.of(c for c in division.cells if sizes.get(c, size) == size),
            board.of(cells),
        )
        laid = []
        for pose in _symmetric(size):
            if not (firsts := laid_within(grid, pose, [room] * 16)[1]):
                continue
            bits = sum(1 << row * board.stride + col - pose[0][1] for row, col in pose)
            fitting = (n for n in firsts if bits << n & own and not board.around(bits << n) & own)
            laid.append((pose, [*fitting]))
        joined = Tiling(model, division, laid).joined
        model.clauses += [[FALSE, *joined[cell].values()] for cell in cells]


@cache
def _symmetric(size: int) -> list[Polyomino]:
    """Each is a connected half and that half turned, which it touches or shares a cell with."""
    found = set()
    for half in (pose for shape in polyominoes((size + 1) // 2) for pose in poses(shape)):
        steps = [(0, 0)] if size % 2 else [(0, 1), (1, 0), (0, -1), (-1, 0)]
        for y, x in {
            (a + c + e, b + d + f) for (a, b), (c, d), (e, f) in product(half, half, steps)
        }:
            if len(cells := {*half, *[(y - row, x - col) for row, col in half]}) == size:
                found.add(pushed(cells))
    return sorted(found)
