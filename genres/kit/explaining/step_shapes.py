"""A step as shapes. Its new marks are in pen, its reasons amber, and a trial is red."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from genres.kit.declaring.forms.digits import stated_numbers
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing.close_up import Window, draw_close_up
from genres.kit.drawing.figure import layers_of, picture
from genres.kit.drawing.pictures import draw_numbered
from genres.kit.explaining.steps import Between, Fact, Step, Walkthrough
from genres.kit.grid import Cell, Direction
from genres.kit.shapes import (
    Box,
    Disc,
    Hue,
    Point,
    Shape,
    Stroke,
    Text,
    edge_of,
    enclosure,
    fill,
    middle,
    towards,
)

LEGEND = (
    "New marks are blue, and their reasons amber. A dot or a cross rules a place out. "
    "A trial supposes its blue 1, goes on in red, and fails in the red box."
)
_NUMBERED = 30
"""Marks of a trial."""


def window_of(puzzle: Puzzle, step: Step) -> Window:
    """It has all that the step speaks of."""
    marked = (cell for fact in (*step.facts, *step.premises, *step.trial) for cell in fact.cells)
    return Window.round(puzzle.grid, [*marked, *step.clues, *step.area, *step.breaks])


def draw_step(
    puzzle: Puzzle, walkthrough: Walkthrough, index: int, window: Window, cell: int = 96
) -> bytes:
    """A PNG, of at most so many pixels to a cell."""
    return draw_close_up(
        puzzle, step_picture(puzzle, walkthrough, index, window.shows), window, cell
    )


def draw_marks(puzzle: Puzzle, grey: Sequence[Fact], blue: Sequence[Fact]) -> bytes:
    """A PNG of a board that is partly solved. It has no notes."""
    blue = [fact for fact in blue if fact.holds or _is_two_way(puzzle, fact)]
    first = _marks(puzzle, blue, Hue.PEN)
    marks = [*_marks(puzzle, grey, Hue.MUTED), *(_blue(shape) for shape in first)]
    fills = [shape for shape in marks if isinstance(shape, Box)]
    above = [shape for shape in marks if not isinstance(shape, Box)]
    over = layers_of(puzzle, None).over  # Or a line would cross the numbers on a Slant's points.
    return draw_numbered(puzzle, [*fills, *picture(puzzle), *above, *over])


def _blue(shape: Shape) -> Shape:
    return shape._replace(hue=Hue.PEN) if shape.hue is Hue.LIGHT_SHADE else shape


def step_picture(
    puzzle: Puzzle,
    walkthrough: Walkthrough,
    index: int,
    shown: Callable[[Cell], bool] = lambda _: True,
) -> list[Shape]:
    """The board at that step. It may lack the clues and marks of cells that are not `shown`."""
    puzzle = replace(puzzle, clues={cell: own for cell, own in puzzle.clues.items() if shown(cell)})
    step, earlier = (
        walkthrough.steps[index],
        [f for f in walkthrough.before(index) if shown(f.cell)],
    )
    written = {cell: text for s in walkthrough.steps[: index + 1] for cell, text in s.cells.items()}
    # A note is rubbed out once its cell is filled.
    filled = {fact.cell for fact in (*earlier, *step.facts) if fact.holds and not fact.other}
    filled |= {fact.cell for fact in step.trial if fact.holds and not fact.other}
    old = [
        fact
        for fact in earlier
        if fact not in step.premises and (fact.holds or _is_two_way(puzzle, fact))
    ]
    reasons = [
        fact for fact in step.premises if fact.holds or fact.other or fact.cell not in filled
    ]
    marks = [
        *_marks(puzzle, old, Hue.MUTED),
        *_marks(puzzle, reasons, Hue.INK),
        *_marks(puzzle, step.trial, Hue.ALARM),
        *_marks(puzzle, () if step.trial[1:] else step.facts, Hue.PEN),
    ]
    if puzzle.genre.form.numbers_follow:
        numbers = [Fact(cell, text) for cell, text in written.items()]
        marks += _marks(puzzle, [fact for fact in numbers if fact.text != "."], Hue.MUTED)
    tints = [fill(cell, Hue.PEN_TINT) for cell in step.area]
    fills = [shape for shape in marks if isinstance(shape, Box)]
    above = [shape for shape in marks if not isinstance(shape, Box)]
    # Frames go beneath the puzzle, or they would hide a cage's sum.
    highlights = [*reasons_of(step), *above, *_outcome(step)]
    frames = [shape for shape in highlights if isinstance(shape, Box)]
    rest = [shape for shape in highlights if not isinstance(shape, Box)]
    return [*tints, *fills, *frames, *picture(puzzle), *rest]


def reasons_of(step: Step) -> list[Shape]:
    """Where to look, to lay over a board. It gives away no mark."""
    cells = {*step.clues, *(fact.cell for fact in step.premises if not fact.other)}
    sides = [fact for fact in step.premises if fact.other and not fact.holds]
    shapes: list[Shape] = [
        _frame(c, Hue.AMBER, 0.09 if c in step.clues else 0.045) for c in sorted(cells)
    ]
    shapes += [Disc(_centre(fact), 0.17, Hue.AMBER) for fact in sides]
    lines = (fact for fact in step.premises if fact.other and fact.holds)
    return shapes + [Stroke(_ends(fact), 0.24, Hue.AMBER) for fact in lines]


def outcome_of(puzzle: Puzzle, step: Step) -> list[Shape]:
    """The new marks alone, to lay over a board."""
    frames = [_frame(fact.cell, Hue.PEN, 0.07) for fact in step.facts if not fact.other]
    return [*_marks(puzzle, step.facts, Hue.PEN), *frames]


def _outcome(step: Step) -> Iterator[Shape]:
    yield from (enclosure(cell, cell) for cell in step.breaks if step.trial[1:])
    for fact in step.facts:
        if not fact.other:
            yield _frame(fact.cell, Hue.PEN, 0.07)
    for number, fact in enumerate(step.trial[:_NUMBERED] if step.trial[1:] else (), 1):
        x, y = _centre(fact)
        at = (x + 0.2, y - 0.2) if fact.other else (x + 0.3, y - 0.3)
        yield Disc(at, 0.16, Hue.PEN if number == 1 else Hue.ALARM)
        yield Text(at, str(number), 0.24, Hue.PAPER, room=0.28)


def _marks(puzzle: Puzzle, facts: Sequence[Fact], hue: Hue) -> Iterator[Shape]:
    stated, struck = stated_numbers(puzzle), dict[Cell, list[str]]()
    for fact in facts:
        if fact.other:
            yield from _side(fact, hue)
        elif not fact.holds and not _is_two_way(puzzle, fact):
            struck.setdefault(fact.cell, []).append(fact.text)
        elif stated.get(fact.cell) != fact.text:
            yield from _cell(puzzle, fact, hue)
    for cell, texts in struck.items():
        yield Text(middle(cell, 0, 0.05), "not", 0.2, hue, bold=False)
        yield Text(middle(cell, 0, 0.28), "".join(sorted(texts)), 0.26, hue, room=0.8)


def _is_two_way(puzzle: Puzzle, fact: Fact) -> bool:
    """Its denial says as much as it does."""
    return bool(fact.other) or fact.text in "#*"


def _cell(puzzle: Puzzle, fact: Fact, hue: Hue) -> Iterable[Shape]:
    form, cell = puzzle.genre.form, fact.cell
    if cell in puzzle.clues and not (
        fact.holds and fact.text == "#" and puzzle.look.shaded_numbers
    ):
        free = puzzle.look.shaded_numbers or not form.two_way
        if not fact.holds and puzzle.look.shaded_numbers:
            return [Disc(middle(cell, -0.3, 0.3), 0.08, hue)]
        if not (free and fact.holds and fact.text.isalnum()):
            return []
        return [Text(middle(cell, 0.28, 0.28), fact.text, 0.36, hue)]
    return [_inked(shape, hue) for shape in form.draw_mark(puzzle, fact)]


def _inked(shape: Shape, hue: Hue) -> Shape:
    return shape._replace(hue=hue) if shape.hue is Hue.PEN else shape


def _side(fact: Fact, hue: Hue) -> Iterable[Shape]:
    x, y = _centre(fact)
    if fact.text == Between.DOUBLE:
        x, y = x + 0.15, y + 0.15
    if fact.holds:
        return [Stroke(_ends(fact), 0.1, hue)]
    return [Stroke(((x - 0.1, y - dy), (x + 0.1, y + dy)), 0.04, hue) for dy in (-0.1, 0.1)]


def _ends(fact: Fact) -> tuple[Point, ...]:
    first, second = fact.cells
    if fact.text == Between.BORDER:
        return tuple((col, row) for row, col in edge_of((first, second)))
    if fact.text == Between.LINE:
        return middle(first), middle(second)
    way = Direction.RIGHT if first[0] == second[0] else Direction.DOWN
    down, right = way.step
    aside = 0.12 if fact.text == Between.DOUBLE else -0.12
    ends = towards(first, way, 0.4), towards(second, way, -0.4)
    return tuple((x + aside * down, y + aside * right) for x, y in ends)


def _centre(fact: Fact) -> Point:
    (x, y), (other_x, other_y) = middle(fact.cell), middle(fact.other or fact.cell)
    return (x + other_x) / 2, (y + other_y) / 2


def _frame(cell: Cell, hue: Hue, width: float) -> Box:
    return Box(middle(cell, -0.45, -0.45), middle(cell, 0.45, 0.45), hue, outline=width)
