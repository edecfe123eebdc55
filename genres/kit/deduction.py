"""Solving as a person does: fill in what follows at once, and look a short way ahead when stuck.

What follows at once is unit propagation over the genre's own clauses. To look ahead is to suppose
something of one cell and pencil in its consequences until a rule breaks; the *depth* is how many
cells that takes. The solution is known, which only saves supposing things that are true.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from pysat.solvers import Glucose4

from genres.kit.constraints.bitboard import bitboard
from genres.kit.constraints.connectivity import Connected, ReachesEdge
from genres.kit.grid import Cell
from genres.kit.model import FALSE, TRUE, Model
from genres.kit.puzzle import Puzzle, Solution


@dataclass(frozen=True)
class Path:
    """How a solve went."""

    settled: list[Cell]
    """In the order they were filled in."""
    stuck: list[Cell]
    depths: list[int]
    """For each look ahead that settled something, the depth it was allowed."""


def deduce(
    puzzle: Puzzle,
    solution: Solution,
    depths: Sequence[int],
    *,
    leaps: int = 0,
    looks: int | None = None,
) -> Path:
    """Solve with the least of `depths` that makes progress, until none does.

    `leaps` allows that many looks of any depth. `looks` bounds the work: no new sweep of the grid
    begins after that many.
    """
    with Glucose4() as solver:
        board = _Board(solver, puzzle, solution)
        while board.open and (looks is None or board.looks < looks):
            if any(board.sweep(depth) for depth in depths if depth):
                continue
            if not leaps or not board.leap():
                break
            leaps -= 1
        return board.path()


class _Joins:
    """A connectivity rule, which the clauses leave out, on a half-filled board."""

    def __init__(self, rule: Connected | ReachesEdge) -> None:
        self.board = bitboard(rule.grid)
        self.to_edge = isinstance(rule, ReachesEdge)
        self.bits: dict[int, int] = {}
        for cell, literal in rule.layer.items():
            self.bits[literal] = self.bits.get(literal, 0) | self.board.bit[cell]
        self.inside = self.outside = 0

    def after(self, literals: Iterable[int]) -> tuple[int, int]:
        inside, outside, bits = self.inside, self.outside, self.bits
        for literal in literals:
            inside |= bits.get(literal, 0)
            outside |= bits.get(-literal, 0)
        return inside, outside

    def broken_by(self, literals: Iterable[int]) -> bool:
        inside, outside = self.after(literals)
        start = self.board.edge if self.to_edge else inside & -inside
        return bool(inside & ~self.board.flood(start, self.board.everything & ~outside))


class _Board:
    """The solver here only propagates. It never searches, so it learns no short cuts."""

    def __init__(self, solver: Glucose4, puzzle: Puzzle, solution: Solution) -> None:
        model = Model()
        visible = puzzle.genre.encode(model, puzzle)
        self.solver, self.cells = solver, puzzle.grid.cells
        self.spelling = visible.spell(solution)
        self.cell_of = {
            signed: cell
            for cell, literals in self.spelling.items()
            for literal in literals
            for signed in (literal, -literal)
        }
        spelt = dict.fromkeys(chain.from_iterable(self.spelling.values()))
        # What no cell spells, such as a digit that it does not hold, is false.
        self.open = spelt | {-lit: None for lit in visible.literals if lit not in self.cell_of}
        self.joins = [_Joins(r) for r in model.lazy if isinstance(r, Connected | ReachesEdge)]
        joined = (sign * lit for rule in self.joins for lit in rule.bits for sign in (1, -1))
        self.pencilled = {*self.cell_of, *self.open, *joined}
        self.found: dict[int, int] = {}
        self.depths: list[int] = []
        self.looks = 0

        # The solver hides what follows from unit clauses. Made to hang on TRUE, it shows in order.
        solver.append_formula([c if len(c) > 1 else (FALSE, *c) for c in model.clauses])
        self._write(TRUE)

    def sweep(self, depth: int) -> bool:
        """Look ahead from every open cell, and say whether that settled any."""
        before = len(self.open)
        for literal in list(self.open):
            if literal in self.open and self._fails(-literal, depth):
                self.depths.append(depth)
                self._write(literal)
        return len(self.open) < before

    def leap(self) -> bool:
        found = next((lit for lit in self.open if self._fails(-lit, len(self.cells))), None)
        if found:
            self._write(found)
        return bool(found)

    def path(self) -> Path:
        times = {
            cell: max((self.found[literal] for literal in literals), default=0)
            for cell in self.cells
            if self.open.keys().isdisjoint(literals := self.spelling.get(cell, ()))
        }
        stuck = [cell for cell in self.cells if cell not in times]
        return Path(sorted(times, key=times.__getitem__), stuck, self.depths)

    def _fails(self, supposed: int, depth: int) -> bool:
        self.looks += 1
        consistent, trail = self.solver.propagate([supposed])
        pencil, cells = [], set()
        for literal in filter(self.pencilled.__contains__, trail):
            if cell := self.cell_of.get(literal):
                cells.add(cell)
                if len(cells) > depth:
                    break
            pencil.append(literal)
        else:
            if not consistent:
                return True
        return any(rule.broken_by(pencil) for rule in self.joins)

    def _write(self, literal: int) -> None:
        trail = [literal, *filter(self.pencilled.__contains__, self.solver.propagate([literal])[1])]
        self.solver.add_clause([literal])
        for known in trail:
            self.open.pop(known, None)
            self.found.setdefault(known, len(self.found))
        for rule in self.joins:
            rule.inside, rule.outside = rule.after(trail)
