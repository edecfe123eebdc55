"""Direct messages that nobody asked for. Discord blocks a bot that opens many of them quickly."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.core.times import HOUR, MINUTE, Now
from bot.discord_ui.delivery.pace import REQUESTS_A_SECOND, Pace

_TOO_FAST = 40003
_A_SECOND = 1


class PausedError(Exception):
    """Discord has asked for fewer direct messages, or this one is not ready. It is still owed."""


class DirectPace:
    """One for all servers, since it is the bot that gets flagged."""

    def __init__(self, pace: Pace, now: Now) -> None:
        self._pace, self._now = Pace(pace.rate * _A_SECOND / REQUESTS_A_SECOND), now
        self._pause, self._paused_until = MINUTE, 0

    @asynccontextmanager
    async def turn(self, urgency: int) -> AsyncIterator[None]:
        """Around the requests for one message."""
        await self._pace.turn(urgency)
        if self._now() < self._paused_until:
            raise PausedError
        try:
            yield
        except discord.HTTPException as error:
            if error.code != _TOO_FAST:
                raise
            self._paused_until = self._now() + self._pause
            self._pause = min(2 * self._pause, HOUR)
            raise PausedError from error
        self._pause = MINUTE
