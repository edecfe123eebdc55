"""Lamps that light their lines, and tents that pair off with trees."""

from collections.abc import Iterator
from itertools import chain, groupby

from genres.kit.declaring.checks import matching
from genres.kit.declaring.encoder import EMPTY, Encoder, State, shared
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.forms.pad import Aid, Pad
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.forms.things import Lamps
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.figures import Plant
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.words import RULES, Meaning, Scene
from genres.kit.sat.constraints.counting import at_most_one, exactly_one
from genres.kit.sat.model import FALSE

_SHORT = 6
"""A longer run gets a variable for being lit. Without it, an open grid takes the solver ages."""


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
    uses = (SolvedBy("lamps", (Lamps,)),)
    counts_clues = True

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(EMPTY)]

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

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return pad.aided(Aid.LIGHT)


class NoGlare(AllLit):
    fault = "one lamp would light another"

    def encode(self, encoder: Encoder) -> None:
        for run in corridors(encoder):
            if len(run) > 1:
                at_most_one(encoder.model, run)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        rows, columns = _lines(puzzle, solution)
        return "**" not in " ".join(rows + columns).replace(".", "")


class PairedOff(Condition):
    """The pairing is no part of the solution, so two pairings of the same tents are one."""

    state: State
    uses = (Plant.TREE,)
    takes_holes = counts_clues = True
    fault = "a tent would have no tree of its own"
    clue_fault = "would not have just one tent of its own"

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return pad.aided(Aid.TIES)

    def encode(self, encoder: Encoder) -> None:
        model, tent = encoder.model, encoder.layer(self.state)
        ties: dict[Cell, list[int]] = {cell: [] for cell in tent if tent[cell] != FALSE}
        for tree, _ in model.each(dict.fromkeys(encoder.puzzle.cells_of(Plant.TREE))):
            own = {cell: model.var() for cell in encoder.grid.neighbours[tree] if cell in ties}
            exactly_one(model, [*own.values()])
            for cell, tie in own.items():
                model.add(-tie, tent[cell])
                ties[cell].append(tie)
        for cell, literals in ties.items():
            model.add(-tent[cell], *literals)
            at_most_one(model, literals)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        tents, trees = self.state.cells(solution), puzzle.cells_of(Plant.TREE)
        near = {tree: tents.intersection(puzzle.grid.neighbours[tree]) for tree in trees}
        return len(tents) == len(near) and matching(near) is not None

    def total(self, puzzle: Givens, state: State) -> int | None:
        return len(puzzle.cells_of(Plant.TREE)) if state == self.state else None

    def shortcuts(self) -> Iterator[Shortcut]:
        basis = CluesAre(EMPTY), PairedOff(PLACED)
        yield Shortcut(_beside_trees, basis, makes=Objects)


def _beside_trees(encoder: Encoder) -> None:
    """Only an empty cell beside a tree gets a variable."""
    trees, near = encoder.puzzle.clues.keys(), encoder.grid.neighbours
    encoder.made[marked] = {
        cell: FALSE if cell in trees or trees.isdisjoint(near[cell]) else encoder.model.var()
        for cell in encoder.grid.cells
    }


RULES.word(
    "every white cell is lit", AllLit(), "A lamp lights its row and column as far as a black cell."
)
RULES.word("no lamp lights another", NoGlare())


@RULES.phrase("trees and {cells} pair off[, each pair sharing an edge]")
def _paired_off(scene: Scene, state: State) -> Meaning:
    return PairedOff(state)
