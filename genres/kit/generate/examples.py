"""The example for a puzzle's very rules. Where the genre gives none, it is made, always alike."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self

from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.puzzle import Genre, Puzzle, Solution
from genres.kit.notation import read_example, settled
from genres.kit.solving.proof import prove

Solved = tuple[Puzzle, Solution]
Choices = tuple[tuple[str, int | str], ...]

_SIDES = 5, 6, 7, 8, 9
"""Some rules have no solution on a small grid."""
_WORK = 400_000
"""For each size."""


class Lesson(NamedTuple):
    """What an example must have in common with a puzzle."""

    genre: Genre
    parts: tuple[Part[Any], ...] = ()
    """Those that make a variant."""
    choices: Choices = ()
    """Of the options that pick a reading of the rules."""

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        choices = tuple((o.name, puzzle.options[o.name]) for o in puzzle.genre.options if o.choices)
        return cls(puzzle.genre, tuple(p for p, _ in puzzle.given_parts if p.title), choices)

    def example(self) -> Solved | None:
        return example_of(*self)


@lru_cache(maxsize=256)
def example_of(
    genre: Genre, parts: tuple[Part[Any], ...] = (), choices: Choices = ()
) -> Solved | None:
    """Unique if it can be made so, and true in any case. None if none was found."""
    for example in () if genre.variants or parts else genre.examples:
        puzzle = read_example(genre, example)
        if puzzle.options.items() >= set(choices) and (solutions := prove(puzzle).solutions):
            return puzzle, solutions[0]
    return _made(genre, parts, choices)


def _made(genre: Genre, parts: tuple[Part[Any], ...], choices: Choices) -> Solved | None:
    # The generator is slow to import, and most puzzles have their genre's example.
    from genres.kit.generate.difficulty import Difficulty
    from genres.kit.generate.general import ByRules
    from genres.kit.generate.kinship import recipe_of
    from genres.kit.generate.recipe import blank_of
    from genres.kit.generate.setter import Setter
    from genres.kit.generate.sizes import usual_grids

    recipe = replace(recipe_of(genre), efforts=None, refined=False, symmetric=False, clues=20)
    if parts:
        recipe = replace(recipe, sketcher=ByRules(parts=parts), wary=True, clues=5)
    true = None
    for grid in (grid for grid in usual_grids(genre) if grid.rows in _SIDES):
        setter = Setter(genre, recipe, Difficulty.EASY, Random(genre.name), _WORK)
        if best := setter.best(blank_of(genre.literal, grid, dict(choices))):
            return settled(best.puzzle), best.solution
        true = true or setter.first
    return true and (settled(true.puzzle), true.solution)
