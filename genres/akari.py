"""Akari."""

from collections.abc import Sequence
from itertools import chain, groupby

from genres.kit.declaring.encoder import EMPTY, Encoder, shared
from genres.kit.declaring.forms.key import CountKey, Key
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.genre import Example, Genre, PuzzLink, Recipe, rule
from genres.kit.declaring.rule import Condition
from genres.kit.generate.objects import lamps
from genres.kit.generate.recipe import largeness
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.black_cells import BLOCKS, Block, possible_blocks, true_blocks
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.nearby import NONE_ON_CLUES, Nearby
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.shapes import Disc, Hue, Shape, middle

_SHORT = 6
"""A longer run gets a variable for being lit. Without it, an open grid takes the solver ages."""


class Lamps(Objects):
    noun, sign = "lamp", "○"
    penpa_tool = "combi", ["akari", 3]

    @property
    def keys(self) -> Sequence[Key]:
        return [CountKey.of(self.noun), *super().keys]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        return [Disc(middle(cell), 0.34, Hue.PEN), Disc(middle(cell), 0.25, Hue.PEN_TINT)]


@shared
def corridors(encoder: Encoder) -> list[list[int]]:
    """The lamps of each run of white cells: those across, then those down."""
    grid, lamp, black = encoder.grid, encoder.layer(PLACED), encoder.puzzle.clues
    return [
        [lamp[cell] for cell in run]
        for line in grid.all_rows + grid.all_columns
        for is_black, run in groupby(line, black.__contains__)
        if not is_black
    ]


def _lines(puzzle: Givens, solution: Solution) -> tuple[list[str], list[str]]:
    """The rows and the columns as text, with a space for each black cell."""
    cols, texts = puzzle.grid.cols, {**solution, **dict.fromkeys(puzzle.clues, " ")}
    text = "".join(map(texts.__getitem__, puzzle.grid.cells))
    rows = [text[start : start + cols] for start in range(0, len(text), cols)]
    return rows, [text[col::cols] for col in range(cols)]


def _dark(lines: list[str]) -> list[str]:
    """With `.` left only where no lamp in its own line lights it."""
    return [
        " ".join(["*" * len(run) if "*" in run else run for run in line.split(" ")])
        for line in lines
    ]


class AllLit(Condition):
    fault = "a cell would stay unlit"

    def encode(self, encoder: Encoder) -> None:
        across: dict[int, list[int]] = {}
        clauses = encoder.model.clauses
        for run in corridors(encoder):
            lit = run if len(run) <= _SHORT else [encoder.model.any_of(*run)]
            if run[0] in across:
                clauses += [across[lamp] + lit for lamp in run]
            else:
                across |= dict.fromkeys(run, lit)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        rows, columns = map(_dark, _lines(puzzle, solution))
        by_columns = chain.from_iterable(zip(*columns, strict=True))
        return (".", ".") not in zip("".join(rows), by_columns, strict=True)


class NoGlare(Condition):
    fault = "one lamp would light another"

    def encode(self, encoder: Encoder) -> None:
        for run in corridors(encoder):
            if len(run) > 1:
                at_most_one(encoder.model, run)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        rows, columns = _lines(puzzle, solution)
        return "**" not in " ".join(rows + columns).replace(".", "")


WHITE = rule("white", "Place lamps in some white cells.", CluesAre(EMPTY))
LIT = rule(
    "lit",
    "A lamp lights its row and column as far as a black cell. Every white cell is lit.",
    AllLit(),
)
GLARE = rule("glare", "No lamp lights another.", NoGlare())
COUNT = rule("count", "A number counts the lamps that share an edge with its cell.", Nearby())

AKARI = Genre(
    name="akari",
    title="Akari",
    aliases=("light-up",),
    credit="First published by Nikoli.",
    rules=(WHITE, LIT, GLARE, COUNT),
    shortcuts=(NONE_ON_CLUES, Nearby().listed),
    examples=(Example(". . . . #\n. . 3 # .\n. . . . .\n. # 3 . .\n# . . . ."),),
    clue_kinds=(Block,),
    validate=possible_blocks,
    form=Lamps(),
    key="count",
    puzzlink=PuzzLink(("akari", "lightup", "bijutsukan"), BLOCKS),
    true_clues=true_blocks,
    vaguest_clue=Block(None),
    recipe=Recipe(
        lamps, dullness=largeness, refinements=0, depths=(2, 5, 12), pace=0.2, efforts=(8, 26)
    ),
)
