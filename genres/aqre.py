"""Aqre."""

from genres.heyawake import COUNT
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, State
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Regions,
    rule,
)
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.generate.rooms import Rooms, patches
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.rooms import NUMBERED_ROOMS
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.rules.rooms import in_first_cells, room_number_flaws, true_room_numbers
from genres.kit.sat.constraints.shading import in_lines, none_alone
from genres.lits import CONNECTED


class NoFourInLine(Condition):
    state: State

    def encode(self, encoder: Encoder) -> None:
        encoder.model.clauses += in_lines(encoder.grid, encoder.layer(~self.state), 4)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells, lines = self.state.cells(solution), puzzle.grid.all_rows + puzzle.grid.all_columns
        return not any(b"\1\1\1\1" in bytes(map(cells.__contains__, line)) for line in lines)


NO_FOUR = rule(
    "no-four",
    "No four consecutive cells of a row or column are all shaded, or all unshaded.",
    NoFourInLine(SHADED),
    NoFourInLine(UNSHADED),
)


def _no_lone_cell(encoder: Encoder) -> None:
    """Two lines of four cells need a shaded cell each, and those must be joined."""
    grid = encoder.grid
    if min(grid.rows, grid.cols) >= 2 and max(grid.rows, grid.cols) >= 4:
        none_alone(encoder.model, grid, encoder.layer(SHADED))


AQRE = Genre(
    name="aqre",
    title="Aqre",
    credit="Invented by Eric Fox.",
    rules=(CONNECTED, COUNT, NO_FOUR),
    shortcuts=(
        BY_UNSHADED,
        Shortcut(_no_lone_cell, CONNECTED.conditions + NO_FOUR.conditions),
    ),
    examples=(
        Example(
            "2 . 9 0 .\n. . . . .\n. 0 . . 0\n. . . . .\n. . . . .",
            "A A B C C\nA A B B B\nA D B B E\nD D B B B\nD D B B B",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=room_number_flaws,
    tidy=in_first_cells,
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(shaded_numbers=True),
    puzzlink=PuzzLink(
        ("aqre",),
        NUMBERED_ROOMS,
        variant_flags={"b": "cells differ across every border"},
    ),
    true_clues=true_room_numbers,
    recipe=Recipe(
        Rooms(patches, recuts=0.7),
        clues=16,
        refinements=2,
        depths=(4, 8, 14),
        pace=0.7,
        efforts=(45, 90),
    ),
)
