"""Whole pictures: one or two boards, and what stands in their margins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import inf

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing.canvas import Canvas, text_width
from genres.kit.drawing.figure import layers_of, picture
from genres.kit.drawing.plate import Margins, Plate, cell_size
from genres.kit.drawing.typeface import Weight
from genres.kit.grid import Cell, Direction
from genres.kit.keys import Line, Marks, read_key, written_line
from genres.kit.shapes import Box, Disc, Hue, Shape, Text, arrow, enclosure, middle, towards, turned

# Lengths are in cells.
_MARGIN = 0.4
_ARROW_MARGIN = 1.4
_RULER_MARGIN = 0.85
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
    frame = _Frame(puzzle, lines, numbered=bool(highlight) and not lines)
    shapes = [*picture(puzzle, solution, highlight), *frame.shapes(wrong_lines)]
    return _painted(puzzle, frame.margins, shapes).canvas.png()


def draw_numbered(puzzle: Puzzle, shapes: Sequence[Shape]) -> bytes:
    """A PNG of any shapes on the puzzle's grid, with its rows and columns numbered."""
    frame = _Frame(puzzle, [], numbered=True)
    return _painted(puzzle, frame.margins, [*shapes, *frame.shapes()]).canvas.png()


def draw_additions(before: Puzzle, after: Puzzle) -> bytes:
    """A PNG of a puzzle, with a box round each clue that it did not have before."""
    old = set(picture(before.with_clues(after.clues)))
    boxes = {middle(c): 0.45 for c, clue in after.clues.items() if clue != before.clues.get(c)}
    for shape in (shapes := picture(after)):
        if isinstance(shape, Disc) and shape not in old:
            boxes[shape.at] = shape.radius + 0.1
        elif isinstance(shape, Text) and shape not in old:
            x = shape.at[0] + (0.5 - shape.align) * 0.55 * shape.size * len(shape.text)
            boxes.setdefault((x, shape.at[1]), 0.5 * shape.size + 0.05)
    marks = (Box((x - r, y - r), (x + r, y + r), Hue.AMBER, 0.07) for (x, y), r in boxes.items())
    return draw_numbered(after, [*shapes, *marks])


def draw_ambiguity(
    puzzle: Puzzle, first: Solution, second: Solution, unsettled: Collection[Cell] = ()
) -> bytes:
    """Two solutions with their differences boxed, and a dot on other `unsettled` cells."""
    differing = set(puzzle.genre.form.differences(first, second))
    others, frame = set(unsettled) - differing, _Frame(puzzle, [], numbered=True)
    dots = [Disc(middle(cell, 0.3, -0.3), 0.15, Hue.AMBER, ring=0.03) for cell in others]
    panels = []
    for caption, solution in (("One solution", first), ("Another solution", second)):
        shapes = [*picture(puzzle, solution, differing), *dots, *frame.shapes()]
        panels.append((caption, _painted(puzzle, frame.margins, shapes)))
    legend = "Boxed cells differ." + (" Cells with a dot are unsettled too." if others else "")
    return _pair(panels, legend)


def draw_example(puzzle: Puzzle, solution: Solution, marks: Marks) -> bytes:
    """A puzzle beside its solution, with what each marked line gives and the whole key."""
    entries = {line: written_line(puzzle, solution, marks.kind, line) for line in marks.lines}
    cell = cell_size(puzzle.grid)
    widths = {
        line: text_width(entry, _ENTRY_SIZE * cell, Weight.BOLD) / cell
        for line, entry in entries.items()
    }
    tiers = _tiers({line: width for line, width in widths.items() if not line.is_row})
    beside = max((_ENTRY_GAP + w if line.is_row else w / 2 - 0.5) for line, w in widths.items())
    below = _ENTRY_PITCH * (max(tiers.values(), default=-1) + 1)

    frame = _Frame(puzzle, marks.lines)
    plain, shapes = frame.margins, [*picture(puzzle, solution), *frame.shapes()]
    for line, entry in entries.items():
        last = line.cells(puzzle.grid)[-1]
        if line.is_row:
            at, align = middle(last, frame.right + 0.5 + _ENTRY_GAP, 0), 0.0
        else:
            at, align = middle(last, 0, frame.bottom + 0.95 + _ENTRY_PITCH * tiers[line]), 0.5
        shapes.append(Text(at, entry, _ENTRY_SIZE, Hue.PEN, inf, align=align))
    wider = replace(plain, right=plain.right + beside, bottom=plain.bottom + below)
    blank = _painted(puzzle, plain, [*picture(puzzle), *frame.shapes()])
    answer = f"Key of this example: {read_key(puzzle, solution, marks)}"
    return _pair([("Example", blank), ("Its solution", _painted(puzzle, wider, shapes))], answer)


class _Frame:
    """What stands beyond the puzzle's own margins: lettered arrows, or row and column numbers."""

    def __init__(self, puzzle: Puzzle, lines: Sequence[Line], *, numbered: bool = False) -> None:
        self.grid, self.lines, self.numbered = puzzle.grid, lines, numbered
        self.left, self.top, self.right, self.bottom = layers_of(puzzle, None).margins
        least = _RULER_MARGIN if numbered else _MARGIN
        self.margins = Margins(
            self.left + (_ARROW_MARGIN if any(line.is_row for line in lines) else least),
            self.top + (_ARROW_MARGIN if any(not line.is_row for line in lines) else least),
            self.right + _MARGIN,
            self.bottom + _MARGIN,
        )

    def shapes(self, wrong_lines: Collection[int] = ()) -> Iterator[Shape]:
        for row in range(self.grid.rows * self.numbered):
            at = middle((row, 0), -0.7 - self.left, 0)
            yield Text(at, str(row + 1), 0.38, Hue.MUTED, bold=False, align=1)
        for col in range(self.grid.cols * self.numbered):
            at = middle((0, col), 0, -0.85 - self.top)
            yield Text(at, str(col + 1), 0.38, Hue.MUTED, bold=False)
        for position, line in enumerate(self.lines):
            cells, wrong = line.cells(self.grid), position in wrong_lines
            way, gap = (Direction.RIGHT, self.left) if line.is_row else (Direction.DOWN, self.top)
            at, hue = towards(cells[0], way, -1.15 - gap), Hue.ALARM if wrong else Hue.PEN
            yield turned(at, arrow(0.96, 0.58, 0.4, 0.9), way, hue)
            yield Text(towards(cells[0], way, -1.26 - gap), line.label, 0.48, Hue.PAPER, 0.5)
            if wrong:  # Colour alone is no sign.
                yield enclosure(cells[0], cells[-1])


def _painted(puzzle: Puzzle, margins: Margins, shapes: Sequence[Shape]) -> Plate:
    plate = Plate(puzzle.grid, margins)
    plate.paint(shapes)
    return plate


def _tiers(widths: dict[Line, float]) -> dict[Line, int]:
    """For each column's entry, the first line of text under the grid where it has room."""
    ends: dict[int, float] = {}
    tiers = {}
    for line, width in widths.items():
        start = line.index - width / 2 - _ENTRY_GAP
        tiers[line] = next(tier for tier in range(len(widths)) if ends.get(tier, start) <= start)
        ends[tiers[line]] = line.index + width / 2
    return tiers


def _pair(panels: Sequence[tuple[str, Plate]], footer: str) -> bytes:
    """Two captioned boards: side by side, or one above the other if they are wide."""
    one, other = (board for _, board in panels)
    size = max(one.cell * 0.5, one.canvas.width / 18)
    head = size * 1.65
    indent = one.pixel((0, 0))[0]
    longest = max(text_width(caption, size, Weight.BOLD) for caption, _ in panels)
    # Where arrows leave no margin, two grids of dots would read as one.
    gap = max(0, one.cell * 1.5 - indent)
    width = max(one.canvas.width + gap, indent + longest + size)
    stacked = one.grid.cols > _MOST_SIDE_BY_SIDE
    left, top = (0, head + one.canvas.height) if stacked else (width, 0)
    bottom = top + head + other.canvas.height
    canvas = Canvas(left + max(width, other.canvas.width), bottom + head)
    for (caption, board), (x, y) in zip(panels, ((0, 0), (left, top)), strict=True):
        canvas.paste(board.canvas, x, y + head)
        canvas.text((x + indent, y + size), caption, size, weight=Weight.BOLD, align=0)
    canvas.text((canvas.width / 2, bottom + size / 2), footer, size, room=canvas.width - size)
    return canvas.png()
