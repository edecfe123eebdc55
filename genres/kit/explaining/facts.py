"""Which literals a solver can mark on paper, and what each one says."""

from collections.abc import Iterator
from itertools import product

from genres.kit.board import Board
from genres.kit.explaining.steps import Between, Fact
from genres.kit.forms.bridges import Bridges, built, spans
from genres.kit.forms.form import Form
from genres.kit.forms.loop import CentreLoop, track
from genres.kit.forms.outline import EdgeLoop
from genres.kit.forms.tallies import Tallies
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import FALSE, TRUE, Visible


class Facts:
    def __init__(self, board: Board, form: Form, visible: Visible, solution: Solution) -> None:
        self.solution, self.grid, self._model = solution, board.grid, board.model
        self.of: dict[int, Fact] = {}
        self.wanted: list[int] = []
        """The true literals that a finished grid shows."""
        self.notes: dict[int, None] = {}
        """True literals that only say what a cell is not, where it has one for each text."""
        self.twins: dict[int, int] = {}
        self.unseen: set[int] = set()
        """Variables that say which side of a loop a point is on, where only lines are drawn."""
        self.spelling: dict[Cell, list[int]] = {cell: [] for cell in board.grid.cells}
        """The wanted literals in and round each cell."""
        if isinstance(form, EdgeLoop):
            self._read_outline(visible)
        elif isinstance(form, CentreLoop):
            self._read_track(board, visible)
        elif isinstance(form, Bridges):
            self._read_bridges(board)
        else:
            self._read_cells(form, visible)
        self.literal = {fact: literal for literal, fact in self.of.items()}
        self.truths = [*self.wanted, *self.notes]
        self.choosing = {self.of[literal].cell for literal in self.notes}

    def _add(self, literal: int, fact: Fact, *, true: bool) -> int:
        if literal in self.of:  # A corner's two sides are one variable, but two marks.
            twin, literal = literal, self._model.var()
            self.twins[twin] = literal
            self._model.clauses += (twin, -literal), (-twin, literal)
        self.of[literal], self.of[-literal] = fact, fact.denied
        self.wanted.append(literal if true else -literal)
        for cell in fact.cells if fact.text in (Between.LINE, Between.BORDER) else [fact.cell]:
            self.spelling.get(cell, []).append(self.wanted[-1])
        return literal

    def _read_cells(self, form: Form, visible: Visible) -> None:
        cells_of: dict[int, list[Cell]] = {}
        for cell, literals in visible.spell(self.solution).items():
            for literal in literals:
                cells_of.setdefault(literal, []).append(cell)
        for literal in (literal for literal in visible.literals if literal != TRUE):
            true = literal in cells_of
            match cells_of.get(literal) or cells_of.get(-literal):
                case [first, second]:
                    self._add(literal, Fact(first, Between.BORDER, True, second), true=true)
                case [cell] if isinstance(form, Tallies):
                    self._add(literal, Fact(cell, ".", False), true=true)
                case [cell]:
                    self._add(literal, Fact(cell, visible.read({literal})[cell]), true=true)
                case _:
                    (fact,) = (Fact(*choice) for choice in visible.read({literal}).items())
                    self.of[literal], self.of[-literal] = fact, fact.denied
                    self.notes[-literal] = None

    def _read_track(self, board: Board, visible: Visible) -> None:
        loop, solution = track(board), self.solution
        for a, b in self.grid.pairs:
            way = "e" if a[0] == b[0] else "s"
            if (line := getattr(loop.exits[a], way)) != FALSE:
                self._add(line, Fact(a, Between.LINE, True, b), true=way in solution[a])
        for cell, literals in visible.spell(solution).items():
            for shade in {abs(literal) for literal in literals} - {*loop.exits[cell]}:
                self._add(shade, Fact(cell, "#"), true=solution[cell] == "#")
        self.unseen = set(loop.inside.values()) - self.of.keys()

    def _read_bridges(self, board: Board) -> None:
        counts = built(self.solution)
        for (a, b), span in spans(board).items():
            for already, kind in enumerate((Between.BRIDGE, Between.DOUBLE)):
                self._add(
                    span[already], Fact(a, kind, True, b), true=counts.get((a, b), 0) > already
                )

    def _read_outline(self, visible: Visible) -> None:
        """People draw a loop's edges long before they know which side of it is in."""
        model, inside = self._model, dict(zip(self.grid.cells, visible.literals, strict=True))
        edges: dict[tuple[Cell, Cell], int] = {}
        for corner in corners(self.grid):
            for a, b in corner:
                if (a, b) not in edges:
                    edge = model.differ(inside.get(a, FALSE), inside.get(b, FALSE))
                    true = self.solution.get(a, ".") != self.solution.get(b, ".")
                    edges[a, b] = self._add(edge, Fact(a, Between.BORDER, True, b), true=true)
            meeting = [edges[pair] for pair in corner]
            model.clauses += [[-e if e == end else e for e in meeting] for end in meeting]
        self.unseen = set(map(abs, visible.literals)) - self.of.keys()


def corners(grid: Grid) -> Iterator[list[tuple[Cell, Cell]]]:
    """For each crossing of grid lines, the pairs of cells whose shared sides meet there."""
    for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        yield [(p, q) for p, q in ((a, b), (a, c), (b, d), (c, d)) if p in grid or q in grid]
