"""Puzzles with some of their clues set aside."""

from collections.abc import Collection
from dataclasses import replace

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import Cell
from genres.kit.sat.model import Model


def keeping(puzzle: Puzzle, kept: Collection[Cell]) -> Puzzle:
    """A looser puzzle: every solution of the original is one of its solutions."""
    vague = ((cell, puzzle.genre.blurred(clue)) for cell, clue in puzzle.clues.items())
    others = {cell: clue for cell, clue in vague if clue}
    clues = {cell: puzzle.clues[cell] for cell in sorted(kept) if cell in puzzle.clues}
    parts = {part.field: part.keeping(value, kept) for part, value in puzzle.given_parts}
    return replace(puzzle, clues={**others, **clues}, parts=parts)


def clue_places(puzzle: Puzzle) -> list[Cell]:
    """Of the clues in cells, and of those in its parts."""
    others = (place for part, value in puzzle.given_parts for place in part.places(value))
    return list(dict.fromkeys([*puzzle.clues, *others]))


def add_switches(model: Model) -> dict[Cell, int]:
    """Make each clue's clauses bind only while a literal of its own holds.

    Quicker than `keeping` or `switch_rules`, but rough: an encoding may build one clue's clauses
    from what it knows of the others.
    """
    switches = {cell: model.var() for cell, _, _ in model.blame}
    for cell, first, last in model.blame:
        off = -switches[cell]
        model.clauses[first:last] = [(off, *clause) for clause in model.clauses[first:last]]
    return switches
