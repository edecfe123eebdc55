"""The size of each cell's region, as a number that other rules can read."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from genres.kit.grid import Cell
from genres.kit.polyominoes import polyominoes, poses
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import reaches
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.constraints.pieces import placements
from genres.kit.sat.constraints.tiling import Tiling, laid_within
from genres.kit.sat.model import TRUE, Assignment, Clause, Model

_MOST_LISTED = 4
"""Up to this size, each place of each shape gets a variable. Larger ones are counted in guesses."""


def size_numbers(model: Model, division: Division, top: int) -> Mapping[Cell, Mapping[int, int]]:
    """For each cell, a literal for each size up to `top`, which no region may pass."""
    clauses, sizes = model.clauses, dict[Cell, dict[int, int]]()
    unary = {cell: [TRUE, *model.vars(top - 1)] for cell in division.cells}
    for cell, own in unary.items():
        clauses += [(less, -more) for less, more in pairwise(own)]
        sizes[cell] = {
            n: -model.any_of(-own[n - 1], reaches(own, n + 1)) for n in range(1, top + 1)
        }
    for (a, b), wall in division.between.items():
        for x, y in zip(unary[a], unary[b], strict=True):
            clauses += (wall, -x, y), (wall, x, -y)
    _list_small_ones(model, division, sizes, range(1, min(top, _MOST_LISTED) + 1))

    def cuts(holds: Assignment) -> Iterator[Clause]:
        for first, cells in division.regions(holds).items():
            if first != cells[0]:
                continue
            said = sum(literal in holds for literal in unary[first])
            if said > len(cells):
                rim = [wall for wall in division.is_not_region(cells) if wall < 0]
                yield [*rim, -reaches(unary[first], len(cells) + 1)]
            elif said < len(cells):
                inner = [wall for wall in division.is_not_region(cells[: said + 1]) if wall > 0]
                yield [*inner, reaches(unary[first], said + 1)]

    model.lazy.append(cuts)
    return sizes


def _list_small_ones(
    model: Model, division: Division, sizes: Mapping[Cell, Mapping[int, int]], small: range
) -> None:
    grid, shapes = division.grid, [shape for size in small for shape in polyominoes(size)]
    room = bitboard(grid).of(division.cells)
    laid = (laid_within(grid, pose, [room] * 16) for shape in shapes for pose in poses(shape))
    for cell, labels in Tiling(model, division, laid).shapes().items():
        model.clauses += [(-label, sizes[cell][len(shape)]) for shape, label in labels.items()]
        for size in small:
            model.add(-sizes[cell][size], *[n for shape, n in labels.items() if len(shape) == size])
    for cells in (cells for shape in shapes for cells in placements(grid, shape, division.cells)):
        model.add(*division.is_not_region(cells), sizes[cells[0]][len(cells)])
