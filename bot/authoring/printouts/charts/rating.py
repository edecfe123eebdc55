"""A player's rating over the weeks."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

from bot.authoring.printouts.charts.chart import (
    LABEL_SIZE,
    MARGIN,
    SMALL_SIZE,
    WIDTH,
    Chart,
    counted,
    fitted,
    shortened,
    titled,
)
from genres.kit.drawing.canvas import MUTED, PAPER, PEN, TINT, Canvas, text_width
from genres.kit.drawing.typeface import Weight

_HEIGHT = 600
_TOP, _BOTTOM = 150, 520
_RIGHT = WIDTH - MARGIN
_INSET = 24
_MOST_DOTS = 30
_DATE_ROOM = 220


def rating_chart(points: Sequence[tuple[str, float]]) -> Chart:
    """`points` are a date, as text, and the rating after that contest, oldest first."""
    if not points:
        return Chart(titled("No rating yet", 100).png(), "No rating yet.")
    ratings = [round(rating) for _, rating in points]
    canvas = titled(f"Rating {ratings[-1]}", _HEIGHT)
    summary = f"{counted(len(points), 'contest')} · best {max(ratings)}"
    if len(points) > 1:
        summary += f" · latest change {ratings[-1] - ratings[-2]:+}"
    canvas.text((MARGIN, 98), summary, LABEL_SIZE, MUTED, align=0)

    levels = _levels(min(ratings), max(ratings))
    left = MARGIN + 14 + max(text_width(str(level), SMALL_SIZE) for level in levels)

    def height(rating: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) / (levels[-1] - levels[0])

    for level in levels:
        canvas.box(left, height(level) - 1, _RIGHT, height(level) + 1, TINT)
        canvas.text((left - 14, height(level)), str(level), SMALL_SIZE, MUTED, align=1)
    xs = _spread(len(points), left + _INSET, _RIGHT - _INSET)
    _dates(canvas, [date for date, _ in points], xs)
    line = [(x, height(rating)) for x, rating in zip(xs, ratings, strict=True)]
    sparse = len(line) <= _MOST_DOTS
    if len(line) > 1:
        canvas.path(line, 5 if sparse else 4, PEN)
    for point in line if sparse else ():
        canvas.disc(point, 8, PEN)
    canvas.disc(line[-1], 13, PEN)
    canvas.disc(line[-1], 6, PAPER)
    return Chart(canvas.png(), _alt(points))


def _levels(low: int, high: int) -> range:
    """At most seven round numbers that enclose the ratings."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * 4 >= max(high - low + 2, abs(high) / 50))
    return range(floor((low - 1) / step) * step, ceil((high + 1) / step) * step + 1, step)


def _spread(points: int, left: float, right: float) -> list[float]:
    if points == 1:
        return [(left + right) / 2]
    return [left + (right - left) * n / (points - 1) for n in range(points)]


def _dates(canvas: Canvas, dates: Sequence[str], xs: Sequence[float]) -> None:
    """The first, the last, and the middle one where it is clear of both."""
    last = len(dates) - 1
    for n in sorted({0, last // 2 if last != 3 else 0, last}):
        text = fitted(dates[n], SMALL_SIZE, _DATE_ROOM)
        half = text_width(text, SMALL_SIZE, Weight.BOLD) / 2
        canvas.box(xs[n] - 1, _BOTTOM, xs[n] + 1, _BOTTOM + 12, MUTED)
        canvas.text((min(xs[n], _RIGHT - half), _BOTTOM + 38), text, SMALL_SIZE, MUTED)


def _alt(points: Sequence[tuple[str, float]]) -> str:
    def told(point: tuple[str, float]) -> str:
        return f"{round(point[1])} on {shortened(point[0], 40)}"

    if len(points) == 1:
        return f"Rating after 1 contest: {told(points[0])}."
    by_rating = sorted(points, key=lambda point: point[1])
    return (
        f"Line chart of rating over {len(points)} contests, from {told(points[0])} to "
        f"{told(points[-1])}. Highest {told(by_rating[-1])}; lowest {told(by_rating[0])}."
    )
