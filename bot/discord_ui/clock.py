"""The time for the schedule. A system clock that ran ahead would publish solutions early."""

import logging
import time
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace

import aiohttp

from bot.core.times import SECOND, instant
from bot.system_time import system_time

TOLERANCE = SECOND

log = logging.getLogger(__name__)


class Clock:
    """Counts on steadily from the last time that Discord's `Date` header vouched for."""

    def __init__(self) -> None:
        self._set(system_time())

    def now(self) -> int:
        return self._zero + _steady()

    @property
    def has_jumped(self) -> bool:
        """Whether the system clock was moved, or the machine slept, since the last check."""
        return abs(system_time() - self.now() - self.error) > TOLERANCE

    def trace(self) -> aiohttp.TraceConfig:
        """Lets every reply from Discord be observed."""

        async def on_request(_: object, context: SimpleNamespace, __: object) -> None:
            context.began = _steady()

        async def on_reply(
            _: object, context: SimpleNamespace, reply: aiohttp.TraceRequestEndParams
        ) -> None:
            if date := _parse(reply.response.headers.get("Date", "")):
                self.observe(date, took=_steady() - context.began)

        config = aiohttp.TraceConfig()
        config.on_request_start.append(on_request)
        config.on_request_end.append(on_reply)
        return config

    def observe(self, date: int, took: int) -> None:
        """`date` was stamped during a request that `took` so long, and is cut to whole seconds."""
        possible = range(date - TOLERANCE, date + SECOND + took + TOLERANCE)
        if self.now() in possible and not self.has_jumped:
            return
        if system_time() in possible and took <= TOLERANCE:
            self._set(system_time())
        else:
            self._set(date + SECOND // 2)
        if off := round(self.error / SECOND):
            log.warning("The system clock is %+d s off Discord's; using Discord's", off)

    def _set(self, now: int) -> None:
        self._zero, self.error = now - _steady(), system_time() - now


@lru_cache(maxsize=1)
def _parse(header: str) -> int | None:
    try:
        return instant(parsedate_to_datetime(header))
    except ValueError:
        return None


def _steady() -> int:
    return time.monotonic_ns() // 1_000_000
