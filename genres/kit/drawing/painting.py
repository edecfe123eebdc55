"""Paints a board, layer by layer: fills, ruling, the solver's pen, and the clues on top."""

from collections.abc import Collection
from itertools import product

from genres.kit.clues import Arrow, Clue, Count, Mark, Number, Runs
from genres.kit.drawing.board import Board, arrow
from genres.kit.drawing.canvas import (
    ALARM,
    ALARM_SHADE,
    ALARM_TINT,
    INK,
    LIGHT_SHADE,
    PAPER,
    PEN,
    PEN_TINT,
    SHADE,
    TINT,
    Colour,
    Point,
)
from genres.kit.drawing.figure import Figure, figure_of, has_frame, rim
from genres.kit.drawing.typeface import Weight
from genres.kit.genre import Ruling
from genres.kit.grid import Cell, Direction
from genres.kit.puzzle import Puzzle, Solution

_NUMBER_SIZE = 0.66
# For one to four lengths in a cell: their size, and where each stands.
_RUN_LAYOUTS: dict[int, tuple[float, list[Point]]] = {
    1: (_NUMBER_SIZE, [(0, 0)]),
    2: (0.52, [(-0.19, -0.17), (0.19, 0.17)]),
    3: (0.43, [(-0.24, -0.19), (0, 0.21), (0.24, -0.19)]),
    4: (0.38, [(0, -0.26), (-0.28, 0), (0.28, 0), (0, 0.26)]),
}


def paint(
    board: Board, puzzle: Puzzle, solution: Solution | None, highlight: Collection[Cell] = ()
) -> None:
    figure = figure_of(puzzle, solution)
    board.fill(figure.inside, PEN_TINT)
    board.fill(figure.tinted, TINT)
    # Region borders must show through the shading.
    dark = frozenset() if figure.walls else figure.shaded
    board.fill(figure.shaded - dark, LIGHT_SHADE)
    board.fill(dark, SHADE)
    board.fill((cell for cell, clue in puzzle.clues.items() if clue is Mark.SHADED), INK)
    # A highlight must leave it plain which colour the solution gives the cell.
    board.fill(dark.intersection(highlight), ALARM_SHADE)
    board.fill(set(highlight) - figure.shaded - figure.inside - figure.tinted, ALARM_TINT)
    _lines(board, puzzle, figure)
    for cell in highlight:
        board.enclose(cell, cell, ALARM)
    for cell, clue in puzzle.clues.items():
        if cell not in figure.numbers:
            colour = PAPER if cell in dark else INK
            _clue(board, cell, clue, colour, circled=puzzle.genre.look.circled)
    _pen(board, figure)


def _lines(board: Board, puzzle: Puzzle, figure: Figure) -> None:
    grid, ruling = puzzle.grid, puzzle.genre.look.ruling
    if ruling is not Ruling.DOTS:
        board.rule(dashed=ruling is Ruling.DASHED)
    board.trace(figure.walls, board.stroke(0.11), INK)
    if has_frame(puzzle):
        board.trace(rim(grid), board.stroke(0.11), INK)
    board.trace(figure.fence, board.stroke(0.11), PEN)
    if ruling is Ruling.DOTS:
        for corner in product(range(grid.rows + 1), range(grid.cols + 1)):
            board.canvas.disc(board.corner(corner), board.cell * 0.075, INK)


def _pen(board: Board, figure: Figure) -> None:
    for cell, sides in figure.track.items():
        for side in sides:
            board.bar(board.centre(cell), _towards(board, cell, side, 0.5), board.stroke(0.1), PEN)
    for cell, direction in figure.rays.items():
        down, right = direction.step
        goes_on = figure.rays.get((cell[0] + down, cell[1] + right)) is direction
        end = _towards(board, cell, direction, 0.5 if goes_on else 0)
        board.bar(_towards(board, cell, direction, -0.5), end, board.stroke(0.08), PEN)
        if not goes_on:
            head = [(-0.08, -0.18), (0.28, 0), (-0.08, 0.18)]
            board.shape(board.centre(cell), head, direction, PEN)
    for cell, text in figure.numbers.items():
        size = board.cell * _NUMBER_SIZE * 0.92
        board.canvas.text(board.centre(cell), text, size, PEN, room=board.cell * 0.74)
    for cell in figure.stars:
        board.star(board.centre(cell), 0.39, PEN)


def _clue(board: Board, cell: Cell, clue: Clue, colour: Colour, *, circled: bool) -> None:
    centre = board.centre(cell)
    match clue:
        case Number(value) if circled:
            _circle(board, centre, 0.42, PAPER)
            if value is not None:
                _write(board, centre, str(clue), 0.54, INK, room=0.56)
        case Number() | Mark.UNKNOWN:
            _write(board, centre, str(clue), _NUMBER_SIZE, colour)
        case Arrow(direction):
            board.shape(centre, arrow(0.66, 0.1, 0.28, 0.4), direction, colour)
        case Count(value, direction):
            upright = direction in (Direction.UP, Direction.DOWN)
            number, pointer = ((-0.11, 0), (0.28, 0)) if upright else ((0, 0.12), (0, -0.28))
            room = 0.52 if upright else 0.72
            _write(board, board.centre(cell, *number), str(value), 0.58, colour, room=room)
            at = board.centre(cell, *pointer)
            board.shape(at, arrow(0.66, 0.055, 0.24, 0.24), direction, colour)
        case Runs(lengths):
            size, places = _RUN_LAYOUTS[len(lengths)]
            for length, place in zip(lengths, places, strict=True):
                _write(board, board.centre(cell, *place), str(Number(length)), size, colour)
        case Mark.WHITE_PEARL | Mark.BLACK_PEARL:
            _circle(board, centre, 0.36, PAPER if clue is Mark.WHITE_PEARL else INK)


def _circle(board: Board, centre: Point, radius: float, filling: Colour) -> None:
    outer = round(board.cell * radius)
    board.canvas.disc(centre, outer, INK)
    board.canvas.disc(centre, outer - max(2, round(board.cell * 0.04)), filling)


def _write(
    board: Board, at: Point, text: str, size: float, colour: Colour, room: float = 0.74
) -> None:
    cell = board.cell
    board.canvas.text(at, text, size * cell, colour, weight=Weight.BOLD, room=room * cell)


def _towards(board: Board, cell: Cell, direction: Direction, distance: float) -> Point:
    down, right = direction.step
    return board.centre(cell, right * distance, down * distance)
