"""The time for the schedule. A system clock that ran ahead would publish solutions early."""

import logging
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

from bot.core.times import SECOND, instant

TOLERANCE = 3 * SECOND

log = logging.getLogger(__name__)


class Clock:
    """Counts on steadily from the last time that Discord's `Date` header vouched for."""

    def __init__(self) -> None:
        self._set(_system())

    def now(self) -> int:
        return self._zero + _steady()

    @property
    def has_jumped(self) -> bool:
        """Whether the system clock was moved, or the machine slept, since the last check."""
        return abs(_system() - self.now() - self.error) > TOLERANCE

    def trace(self) -> aiohttp.TraceConfig:
        async def on_reply(_: object, __: object, reply: aiohttp.TraceRequestEndParams) -> None:
            with suppress(ValueError):
                date = parsedate_to_datetime(reply.response.headers.get("Date", ""))
                self.observe(instant(date) + SECOND // 2)  # The header is cut to whole seconds.

        config = aiohttp.TraceConfig()
        config.on_request_end.append(on_reply)
        return config

    def observe(self, true: int) -> None:
        if abs(_system() - true) <= TOLERANCE:
            self._set(_system())
        elif abs(self.now() - true) > TOLERANCE or self.has_jumped:
            self._set(true)
            log.warning(
                "The system clock is %+d s off Discord's; using Discord's", self.error // SECOND
            )

    def _set(self, now: int) -> None:
        self._zero, self.error = now - _steady(), _system() - now


def _system() -> int:
    return time.time_ns() // 1_000_000


def _steady() -> int:
    return time.monotonic_ns() // 1_000_000
