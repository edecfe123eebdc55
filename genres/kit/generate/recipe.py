"""What a genre tells the generator."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from random import Random
from typing import Self

from genres.kit.clues import Clue
from genres.kit.grid import Cell
from genres.kit.puzzle import Puzzle, Solution


@dataclass(frozen=True)
class Sketch:
    """A solution, and a puzzle with every clue that it may be given. Both start empty."""

    puzzle: Puzzle
    solution: Solution

    def redrawn(self, clues: Mapping[Cell, Clue], solution: Solution) -> Self:
        puzzle = replace(self.puzzle, clues=dict(sorted(clues.items())))
        return replace(self, puzzle=puzzle, solution=solution)

    def without(self, cells: Iterable[Cell]) -> Self:
        gone = set(cells)
        clues = {cell: clue for cell, clue in self.puzzle.clues.items() if cell not in gone}
        return self.redrawn(clues, self.solution)

    def with_true_clues(self, solution: Solution, rng: Random) -> Self:
        """A sketch of `solution`, with a clue in every cell that can hold one."""
        blank = replace(self.puzzle, clues={})
        assert blank.genre.true_clues, "this recipe needs the genre's true_clues"
        choices: dict[Cell, list[Clue]] = {}
        for cell, clue in blank.genre.true_clues(blank, solution):
            choices.setdefault(cell, []).append(clue)
        old = self.puzzle.clues
        clues = {
            cell: old[cell] if old.get(cell) in choices[cell] else rng.choice(choices[cell])
            for cell in sorted(choices)
        }
        return self.redrawn(clues, solution)


Sketcher = Callable[[Sketch, Sequence[Cell], Random], Sketch | None]
"""Fills an empty sketch, or redraws one near some of the given cells. None is a dead end."""


@dataclass(frozen=True)
class Recipe:
    sketcher: Sketcher
    symmetric: bool = False
    """The clues stand in the same places after a half turn."""
    thinned: bool = True
    """Clues that the solve can do without are taken away."""
    refinements: int = 6
    """Tries, after thinning, to spare a clue by changing the solution."""
    depths: tuple[int, int, int] = (2, 5, 12)
    """How far an easy, a medium and a hard puzzle may need a solver to look ahead."""
    by_elimination: bool = False
    """No clue can show that a cell is in the shape, so the solve rules out all those outside."""
    pace: float = 1.0
    """A grandmaster's seconds for each cell of an easy 10x10."""
    sides: Sequence[int] = range(4, 21)
    square: bool = False


def patch(sketch: Sketch, loose: Sequence[Cell], rng: Random, reach: int) -> list[Cell]:
    """Where to redraw: the square round a loose cell, at the solve's front if it has one."""
    grid = sketch.puzzle.grid
    if not sketch.solution:
        return grid.cells
    inside = set(loose)
    front = [cell for cell in loose if not inside.issuperset(grid.neighbours[cell])]
    row, col = rng.choice(front or loose)
    return [(r, c) for r, c in grid.cells if abs(r - row) <= reach and abs(c - col) <= reach]


def polished(blemish: Callable[[Sketch], float]) -> Callable[[Sketcher], Sketcher]:
    """Makes a sketcher choosy: it keeps the least blemished of several tries."""

    def decorate(sketcher: Sketcher) -> Sketcher:
        @wraps(sketcher)
        def choosy(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
            tries = [sketcher(sketch, loose, rng) for _ in range(3)]
            best = min((t for t in tries if t and t != sketch), key=blemish, default=None)
            if best is None or sketch.solution:
                return best
            # A new sketch is gone over patch by patch.
            for cell in rng.choices(loose, k=len(loose)):
                best = min(sketcher(best, [cell], rng) or best, best, key=blemish)
            return best

        return choosy

    return decorate
