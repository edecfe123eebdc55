"""The weekly calendar. Steps are taken on the wall clock, so a slot survives a clock change."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple

from bot.core.settings import Settings
from bot.core.times import DAY, WEEK, instant, local

STANDING = 8 * WEEK
"""A contest longer than this, like the sample, runs beside the weekly ones and takes no slot."""
BRIEF = DAY
"""Nor does one shorter than this, such as an evening's event."""


class Span(NamedTuple):
    opens: int
    closes: int


def weeks(settings: Settings, now: int) -> Iterator[Span]:
    """The week that holds `now`, then each one after it."""
    today = local(now, settings.timezone)
    day = today.date() - timedelta((today.weekday() - settings.weekday) % 7 + 7)
    start = datetime.combine(day, time.fromisoformat(settings.time), today.tzinfo)
    while True:
        end = start + timedelta(7)
        if instant(end) > now:
            yield Span(instant(start), instant(end))
        start = end


def free_weeks(settings: Settings, now: int, taken: Iterable[Span]) -> Iterator[Span]:
    """The coming weeks that no contest fills."""
    spans = list(taken)
    rooms = (room_in(week, spans) for week in weeks(settings, now))
    return (room for room in rooms if room and room.opens > now)


def room_in(week: Span, taken: Collection[Span]) -> Span | None:
    """What the contests before and after it leave of a week, as when the slot has been moved."""
    if is_filled(week, taken):
        return None
    opens, closes = week
    for other in filter(_takes_a_slot, taken):
        if other.opens < week.opens:
            opens = max(opens, other.closes)
        else:
            closes = min(closes, other.opens)
    return Span(opens, closes) if closes - opens >= BRIEF else None


def is_filled(week: Span, taken: Iterable[Span]) -> bool:
    """Whether some contest has most of itself in the week, or covers most of the week."""
    for opens, closes in filter(_takes_a_slot, taken):
        shared = min(closes, week.closes) - max(opens, week.opens)
        if 2 * shared >= min(closes - opens, WEEK):
            return True
    return False


def _takes_a_slot(span: Span) -> bool:
    return BRIEF <= span.closes - span.opens <= STANDING


def days_later(at: int, days: int, zone: str) -> int:
    return instant(local(at, zone) + timedelta(days)) if days else at


def shifted(at: int, old: int, new: int, zone: str) -> int:
    """What is to `new` as `at` is to `old`, on the wall clock."""
    return instant(local(new, zone) + (local(at, zone) - local(old, zone)))


def daily_opening(span: Span, position: int, count: int, zone: str) -> int:
    """One puzzle a day, doubling up evenly when there are more puzzles than days."""
    days = max(1, round((span.closes - span.opens) / DAY))
    return days_later(span.opens, position * min(days, count) // count, zone)
