"""Tents."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.parts.outside import TOTALS, OutsideCodec
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition
from genres.kit.generate import placings
from genres.kit.givens.clues import Symbol
from genres.kit.givens.coding.codes import CellCodec, Code
from genres.kit.givens.coding.saved_cells import SavedAs
from genres.kit.givens.coding.stamps import Content
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.cells import CluesAre, NoTouching
from genres.kit.rules.totals import SparseTally, possible_totals, unequal_totals
from genres.kit.sat.constraints.counting import at_most_one, exactly_one
from genres.kit.sat.model import FALSE
from genres.kit.shapes import Box, Disc, Hue, Polygon, Shape, middle


def _tree(cell: Cell, ink: Hue) -> Sequence[Shape]:
    crown = (0, -0.2), (-0.15, -0.02), (0.15, -0.02)
    trunk = Box(middle(cell, -0.05, 0), middle(cell, 0.05, 0.38), ink)
    return [trunk, *(Disc(middle(cell, *at), 0.19, ink) for at in crown)]


class Plant(Symbol):
    TREE = (
        *("t", "t for a tree", "♣"),
        _tree,
        {"symbol": [1, "tents", 1]},
        Content(symbol=("tents", 1)).__eq__,
    )


class Tents(Objects):
    noun, sign = "tent", "▲"
    penpa_tool = "combi", ["tents", 3]

    def total(self, puzzle: Givens) -> int:
        return len(puzzle.clues)

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        outline = (0, -0.33), (0.38, 0.33), (0.11, 0.33), (0, 0.04), (-0.11, 0.33), (-0.38, 0.33)
        return [Polygon(tuple(middle(cell, *point) for point in outline), Hue.PEN)]


class PairedOff(Condition):
    """The pairing is no part of the solution, so two pairings of the same tents are one."""

    fault = "a tent would have no tree of its own"
    clue_fault = "would not have just one tent of its own"

    def encode(self, encoder: Encoder) -> None:
        model, tent = encoder.model, encoder.layer(PLACED)
        ties: dict[Cell, list[int]] = {cell: [] for cell in tent if tent[cell] != FALSE}
        for tree, _ in model.each(encoder.puzzle.clues):
            own = {cell: model.var() for cell in encoder.grid.neighbours[tree] if cell in ties}
            exactly_one(model, [*own.values()])
            for cell, tie in own.items():
                model.add(-tie, tent[cell])
                ties[cell].append(tie)
        for cell, literals in ties.items():
            model.add(-tent[cell], *literals)
            at_most_one(model, literals)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        tents = PLACED.cells(solution)
        near = {tree: tents.intersection(puzzle.grid.neighbours[tree]) for tree in puzzle.clues}
        owners: dict[Cell, Cell] = {}
        return len(tents) == len(near) and all(_find_tent(tree, near, owners) for tree in near)


def _find_tent(tree: Cell, near: Mapping[Cell, set[Cell]], owners: dict[Cell, Cell]) -> bool:
    """Gives the tree a tent, moving other trees on to others where it must."""
    seen, chains = set[Cell](), [(tree, dict[Cell, Cell]())]
    for seeker, moves in chains:
        for tent in near[seeker] - seen:
            seen.add(tent)
            if tent not in owners:
                owners |= moves | {tent: seeker}
                return True
            chains.append((owners[tent], moves | {tent: seeker}))
    return False


def _beside_trees(encoder: Encoder) -> None:
    """Only an empty cell beside a tree gets a variable."""
    trees, near = encoder.puzzle.clues.keys(), encoder.grid.neighbours
    encoder.made[marked] = {
        cell: FALSE if cell in trees or trees.isdisjoint(near[cell]) else encoder.model.var()
        for cell in encoder.grid.cells
    }


PAIRS = rule(
    "pairs",
    "Place tents in empty cells, so that trees and tents pair off, each pair sharing an edge.",
    CluesAre(~PLACED),
    PairedOff(),
)
APART = rule("apart", "No two tents touch, not even at a corner.", NoTouching(PLACED))
COUNTS = rule(
    "counts",
    "A number outside counts the tents in its row or column.",
    SparseTally(PLACED, part=TOTALS),
)


def refute(puzzle: Puzzle) -> str | None:
    return unequal_totals(puzzle, len(puzzle.clues))


class _Trees(CellCodec):
    def write(self, clues: Mapping[Cell, object], grid: Grid) -> str:
        """The site ends its last stretch at the last cell."""
        stretches: list[list[Cell]] = []
        for cell in grid.cells:
            if not stretches or cell in clues or len(stretches[-1]) == _STRETCH:
                stretches.append([])
            stretches[-1].append(cell)
        values = (len(cells) - 1 + _STRETCH * (cells[0] not in clues) for cells in stretches)
        return "".join(map(self.codes[0].spell, values))


_STRETCH = 18
_TREES = _Trees(
    [Code(range(36), lambda n: (Plant.TREE if n < _STRETCH else None, *[None] * (n % _STRETCH)))]
)
_SAVED = {"1": Plant.TREE, "A": None, "-": None}
_OUTSIDE = OutsideCodec(TOTALS)

TENTS = Genre(
    name="tents",
    title="Tents",
    aliases=("tents-and-trees",),
    credit="Invented by Léon Balmaekers (1989).",
    form=Tents(),
    key=KeyKind.FIRST,
    rules=(PAIRS, APART, COUNTS),
    shortcuts=(Shortcut(_beside_trees, rests_on=PAIRS.conditions, early=True),),
    examples=(
        Example(
            ". t . t .\n. . t t .\n. . . . .\nt . . . .\n. . . t .",
            parts={"outside": {"top": "1 1 1 1 2", "left": "3 0 1 1 1"}},
        ),
    ),
    clue_kinds=(Plant.TREE,),
    parts=(TOTALS,),
    validate=possible_totals,
    refute=refute,
    puzzlink=PuzzLink(("tents",), SavedAs(_OUTSIDE + _TREES, _SAVED.__getitem__, _OUTSIDE)),
    vaguest_clue=Plant.TREE,
    recipe=Recipe(
        placings.camp(Plant.TREE), thinned=False, depths=(1, 6, 16), pace=0.4, efforts=(13, 29)
    ),
)
