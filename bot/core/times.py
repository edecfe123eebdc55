"""Instants and lengths of time. Both are whole milliseconds; instants count from 1970 in UTC."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

Now = Callable[[], int]
"""A clock, for the code around the core that waits on slow work."""


def instant(moment: datetime) -> int:
    return round(moment.timestamp() * SECOND)


def local(at: int, zone: str) -> datetime:
    return datetime.fromtimestamp(at / SECOND, ZoneInfo(zone))


def clock_text(ms: int) -> str:
    """`4:45` or `1:02:03`, cut to whole seconds."""
    minutes, seconds = divmod(ms // SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
