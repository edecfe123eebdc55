"""Slitherlink."""

from collections.abc import Iterator

from genres.kit.checks import cells_with, edge_count, is_cave_shape
from genres.kit.clues import Clue, Number
from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.loops import edges_round
from genres.kit.constraints.shading import new_layer, written
from genres.kit.generate.outlines import Winding
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule, Ruling
from genres.kit.grid import Cell
from genres.kit.limits import numbers_between
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

ONE_LOOP = Rule(
    "one-loop", "Draw one closed loop along the grid lines. It never touches or crosses itself."
)
EDGES = Rule("edges", "A number counts the sides of its cell that the loop runs along.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    inside = new_layer(model, puzzle.grid)

    # One loop
    cave_shape(model, puzzle.grid, inside)

    # Edges
    for cell, number in model.each(puzzle.numbers):
        if number is not None:
            edges_round(model, inside, cell, number)

    return written(inside)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    inside = cells_with(solution, "#")
    if not is_cave_shape(puzzle.grid, inside):
        yield ONE_LOOP
    for cell, number in puzzle.numbers.items():
        if number not in (None, edge_count(inside, cell)):
            yield EDGES


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    inside = cells_with(solution, "#")
    return ((cell, Number(edge_count(inside, cell))) for cell in puzzle.grid.cells)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 0, 4, "counts sides of its cell")


SLITHERLINK = Genre(
    name="slitherlink",
    title="Slitherlink",
    credit="First published by Nikoli.",
    rules=(ONE_LOOP, EDGES),
    examples=(Example("3 . . . 3\n. . 3 . 1\n2 . . . 2\n2 . 2 1 .\n2 3 . 0 ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=Form.EDGE_LOOP,
    key=KeyKind.INSIDE,
    look=Look(Ruling.DOTS),
    puzzlink=PuzzLink(
        ("slither", "slitherlink"),
        Body.SLITHER,
        variant_flags={"f": "the loop visits every dot"},
    ),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(Winding(inside="#"), symmetric=True, depths=(3, 6, 14), pace=0.6),
)
