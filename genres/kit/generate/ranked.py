"""Puzzles for ranked play, whose keys nobody can guess from other generated puzzles."""

from functools import lru_cache
from itertools import islice
from random import Random

from genres.kit.declaring.puzzle import Genre, Options, Solution
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.making import CannotGenerateError, Made, generate
from genres.kit.generate.recipe import blank_of
from genres.kit.generate.sizes import nearest_grid
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Grid
from genres.kit.keys import Marks
from genres.kit.keys.choice import unguessable_marks

_TRIES = 3
_RIVALS = 150
_ROOMY = 81
"""From so many cells up, no genre's solutions have been seen to recur."""


def generate_ranked(
    genre: Genre, grid: Grid, difficulty: Difficulty, seed: int, options: Options | None = None
) -> tuple[Made, Marks]:
    """Raises CannotGenerateError if the grid is too small for a key that cannot be guessed."""
    for turn in range(_TRIES):
        made = generate(genre, grid, difficulty, seed + turn, options)
        rivals = _rivals(genre, grid, tuple(made.puzzle.options.items()))
        if marks := unguessable_marks(made.puzzle, made.solution, rivals):
            return made, marks
    larger = nearest_grid(genre, max(9, grid.rows + 2))
    raise CannotGenerateError(
        f"The answer to a {grid.rows}x{grid.cols} {genre.title} could be guessed; "
        f"choose a larger size, such as {larger.rows}x{larger.cols}."
    )


@lru_cache(maxsize=16)
def _rivals(genre: Genre, grid: Grid, options: tuple[tuple[str, int | str], ...]) -> list[Solution]:
    """What a guesser would learn by running the generator."""
    sketcher, rng = recipe_of(genre).sketcher, Random(0)
    empty = Sketch(blank_of(genre.literal, grid, dict(options)), {})
    tries = range(4 * _RIVALS if len(grid.cells) < _ROOMY else 0)
    sketches = filter(None, (sketcher(empty, grid.cells, rng) for _ in tries))
    return [sketch.solution for sketch in islice(sketches, _RIVALS)]
