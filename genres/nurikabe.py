"""Nurikabe: numbered islands in one sea."""

from collections.abc import Iterator

from genres.kit.checks import cells_with, has_2x2, is_connected
from genres.kit.clues import Clue, Number
from genres.kit.constraints.connectivity import connected
from genres.kit.constraints.drainage import drains_to_first
from genres.kit.constraints.islands import islands
from genres.kit.constraints.shading import new_layer, no_2x2, opposite, written
from genres.kit.generate.pieces import archipelago
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, PuzzLink, Rule
from genres.kit.grid import Cell
from genres.kit.limits import numbers_between
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

ONE_SEA = Rule("one-sea", "Shade some cells so that all shaded cells are connected.")
NO_POOLS = Rule("no-pools", "No 2x2 block is entirely shaded.")
CLUES_UNSHADED = Rule("clues-unshaded", "Clues are never shaded.")
ONE_CLUE = Rule("one-clue", "Each group of unshaded cells, an island, holds exactly one clue.")
ISLAND_SIZE = Rule("island-size", "A number counts the cells of its island.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    sea = new_layer(model, grid)

    # Clues unshaded, one clue, and island size
    islands(model, grid, opposite(sea), puzzle.numbers)
    # One sea
    connected(model, grid, sea)
    drains_to_first(model, grid, sea)
    # No pools
    no_2x2(model, grid, sea)
    return written(sea)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, numbers, sea = puzzle.grid, puzzle.numbers, cells_with(solution, "#")
    if not is_connected(grid, sea):
        yield ONE_SEA
    if has_2x2(grid, sea):
        yield NO_POOLS
    if not sea.isdisjoint(numbers):
        yield CLUES_UNSHADED
    for island in grid.groups(cells_with(solution, ".")):
        clues = [numbers[cell] for cell in island if cell in numbers]
        if len(clues) != 1:
            yield ONE_CLUE
        elif clues[0] not in (None, len(island)):
            yield ISLAND_SIZE


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, len(puzzle.grid.cells), "is the size of an island")


def refute(puzzle: Puzzle) -> str | None:
    land, cells = sum(size or 1 for size in puzzle.numbers.values()), len(puzzle.grid.cells)
    if land > cells:
        return f"its islands need {land} cells, and the grid has {cells}"
    if land == cells and len(puzzle.clues) > 1:
        return f"its islands need all {cells} cells, which leaves no sea between them"
    return None


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    """An island has room for one clue only, so where it has one, only that cell can change."""
    for island in puzzle.grid.groups(sorted(cells_with(solution, "."))):
        for cell in [cell for cell in island if cell in puzzle.clues] or island:
            yield cell, Number(len(island))


NURIKABE = Genre(
    name="nurikabe",
    title="Nurikabe",
    credit="First published by Nikoli.",
    rules=(ONE_SEA, NO_POOLS, CLUES_UNSHADED, ONE_CLUE, ISLAND_SIZE),
    examples=(Example(". . 1 . .\n. . . . .\n. . . . 3\n4 . . . .\n. . . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    refute=refute,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("nurikabe",), Body.NUMBERS),
    encode=encode,
    check=check,
    true_clues=true_clues,
    vaguest_clue=Number(None),
    recipe=Recipe(archipelago, thinned=False, pace=0.5),
)
