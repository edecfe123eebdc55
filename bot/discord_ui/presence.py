"""The heartbeat. Nothing closes, and no event is handled, before an absence is accounted for."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.core.errors import StorageError
from bot.core.repairs import outages
from bot.core.storage.database import Database
from bot.core.times import Now

_PATIENCE = 0.5
"""Seconds that an event waits for a slow write. Its own write then queues behind that one."""


class Presence:
    def __init__(
        self,
        database: Database,
        now: Now,
        online: asyncio.Event,
        recall: Callable[[], Awaitable[None]],
        clock_error: Callable[[], int] = lambda: 0,
    ) -> None:
        """`recall` finds what a restored database has forgotten, lest that pass for an outage."""
        self._database, self._now, self._online = database, now, online
        self._recall, self._clock_error = recall, clock_error
        self._session = 0
        self._noted_session: int | None = None
        self._noted_at = 0
        self._in_order = asyncio.Lock()

    def begin_session(self) -> None:
        """Unlike a resumed session, a new one is told nothing of what was sent before it."""
        self._session += 1

    async def beat(self) -> int:
        """Waits for the gateway. Gives an instant up to which every absence is made good."""
        await self._online.wait()
        return await self._note()

    async def before_event(self) -> None:
        """Or the first presses after an outage would find a contest closed that is to reopen."""
        deadline = asyncio.get_running_loop().time() + _PATIENCE
        async with self._in_order:  # An answer must not overtake a Start that is waiting here.
            is_stale = self._now() - self._noted_at >= outages.SHORTEST
            if is_stale or self._noted_session != self._session:
                with suppress(StorageError, TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await asyncio.shield(self._note())

    async def _note(self) -> int:
        await self._recall()
        now, session = self._now(), self._session
        missed = session != self._noted_session
        await self._database.write(outages.beat, now, self._clock_error(), missed=missed)
        self._noted_at, self._noted_session = now, session
        return now
