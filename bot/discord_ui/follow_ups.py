"""A private message that nobody has just asked for. It lands where the player is looking."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.core.record.lookup import Visit
from bot.core.times import MINUTE
from bot.discord_ui.message import Message

_LIFE = 15 * MINUTE
"""For so long, Discord takes follow-ups to a reply."""


class FollowUps:
    """One can be lost, to time or a restart, so each only repeats what is shown elsewhere."""

    def __init__(self) -> None:
        self._replies: dict[tuple[int, int], tuple[int, discord.Webhook]] = {}
        """By player and contest, oldest first."""
        self._sending: set[asyncio.Task[None]] = set()

    def note(self, visit: Visit, contest: int, reply: discord.Webhook) -> None:
        self._replies.pop((visit.player, contest), None)
        self._replies[visit.player, contest] = visit.now, reply
        while self._replies[oldest := next(iter(self._replies))][0] < visit.now - _LIFE:
            del self._replies[oldest]

    def tell(self, player: int, contest: int, message: Message, now: int) -> None:
        at, reply = self._replies.get((player, contest), (0, None))
        if reply and now < at + _LIFE:
            task = asyncio.create_task(_send(reply, message))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)


async def _send(reply: discord.Webhook, message: Message) -> None:
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await reply.send(**message.to_send(), ephemeral=True)
