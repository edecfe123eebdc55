"""What the cases of genres that divide the grid share."""

from dataclasses import replace
from functools import cache

from genres.kit.declaring.forms.partition import numbered, regions_in
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.sketch import Sketch
from genres.kit.notation import read_clue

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


def cuttings(puzzle, sizes, fits=bool, rng=None):
    """Every division round the holes into regions of these sizes. With `rng`, in any order."""
    grid = puzzle.grid

    def fill(owner, left):
        if not left:
            yield numbered(grid, owner)
            return
        grown, regions = {frozenset([min(left)])}, []
        for size in range(1, max(sizes) + 1):
            regions += sorted(filter(fits, grown), key=sorted) if size in sizes else ()
            beside = ((r, near) for r in grown for c in r for near in grid.neighbours[c])
            grown = {r | {near} for r, near in beside if near in left - r and size < max(sizes)}
        for region in rng.sample(regions, len(regions)) if rng else regions:
            if all(len(piece) >= min(sizes) for piece in grid.groups(left - region)):
                yield from fill(owner | dict.fromkeys(region, region), left - region)

    return fill({}, set(grid.cells) - puzzle.holes)


def holed(genre, multiple):
    """A `start` with holes, which mostly leave a multiple of so many cells."""

    def start(rng, grid):
        holes = frozenset(rng.sample(grid.cells, len(grid.cells) % multiple))
        return Puzzle(genre, grid, parts={"holes": holes} if holes else {})

    return start


def misled(words):
    """A `dress` that now and then changes or adds a clue, off the holes."""

    def dress(rng, puzzle, solution):
        cells = [cell for cell in puzzle.grid.cells if cell not in puzzle.holes]
        if len(cells) > 20 or rng.random() < 0.7:  # A planted solution must stay.
            return puzzle
        clue = read_clue(puzzle.genre, rng.choice(words.split()))
        return replace(puzzle, clues={**puzzle.clues, rng.choice(cells): clue})

    return dress


def cut_at_random(genre, sizes, fits=bool, clued=lambda rng, puzzle, solution: puzzle):
    """A `plant`. `clued` gives a division the clues that it cannot do without."""

    def plant(rng, grid):
        blank = Puzzle(genre, grid)
        while True:
            board = next(cuttings(blank, sizes, fits, rng))
            if not any(genre.check(puzzle := clued(rng, blank, board), board)):
                return puzzle, board

    return plant


def one_clue_each(clue):
    def clued(rng, puzzle, solution):
        cells = sorted(rng.choice(cells) for cells in regions_in(solution).values())
        return replace(puzzle, clues=dict.fromkeys(cells, clue))

    return clued
