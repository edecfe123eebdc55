"""Direct messages sent while the bot was away, read from each conversation's history."""

import asyncio
import logging
from dataclasses import replace
from http import HTTPStatus

import discord

from bot.core.playing import unaddressed
from bot.core.record import conversations
from bot.core.record.conversations import Unread
from bot.core.record.outbox import Kind
from bot.core.times import SECOND, instant, local
from bot.discord_ui import chat
from bot.discord_ui.base import Bot, is_refusal, sent_at
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.request import describe

_MOST = 100
"""Messages of one conversation, so that a flood cannot hold up everyone's results."""
_LATE = "I was away. This is about your message from <t:{}:f>, and counts from then."

log = logging.getLogger(__name__)


async def read(bot: Bot, pace: Pace) -> None:
    """One that fails stays unread, for the next call."""
    waiting = await bot.database.read(conversations.unread, bot.now())
    tries = (_catch_up(bot, pace, unread) for unread in waiting)
    for failure in await asyncio.gather(*tries, return_exceptions=True):
        if failure:
            raise failure


async def _catch_up(bot: Bot, pace: Pace, unread: Unread) -> None:
    await pace.turn(Kind.RESULTS.urgency)
    messages = await _history(bot, unread)
    replies = []
    for message in messages:
        if chat.is_from_a_person(message) and bot.is_new(message.id):
            # History shows the last edit, and an edit must not borrow an earlier time.
            at = instant(message.edited_at) if message.edited_at else sent_at(message.id)
            reply = await chat.judge_direct(bot, message, at)
            await bot.database.write(unaddressed.ask_late, unread.player, message.id, bot.now())
            replies.append((message, replace(reply, content=_LATE.format(at // SECOND))))
    heard = messages[-1].id if messages else unread.heard
    await bot.database.write(conversations.mark_read, unread, heard)
    for message, reply in replies:
        await pace.turn(Kind.NOTICE.urgency)
        await chat.reply_to(message, reply)


async def _history(bot: Bot, unread: Unread) -> list[discord.Message]:
    channel = bot.get_partial_messageable(unread.channel, type=discord.ChannelType.private)
    after = max(unread.heard, discord.utils.time_snowflake(local(unread.missed_from, "UTC")))
    try:
        return [m async for m in channel.history(limit=_MOST, after=discord.Object(after))]
    except discord.HTTPException as error:
        if not is_refusal(error) or error.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise
        log.warning("A conversation cannot be read: %s", describe(error))
        return []
