"""On a start, looks in each contest channel for posts that the database does not remember."""

import asyncio
import logging
from collections.abc import Iterator
from http import HTTPStatus

import discord

from bot.core.calendar import recovery
from bot.core.calendar.recovery import Sighting
from bot.core.errors import StorageError
from bot.core.record import series
from bot.core.record.outbox import Kind
from bot.core.times import MINUTE, local
from bot.discord_ui.base import NETWORK_ERRORS, Bot, is_refusal, sent_at
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.request import describe

_PATIENCE = 5
"""Seconds that the schedule waits. What is found later still counts from when it was posted."""
_RETRY = 60

log = logging.getLogger(__name__)


class Recall:
    def __init__(self, bot: Bot, pace: Pace) -> None:
        self._bot, self._pace = bot, pace
        self._lock = asyncio.Lock()
        self._looks: list[asyncio.Task[None]] | None = None

    async def wait(self) -> None:
        """Await this before a tick or a heartbeat. Only the first call does anything."""
        async with self._lock:
            if self._looks is not None:
                return
            database = self._bot.database
            running = await database.read(series.running)
            channels = {one.settings.channel: one.guild for one in running}
            since = await database.write(recovery.resume, self._bot.now())
            self._looks = [
                asyncio.create_task(self._look(guild, channel, since))
                for channel, guild in channels.items()
                if since and channel
            ]
            if self._looks:
                await asyncio.wait(self._looks, timeout=_PATIENCE)

    async def stop(self) -> None:
        for look in self._looks or ():
            look.cancel()
        await asyncio.gather(*self._looks or (), return_exceptions=True)

    async def _look(self, guild: int, channel: int, since: int) -> None:
        bot = self._bot
        while True:
            await self._pace.turn(Kind.ANSWERS.urgency)
            posts = bot.get_partial_messageable(channel).history(
                limit=None, after=local(since - MINUTE, "UTC")
            )
            try:
                ours = [post async for post in posts if post.author == bot.user]
                if seen := [sighting for post in ours for sighting in _sightings(post)]:
                    await bot.database.write(recovery.notice, guild, seen, bot.now())
            except (*NETWORK_ERRORS, StorageError) as error:
                log.warning("Server %d: its channel was not read (%s)", guild, describe(error))
                busy = getattr(error, "status", 0) == HTTPStatus.TOO_MANY_REQUESTS
                if busy or not is_refusal(error):
                    await asyncio.sleep(_RETRY)
                    continue
            return


def _sightings(post: discord.Message) -> Iterator[Sighting]:
    at = sent_at(post.id)
    rows = (row for row in post.components if isinstance(row, discord.ActionRow))
    for control in (control for row in rows for control in row.children):
        route, *parts = (control.custom_id or "").split(":")
        if route == "start":
            yield Sighting(at, int(parts[0]))
        elif route == "review":
            options = getattr(control, "options", ())
            for named in [option.value for option in options] or [":".join(parts)]:
                puzzle, _, fingerprint = named.partition(":")
                yield Sighting(at, int(puzzle), has_key=True, fingerprint=fingerprint)
