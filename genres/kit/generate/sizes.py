"""The grids on which a genre can be generated."""

from functools import lru_cache

from genres.kit.declaring.puzzle import Genre
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.recipe import suits
from genres.kit.grid import Grid


def takes(genre: Genre, grid: Grid) -> bool:
    """Holes can make up for a shape that does not suit its rules."""
    recipe = recipe_of(genre)
    return recipe.takes(grid) and (suits(genre, grid) or (genre.form.holes and recipe.wary))


@lru_cache(maxsize=256)
def usual_grids(genre: Genre) -> list[Grid]:
    """One for each number of rows: a square, or else a grid one column wider."""
    recipe = recipe_of(genre)
    offers = ([Grid(side, side), Grid(side, side + 1)] for side in recipe.sides)
    fitting = ([g for g in grids if recipe.takes(g) and suits(genre, g)] for grids in offers)
    return [grids[0] for grids in fitting if grids]


def nearest_grid(genre: Genre, side: int) -> Grid:
    """Where no shape suits its rules, a square, which `generate` will refuse."""
    grids = usual_grids(genre) or [Grid(side, side)]
    return min(grids, key=lambda grid: (abs(grid.rows - side), grid.cols - grid.rows))
