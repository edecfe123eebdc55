"""Four Winds."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from genres.kit.checks import cells_with, in_line
from genres.kit.clues import Clue, Number
from genres.kit.constraints.choices import chosen
from genres.kit.constraints.counting import exactly_one, sum_is
from genres.kit.generate.lines import rays
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import (
    Example,
    Form,
    Genre,
    KeyKind,
    Rule,
)
from genres.kit.grid import Cell, Direction
from genres.kit.limits import numbers_between
from genres.kit.model import TRUE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

LINES = Rule(
    "lines",
    "Draw straight lines up, down, left or right from the numbers, so that every empty cell is "
    "covered by exactly one line. Lines never enter a numbered cell.",
)
LENGTH = Rule("length", "A number counts the cells that its lines cover, not counting its own.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    covers: dict[Cell, dict[str, int]] = {cell: {} for cell in grid.cells}

    for cell, number in model.each(puzzle.numbers):
        covers[cell]["."] = TRUE
        # Lines are unbroken, and stop short of other numbers
        lines = []
        for way in Direction:
            room = list(takewhile(lambda c: c not in puzzle.clues, grid.ray(cell, way)[:number]))
            line = model.vars(len(room))
            model.clauses += [(nearer, -further) for nearer, further in pairwise(line)]
            for covered, literal in zip(room, line, strict=True):
                covers[covered][way.value] = literal
            lines.append(line)
        # Length
        if number is not None:
            sum_is(model, lines, number)

    # Lines cover each cell once
    for ways in covers.values():
        exactly_one(model, [*ways.values()])

    return chosen(covers)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    lengths = _lengths(puzzle, solution)
    numbered = cells_with(solution, ".")
    if numbered != set(puzzle.clues) or len(numbered) + sum(lengths.values()) != len(solution):
        yield LINES
    if any(number not in (None, lengths[cell]) for cell, number in puzzle.numbers.items()):
        yield LENGTH


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Number(length)) for cell, length in _lengths(puzzle, solution).items())


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = puzzle.grid.rows + puzzle.grid.cols - 2
    return numbers_between(puzzle, 0, most, "counts other cells of its row and column")


def _lengths(puzzle: Puzzle, solution: Solution) -> dict[Cell, int]:
    running = {way: cells_with(solution, way.value) for way in Direction}
    return {
        cell: sum(1 for way in Direction for _ in in_line(puzzle.grid, running[way], cell, way))
        for cell in puzzle.clues
    }


FOUR_WINDS = Genre(
    name="four-winds",
    title="Four Winds",
    rules=(LINES, LENGTH),
    examples=(Example(". . 2 . .\n. . . 3 1\n. 3 . . .\n6 . . . .\n. 4 . . ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=Form.RAYS,
    key=KeyKind.CELLS,
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(rays, thinned=False, depths=(0, 7, 20), pace=0.6),
    vaguest_clue=Number(None),
)
