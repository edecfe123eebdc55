"""A loop that leaves nothing out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import cast

from genres.kit.declaring.encoder import EMPTY, SHADED, Encoder, State
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.loop import CentreLoop, ShadedLoop, beside_track, track
from genres.kit.declaring.forms.outline import Outline
from genres.kit.declaring.forms.pad import Pad
from genres.kit.declaring.rule import Condition, Shortcut, conditions_of
from genres.kit.givens.clues import Clue, Mark
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.crowding import Apart
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import RULES, Scene
from genres.kit.sat.constraints.loops import centre_loops
from genres.kit.sat.model import FALSE, TRUE

_BLACK_CELLS = CluesAre(EMPTY, Mark.SHADED)


def _shades(puzzle: Givens) -> bool:
    return isinstance(cast("Form", puzzle.form).first, ShadedLoop)


class Fills(Condition):
    """Every cell is on the loop, or shaded."""

    blank: bool = False
    """Only those without a clue."""
    uses = (BY_LOOP,)
    takes_holes = True
    fault = "a cell would be left out"

    def __post_init__(self) -> None:
        vars(self)["counts_clues"] = self.blank

    def _spared(self, puzzle: Givens) -> set[Cell]:
        return {*puzzle.holes, *(puzzle.clues if self.blank else ())}

    def _leaves_just_the_spared(self, puzzle: Givens) -> bool:
        kinds = {clue.kind for clue in puzzle.clues.values() if self.blank}
        return all(any(c.pins(kind) == EMPTY for c in conditions_of(puzzle)) for kind in kinds)

    def encode(self, encoder: Encoder) -> None:
        shaded = encoder.layer(SHADED) if _shades(encoder.puzzle) else {}
        spared = self._spared(encoder.puzzle)
        for cell, exits in track(encoder).exits.items():
            if cell not in spared:
                encoder.model.add(shaded.get(cell, FALSE), *exits)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return EMPTY.cells(solution) <= self._spared(puzzle)

    def refute(self, puzzle: Givens) -> str | None:
        if _shades(puzzle) or not self._leaves_just_the_spared(puzzle):
            return None
        cells = set(puzzle.grid.cells) - self._spared(puzzle)
        if 2 * (dark := sum(sum(cell) % 2 for cell in cells)) == len(cells):
            return None
        found = f"it must pass {dark} dark cells and {len(cells) - dark} light ones"
        return f"a loop alternates between the colours of a checkerboard, and {found}"

    def suits(self, blank: Givens) -> bool:
        return self.blank or not self.refute(blank)

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterable[Mapping[Cell, Clue]] | None:
        """Black cells come in twos, one of each colour of a checkerboard."""
        if _shades(puzzle) or not (self.blank and puzzle.obeys(_BLACK_CELLS)):
            return None
        free = (near for near in puzzle.grid.neighbours[cell] if near not in self._spared(puzzle))
        return [dict.fromkeys((cell, near), Mark.SHADED) for near in free if near > cell]

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        if not self._leaves_just_the_spared(puzzle):
            return pad
        return replace(pad, full=True, apart=puzzle.obeys(Apart(SHADED)))

    def shortcuts(self) -> Iterator[Shortcut]:
        lean = Shortcut(
            self._by_cells_skipped, replaces=(self,), makes=CentreLoop, takes_holes=True
        )
        if not self.blank:
            yield lean
            return
        yield replace(lean, replaces=(self, CluesAre(EMPTY)))
        yield replace(lean, replaces=(self, _BLACK_CELLS), clues=(Mark.SHADED,))

    def _by_cells_skipped(self, encoder: Encoder) -> None:
        model, spared = encoder.model, self._spared(encoder.puzzle)
        shaded = dict.fromkeys(encoder.grid.cells, FALSE)
        if _shades(encoder.puzzle):
            shaded |= {cell: model.var() for cell in shaded if cell not in spared}
            encoder.made[beside_track] = shaded
        skipped = shaded | dict.fromkeys(spared, TRUE)
        encoder.made[track] = centre_loops(model, encoder.grid, skipped)


class EveryPoint(Condition):
    """The outline of these cells passes every point where grid lines meet."""

    inside: State
    fault = "the loop would leave out a grid point"

    @staticmethod
    def _blocks(puzzle: Givens) -> Iterator[list[Cell]]:
        for row, col in product(range(puzzle.grid.rows + 1), range(puzzle.grid.cols + 1)):
            yield [*product((row - 1, row), (col - 1, col))]

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.inside)
        for block in self._blocks(encoder.puzzle):
            literals = [layer.get(cell, FALSE) for cell in block]
            encoder.model.clauses += literals, [-literal for literal in literals]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        inside = self.inside.cells(solution)
        return all(0 < len(inside.intersection(block)) < 4 for block in self._blocks(puzzle))


_VISITS = "the loop (visits|passes through) every"


@RULES.phrase(f"{_VISITS} [white] cell")
def _every_cell(scene: Scene) -> Condition:
    if scene.solved_by(ShadedLoop):
        raise MisfitError("some cells are shaded here; say “every unshaded cell”")
    return Fills()


@RULES.phrase(f"{_VISITS} unshaded cell")
def _every_unshaded_cell(scene: Scene) -> Condition:
    scene.state("unshaded")
    return Fills()


@RULES.phrase(f"{_VISITS} [grid] point")
def _every_point(scene: Scene) -> Condition:
    if not scene.solved_by(Outline):
        raise MisfitError("no loop runs along the grid lines here")
    return EveryPoint(scene.state("inside"))
