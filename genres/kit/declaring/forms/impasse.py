"""Marks that cannot all stand, as a rule sees them when a walkthrough asks it why."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.facts import Fact, Facts
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution, cell_name


@dataclass(frozen=True)
class Impasse:
    encoder: Encoder
    facts: Facts
    marks: Collection[Fact]
    """All on the board, and those supposed."""
    true: set[int]
    """Their literals, and `TRUE`."""
    clash: Sequence[Fact]
    """The few of them that are the last straw."""
    clues: Mapping[str, Cell]
    """The places of those to blame, by what they are called."""
    suspects: Collection[object]
    """The conditions of those clues, or with none, of the rules to blame."""
    called: Callable[[State], str]
    """As in "two stars"."""

    @property
    def puzzle(self) -> Givens:
        return self.encoder.puzzle

    def surely(self, state: State, among: Iterable[Cell] | None = None) -> set[Cell]:
        layer = self.encoder.layer(state)
        return {cell for cell in _within(layer, among) if layer[cell] in self.true}

    def perhaps(self, state: State, among: Iterable[Cell] | None = None) -> set[Cell]:
        layer = self.encoder.layer(state)
        return {cell for cell in _within(layer, among) if -layer[cell] not in self.true}

    def house_named(self, cells: Collection[Cell]) -> str:
        house = house_of(self.puzzle, cells)
        if house and set(house[1]) - self.puzzle.holes <= set(cells):
            return house[0]
        span = f"the cells from {cell_name(min(cells))} to {cell_name(max(cells))}"
        return next((name for name, at in self.clues.items() if at == min(cells)), span)

    def extremes(self, state: State, also: Collection[Cell] = ()) -> list[Solution]:
        """Boards with as few cells in the state as the marks allow, and with as many."""
        if type(state) is not State:
            return []
        out, within = ("?", state.text)[:: 1 if state.wanted else -1]
        cells, ends = self.puzzle.grid.cells, (self.surely(state), self.perhaps(state))
        return [{c: within if c in own or c in also else out for c in cells} for own in ends]


def _within(layer: Mapping[Cell, int], among: Iterable[Cell] | None) -> Iterable[Cell]:
    return layer if among is None else layer.keys() & among


def house_of(puzzle: Givens, cells: Collection[Cell]) -> tuple[str, Sequence[Cell]] | None:
    """The smallest row, column or region that holds all of these, and its name."""
    if not cells or not all(cell in puzzle.grid for cell in cells):
        return None
    row, col = min(cells)
    houses = {f"row {row + 1}": puzzle.grid.row(row), f"column {col + 1}": puzzle.grid.column(col)}
    houses |= {f"the region at {cell_name(at)}": own for at, own in puzzle.rooms.items()}
    holding = (house for house in houses.items() if set(house[1]).issuperset(cells))
    return min(holding, key=lambda house: len(house[1]), default=None)


def broken_loop(impasse: Impasse, ends: Callable[[Fact], Iterable[Hashable]]) -> str:
    """`ends` gives the two points that a line would join."""
    clash, facts, marks = impasse.clash, impasse.facts, set(impasse.marks)
    if impasse.clues or not all(mark.other for mark in clash):
        return ""
    drawn, loose = [set(ends(mark)) for mark in clash if mark.holds], set[Hashable]()
    for line in drawn:
        loose ^= line
    if len(drawn) > 4 and loose in drawn:
        return "the loop would close too soon"
    # A line into a corner of the grid goes on round it.
    for pair in facts.twins.items():
        for mark, twin in permutations(map(facts.of.__getitem__, pair)):
            if marks.isdisjoint((twin, twin.denied)):
                marks |= {b for a, b in ((mark, twin), (mark.denied, twin.denied)) if a in marks}
    ways: dict[Hashable, list[Fact]] = {point: [] for mark in clash for point in ends(mark)}
    for way in (fact for fact in facts.literal if fact.other and fact.holds):
        for point in ways.keys() & ends(way):
            ways[point].append(way)
    lines = [
        (len(marks & {*own}), sum(w.denied not in marks for w in own)) for own in ways.values()
    ]
    if len(drawn) > 2 and any(count > 2 for count, _ in lines):
        return "the loop would branch"
    return "the loop would dead-end" * ((1, 1) in lines)


def broken_border(impasse: Impasse) -> str:
    clash = impasse.clash
    if impasse.clues or not all(mark.other for mark in clash):
        return ""
    near = impasse.puzzle.grid.neighbours
    for cell in set.intersection(*(set(mark.cells) for mark in clash)):
        if sum(mark.holds for mark in clash) == len(near[cell]):
            return f"{cell_name(cell)} would be a region by itself"
    meet = len(clash) == len({cell for mark in clash for cell in mark.cells}) == 4
    ends = meet and sum(mark.holds for mark in clash) == 1
    return "a border would lie inside a region" * (ends or not impasse.suspects)
