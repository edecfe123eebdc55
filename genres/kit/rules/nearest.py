"""Arrows that point to whatever is nearest, as in Pentopia."""

from collections.abc import Container, Iterator
from itertools import pairwise

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.given import Givens
from genres.kit.givens.signposts import Pointers
from genres.kit.grid import Cell, Direction, Grid, Solution, cell_name
from genres.kit.rules.words import CLUES, RULES, Clues
from genres.kit.sat.model import FALSE, TRUE


class PointAtNearest(Condition):
    """Along its row and column, a clue has an arrow just where the state comes soonest."""

    state: State
    uses = (Pointers,)
    clue_fault = "would not point to just its nearest ones"

    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        for cell, clue in model.each(encoder.puzzle.clues_of(Pointers)):
            rays = {way: [layer[c] for c in encoder.grid.ray(cell, way)] for way in Direction}
            if not (reach := min(len(rays[way]) for way in clue.ways)):
                model.add(FALSE)
                continue
            # Item n says that the nearest is more than n steps away.
            beyond = [TRUE, *model.vars(reach - 1), FALSE]
            model.clauses += [(near, -far) for near, far in pairwise(beyond[1:-1])]
            for way, ray in rays.items():
                for literal, (here, further) in zip(ray, pairwise(beyond), strict=False):
                    if way in clue.ways:
                        model.clauses += (-further, -literal), (-here, further, literal)
                    else:
                        model.clauses.append((-literal,) if here == TRUE else (-here, -literal))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own, clues = self.state.cells(solution), puzzle.clues_of(Pointers)
        return all(clue.ways == _nearest(puzzle.grid, own, cell) for cell, clue in clues.items())

    def refute(self, puzzle: Givens) -> str | None:
        for cell, clue in puzzle.clues_of(Pointers).items():
            if not all(puzzle.grid.ray(cell, way) for way in clue.ways):
                return f"an arrow at {cell_name(cell)} points out of the grid"
        return None

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        own = self.state.cells(solution)
        nearest = ((cell, _nearest(puzzle.grid, own, cell)) for cell in puzzle.grid.cells)
        return ((cell, Pointers(ways)) for cell, ways in nearest if ways)

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        true = set(self.offers(puzzle, solution))
        return [offer for offer in offers if offer in true or offer[1].kind is not Pointers]


def _nearest(grid: Grid, cells: Container[Cell], start: Cell) -> frozenset[Direction]:
    for steps in range(1, max(grid.rows, grid.cols)):
        met = {w: (start[0] + steps * w.step[0], start[1] + steps * w.step[1]) for w in Direction}
        if ways := frozenset(way for way, cell in met.items() if cell in cells):
            return ways
    return frozenset()


CLUES.word("sets of arrows", Clues(Pointers))
RULES.add(
    "a clue's arrows point to all its nearest {cells}",
    PointAtNearest,
    "It looks along its row and column, past other clues. "
    "Where it has no arrow, the first one is further off, or there is none.",
)
