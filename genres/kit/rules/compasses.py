"""Clues that count their region's cells above, below, left and right of them."""

from collections import deque
from collections.abc import Collection, Iterator
from itertools import product
from operator import gt, lt

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Numeric, Offer, Shortcut
from genres.kit.givens.given import Givens
from genres.kit.givens.outlines import Compass
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction, Grid, Solution
from genres.kit.rules.areas import CluesEach, areas_of
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.flood import Members, count_outwards, distances
from genres.kit.sat.constraints.owners import (
    drain_to_marks,
    joined_to,
    no_line_skipped,
    one_owner_each,
    walled_in,
)
from genres.kit.sat.model import FALSE, TRUE


def _lies(way: Direction, cell: Cell, of: Cell) -> bool:
    return (cell[0] - of[0]) * way.step[0] + (cell[1] - of[1]) * way.step[1] > 0


def _costs(
    grid: Grid, seed: Cell, way: Direction, most: int, room: Collection[Cell]
) -> dict[Cell, int]:
    """For each cell within reach, the fewest that a path to it has on that side of the seed."""
    costs, queue = {seed: 0}, deque([seed])
    while queue:
        cell = queue.popleft()
        for near in grid.neighbours[cell]:
            if near in room and near not in costs:
                if not _lies(way, near, seed):
                    costs[near] = costs[cell]
                    queue.appendleft(near)
                elif costs[cell] < most:
                    costs[near] = costs[cell] + 1
                    queue.append(near)
    return costs


@shared
def _regions(encoder: Encoder) -> dict[Cell, Members]:
    """Each compass's, as they are made."""
    return {}


class Compasses(Numeric):
    uses = BY_REGIONS, Compass
    takes_holes = True
    clue_fault = "would have too many cells on some side, or too few"

    def takes(self, reading: Reading) -> bool:
        return False

    def encode(self, encoder: Encoder) -> None:
        model, grid, walls = encoder.model, encoder.grid, division(encoder)
        taken = encoder.puzzle.clues if CluesEach(1) in encoder.certain else ()
        free = set(walls.cells).difference(taken)
        for seed, compass in model.each(encoder.puzzle.clues_of(Compass)):
            room: Collection[Cell] = distances(grid, [seed], free, len(grid.cells))
            costs = {}
            for way, count in sorted(compass.given.items(), key=lambda item: item[1]):
                room = costs[way] = _costs(grid, seed, way, count, room)
            members = {cell: TRUE if cell == seed else model.var() for cell in room}
            _regions(encoder)[seed] = members
            walled_in(model, walls, members)
            joined_to(model, grid, seed, members)
            for way, count in compass.given.items():
                own = [(members[c], costs[way][c]) for c in members if _lies(way, c, seed)]
                if len(own) < count:
                    model.add(FALSE)
                else:
                    count_outwards(model, sorted(own, key=lambda each: -each[1]), count, TRUE)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        home = {cell: cells for cells in areas_of(puzzle, solution) for cell in cells}
        return all(
            _true_compass(cell, home[cell]).given.items() >= compass.given.items()
            for cell, compass in puzzle.clues_of(Compass).items()
        )

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        for cells in areas_of(puzzle, solution):
            yield from ((cell, _true_compass(cell, cells)) for cell in cells)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_all_owned, (CluesEach(1), self), takes_holes=True)


def _true_compass(cell: Cell, region: Collection[Cell]) -> Compass:
    rows, cols = zip(*region, strict=True)
    tests = product((0, 1), (lt, gt))
    return Compass(tuple(sum(test(n, cell[a]) for n in (rows, cols)[a]) for a, test in tests))


def _all_owned(encoder: Encoder) -> None:
    regions = _regions(encoder)
    if encoder.model.whole and regions.keys() == encoder.puzzle.clues.keys():
        one_owner_each(encoder.model, division(encoder).cells, regions.values())
        drain_to_marks(encoder.model, division(encoder), regions)
        for seed, members in regions.items():
            no_line_skipped(encoder.model, seed, members)


RULES.word(
    "a compass counts the cells of its region on each side",
    Compasses(),
    "Its numbers are for all higher rows, all lower rows, all columns to the left and all to "
    "the right, so a cell may count twice. A missing number says nothing.",
)
