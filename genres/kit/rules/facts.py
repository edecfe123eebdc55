"""What is true of each clue of a kind, or of each cell in a state."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.loop import CentreLoop
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import Clue, Mark, Number, Symbol, is_of
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import BlanksAre, CluesAre
from genres.kit.rules.coverage import Fills
from genres.kit.rules.places import AlongArrow, OfPart
from genres.kit.rules.words import (
    FACT,
    FACTS,
    RULES,
    CellFact,
    Clues,
    HowMany,
    Meaning,
    Scene,
    Scope,
)
from genres.kit.sat.constraints.counting import count_in
from genres.kit.sat.model import TRUE


class InState(CellFact):
    state: State

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        encoder.model.add(encoder.layer(self.state)[cell])

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        return self.state.cells(solution).intersection(cells)


class HasNear(CellFact):
    amount: HowMany
    state: State
    scope: Scope

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        layer, puzzle = encoder.layer(self.state), encoder.puzzle
        near = [layer[other] for other in self.scope.cells(puzzle, cell)]
        count_in(encoder.model, near, self.amount.up_to(puzzle, len(near)))

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        own = self.state.cells(solution)
        counts = ((c, len(own.intersection(self.scope.cells(puzzle, c)))) for c in cells)
        return {cell for cell, count in counts if self.amount.allows(puzzle, count)}


class OneOrOther(CellFact):
    one: CellFact
    other: CellFact

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        first = encoder.model.var()
        for fact, literal in (self.one, first), (self.other, -first):
            with encoder.model.only_if(literal):
                fact.encode(encoder, cell)

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        cells = list(cells)
        return self.one.among(puzzle, solution, cells) | self.other.among(puzzle, solution, cells)


class OfClues(Condition):
    clues: Clues
    fact: CellFact
    takes_holes = True

    @property
    def reads_cells(self) -> bool:
        return True

    def _is_about(self, clue: Clue) -> bool:
        return not self.clues.kind or is_of(clue, self.clues.kind)

    def _cells(self, puzzle: Givens) -> list[Cell]:
        return [cell for cell, clue in puzzle.clues.items() if self._is_about(clue)]

    def encode(self, encoder: Encoder) -> None:
        for cell, _ in encoder.model.each(dict.fromkeys(self._cells(encoder.puzzle))):
            self.fact.encode(encoder, cell)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells = self._cells(puzzle)
        return len(self.fact.among(puzzle, solution, cells)) == len(cells)

    def shortcuts(self) -> Iterable[Shortcut]:
        return self.fact.shortcuts()

    def offers(self, puzzle: Givens, solution: Solution) -> Iterable[Offer]:
        if not isinstance(kind := self.clues.kind, Symbol):
            return ()
        cells = (cell for cell in puzzle.grid.cells if cell not in puzzle.holes)
        return [(cell, kind) for cell in sorted(self.fact.among(puzzle, solution, cells))]

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        own = {offer for offer in offers if self._is_about(offer[1])}
        fitting = self.fact.among(puzzle, solution, {cell for cell, _ in own})
        return [offer for offer in offers if offer not in own or offer[0] in fitting]


class OfUnknowns(OfClues):
    """Of each `?`."""

    def _is_about(self, clue: Clue) -> bool:
        return isinstance(clue, Number) and clue.value is None


class OfEachCell(Condition):
    """Of each cell in the state, or with no state, of every cell."""

    state: State | None
    fact: CellFact
    blank: bool = False
    """Only of those without a clue."""
    takes_holes = True

    def __post_init__(self) -> None:
        vars(self)["counts_clues"] = self.blank

    def _cells(self, puzzle: Givens) -> list[Cell]:
        skipped = puzzle.holes | puzzle.clues.keys() if self.blank else puzzle.holes
        return [cell for cell in puzzle.grid.cells if cell not in skipped]

    def encode(self, encoder: Encoder) -> None:
        for cell in self._cells(encoder.puzzle):
            with encoder.model.only_if(encoder.layer(self.state)[cell] if self.state else TRUE):
                self.fact.encode(encoder, cell)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution) if self.state else solution
        cells = [cell for cell in self._cells(puzzle) if cell in own]
        return len(self.fact.among(puzzle, solution, cells)) == len(cells)


FACTS.add("{one_fact}", lambda fact: fact)
FACTS.add("[either] {one_fact} or {one_fact}", OneOrOther)
FACT.add("are {cells}", InState)


@FACT.phrase("have {how_many} {cells} {near}")
def _has_near(scene: Scene, amount: HowMany, state: State, scope: Scope) -> CellFact:
    if isinstance(scope, OfPart | AlongArrow):
        raise MisfitError("only a number has a line, a cage or an arrow of its own")
    return HasNear(amount, state, scope)


@RULES.phrase("[each|all] {clues} {fact}")
def _of_clues(scene: Scene, clues: Clues, fact: CellFact) -> Condition:
    return CluesAre(fact.state, clues.kind) if isinstance(fact, InState) else OfClues(clues, fact)


@RULES.phrase("[each|all] (circles|pearls) {fact}")
def _of_pearls(scene: Scene, fact: CellFact) -> Meaning:
    pearls = Mark.WHITE_PEARL, Mark.BLACK_PEARL
    return [cast("Condition", _of_clues(scene, Clues(kind), fact)) for kind in pearls]


RULES.add("[each|all] {cells} {fact}", OfEachCell)
RULES.add("[each] clue without a number {fact}", partial(OfUnknowns, Clues(Number)))
RULES.add("each {cells} without a clue {fact}", partial(OfEachCell, blank=True))


@RULES.phrase("each cell {fact}")
def _of_every_cell(scene: Scene, fact: CellFact) -> Condition:
    full = fact == InState(~EMPTY) and scene.solved_by(CentreLoop)
    return Fills() if full else OfEachCell(None, fact)


@RULES.phrase("each cell without a clue {fact}")
def _of_blanks(scene: Scene, fact: CellFact) -> Condition:
    if fact == InState(~EMPTY) and scene.solved_by(CentreLoop):
        return Fills(blank=True)
    return BlanksAre(fact.state) if isinstance(fact, InState) else OfEachCell(None, fact, True)
