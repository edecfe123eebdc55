"""The heartbeat. Nothing closes, and no event is handled, before an absence is accounted for."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.core.errors import StorageError
from bot.core.record import outages
from bot.core.repairs import heartbeat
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
        self._sessions = self._cuts = 0
        self._noted: tuple[int, int] | None = None
        self._noted_at = 0
        self._in_order, self._noting = asyncio.Lock(), asyncio.Lock()

    def begin_session(self) -> None:
        """Unlike a resumed session, a new one is told nothing of what was sent before it."""
        self._sessions += 1

    def note_cut(self) -> None:
        self._cuts += 1

    async def wake(self) -> None:
        """Before the board is served."""
        await self._recall()
        await self._database.write(heartbeat.wake, self._now())

    async def beat(self) -> int:
        """Waits for the gateway. Gives an instant up to which every absence is noted."""
        await self._online.wait()
        return await self._note()

    async def before_event(self) -> None:
        """Or the first presses after an outage would be judged without its grace."""
        deadline = asyncio.get_running_loop().time() + _PATIENCE
        async with self._in_order:  # An answer must not overtake a Start that is waiting here.
            is_stale = self._now() - self._noted_at >= outages.SILENCE
            if is_stale or self._noted != (self._sessions, self._cuts):
                with suppress(StorageError, TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await asyncio.shield(self._note())

    async def _note(self) -> int:
        await self._recall()
        async with self._noting:  # Or two would each report the same absence.
            now, counts, noted = self._now(), (self._sessions, self._cuts), self._noted
            cut, lost = counts != noted, not noted or counts[0] != noted[0]
            await self._database.write(heartbeat.beat, now, self._clock_error(), cut=cut, lost=lost)
            self._noted_at, self._noted = now, counts
        return now
