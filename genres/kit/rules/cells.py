"""Where the cells of one state may lie."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import pairwise
from typing import cast

from genres.kit.declaring import checks
from genres.kit.declaring.encoder import EMPTY, HOLE, SHADED, UNSHADED, Encoder, State
from genres.kit.declaring.forms.facts import Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.shading import BY_UNSHADED
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.needs import Feature, Need
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.declaring.rule import Condition, Offer, Shortcut, Watch
from genres.kit.givens.clues import ClueKind, Mark, Symbol, is_of
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.rules.watching import Rim
from genres.kit.rules.words import RULES, Clues, Meaning, Scene
from genres.kit.sat.constraints.connectivity import connected, reaches_edge
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.drainage import drains_to_edge, drains_to_first
from genres.kit.sat.constraints.islands import none_adrift, one_clue_each
from genres.kit.sat.constraints.shading import (
    no_checkerboard,
)
from genres.kit.sat.model import FALSE


class OfCells(Condition):
    state: State
    takes_holes = True

    def is_broken(self, impasse: Impasse) -> bool:
        """Whatever else is marked."""
        return False

    def explain(self, impasse: Impasse) -> str:
        states = {each.state for each in impasse.suspects if isinstance(each, OfCells)}
        words = "" if len(states) > 1 else super().explain(impasse)
        words = self.fault if not words and self.is_broken(impasse) else words
        return words.replace("{cells}", impasse.called(self.state))


class Some(OfCells):
    """There is at least one."""

    fault = "there would be no {cells}"

    def encode(self, encoder: Encoder) -> None:
        encoder.model.add(FALSE, *encoder.layer(self.state).values())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return bool(self.state.cells(solution))


class CluesAre(OfCells):
    """The cell of every clue, or of every clue of one kind, is in this state."""

    kind: ClueKind | None = None
    on_sight = True

    @property
    def needs(self) -> list[Need]:
        return [*Clues(self.kind).needs, *super().needs]

    @property
    def reads_cells(self) -> bool:
        return True

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.state)
        for cell, _ in encoder.model.each(dict.fromkeys(encoder.puzzle.cells_of(self.kind))):
            encoder.model.add(layer[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.state.cells(solution).issuperset(puzzle.cells_of(self.kind))

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        form, state = cast("Form", puzzle.form), self.state
        if type(state) is not State:
            return {}
        if state.wanted:
            return dict.fromkeys(puzzle.cells_of(self.kind), state.text)
        blank = form.first.two_way and state != ~EMPTY
        return dict.fromkeys(puzzle.cells_of(self.kind) if blank else (), ".")

    def pins(self, kind: ClueKind) -> State | None:
        return self.state if self.kind in (None, kind) else None

    def offers(self, puzzle: Givens, solution: Solution) -> Iterable[Offer]:
        if not isinstance(self.kind, Symbol):
            return ()
        return [(cell, self.kind) for cell in sorted(self.state.cells(solution))]

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        own, kind = self.state.cells(solution), self.kind
        return [(c, clue) for c, clue in offers if c in own or (kind and not is_of(clue, kind))]


class BlanksAre(OfCells):
    """Every cell without a clue is in this state."""

    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.state)
        encoder.model.clauses += [(layer[cell],) for cell in self._blanks(encoder.puzzle)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.state.cells(solution).issuperset(self._blanks(puzzle))

    def _blanks(self, puzzle: Givens) -> list[Cell]:
        return [c for c in puzzle.grid.cells if c not in puzzle.clues and c not in puzzle.holes]


class Connected(OfCells):
    """They form one group, if there are any."""

    fault = "the {cells} would be split"

    def is_broken(self, impasse: Impasse) -> bool:
        own, groups = impasse.surely(self.state), impasse.puzzle.grid.groups
        return sum(not own.isdisjoint(group) for group in groups(impasse.perhaps(self.state))) > 1

    def explain(self, impasse: Impasse) -> str:
        marks = {mark.cell: mark.holds for mark in impasse.clash if not mark.other}
        walled = {ReachesEdge(~self.state), Connected(~self.state)}.intersection(impasse.suspects)
        if walled and (block := tuple(sorted(marks))) in impasse.puzzle.grid.squares:
            a, b, c, d = map(marks.__getitem__, block)
            if a == d != b == c:
                return f"the checkerboard at {cell_name(block[0])} would wall in a cell"
        return super().explain(impasse)

    def watches(self, encoder: Encoder, facts: Facts) -> Iterator[Watch]:
        grid, both = encoder.grid, encoder.puzzle.obeys(Connected(SHADED), Connected(UNSHADED))
        two_way = cast("Form", encoder.puzzle.form).two_way and not encoder.puzzle.holes
        if self.state == SHADED and both and two_way and min(grid.rows, grid.cols) > 1:
            yield Rim(self, Connected(UNSHADED), encoder, facts)

    def encode(self, encoder: Encoder) -> None:
        anchors = encoder.puzzle.clues if CluesAre(self.state) in encoder.certain else ()
        connected(encoder.model, encoder.grid, encoder.layer(self.state), anchors)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return checks.is_connected(puzzle.grid, self.state.cells(solution))

    def shortcuts(self) -> Iterator[Shortcut]:
        if self.state == UNSHADED:
            yield BY_UNSHADED
            yield Shortcut(_never_crossing, (self, Connected(SHADED)))

    def drain(self, encoder: Encoder) -> None:
        drains_to_first(encoder.model, encoder.grid, encoder.layer(self.state))


def _never_crossing(encoder: Encoder) -> None:
    """The colours would have to cross if they alternated round a 2x2 block, or round the edge."""
    model, grid, black = encoder.model, encoder.grid, encoder.layer(SHADED)
    no_checkerboard(model, grid, black)
    if min(grid.rows, grid.cols) > 1:
        rows, columns = grid.all_rows, grid.all_columns
        ring = rows[0] + columns[-1][1:] + rows[-1][-2::-1] + columns[0][-2::-1]
        starts = model.vars(len(ring) - 1)
        steps = zip(pairwise(ring), starts, strict=True)
        model.clauses += [(black[a], -black[b], start) for (a, b), start in steps]
        at_most_one(model, starts)


class ReachesEdge(OfCells):
    """Each group of them touches the edge of the grid, or of a hole."""

    fault = "some {cells} would be walled in"

    def is_broken(self, impasse: Impasse) -> bool:
        grid, own = impasse.puzzle.grid, impasse.surely(self.state)
        shore = set(self._shore(grid, impasse.puzzle.holes))
        groups = grid.groups(impasse.perhaps(self.state))
        return any(shore.isdisjoint(group) and own.intersection(group) for group in groups)

    def encode(self, encoder: Encoder) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        if holes := encoder.puzzle.holes:
            none_adrift(model, grid, layer, dict.fromkeys(self._shore(grid, holes)))
            return
        reaches_edge(model, grid, layer)
        if Connected(~self.state) in encoder.certain:
            # Two diagonal cells joined elsewhere would wall in one of the other two.
            no_checkerboard(model, grid, layer)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        grid, cells = puzzle.grid, self.state.cells(solution)
        if not puzzle.holes:
            return checks.all_reach_edge(grid, cells)
        return not any(map(set(self._shore(grid, puzzle.holes)).isdisjoint, grid.groups(cells)))

    @staticmethod
    def _shore(grid: Grid, holes: Set[Cell]) -> list[Cell]:
        return [
            c for c in grid.cells if grid.on_edge(c) or not holes.isdisjoint(grid.neighbours[c])
        ]

    def drain(self, encoder: Encoder) -> None:
        drains_to_edge(encoder.model, encoder.grid, encoder.layer(self.state))


class OneClueEach(OfCells):
    """Each group of them holds exactly one clue."""

    counts_clues = True
    fault = "some {cells} would not have just one clue"

    def explain(self, impasse: Impasse) -> str:
        puzzle, own = impasse.puzzle, impasse.surely(self.state)
        for group in puzzle.grid.groups(own):
            if len(held := sorted(puzzle.clues.keys() & group)) > 1:
                return f"the clues at {listed(map(cell_name, held))} would be joined"
        groups = puzzle.grid.groups(impasse.perhaps(self.state))
        if any(
            own.intersection(group) and puzzle.clues.keys().isdisjoint(group) for group in groups
        ):
            return f"some {impasse.called(self.state)} would reach no clue"
        return super().explain(impasse)

    def encode(self, encoder: Encoder) -> None:
        one_clue_each(encoder.model, encoder.grid, encoder.layer(self.state), encoder.puzzle.clues)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        groups = puzzle.grid.groups(self.state.cells(solution))
        return all(sum(cell in puzzle.clues for cell in group) == 1 for group in groups)

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        """Where a group has its clue, only that cell can change."""
        groups = puzzle.grid.groups(self.state.cells(solution))
        full = {cell for group in groups if puzzle.clues.keys() & group for cell in group}
        return [offer for offer in offers if offer[0] in puzzle.clues or offer[0] not in full]


class CutOut(Condition):
    """Some cells are holes. The form leaves them blank, and they are in no state."""

    uses = Feature.HOLES, HOLES, Mark.SHADED
    takes_holes = True

    @property
    def reads_cells(self) -> bool:
        return False

    def encode(self, encoder: Encoder) -> None:
        """It only changes the grid."""

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(solution[cell] == HOLE for cell in puzzle.holes)

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        return dict.fromkeys(puzzle.holes, ".")


def draining(*rules: Connected | ReachesEdge) -> Iterator[Shortcut]:
    """Lets the solver see each rule coming, which pays where the cells are thin and winding."""
    return (Shortcut(rule.drain, rests_on=(rule,)) for rule in rules)


def each_colour(scene: Scene, build: Callable[[State], Condition]) -> list[Condition]:
    return [build(scene.state("shaded")), build(scene.state("unshaded"))]


RULES.add("at least one cell is {cells}", Some)
RULES.add("there is at least one {cells}", Some)
RULES.add("[all] {cells} (are connected|form one connected area)", Connected)
RULES.word(
    "black cells are holes",
    CutOut(),
    "A hole is no part of the grid: it blocks sight, joins nothing, and its sides are edges.",
)


@RULES.phrase("the cells of each colour (are connected|form one connected area)")
def _colours_connected(scene: Scene) -> Meaning:
    return each_colour(scene, Connected)
