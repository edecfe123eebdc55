"""Where the cells of one state may lie."""

from collections.abc import Collection, Mapping
from itertools import combinations

from genres.kit.declaring import checks
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, State
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.clues import ClueKind
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.connectivity import connected, reaches_edge
from genres.kit.sat.constraints.drainage import drains_to_edge, drains_to_first
from genres.kit.sat.constraints.islands import one_clue_each
from genres.kit.sat.constraints.shading import around, no_2x2, no_checkerboard, no_neighbours
from genres.kit.sat.constraints.spacing import no_touching
from genres.kit.sat.model import FALSE


class Some(Condition):
    """There is at least one."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        encoder.model.add(FALSE, *encoder.layer(self.state).values())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return bool(self.state.cells(solution))


class CluesAre(Condition):
    """The cell of every clue, or of every clue of one kind, is in this state."""

    state: State
    kind: ClueKind | None = None

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.state)
        for cell, _ in encoder.model.each(dict.fromkeys(self._cells(encoder.puzzle))):
            encoder.model.add(layer[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.state.cells(solution).issuperset(self._cells(puzzle))

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        if not self.state.wanted and self.state.text == ".":
            return {}
        return dict.fromkeys(self._cells(puzzle), self.state.text if self.state.wanted else ".")

    def _cells(self, puzzle: Givens) -> Collection[Cell]:
        clues = puzzle.clues
        return [cell for cell in clues if clues[cell].kind is self.kind] if self.kind else clues


class Connected(Condition):
    """They form one group, if there are any."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        anchors = encoder.puzzle.clues if CluesAre(self.state) in encoder.certain else ()
        connected(encoder.model, encoder.grid, encoder.layer(self.state), anchors)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return checks.is_connected(puzzle.grid, self.state.cells(solution))


class ReachesEdge(Condition):
    """Each group of them touches the edge of the grid."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        reaches_edge(encoder.model, encoder.grid, encoder.layer(self.state))
        if Connected(~self.state) in encoder.certain:
            # Two diagonal cells joined elsewhere would wall in one of the other two.
            no_checkerboard(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return checks.all_reach_edge(puzzle.grid, self.state.cells(solution))


class NoBlock(Condition):
    """They fill no 2x2 block."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        no_2x2(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not checks.has_2x2(puzzle.grid, self.state.cells(solution))


class Apart(Condition):
    """No two share an edge."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        no_neighbours(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not checks.has_neighbours(puzzle.grid, self.state.cells(solution))


class NoTouching(Condition):
    """No two touch, even at a corner."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        no_touching(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        pairs = combinations(self.state.cells(solution), 2)
        return not any(abs(a - c) <= 1 and abs(b - d) <= 1 for (a, b), (c, d) in pairs)


class OneClueEach(Condition):
    """Each group of them holds exactly one clue."""

    state: State

    def encode(self, encoder: Encoder) -> None:
        one_clue_each(encoder.model, encoder.grid, encoder.layer(self.state), encoder.puzzle.clues)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        groups = puzzle.grid.groups(self.state.cells(solution))
        return all(sum(cell in puzzle.clues for cell in group) == 1 for group in groups)


def draining(rule: Connected | ReachesEdge) -> Shortcut:
    """Lets the solver see the rule coming, which pays where the cells are thin and winding."""
    drains = drains_to_first if isinstance(rule, Connected) else drains_to_edge
    return Shortcut(lambda b: drains(b.model, b.grid, b.layer(rule.state)), rests_on=(rule,))


def _no_lone_cell(encoder: Encoder) -> None:
    # Between two of its shaded neighbours lies another unshaded cell, so it is not the only one.
    if min(encoder.grid.rows, encoder.grid.cols) > 1:
        encoder.model.clauses += around(encoder.grid, encoder.layer(UNSHADED))


NO_LONE_CELL = Shortcut(_no_lone_cell, rests_on=(Apart(SHADED), Connected(UNSHADED)))
"""Every cell has an unshaded neighbour, which spares the lazy rule its commonest guesses."""
