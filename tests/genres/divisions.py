"""What the cases of genres that divide the grid share."""

from functools import cache

from genres.kit.declaring.forms.partition import numbered, regions_in
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.sketch import Sketch

SIZES = ((1, 1), (1, 2), (1, 6), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (2, 4))


def divisions(puzzle):
    return _divisions(puzzle.grid)


@cache
def _divisions(grid):
    """Every way to label the cells in which each label's cells are connected."""
    ways = [()]
    for _ in grid.cells:
        ways = [(*way, label) for way in ways for label in range(max(way, default=-1) + 2)]
    boards = (numbered(grid, dict(zip(grid.cells, way, strict=True))) for way in ways)
    return [b for b in boards if all(len(grid.groups(c)) == 1 for c in regions_in(b).values())]


def sketch_of(puzzle, rng):
    """Of a blank puzzle, by its genre's recipe. None on a grid too small for one."""
    sketcher = recipe_of(puzzle.genre).sketcher
    tries = (sketcher(Sketch(puzzle, {}), puzzle.grid.cells, rng) for _ in range(20))
    return next(filter(None, tries), None)
