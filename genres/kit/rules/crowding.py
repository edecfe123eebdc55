"""How closely the cells of one state may lie."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from typing import cast

from genres.kit.declaring import checks
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, State
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.pad import Aid, Pad
from genres.kit.declaring.forms.shading import BY_UNSHADED
from genres.kit.declaring.needs import Feature, Need
from genres.kit.declaring.parts.walls import WALLS
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.coding.walls import walls_between
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import MAX_SIDE, Solution, Wall
from genres.kit.rules.cells import Connected, OfCells, each_colour
from genres.kit.rules.words import RULES, Meaning, Scene
from genres.kit.sat.constraints.shading import (
    around,
    in_lines,
    no_2x2,
    no_checkerboard,
    no_neighbours,
    none_alone,
    opposite,
    squares,
)
from genres.kit.sat.constraints.spacing import no_touching


class Sparse(OfCells):
    """Once it is broken, more such cells cannot mend it."""

    def is_broken(self, impasse: Impasse) -> bool:
        return any(not self.holds(impasse.puzzle, b) for b in impasse.extremes(self.state)[:1])


class NoBlock(Sparse):
    """They fill no 2x2 block."""

    fault = "{cells} would fill a 2x2 block"

    def encode(self, encoder: Encoder) -> None:
        no_2x2(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not checks.has_2x2(puzzle.grid, self.state.cells(solution))


class NoCheckerboard(Condition):
    """Two of them meet at a corner only where a third joins them."""

    state: State
    fault = "a 2x2 block would be a checkerboard"

    def encode(self, encoder: Encoder) -> None:
        no_checkerboard(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells = self.state.cells(solution)
        blocks = ([cell in cells for cell in square] for square in puzzle.grid.squares)
        return not any(a == d != b == c for a, b, c, d in blocks)


class NoRun(Sparse):
    """So many never follow each other in a row or column."""

    length: int
    fault = "too many {cells} would be in line"

    def encode(self, encoder: Encoder) -> None:
        others = opposite(encoder.layer(self.state))
        encoder.model.clauses += in_lines(encoder.grid, others, self.length)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells, lines = self.state.cells(solution), puzzle.grid.all_rows + puzzle.grid.all_columns
        return not any(b"\1" * self.length in bytes(map(cells.__contains__, n)) for n in lines)

    def shortcuts(self) -> Iterator[Shortcut]:
        if self.state == UNSHADED:
            yield BY_UNSHADED
            yield Shortcut(self._none_alone, (self, Connected(SHADED)))

    def _none_alone(self, encoder: Encoder) -> None:
        """Two lines of that length need a shaded cell each, and those must be joined."""
        grid = encoder.grid
        if min(grid.rows, grid.cols) >= 2 and max(grid.rows, grid.cols) >= self.length:
            none_alone(encoder.model, grid, encoder.layer(SHADED))


class Apart(Sparse):
    """No two share an edge."""

    fault = "two {cells} would share an edge"

    def encode(self, encoder: Encoder) -> None:
        no_neighbours(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not checks.has_neighbours(puzzle.grid, self.state.cells(solution))

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return replace(pad, apart=True) if self.state == SHADED else pad

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(self._no_lone_cell, (self, Connected(~self.state)))

    def _no_lone_cell(self, encoder: Encoder) -> None:
        """Every cell has another neighbour, which spares the lazy rule its commonest guesses."""
        # Between two of its neighbours lies a further cell, so it is not the only one.
        if min(encoder.grid.rows, encoder.grid.cols) > 1:
            encoder.model.clauses += around(encoder.grid, encoder.layer(~self.state))


class NoCorners(Sparse):
    """No two meet at a corner, so their groups are also straight."""

    fault = "two {cells} would meet at a corner"

    def encode(self, encoder: Encoder) -> None:
        for a, b, c, d in squares(encoder.grid, encoder.layer(self.state)):
            encoder.model.clauses += (-a, -d), (-b, -c)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells = self.state.cells(solution)
        return cells.isdisjoint((row + 1, col + side) for row, col in cells for side in (-1, 1))


class NoTouching(Sparse):
    """No two touch, even at a corner."""

    fault = "two {cells} would touch"

    def encode(self, encoder: Encoder) -> None:
        no_touching(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        pairs = combinations(self.state.cells(solution), 2)
        return not any(abs(a - c) <= 1 and abs(b - d) <= 1 for (a, b), (c, d) in pairs)

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        """Cells that meet at a side or a corner hold one at most, which solvers note there."""
        return pad.aided(Aid.SHARED_DOTS)


class NoRunOverTwoWalls(Sparse):
    fault = "a line of {cells} would cross two borders"
    inner: bool = False
    """Walls inside regions count too."""

    @property
    def needs(self) -> list[Need]:
        return [Feature.REGIONS, *[WALLS] * self.inner, *super().needs]

    def _walls(self, puzzle: Givens) -> set[Wall]:
        inner = WALLS.of(puzzle) if self.inner else None
        return walls_between(puzzle.grid, puzzle.regions or {}).union(inner or ())

    def encode(self, encoder: Encoder) -> None:
        grid, layer, thick = encoder.grid, encoder.layer(self.state), self._walls(encoder.puzzle)
        for line in grid.all_rows + grid.all_columns:
            literals = [-layer[cell] for cell in line]
            walls = [n for n, pair in enumerate(pairwise(line)) if pair in thick]
            encoder.model.clauses += [literals[first : last + 2] for first, last in pairwise(walls)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        grid, thick, own = puzzle.grid, self._walls(puzzle), self.state.cells(solution)
        for line in grid.all_rows + grid.all_columns:
            crossed = 0
            for before, cell in pairwise(line):
                if before not in own:
                    crossed = 0
                elif cell in own and (before, cell) in thick:
                    if crossed:
                        return False
                    crossed = 1
        return True


RULES.add("no 2x2 block is [all] {cells}", NoBlock)
RULES.add("no two {cells} share an edge", Apart)
RULES.add("no two {cells} touch[, even at a corner]", NoTouching)
RULES.add("no two {cells} meet at a corner", NoCorners)
RULES.add("{cells} meet at a corner only round a bend", NoCheckerboard)
RULES.add("no straight line of {cells} crosses two region borders", NoRunOverTwoWalls)
RULES.add(
    "no straight line of {cells} crosses two thick lines", partial(NoRunOverTwoWalls, inner=True)
)


@RULES.phrase("no 2x2 block is all one colour")
def _no_blocks(scene: Scene) -> Meaning:
    return each_colour(scene, NoBlock)


@RULES.phrase("no {n} cells in a line are [all] {cells}")
def _no_run(scene: Scene, length: int, state: State) -> Condition:
    if not 2 <= length <= MAX_SIDE:
        raise MisfitError(f"a line has 2 to {MAX_SIDE} cells")
    return NoRun(state, length)


@RULES.phrase("no {n} cells in a line are all one colour")
def _no_runs(scene: Scene, length: int) -> Meaning:
    return each_colour(scene, lambda state: cast("Condition", _no_run(scene, length, state)))
