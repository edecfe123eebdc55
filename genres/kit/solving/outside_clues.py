"""Adding and removing clues, whether they stand in the grid or beside it."""

from collections.abc import Mapping
from dataclasses import replace

from genres.kit.declaring.parts.outside import FIELD
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Clue
from genres.kit.grid import Cell


def true_outside(puzzle: Puzzle, solution: Solution) -> dict[Cell, Clue]:
    """Every clue that could stand beside the grid and keep the solution, with true numbers."""
    rules = puzzle.in_force
    offers = (c.true_outside(puzzle, solution) for rule in rules for c in rule.conditions)
    return dict(sorted(pair for offer in offers for pair in offer.items()))


def with_clues(puzzle: Puzzle, clues: Mapping[Cell, Clue]) -> Puzzle:
    """Each takes the place of any that is there."""
    inside = {cell: clue for cell, clue in clues.items() if cell in puzzle.grid}
    puzzle = replace(puzzle, clues=dict(sorted({**puzzle.clues, **inside}.items())))
    if not (beside := {place: clue for place, clue in clues.items() if place not in inside}):
        return puzzle
    outside = dict(sorted({**puzzle.parts.get(FIELD, {}), **beside}.items()))
    return replace(puzzle, parts={**puzzle.parts, FIELD: outside})
