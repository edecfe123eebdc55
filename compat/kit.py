"""The released ways to declare a genre, and the functions that genres' modules offered."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from genres import cave, fillomino, four_winds, kurotto, slitherlink, slitherlink_cave, sudoku
from genres.kit.checks import all_reach_edge
from genres.kit.clues import Clue
from genres.kit.coding import codec, codes
from genres.kit.forms import areas, digits, loop, outline, rays, shading
from genres.kit.generate.difficulty import Difficulty, rounded_standards
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Genre, Puzzle, Solution
from genres.kit.rule import Rule
from genres.star_battle import STAR_BATTLE
from genres.twilight_cave import TWILIGHT_CAVE
from genres.winddraughts import SHARED_CENTRE, WINDDRAUGHTS


class Form:
    SHADING = shading.SHADING
    SHADING_AS_LOOP = outline.SHADING_AS_LOOP
    EDGE_LOOP = outline.EDGE_LOOP
    CENTRE_LOOP = loop.CENTRE_LOOP
    RAYS = rays.RAYS
    AREAS = areas.AREAS
    DIGITS = digits.DIGITS
    STARS = STAR_BATTLE.form


class Body:
    NUMBERS = codes.NUMBERS
    NUMBERS_THEN_BORDERS = codes.NUMBERS + codec.BORDERS
    SLITHER = codes.SLITHER
    PEARLS = codes.PEARLS
    ARROWS = codes.ARROWS
    RUNS = codes.RUNS
    BORDERS = codec.BORDERS
    STARS_THEN_BORDERS = codec.Amount("stars") + codec.BORDERS


_FORMS = [form for name, form in vars(Form).items() if name.isupper()]
KINDS = {form: tuple(form.kinds) for form in (*_FORMS, loop.SHADED_LOOP)}


def is_cave_shape(grid: Grid, inside: set[Cell]) -> bool:
    """Whether the cells are just those inside one loop along the grid lines."""
    return len(grid.groups(inside)) == 1 and all_reach_edge(grid, {*grid.cells} - inside)


def in_line(grid: Grid, cells: Collection[Cell], cell: Cell, way: Direction) -> Iterator[Cell]:
    """Those of `cells` in an unbroken line beyond `cell`."""
    return takewhile(cells.__contains__, grid.ray(cell, way))


def check_cave_clues(puzzle: Puzzle, cave: set[Cell]) -> Iterator[Rule]:
    solution = {cell: "." if cell in cave else "#" for cell in puzzle.grid.cells}
    return iter(_CAVE_CLUES.check(puzzle, solution))


def encode_winddraughts(model: Model, puzzle: Puzzle, *, lenient: bool = False) -> Visible:
    rules = tuple(rule for rule in WINDDRAUGHTS.rules if not (lenient and rule == SHARED_CENTRE))
    return replace(WINDDRAUGHTS, rules=rules).encode(model, puzzle)


def _true_clues(genre: Genre) -> Callable[[Puzzle, Solution], Iterable[tuple[Cell, Clue]]]:
    def true_clues(puzzle: Puzzle, solution: Solution) -> Iterable[tuple[Cell, Clue]]:
        assert genre.true_clues
        return genre.true_clues(replace(puzzle, genre=genre), solution)

    return true_clues


_CAVE_CLUES = replace(cave.CAVE, rules=(cave.CLUES_INSIDE, cave.SIGHT))
cave_clues = _true_clues(cave.CAVE)
fillomino_clues = _true_clues(fillomino.FILLOMINO)
four_winds_clues = _true_clues(four_winds.FOUR_WINDS)
kurotto_clues = _true_clues(kurotto.KUROTTO)
slitherlink_clues = _true_clues(slitherlink.SLITHERLINK)
slitherlink_cave_clues = _true_clues(slitherlink_cave.SLITHERLINK_CAVE)
sudoku_clues = _true_clues(sudoku.SUDOKU)
twilight_cave_clues = _true_clues(TWILIGHT_CAVE)


def estimate_seconds(puzzle: Puzzle, difficulty: Difficulty) -> tuple[int, int, int]:
    """From the size and the level alone, so the puzzle need have no clues."""
    return rounded_standards(puzzle, 0, slower=(1.0, 1.8, 3.2)[difficulty.level])
