"""A puzzle in the making, and a genre's way of making one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Clue
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.grid import Cell, Grid
from genres.kit.notation import settled


@dataclass(frozen=True)
class Sketch:
    """A solution, and a puzzle with every clue that it may be given. Both start empty."""

    puzzle: Puzzle
    solution: Solution

    @property
    def is_true(self) -> bool:
        """The clues are such as the genre takes, and the solution keeps them."""
        with suppress(InvalidPuzzleError):
            return not any(self.puzzle.genre.check(settled(self.puzzle), self.solution))
        return False

    def redrawn(self, clues: Mapping[Cell, Clue], solution: Solution) -> Self:
        puzzle = replace(self.puzzle, clues=dict(sorted(clues.items())))
        return replace(self, puzzle=puzzle, solution=solution)

    def without(self, cells: Iterable[Cell], vague: Clue | None = None) -> Self:
        """With `vague` in place of these cells' clues."""
        gone = set(cells)
        left = {cell: vague if cell in gone else clue for cell, clue in self.puzzle.clues.items()}
        return self.redrawn({cell: clue for cell, clue in left.items() if clue}, self.solution)

    def with_true_clues(self, solution: Solution, rng: Random) -> Self:
        """A sketch of `solution`, with a clue in every cell that can hold one."""
        return self.redrawn(self.offered(replace(self.puzzle, clues={}), solution, rng), solution)

    def offered(self, frame: Puzzle, solution: Solution, rng: Random) -> dict[Cell, Clue]:
        """A true clue for each cell of the frame that can hold one, its old one if it can."""
        choices: dict[Cell, list[Clue]] = {}
        for cell, clue in frame.genre.true_clues(frame, solution):
            choices.setdefault(cell, []).append(clue)
        old = self.puzzle.clues
        return {
            cell: old[cell] if old.get(cell) in choices[cell] else rng.choice(choices[cell])
            for cell in sorted(choices)
        }


Sketcher = Callable[[Sketch, Sequence[Cell], Random], Sketch | None]
"""Fills an empty sketch, or redraws one near some of the given cells. None is a dead end."""
Filler = Callable[[Sketch, Sequence[Cell], Random], Solution | None]
"""The same for the solution alone."""


@dataclass(frozen=True)
class Recipe:
    sketcher: Sketcher
    symmetric: bool = False
    """The clues stand in the same places after a half turn."""
    thinned: bool = True
    """Clues that the solve can do without are taken away."""
    refined: bool = True
    """After thinning, the solution is changed so that more clues can go."""
    depths: tuple[int, int, int] = (2, 5, 12)
    """How far to look ahead in sketching an easy, a medium and a hard puzzle."""
    by_elimination: bool = False
    """No clue can show that a cell is in the shape, so the solve rules out all those outside."""
    pace: float = 1.0
    """A grandmaster's seconds for each cell of an easy 10x10."""
    sides: Sequence[int] = range(4, 21)
    square: bool = False
    clues: int = 0
    """For each 100 cells of a medium puzzle, as setters have it. Thinning aims for this."""
    outside: int = 100
    """The same for each 100 places of a part that may leave some empty, as beside the grid."""
    dullness: Callable[[Sketch, Cell], float] = lambda sketch, cell: 0
    """Higher for the clues that should go first. Being crowded or common counts up to 1 each."""
    usual_side: int = 10
    """The largest that autopilot asks for."""
    efforts: tuple[int, int] | None = None
    """Where medium and hard begin, in the seconds of thought that 100 cells' walkthrough takes.

    Without them, a level is only how far its solve looks ahead.
    """
    wary: bool = False
    """Looking ahead may not see all that follows from its rules, nor may any clue go at will."""

    def takes(self, grid: Grid) -> bool:
        return {grid.rows, grid.cols} <= {*self.sides} and (
            grid.rows == grid.cols or not self.square
        )
