"""From an order to a proved puzzle."""

from dataclasses import dataclass
from random import Random

from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Solution
from genres.kit.generate.difficulty import Difficulty, standard_seconds
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.recipe import blank_of
from genres.kit.generate.setter import Setter
from genres.kit.generate.sizes import takes, usual_grids
from genres.kit.generate.sketch import Recipe
from genres.kit.grid import Grid
from genres.kit.notation import settled
from genres.kit.solving.proof import EncodingError, prove


class CannotGenerateError(ValueError):
    """The message says what can be generated instead."""


@dataclass(frozen=True)
class Made:
    puzzle: Puzzle
    solution: Solution
    effort: float
    """The seconds of thought in its walkthrough, for each 100 cells."""

    @property
    def standards(self) -> tuple[int, int, int]:
        """Grandmaster, Master and Expert times, in seconds. Nobody was timed for them."""
        thought = self.effort * len(self.solution) / 100
        return standard_seconds(self.puzzle.grid, recipe_of(self.puzzle.genre).pace, thought)


def generate(
    genre: Genre, grid: Grid, difficulty: Difficulty, seed: int, options: Options | None = None
) -> Made:
    """A puzzle proved unique. The same arguments give the same puzzle."""
    recipe, options = recipe_of(genre), options or {}
    _check_order(genre, recipe, grid, options)
    # Each genre and level draws differently, or one seed would give them all one solution.
    setter = Setter(genre, recipe, difficulty, Random(f"{genre.name} {difficulty} {seed}"))
    if not (best := setter.best(blank_of(genre.literal, grid, options))):
        raise CannotGenerateError(
            f"No {grid.rows}x{grid.cols} {genre.title} with one solution came of this seed. Try "
            "another, or a different size. Some rules need a setter."
        )
    puzzle, solution = settled(best.puzzle), best.solution
    if prove(puzzle).solutions != (solution,):
        raise EncodingError(f"{genre.name}: a puzzle solved by deduction fails its proof")
    return Made(puzzle, solution, setter.effort_of(best))


def _check_order(genre: Genre, recipe: Recipe, grid: Grid, options: Options) -> None:
    sides = recipe.sides
    if not takes(genre, grid):
        allowed = f"{sides[0]} to {sides[-1]} rows and columns"
        if recipe.square or all(sides[0] <= side <= sides[-1] for side in (grid.rows, grid.cols)):
            usual = ", ".join(f"{each.rows}x{each.cols}" for each in usual_grids(genre))
            allowed = f"a size such as {usual}"
        raise CannotGenerateError(
            f"A {grid.rows}x{grid.cols} {genre.title} cannot be generated: use {allowed}."
        )
    for name, value in options.items():
        known = next((option for option in genre.options if option.name == name), None)
        if known is None:
            raise CannotGenerateError(f"{genre.title} has no option `{name}`: leave it out.")
        if known.choices and value not in known.choices:
            raise CannotGenerateError(f"For `{name}`, use one of {', '.join(known.choices)}.")
