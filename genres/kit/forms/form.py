"""What a form of solution declares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from genres.kit.board import Board
from genres.kit.clues import Clue
from genres.kit.constraints.shading import Layer
from genres.kit.forms.key import Key
from genres.kit.forms.pad import Pad, Spot, edge_spot, side_spot
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import Model, Visible
from genres.kit.shapes import Layers
from genres.kit.value import Value


class Form(Value):
    penpa_tool: ClassVar[tuple[str, list[str | int]]]
    framed: ClassVar[bool] = True
    """Not where the solver's line may run along the rim, for a frame would hide it."""
    joins_cells: ClassVar[bool] = True
    """What is written can reach from cell to cell, so a stray wall in a link would be a rule."""
    digits: ClassVar[bool] = False
    """As in Sudoku: 0 is pasted for an empty cell, and a circle or a diagonal is a rule."""
    by_borders: ClassVar[bool] = False
    """Its variables are borders, so a cell's text can change while all four sides stay."""

    @property
    def keys(self) -> Sequence[Key]:
        raise NotImplementedError

    @property
    def kinds(self) -> list[str]:
        return [key.kind for key in self.keys]

    def key(self, kind: str) -> Key:
        return {key.kind: key for key in self.keys}[kind]

    def visible(self, board: Board) -> Visible:
        """Its variables, which allow every filled board once, and how to read them."""
        raise NotImplementedError

    def layer(self, board: Board, text: str) -> Layer:
        """For each cell, the literal that says it is written with this text."""
        raise NotImplementedError(f"no rule can ask which cells of {self} are {text}")

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        raise NotImplementedError

    def pad(self, puzzle: Givens) -> Pad | None:
        """How it is entered on the board. With None, its puzzles take typed keys alone."""
        return None

    def sides(self, puzzle: Givens, solution: Solution) -> dict[Spot, str]:
        """How many lines a player draws on each side of a cell."""
        drawn = self.draw(puzzle, solution)
        links = (side_spot(cell, way) for cell, ways in drawn.track.items() for way in ways)
        return dict.fromkeys([*links, *map(edge_spot, drawn.fence)], "1")

    def differences(self, first: Solution, second: Solution) -> list[Cell]:
        """The cells that a player would fill in differently."""
        return [cell for cell in first if first[cell] != second[cell]]

    def legend(self, puzzle: Givens) -> Layers:
        """What stands beside the grid, solved or not."""
        return Layers()

    def jottings(
        self, model: Model, grid: Grid, visible: Visible, solution: Solution
    ) -> dict[int, Cell]:
        """True literals for what people note before they know a cell's text, each with a cell."""
        return {}

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterable[Mapping[Cell, Clue]] | None:
        """Ways to put a clue in an empty cell, where that changes other clues too."""
        return None
