"""Nurimisaki."""

from collections.abc import Iterator, Sequence
from itertools import combinations, compress
from random import Random

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Puzzle, Sketch
from genres.kit.declaring.rule import Condition
from genres.kit.generate.refills import refilled
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre, Connected, NoBlock, Some
from genres.kit.rules.counts import Sight, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import around, beside


class CirclesAreCapes(Condition):
    clue_fault = "would not be a cape"

    def encode(self, encoder: Encoder) -> None:
        unshaded = encoder.layer(UNSHADED)
        for cell, _ in encoder.model.each(encoder.puzzle.clues):
            exactly_one(encoder.model, [unshaded[near] for near in encoder.grid.neighbours[cell]])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(_has_one_way_out(puzzle, solution, cell) for cell in puzzle.clues)


class NoOtherCapes(Condition):
    fault = "a cell with no circle would be a cape"

    def encode(self, encoder: Encoder) -> None:
        unshaded, clues, clauses = (
            encoder.layer(UNSHADED),
            encoder.puzzle.clues,
            encoder.model.clauses,
        )
        cells = zip(unshaded.items(), around(encoder.grid, unshaded), strict=True)
        for (cell, own), (a, b, c, d) in cells:
            if cell not in clues:
                clauses += (-own, -a, b, c, d), (-own, a, -b, c, d)
                clauses += (-own, a, b, -c, d), (-own, a, b, c, -d)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        unshaded, near = UNSHADED.cells(solution), puzzle.grid.neighbours
        others = unshaded.difference(puzzle.clues)
        return all(len(unshaded.intersection(near[cell])) != 1 for cell in others)


CONNECTED = rule(
    "connected",
    "Shade at least one cell. The unshaded cells form one connected area.",
    Some(SHADED),
    Connected(UNSHADED),
)
NO_2X2 = rule(
    "no-2x2", "No 2x2 block is all shaded, or all unshaded.", NoBlock(SHADED), NoBlock(UNSHADED)
)
CIRCLES = rule(
    "circles",
    "A circle is a cape: an unshaded cell that shares an edge with exactly one other.",
    CluesAre(UNSHADED),
    CirclesAreCapes(),
)
ALL_GIVEN = rule("all-given", "Every cape has a circle.", NoOtherCapes())
SIGHT = rule(
    "sight",
    "A number counts the unshaded cells in a straight, unbroken line from it, itself included.",
    Sight(UNSHADED),
)


def _has_one_way_out(puzzle: Givens, solution: Solution, cell: Cell) -> bool:
    return [solution[near] for near in puzzle.grid.neighbours[cell]].count(".") == 1


def _one_line_each(encoder: Encoder) -> None:
    """A cape sees along just one line, so the way out of it must be the whole length."""
    model, grid, unshaded = encoder.model, encoder.grid, encoder.layer(UNSHADED)
    literals = list(unshaded.values())
    numbers = {cell: n for cell, n in encoder.puzzle.numbers.items() if n is not None}
    for (row, col), number in model.each(numbers):
        across, down = literals[row * grid.cols : (row + 1) * grid.cols], literals[col :: grid.cols]
        lines = across[col + 1 :], across[:col][::-1], down[row + 1 :], down[:row][::-1]
        for line in filter(None, lines):
            if 2 <= number <= len(line) + 1:
                model.clauses += [(-line[0], seen) for seen in line[1 : number - 1]]
                model.clauses += [(-line[0], -beyond) for beyond in line[number - 1 : number]]
            else:
                model.add(-line[0])


def _two_ways_out(encoder: Encoder) -> None:
    """A cell with no circle is no dead end, and nor is it alone, for it must reach a circle."""
    unshaded, clues = encoder.layer(UNSHADED), encoder.puzzle.clues
    if not clues:
        NoOtherCapes().encode(encoder)
        return
    blank = [cell not in clues for cell in unshaded]
    own = list(compress(encoder.layer(SHADED).values(), blank))
    for three in combinations(beside(encoder.grid, unshaded), 3):
        encoder.model.clauses += zip(own, *[compress(side, blank) for side in three], strict=True)


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, clue) for cell, clue in true_numbers(puzzle, solution) if cell in puzzle.clues)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = max(puzzle.grid.rows, puzzle.grid.cols)
    return numbers_between(puzzle, 2, most, "counts its own cell and those in one line from it")


def _capes(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Any paths, with a number on every cape."""
    if not (solution := refilled(sketch, loose, rng, (CONNECTED, NO_2X2))):
        return None
    sights = true_numbers(sketch.puzzle, solution)
    capes = {cell: n for cell, n in sights if _has_one_way_out(sketch.puzzle, solution, cell)}
    return sketch.redrawn(capes, solution)


NURIMISAKI = Genre(
    name="nurimisaki",
    title="Nurimisaki",
    credit="First published by Nikoli.",
    rules=(CONNECTED, NO_2X2, CIRCLES, ALL_GIVEN, SIGHT),
    shortcuts=(
        BY_UNSHADED,
        Shortcut(_two_ways_out, (Connected(UNSHADED), CluesAre(UNSHADED)), ALL_GIVEN.conditions),
        Shortcut(_one_line_each, CIRCLES.conditions, SIGHT.conditions),
    ),
    examples=(Example("2 . . . 5\n. . ? . .\n? . . . .\n. . . . .\n. . . . ?"),),
    clue_kinds=(Number,),
    validate=validate,
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(circled=True),
    puzzlink=PuzzLink(("nurimisaki",), NUMBERS),
    true_clues=true_clues,
    vaguest_clue=Number(None),
    recipe=Recipe(_capes, refinements=0, pace=0.6, efforts=(35, 80)),
)
