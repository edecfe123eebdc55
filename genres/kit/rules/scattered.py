"""Shaded cells that keep apart and cut nothing off."""

from genres.kit.board import SHADED, UNSHADED, Board
from genres.kit.constraints.shading import around
from genres.kit.rule import Shortcut
from genres.kit.rules.cells import Apart, Connected


def _no_lone_cell(board: Board) -> None:
    # Between two of its shaded neighbours lies another unshaded cell, so it is not the only one.
    if min(board.grid.rows, board.grid.cols) > 1:
        board.model.clauses += around(board.grid, board.layer(UNSHADED))


NO_LONE_CELL = Shortcut(_no_lone_cell, rests_on=(Apart(SHADED), Connected(UNSHADED)))
"""Every cell has an unshaded neighbour, which spares the lazy rule its commonest guesses."""
