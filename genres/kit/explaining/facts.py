"""Which literals a solver can mark on paper, and what each one says."""

from collections.abc import Iterator
from itertools import product

from genres.kit.board import Board
from genres.kit.explaining.steps import Between, Fact
from genres.kit.forms.form import Form
from genres.kit.forms.loop import CentreLoop, track
from genres.kit.forms.outline import EdgeLoop
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import FALSE, TRUE, Visible


class Facts:
    def __init__(self, board: Board, form: Form, visible: Visible, solution: Solution) -> None:
        self.solution, self.grid = solution, board.grid
        self.of: dict[int, Fact] = {}
        self.spelling = {
            cell: [literal for literal in literals if literal != TRUE]
            for cell, literals in visible.spell(solution).items()
        }
        spelt = dict.fromkeys(literal for own in self.spelling.values() for literal in own)
        self.wanted: list[int] = list(spelt)
        """The true literals that a finished grid shows."""
        unspelt = (v for v in visible.literals if v not in spelt and -v not in spelt)
        self.ruled_out = [-literal for literal in unspelt if literal != TRUE]
        """True literals that only say what a cell is not, where it has several choices."""
        if isinstance(form, EdgeLoop):
            self.wanted = list(dict.fromkeys(self._edges(board, visible)))
        else:
            self._read(visible, Between.LINE if isinstance(form, CentreLoop) else Between.BORDER)
        self.literal = {fact: literal for literal, fact in self.of.items()}
        self.truths = [*self.wanted, *self.ruled_out]
        self.notes = set(self.ruled_out)
        self.choosing = {self.of[literal].cell for literal in self.ruled_out}
        """The cells that have a literal for each text."""
        self.unseen: set[int] = set()
        """Variables that say which side of a loop a point is on, where only lines are drawn."""
        if isinstance(form, CentreLoop):
            self.unseen = set(track(board).inside.values()) - self.of.keys()
        elif isinstance(form, EdgeLoop):
            self.unseen = set(map(abs, visible.literals)) - self.of.keys()

    def _add(self, literal: int, fact: Fact) -> None:
        self.of[literal], self.of[-literal] = fact, fact.denied

    def _read(self, visible: Visible, between: Between) -> None:
        cells_of: dict[int, list[Cell]] = {}
        for cell, literals in self.spelling.items():
            for literal in literals:
                cells_of.setdefault(literal, []).append(cell)
        for literal in visible.literals:
            cells = cells_of.get(literal) or cells_of.get(-literal, [])
            if len(cells) == 2:
                self._add(literal, Fact(cells[0], between, True, cells[1]))
            elif literal != TRUE:
                written = visible.read({literal})
                cell = cells[0] if cells else next(iter(written))
                self._add(literal, Fact(cell, written[cell]))

    def _edges(self, board: Board, visible: Visible) -> Iterator[int]:
        """People draw a loop's edges long before they know which side of it is in."""
        model, inside = board.model, dict(zip(self.grid.cells, visible.literals, strict=True))
        for corner in corners(self.grid):
            edges = []
            for a, b in corner:
                edges.append(edge := model.differ(inside.get(a, FALSE), inside.get(b, FALSE)))
                if edge != FALSE:
                    self.of.setdefault(edge, Fact(a, Between.BORDER, True, b))
                    self.of.setdefault(-edge, Fact(a, Between.BORDER, False, b))
                    yield edge if self.solution.get(a, ".") != self.solution.get(b, ".") else -edge
            model.clauses += [[-e if n == m else e for m, e in enumerate(edges)] for n in range(4)]


def corners(grid: Grid) -> Iterator[list[tuple[Cell, Cell]]]:
    """For each crossing of grid lines, the four pairs of cells whose sides meet there."""
    for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        yield [(a, b), (a, c), (b, d), (c, d)]
