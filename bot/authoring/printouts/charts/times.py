"""Solve times against the standards: a strip for each puzzle, on one logarithmic axis."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log
from statistics import median

from bot.authoring.printouts.charts.chart import (
    LABEL_SIZE,
    MARGIN,
    MAX_ALT,
    SMALL_SIZE,
    WIDTH,
    Chart,
    counted,
    fitted,
    shortened,
    titled,
)
from bot.core.content import Standard, Standards
from bot.core.times import DAY, HOUR, MINUTE, SECOND, clock_text
from genres.kit.drawing.canvas import INK, MUTED, PAPER, PEN, Canvas, Colour, text_width
from genres.kit.drawing.typeface import Weight

# From dark to light, so that they can be told apart without their hue.
_ZONES: dict[Standard, Colour] = {
    Standard.GRANDMASTER: (244, 180, 40),
    Standard.MASTER: (250, 214, 122),
    Standard.EXPERT: (253, 238, 196),
}
_NO_ZONE: Colour = (238, 240, 243)
_TICKS = {
    amount * unit: f"{amount}{letter}"
    for unit, letter, amounts in (
        (SECOND, "s", (1, 2, 5, 10, 30)),
        (MINUTE, "m", (1, 2, 5, 10, 20)),
        (HOUR, "h", (1, 2, 5, 12)),
        (DAY, "d", (1, 3, 7, 30)),
    )
    for amount in amounts
}
_REACH = 2.5
"""The axis stops at this multiple of the standards and medians; outliers go in its gutters."""
_FIELD = 5
"""With fewer solvers, a median may itself be an outlier."""
_GUTTER = 36
_DOT = 6
_BIN = 10
_HEADER = 150
_AXIS = 44
_ROWS_TO_AN_AXIS = 10


@dataclass(frozen=True)
class Times:
    label: str
    times_ms: Sequence[int]
    standards: Standards


@dataclass(frozen=True)
class _Axis:
    left: int
    ticks: list[int]

    def x(self, ms: float) -> float:
        start, end = self.left + _GUTTER, WIDTH - MARGIN - _GUTTER
        low, high = self.ticks[0], self.ticks[-1]
        if not low <= ms <= high:
            return start - _GUTTER / 2 if ms < low else end + _GUTTER / 2
        return start + (end - start) * log(ms / low) / log(high / low)


def times_chart(title: str, series: Sequence[Times]) -> Chart:
    roomy = len(series) <= _ROWS_TO_AN_AXIS
    axis = _Axis(MARGIN if roomy else 300, _ticks(series))
    pitch = 168 if roomy else 46
    axes = ceil(len(series) / _ROWS_TO_AN_AXIS)
    closing = len(series) > 2
    canvas = titled(title, _HEADER + len(series) * pitch + (axes + closing) * _AXIS + 8)
    _legend(canvas)
    top = _HEADER
    for position, times in enumerate(series):
        if position % _ROWS_TO_AN_AXIS == 0:
            _scale(canvas, axis, top)
            top += _AXIS
        (_roomy_row if roomy else _tight_row)(canvas, axis, times, top)
        top += pitch
    if closing:
        _scale(canvas, axis, top)
    return Chart(canvas.png(), _alt(title, series))


def _ticks(series: Sequence[Times]) -> list[int]:
    standards = [ms for times in series for ms in times.standards.times.values()]
    medians = [
        median(times.times_ms)
        for times in series
        if len(times.times_ms) >= (_FIELD if times.standards.times else 1)
    ]
    anchors = [*standards, *medians] or [MINUTE, HOUR]
    everything = [*anchors, *(ms for times in series for ms in times.times_ms)]
    low = max(min(everything), min(anchors) / _REACH)
    high = min(max(everything), max(anchors) * _REACH)
    ticks = list(_TICKS)
    first = min(max(bisect_left(ticks, low) - 1, 0), len(ticks) - 2)
    return ticks[first : max(bisect_right(ticks, high), first + 1) + 1]


def _legend(canvas: Canvas) -> None:
    x: float = MARGIN
    for standard, colour in _ZONES.items():
        canvas.box(x, 94, x + 26, 120, colour)
        canvas.text((x + 36, 107), standard.title(), SMALL_SIZE, align=0)
        x += 66 + text_width(standard.title(), SMALL_SIZE)
    canvas.disc((x + 13, 107), _DOT + 2, PEN)
    canvas.text((x + 32, 107), "Solves", SMALL_SIZE, align=0)
    x += 62 + text_width("Solves", SMALL_SIZE)
    canvas.box(x + 10, 92, x + 14, 122, INK)
    canvas.text((x + 28, 107), "Median", SMALL_SIZE, align=0)


def _scale(canvas: Canvas, axis: _Axis, top: int) -> None:
    """Labels the ticks that have room, from the right, where the last takes in the outliers."""
    taken = float(WIDTH)
    for tick in reversed(axis.ticks):
        text = _TICKS[tick] + ("+" if tick == axis.ticks[-1] else "")
        half = text_width(text, SMALL_SIZE) / 2
        if axis.x(tick) + half < taken:
            canvas.text((axis.x(tick), top + 18), text, SMALL_SIZE, MUTED)
            taken = axis.x(tick) - half - 14


def _roomy_row(canvas: Canvas, axis: _Axis, times: Times, top: int) -> None:
    summary = _summary(times)
    room = WIDTH - 2 * MARGIN - text_width(summary, SMALL_SIZE) - 24
    label = fitted(times.label, LABEL_SIZE, room)
    canvas.text((MARGIN, top + 18), label, LABEL_SIZE, weight=Weight.BOLD, align=0)
    canvas.text((WIDTH - MARGIN, top + 20), summary, SMALL_SIZE, align=1)
    _strip(canvas, axis, times, top + 42, top + 106)
    standards = times.standards
    met = Counter(map(standards.met, times.times_ms))
    named = [
        f"{s.title()} {clock_text(standards.times[s])}" + (f" ({met[s]:,})" if met[s] else "")
        for s in Standard
        if s in standards.times
    ]
    if named and standards.estimated:
        named.append("estimates")
    caption = " · ".join(named) or "No standards"
    canvas.text((MARGIN, top + 126), caption, SMALL_SIZE, MUTED, align=0, room=WIDTH - 2 * MARGIN)


def _tight_row(canvas: Canvas, axis: _Axis, times: Times, top: int) -> None:
    label = fitted(times.label, SMALL_SIZE, axis.left - MARGIN - 12)
    canvas.text((MARGIN, top + 19), label, SMALL_SIZE, weight=Weight.BOLD, align=0)
    _strip(canvas, axis, times, top, top + 38)


def _strip(canvas: Canvas, axis: _Axis, times: Times, top: int, bottom: int) -> None:
    canvas.box(axis.left, top, WIDTH - MARGIN, bottom, _NO_ZONE)
    for standard in reversed(Standard):
        if standard in times.standards.times:
            right = axis.x(times.standards.times[standard])
            canvas.box(axis.left, top, right, bottom, _ZONES[standard])
    for tick in axis.ticks:
        canvas.box(axis.x(tick) - 1, top, axis.x(tick) + 1, bottom, PAPER)
    if not times.times_ms:
        return
    xs = sorted(map(axis.x, times.times_ms))
    lanes = _swarm(xs, (bottom - top - 4) // (2 * _DOT))
    if lanes is None:
        _histogram(canvas, xs, top + 4, bottom)
    middle = axis.x(median(times.times_ms))
    canvas.box(middle - 2, top - 3, middle + 2, bottom + 3, INK)
    for x, lane in zip(xs, lanes, strict=True) if lanes else ():
        canvas.disc((x, (top + bottom) / 2 + lane * 2 * _DOT), _DOT, PEN)


def _swarm(xs: Sequence[float], lanes: int) -> list[int] | None:
    """For each dot, a lane from the middle where it covers no other; None if they do not fit."""
    reach = (lanes - 1) // 2
    last = dict.fromkeys(sorted(range(-reach, reach + 1), key=abs), float("-inf"))
    chosen = []
    for x in xs:
        lane = next((lane for lane, before in last.items() if x - before >= 2 * _DOT), None)
        if lane is None:
            return None
        last[lane] = x
        chosen.append(lane)
    return chosen


def _histogram(canvas: Canvas, xs: Sequence[float], top: int, bottom: int) -> None:
    bins = Counter(int(x // _BIN) for x in xs)
    unit = (bottom - top) / max(bins.values())
    for place, count in bins.items():
        canvas.box(place * _BIN + 1, bottom - max(3, count * unit), (place + 1) * _BIN, bottom, PEN)


def _summary(times: Times) -> str:
    if not times.times_ms:
        return "no solvers"
    middle = clock_text(int(median(times.times_ms)))
    return f"{counted(len(times.times_ms), 'solver')}, median {middle}"


def _alt(title: str, series: Sequence[Times]) -> str:
    """In full if that fits, else briefly, else for the first puzzles."""
    opening = f"{shortened(title, 100)}: solve times against the standards."
    brief = [f"{shortened(times.label, 40)}: {_summary(times)}" for times in series]
    full = [text + _holders(times) for text, times in zip(brief, series, strict=True)]
    cuts = (
        [*brief[:kept], f"And {counted(len(brief) - kept, 'more puzzle')}"]
        for kept in reversed(range(len(brief)))
    )
    texts = (opening + "".join(f" {part}." for part in parts) for parts in (full, brief, *cuts))
    return next(text for text in texts if len(text) <= MAX_ALT)


def _holders(times: Times) -> str:
    met = Counter(map(times.standards.met, times.times_ms))
    best = f", best {clock_text(min(times.times_ms))}" if len(times.times_ms) > 1 else ""
    return best + "".join(f", {met[s]:,} {s.title()}" for s in Standard if met[s])
