"""Sketchers for rules that few layouts keep: the solution first, then regions merged round it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random

from genres.kit.declaring.checks import beside, cells_with
from genres.kit.declaring.puzzle import Solution
from genres.kit.generate.recipe import patch
from genres.kit.generate.rooms import reshaped, walled
from genres.kit.generate.sketch import Filler, Sketch
from genres.kit.grid import Cell, Grid


@dataclass(frozen=True)
class Merging:
    draw: Filler
    """A solution that takes no notice of regions."""
    count: Callable[[Solution, Collection[Cell]], int]
    """Something that each region must have just so much of."""
    wanted: int
    sizes: Sequence[int]
    """Each region grows to one of these, if it can."""
    whole: str = ""
    """The text of cells whose groups no border may part."""
    nudges: float = 0
    """The share of redrawings that only move a border."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid, old = sketch.puzzle.grid, sketch.solution
        if not old:
            sketch = walled(sketch, dict.fromkeys(grid.cells))
        elif rng.random() < self.nudges:
            return reshaped(sketch, loose, rng).with_true_clues(old, rng)
        solution = old if old and rng.random() < 0.6 else self.draw(sketch, loose, rng)
        if not solution:
            return None
        changed = [cell for cell in grid.cells if solution[cell] != old.get(cell)]
        near = {*changed} or {*patch(sketch, loose, rng, rng.choice((0, 1)))}
        groups = grid.groups(sorted(cells_with(solution, self.whole)))
        near = near.union(*(group for group in groups if not near.isdisjoint(group)))
        pieces = [[*cells] for cells in sketch.puzzle.region_cells if near.isdisjoint(cells)]
        free = set(grid.cells).difference(*pieces)
        new = [group for group in groups if group[0] in free]
        new += [[cell] for cell in sorted(free.difference(*new))]
        labels = self._merged(grid, solution, pieces, new, rng)
        drawn = walled(sketch, labels).with_true_clues(solution, rng)
        return drawn if drawn.is_true else None

    def _merged(
        self,
        grid: Grid,
        solution: Solution,
        kept: list[list[Cell]],
        new: list[list[Cell]],
        rng: Random,
    ) -> dict[Cell, Cell]:
        owner = {cell: cells for cells in (*kept, *new) for cell in cells}
        for cell, *_ in rng.sample(new, len(new)):
            own = owner[cell]
            size = rng.choice(self.sizes) if any(own is piece for piece in new) else 0
            while len(own) < size or self.count(solution, own) != self.wanted:
                others = {owner[n][0] for c in own for n in grid.neighbours[c]} - {own[0]}
                unions = (own + owner[first] for first in sorted(others))
                fitting = [cells for cells in unions if self.count(solution, cells) <= self.wanted]
                if not fitting:
                    break
                own = min(fitting, key=lambda cells: len(cells) + 3 * rng.random())
                owner.update(dict.fromkeys(own, own))
        return {cell: cells[0] for cell, cells in owner.items()}


def visits(solution: Solution, cells: Collection[Cell]) -> int:
    """How often the loop comes into these cells."""
    steps = (beside(cell, side) for cell in cells for side in solution[cell].strip("."))
    return sum(onward not in cells for onward in steps) // 2


def colours(solution: Solution, cells: Collection[Cell]) -> int:
    return len({solution[cell] for cell in cells})
