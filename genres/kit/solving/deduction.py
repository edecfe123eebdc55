"""Solving as a person does: fill in what follows at once, and look a short way ahead when stuck.

What follows at once is unit propagation over the genre's own clauses. To look ahead is to suppose
something of one cell and pencil in its consequences until a rule breaks; the *depth* is how many
cells that takes. The solution is known, which only saves supposing things that are true.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import inf

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.connectivity import ConnectedCuts, EdgeCuts
from genres.kit.sat.model import FALSE, TRUE, Model
from genres.kit.sat.search import Search


@dataclass(frozen=True)
class Path:
    """How a solve went."""

    settled: list[Cell]
    """In the order they were filled in."""
    stuck: list[Cell]
    given: set[Cell]
    """The settled cells that a clue states outright."""
    leads: list[int]
    """What looking ahead found. A puzzle that is nearly the same will yield to most of it too."""
    work: int
    """What it cost, in counted units of about a microsecond."""


def deduce(
    puzzle: Puzzle,
    solution: Solution,
    depths: Sequence[int],
    *,
    by_elimination: bool = False,
    looks: float = inf,
    leads: Sequence[int] | None = None,
) -> Path:
    """Solve with the least of `depths` that makes progress, until none does.

    `by_elimination` allows one longer argument, once all that is left is of one colour: that it
    cannot be the other. `looks` bounds the work: the solve stops short after that many.
    Given `leads` to try first, even none, it is far quicker, but keeps no true order of cells.
    """
    board = _Board(puzzle, solution, looks, in_order=leads is None)
    with board.search:
        board.sweep(leads or (), max(depths))
        board.solve(depths)
        if by_elimination and len({solution[cell] for cell in board.path().stuck}) == 1:
            board.search_one()
            board.solve(depths)
        return board.path()


class _Joins:
    """A connectivity rule, which the clauses leave out, on a half-filled board."""

    def __init__(self, rule: ConnectedCuts | EdgeCuts) -> None:
        self.board = bitboard(rule.grid)
        self.to_edge = isinstance(rule, EdgeCuts)
        self.shift = self.board.everything.bit_length()
        self.bits: defaultdict[int, int] = defaultdict(int)
        """The cells that a literal puts inside, and shifted above them, those it puts outside."""
        for cell, literal in rule.layer.items():
            self.bits[literal] |= self.board.bit[cell]
            self.bits[-literal] |= self.board.bit[cell] << self.shift
        self.known = 0

    def after(self, literals: Sequence[int]) -> int:
        """Each literal may be given only once."""
        return self.known | sum(filter(None, map(self.bits.get, literals)))

    def broken_by(self, literals: Sequence[int]) -> bool:
        if (known := self.after(literals)) == self.known:
            return False
        inside, free = known & self.board.everything, self.board.everything & ~(known >> self.shift)
        start = self.board.edge if self.to_edge else inside & -inside
        return bool(inside & ~self.board.flood(start, free))


class _Board:
    """Until `search_one`, the solver only propagates, so it learns no short cuts."""

    def __init__(self, puzzle: Puzzle, solution: Solution, looks: float, *, in_order: bool) -> None:
        model = Model(whole=not in_order)
        visible = puzzle.genre.encode(model, puzzle)
        self.cells = puzzle.grid.cells
        self.spelling = visible.spell(solution)
        facts = {literal: cell for cell, literals in self.spelling.items() for literal in literals}
        facts |= puzzle.genre.form.jottings(model, puzzle.grid, visible, solution)
        self.cell_of = facts | {-literal: cell for literal, cell in facts.items()}
        # What no cell spells, such as a digit that it does not hold, is false.
        unspelt = [-literal for literal in visible.literals if literal not in self.cell_of]
        self.open = dict.fromkeys([*facts, *unspelt])
        self.joins = [_Joins(r) for r in model.lazy if isinstance(r, ConnectedCuts | EdgeCuts)]
        joined = (literal for rule in self.joins for literal in rule.bits)
        self.pencilled = {*self.cell_of, *self.open, *joined}
        self.found: dict[int, int] = {}
        units = [*compress(count(), map((1).__eq__, map(len, model.clauses)))]
        self.stated = {model.clauses[n][0] for n in units}
        self.looks, self.in_order = looks, in_order
        self.work = 2 * len(model.clauses) + 10 * len(self.cells)
        self.leads: list[int] = []
        self.safe = set[int]()
        """What followed in this sweep from a supposition that broke no rule, and so breaks none."""

        # The solver hides what follows from unit clauses. Made to hang on TRUE, it shows in order.
        for n in units:
            model.clauses[n] = FALSE, *model.clauses[n]
        self.search = Search(model)
        model.clauses.clear()  # The collector may be paused, and the next board can use the memory.
        self._write(TRUE)

    def solve(self, depths: Sequence[int]) -> None:
        while self.open and any(self.sweep(list(self.open), depth) for depth in depths if depth):
            pass

    def sweep(self, literals: Sequence[int], depth: int) -> bool:
        """Look ahead from those that are open, and say whether that settled any."""
        before = len(self.open)
        self.safe.clear()
        found = (n for n in literals if n in self.open and self._fails(-n, depth))
        # In order, nothing is written until the end, or the top would seem to come first.
        for literal in list(found) if self.in_order else found:
            if literal in self.open:
                self.leads.append(literal)
                self._write(literal)
        return len(self.open) < before

    def search_one(self) -> None:
        literal = next(iter(self.open))
        if self.search.find([-literal]) is None:
            self._write(literal)

    def path(self) -> Path:
        times = {
            cell: max((self.found[literal] for literal in literals), default=0)
            for cell in self.cells
            if self.open.keys().isdisjoint(literals := self.spelling[cell])
        }
        stuck = [cell for cell in self.cells if cell not in times]
        given = {cell for cell in times if self.stated.issuperset(self.spelling[cell])}
        return Path(sorted(times, key=times.__getitem__), stuck, given, self.leads, self.work)

    def _fails(self, supposed: int, depth: int) -> bool:
        self.looks -= 1
        if self.looks < 0 or supposed in self.safe:
            return False
        consistent, trail = self.search.follows(supposed)
        self.work += 5 + len(trail) // 16
        if consistent and not any(rule.broken_by(trail) for rule in self.joins):
            self.safe.update(trail)
            return False
        self.work += 5 + depth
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
        _, follows = self.search.follows(literal)
        trail = [*dict.fromkeys([literal, *filter(self.pencilled.__contains__, follows)])]
        self.search.add([[literal]])
        for known in trail:
            self.open.pop(known, None)
            self.found.setdefault(known, len(self.found))
        for rule in self.joins:
            rule.known = rule.after(trail)
