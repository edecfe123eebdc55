"""Whole pictures: one or two boards, and what stands in their margins."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from genres.kit.drawing.board import Board, Margins, arrow, cell_size
from genres.kit.drawing.canvas import ALARM, AMBER, INK, MUTED, PAPER, PEN, Canvas, text_width
from genres.kit.drawing.figure import stars_wanted
from genres.kit.drawing.painting import paint
from genres.kit.drawing.typeface import Weight
from genres.kit.grid import Cell, Direction
from genres.kit.keys import Line, Marks, read_key, read_line
from genres.kit.puzzle import Puzzle, Solution

# Lengths are in cells.
_MARGIN = 0.4
_ARROW_MARGIN = 1.4
_RULER_MARGIN = 0.85
_STARS_MARGIN = 0.6
_ENTRY_SIZE = 0.52
_ENTRY_GAP = 0.25
_ENTRY_PITCH = 0.62
_MOST_SIDE_BY_SIDE = 12
"""Two grids with more columns than this are too small at a phone's width."""


def draw(
    puzzle: Puzzle,
    *,
    solution: Solution | None = None,
    marks: Marks | None = None,
    highlight: Collection[Cell] = (),
    wrong_lines: Collection[int] = (),
) -> bytes:
    """A PNG of the puzzle, or of its solution. `wrong_lines` are indexes into `marks.lines`."""
    lines = marks.lines if marks else []
    numbered = bool(highlight) and not lines
    board = Board(puzzle.grid, _margins(puzzle, lines, numbered=numbered))
    paint(board, puzzle, solution, highlight)
    if numbered:
        _rulers(board)
    _star_count(board, puzzle)
    for position, line in enumerate(lines):
        _mark(board, line, wrong=position in wrong_lines)
    return board.canvas.png()


def draw_ambiguity(
    puzzle: Puzzle, first: Solution, second: Solution, unsettled: Collection[Cell] = ()
) -> bytes:
    """Two solutions with their differences boxed, and a dot on other `unsettled` cells."""
    differing = {cell for cell in puzzle.grid.cells if first[cell] != second[cell]}
    others = set(unsettled) - differing
    panels = []
    for caption, solution in (("One solution", first), ("Another solution", second)):
        board = Board(puzzle.grid, _margins(puzzle, [], numbered=True))
        paint(board, puzzle, solution, differing)
        for cell in others:
            board.canvas.disc(board.centre(cell, 0.3, -0.3), board.cell * 0.15, INK)
            board.canvas.disc(board.centre(cell, 0.3, -0.3), board.cell * 0.12, AMBER)
        _rulers(board)
        _star_count(board, puzzle)
        panels.append((caption, board))
    legend = "Boxed cells differ." + (" Cells with a dot are unsettled too." if others else "")
    return _pair(panels, legend)


def draw_example(puzzle: Puzzle, solution: Solution, marks: Marks) -> bytes:
    """A puzzle beside its solution, with what each marked line gives and the whole key."""
    entries = {
        line: "".join(map(str, read_line(puzzle, solution, marks.kind, line)))
        for line in marks.lines
    }
    cell = cell_size(puzzle.grid)
    widths = {
        line: text_width(entry, _ENTRY_SIZE * cell, Weight.BOLD) / cell
        for line, entry in entries.items()
    }
    tiers = _tiers({line: width for line, width in widths.items() if not line.is_row})
    beside = max((_ENTRY_GAP + w if line.is_row else w / 2 - 0.5) for line, w in widths.items())
    below = _ENTRY_PITCH * (max(tiers.values(), default=-1) + 1)

    plain = _margins(puzzle, marks.lines)
    blank = Board(puzzle.grid, plain)
    solved = Board(puzzle.grid, replace(plain, right=_MARGIN + beside, bottom=_MARGIN + below))
    for board, shown in ((blank, None), (solved, solution)):
        paint(board, puzzle, shown)
        _star_count(board, puzzle)
        for line in marks.lines:
            _mark(board, line)
    for line, entry in entries.items():
        last = line.cells(puzzle.grid)[-1]
        if line.is_row:
            at, align = solved.centre(last, 0.5 + _ENTRY_GAP, 0), 0.0
        else:
            at, align = solved.centre(last, 0, 0.95 + _ENTRY_PITCH * tiers[line]), 0.5
        solved.canvas.text(at, entry, _ENTRY_SIZE * cell, PEN, weight=Weight.BOLD, align=align)
    answer = f"Key of this example: {read_key(puzzle, solution, marks)}"
    return _pair([("Example", blank), ("Its solution", solved)], answer)


def _margins(puzzle: Puzzle, lines: Sequence[Line], *, numbered: bool = False) -> Margins:
    least = _RULER_MARGIN if numbered else _MARGIN
    return Margins(
        left=_ARROW_MARGIN if any(line.is_row for line in lines) else least,
        top=(_ARROW_MARGIN if any(not line.is_row for line in lines) else least)
        + (_STARS_MARGIN if stars_wanted(puzzle) else 0),
        right=_MARGIN,
        bottom=_MARGIN,
    )


def _mark(board: Board, line: Line, *, wrong: bool = False) -> None:
    """A lettered arrow at the line's start. A wrong line is boxed too: colour alone is no sign."""
    cells = line.cells(board.grid)
    facing = Direction.RIGHT if line.is_row else Direction.DOWN
    down, right = facing.step
    middle = board.centre(cells[0], -1.15 * right, -1.15 * down)
    letter = board.centre(cells[0], -1.26 * right, -1.26 * down)
    board.shape(middle, arrow(0.96, 0.58, 0.4, 0.9), facing, ALARM if wrong else PEN)
    size, room = board.cell * 0.48, board.cell * 0.5
    board.canvas.text(letter, line.label, size, PAPER, weight=Weight.BOLD, room=room)
    if wrong:
        board.enclose(cells[0], cells[-1], ALARM)


def _rulers(board: Board) -> None:
    """Row and column numbers, for pictures that go with a message naming cells."""
    size = board.cell * 0.38
    for row in range(board.grid.rows):
        board.canvas.text(board.centre((row, 0), -0.7, 0), str(row + 1), size, MUTED, align=1)
    for col in range(board.grid.cols):
        board.canvas.text(board.centre((0, col), 0, -0.85), str(col + 1), size, MUTED)


def _star_count(board: Board, puzzle: Puzzle) -> None:
    if stars := stars_wanted(puzzle):
        cell = board.cell
        x, y = board.corner((0, board.grid.cols))[0] - 0.28 * cell, 0.52 * cell
        board.star((x, y), 0.28, INK)
        board.canvas.text((x - 0.34 * cell, y), str(stars), cell * 0.6, weight=Weight.BOLD, align=1)


def _tiers(widths: dict[Line, float]) -> dict[Line, int]:
    """For each column's entry, the first line of text under the grid where it has room."""
    ends: dict[int, float] = {}
    tiers = {}
    for line, width in widths.items():
        start = line.index - width / 2 - _ENTRY_GAP
        tiers[line] = next(tier for tier in range(len(widths)) if ends.get(tier, start) <= start)
        ends[tiers[line]] = line.index + width / 2
    return tiers


def _pair(panels: Sequence[tuple[str, Board]], footer: str) -> bytes:
    """Two captioned boards: side by side, or one above the other if they are wide."""
    one, other = (board for _, board in panels)
    size = max(one.cell * 0.5, one.canvas.width / 18)
    head = size * 1.65
    indent = one.corner((0, 0))[0]
    longest = max(text_width(caption, size, Weight.BOLD) for caption, _ in panels)
    width = max(one.canvas.width, indent + longest + size)
    stacked = one.grid.cols > _MOST_SIDE_BY_SIDE
    left, top = (0, head + one.canvas.height) if stacked else (width, 0)
    bottom = top + head + other.canvas.height
    canvas = Canvas(left + max(width, other.canvas.width), bottom + head)
    for (caption, board), (x, y) in zip(panels, ((0, 0), (left, top)), strict=True):
        canvas.paste(board.canvas, x, y + head)
        canvas.text((x + indent, y + size), caption, size, weight=Weight.BOLD, align=0)
    canvas.text((canvas.width / 2, bottom + size / 2), footer, size, room=canvas.width - size)
    return canvas.png()
