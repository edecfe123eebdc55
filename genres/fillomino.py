"""Fillomino: regions that are numbered with their own size."""

from collections.abc import Iterator

from genres.kit.checks import cells_with
from genres.kit.clues import Clue, Number
from genres.kit.constraints.division import Division
from genres.kit.constraints.region_sizes import sized_regions
from genres.kit.generate.fillings import regions
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule, Ruling
from genres.kit.grid import Cell, Grid
from genres.kit.limits import numbers_between
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

REGION_SIZE = Rule(
    "region-size",
    "Divide the grid into regions, and write in each cell how many cells its region has.",
)
NEIGHBOURS_DIFFER = Rule("neighbours-differ", "Regions of the same size never share an edge.")
GIVENS = Rule(
    "givens",
    "Some numbers are given. A region may hold several of them or none, "
    "and may be larger than them all.",
)
GIVEN_WALLS = Rule("given-walls", "A thick line in the grid lies between two different regions.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    return divide(model, puzzle).written()


def divide(model: Model, puzzle: Puzzle) -> Division:
    division = Division(model, puzzle.grid)

    # Region size, neighbours differ, and givens
    sized_regions(model, division, puzzle.numbers)
    # Given walls
    model.clauses += [(division.between[wall],) for wall in sorted(puzzle.walls)]
    return division


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    for region in regions_of(puzzle.grid, solution):
        size = int(solution[region[0]])
        if len(region) < size:
            yield REGION_SIZE
        elif len(region) > size:
            yield NEIGHBOURS_DIFFER
    for cell, number in puzzle.numbers.items():
        if number not in (None, int(solution[cell])):
            yield GIVENS
    if any(solution[first] == solution[second] for first, second in puzzle.walls):
        yield GIVEN_WALLS


def regions_of(grid: Grid, solution: Solution) -> list[list[Cell]]:
    """The groups of cells with the same number."""
    texts = set(solution.values())
    return [region for text in texts for region in grid.groups(cells_with(solution, text))]


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, len(puzzle.grid.cells), "is the size of a region")


def refute(puzzle: Puzzle) -> str | None:
    needed, cells = sum(filter(None, set(puzzle.numbers.values()))), len(puzzle.grid.cells)
    return f"its regions need {needed} cells, and the grid has {cells}" if needed > cells else None


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Number(int(solution[cell]))) for cell in puzzle.grid.cells)


FILLOMINO = Genre(
    name="fillomino",
    title="Fillomino",
    credit="First published by Nikoli.",
    rules=(REGION_SIZE, NEIGHBOURS_DIFFER, GIVENS),
    examples=(Example("3 . 6 2 2\n. . . . .\n. . 1 . .\n. 1 . 4 5\n. . . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    wall_rule=GIVEN_WALLS,
    refute=refute,
    form=Form.AREAS,
    key=KeyKind.CELLS,
    look=Look(Ruling.DASHED),
    puzzlink=PuzzLink(
        ("fillomino", "fillomino01"),
        Body.NUMBERS_THEN_BORDERS,
        variant_flags={"t": "no region is larger than 3"},
    ),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(regions, symmetric=True, pace=0.9),
)
