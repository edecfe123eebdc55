"""Heyawake."""

from itertools import pairwise

from genres.kit.declaring.encoder import SHADED, Encoder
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
from genres.kit.declaring.rule import Condition
from genres.kit.generate.rooms import Rooms, rectangles
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.rooms import NUMBERED_ROOMS
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.rules.cells import NO_LONE_CELL
from genres.kit.rules.rooms import InRoom, in_first_cells, room_number_flaws, true_room_numbers
from genres.kuromasu import APART, CONNECTED


class NoRunOverTwoWalls(Condition):
    def encode(self, encoder: Encoder) -> None:
        grid, shaded, regions = encoder.grid, encoder.layer(SHADED), encoder.puzzle.regions or {}
        for line in grid.all_rows + grid.all_columns:
            literals = [shaded[cell] for cell in line]
            walls = [n for n, (a, b) in enumerate(pairwise(line)) if regions[a] != regions[b]]
            encoder.model.clauses += [literals[first : last + 2] for first, last in pairwise(walls)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        grid, regions = puzzle.grid, puzzle.regions or {}
        for line in grid.all_rows + grid.all_columns:
            crossed = 0
            for before, cell in pairwise(line):
                if solution[before] == "#":
                    crossed = 0
                elif solution[cell] != "#" and regions[before] != regions[cell]:
                    if crossed:
                        return False
                    crossed = 1
        return True


COUNT = rule(
    "count",
    "A number counts the shaded cells in its outlined region. It may be shaded itself.",
    InRoom(SHADED),
)
TWO_WALLS = rule(
    "two-walls",
    "No straight, unbroken line of unshaded cells crosses two region borders.",
    NoRunOverTwoWalls(),
)

HEYAWAKE = Genre(
    name="heyawake",
    title="Heyawake",
    aliases=("heyawacky",),
    credit="First published by Nikoli.",
    rules=(APART, CONNECTED, COUNT, TWO_WALLS),
    shortcuts=(BY_UNSHADED, NO_LONE_CELL),
    examples=(
        Example(
            "0 . . . . 2\n. . . . . .\n. . 3 . . .\n. . . . . 1\n. . . . . .\n. . . 1 . .",
            "A A A B B C\nA A A B B C\nD D E E E C\nD D E E E F\nD D E E E F\nG G G H H F",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=room_number_flaws,
    tidy=in_first_cells,
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(shaded_numbers=True),
    puzzlink=PuzzLink(("heyawake", "heyawacky"), NUMBERED_ROOMS),
    true_clues=true_room_numbers,
    recipe=Recipe(Rooms(rectangles, recuts=0), clues=10, refinements=3, pace=0.5, efforts=(20, 45)),
)
