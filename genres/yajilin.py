"""Yajilin."""

from collections.abc import Iterator
from itertools import product

from genres.kit.checks import cells_with, has_neighbours, is_one_loop, loop_cells
from genres.kit.clues import Clue, Count, Mark
from genres.kit.constraints.counting import exactly
from genres.kit.constraints.loops import centre_loop
from genres.kit.constraints.shading import no_neighbours
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, PuzzLink, Rule
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.model import FALSE, TRUE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

APART = Rule("apart", "Shade some cells. No two shaded cells share an edge.")
ONE_LOOP = Rule(
    "one-loop",
    "Draw one closed loop through the centres of all the cells that are neither shaded nor clues, "
    "moving up, down, left and right. It enters no cell twice.",
)
CLUES_CLEAR = Rule("clues-clear", "Clue cells are not shaded, and the loop does not enter them.")
COUNT = Rule(
    "count",
    "A number counts the shaded cells along its arrow, all the way to the edge of the grid.",
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    shaded = {cell: FALSE if cell in puzzle.clues else model.var() for cell in grid.cells}

    # Apart
    no_neighbours(model, grid, shaded)

    # One loop, through just the cells that are neither shaded nor clues
    loop = centre_loop(model, grid, skipped=shaded | dict.fromkeys(puzzle.clues, TRUE))

    # Count
    for cell, clue in model.each(puzzle.clues):
        if isinstance(clue, Count):
            ahead = [shaded[c] for c in grid.ray(cell, clue.direction) if c not in puzzle.clues]
            exactly(model, ahead, clue.value)

    return loop.written(shaded)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, shaded, loop = puzzle.grid, cells_with(solution, "#"), loop_cells(solution)
    if has_neighbours(grid, shaded):
        yield APART
    # As on puzz.link, a board that leaves no cell for the loop needs none.
    if (loop and not is_one_loop(loop)) or cells_with(solution, ".").difference(puzzle.clues):
        yield ONE_LOOP
    for cell, clue in puzzle.clues.items():
        if solution[cell] != ".":
            yield CLUES_CLEAR
        if isinstance(clue, Count) and clue != _count(grid, shaded, cell, clue.direction):
            yield COUNT


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    grid, shaded = puzzle.grid, cells_with(solution, "#")
    for cell, way in product(puzzle.clues, Direction):
        yield cell, _count(grid, shaded, cell, way)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, clue in puzzle.clues.items():
        if isinstance(clue, Count):
            most = (len(puzzle.grid.ray(cell, clue.direction)) + 1) // 2
            if clue.value > most:
                cure = "lower the number or turn the arrow"
                yield Flaw(f"{clue} points where at most {most} shaded cells fit: {cure}", cell)


def _count(grid: Grid, shaded: set[Cell], cell: Cell, way: Direction) -> Count:
    return Count(len(shaded.intersection(grid.ray(cell, way))), way)


YAJILIN = Genre(
    name="yajilin",
    title="Yajilin",
    aliases=("yajirin",),
    credit="First published by Nikoli.",
    rules=(APART, ONE_LOOP, CLUES_CLEAR, COUNT),
    examples=(Example(". . . . .\n. 1> . . .\n. . . . .\n. . 1^ . .\n. . . . ."),),
    clue_kinds=(Count, Mark.UNKNOWN),
    validate=validate,
    form=Form.CENTRE_LOOP,
    key=KeyKind.LOOP,
    puzzlink=PuzzLink(
        ("yajilin", "yajirin"),
        Body.ARROWS,
        harmless_flags="b",
        variant_flags={"o": "shaded cells lie outside the loop"},
    ),
    encode=encode,
    check=check,
    true_clues=true_clues,
    vaguest_clue=Mark.UNKNOWN,
)
