"""A series' calendar. Steps are taken on the wall clock, so a slot survives a clock change."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import count, pairwise
from typing import NamedTuple

from bot.core.settings import Settings, Slot
from bot.core.times import DAY, WEEK, instant, local

STANDING = 8 * WEEK
"""A contest longer than this, like the sample, runs beside the weekly ones and takes no slot."""
BRIEF = DAY
"""Nor does one shorter than this, such as an evening's event. Both are for weekly slots."""


class Span(NamedTuple):
    opens: int
    closes: int


def weeks(settings: Settings, now: int) -> Iterator[Span]:
    """The slot that holds `now`, then each one after it: weeks, or days in a daily series."""
    today = local(now, settings.timezone)
    day = today.date() - timedelta((today.weekday() - settings.weekday) % 7 + 7)
    start = datetime.combine(day, time.fromisoformat(settings.time), today.tzinfo)
    while True:
        end = start + timedelta(1 if settings.slot is Slot.DAILY else 7)
        if instant(end) > now:
            yield Span(instant(start), instant(end))
        start = end


def free_weeks(settings: Settings, now: int, taken: Iterable[Span]) -> Iterator[Span]:
    """The coming weeks that no contest fills."""
    spans = list(taken)
    rooms = (room_in(week, spans) for week in weeks(settings, now))
    return (room for room in rooms if room and room.opens > now)


def share_out(free: Iterator[Span], lengths: Iterable[int]) -> Iterator[Span]:
    """For each length, the first run of that many free slots. A later one may fill a gap."""
    spare: list[Span] = []
    for length in lengths:
        for first in count():
            while len(spare) < first + length:
                spare.append(next(free))
            if _is_unbroken(run := spare[first : first + length]):
                del spare[first : first + length]
                yield Span(run[0].opens, run[-1].closes)
                break


def room_in(week: Span, taken: Collection[Span]) -> Span | None:
    """What the contests before and after it leave of a week, as when the slot has been moved."""
    if is_filled(week, taken):
        return None
    opens, closes = week
    for other in _competing(week, taken):
        if other.opens < week.opens:
            opens = max(opens, other.closes)
        else:
            closes = min(closes, other.opens)
    return Span(opens, closes) if closes - opens >= least_of(week) else None


def is_filled(week: Span, taken: Iterable[Span]) -> bool:
    """Whether some contest has most of itself in the week, or covers most of the week."""
    for opens, closes in _competing(week, taken):
        shared = min(closes, week.closes) - max(opens, week.opens)
        if 2 * shared >= min(closes - opens, DAY if _is_a_day(week) else WEEK):
            return True
    return False


def least_of(slot: Span) -> int:
    """The shortest part of a slot that is worth a contest."""
    return DAY // 7 if _is_a_day(slot) else BRIEF


def _is_a_day(slot: Span) -> bool:
    return days_in(slot) == 1


def _competing(slot: Span, taken: Iterable[Span]) -> Iterator[Span]:
    for span in taken:
        length = span.closes - span.opens
        if length >= least_of(slot) and (_is_a_day(slot) or length <= STANDING):
            yield span


def _is_unbroken(run: Sequence[Span]) -> bool:
    return all(one.closes == after.opens for one, after in pairwise(run))


def days_later(at: int, days: int, zone: str) -> int:
    return instant(local(at, zone) + timedelta(days)) if days else at


def shifted(at: int, old: int, new: int, zone: str) -> int:
    """What is to `new` as `at` is to `old`, on the wall clock."""
    return instant(local(new, zone) + (local(at, zone) - local(old, zone)))


def days_in(span: Span) -> int:
    return max(1, round((span.closes - span.opens) / DAY))


def daily_opening(span: Span, position: int, count: int, zone: str) -> int:
    """One puzzle a day, doubling up evenly when there are more puzzles than days."""
    return days_later(span.opens, position * min(days_in(span), count) // count, zone)
