"""Ordinary messages: answers by direct message, and answers sent in public by mistake."""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import replace

import discord

from bot.core.errors import RefusedError, StorageError
from bot.core.playing import unaddressed
from bot.core.record import conversations
from bot.core.record.lookup import Visit
from bot.core.settings import Settings
from bot.discord_ui import errors, telling
from bot.discord_ui.base import NETWORK_ERRORS, Bot, is_refusal, sent_at
from bot.discord_ui.message import Message
from bot.discord_ui.request import describe
from bot.discord_ui.views import guides, verdicts

_PRIVATELY = "Send answers privately: with Submit, with /answer, or in a direct message to me."
_PAUSES = (0, 1, 5)
"""Seconds before each try at a reply."""

log = logging.getLogger(__name__)


async def on_message(bot: Bot, message: discord.Message) -> None:
    if not is_from_a_person(message):
        return
    if message.guild:
        reply = await _in_public(bot, message, message.guild.id)
    elif isinstance(message.channel, discord.DMChannel):
        reply = await judge_direct(bot, message, sent_at(message.id))
    else:
        return
    if reply:
        await reply_to(message, reply)


def is_from_a_person(message: discord.Message) -> bool:
    return not (message.author.bot or message.is_system())


async def judge_direct(bot: Bot, message: discord.Message, at: int) -> Message:
    visit = Visit(None, message.author.id, at, message.id)
    reply = await _judge(bot, visit, _without_mention(bot, message))
    with suppress(StorageError):  # Noted last: after a crash it is read again, and counts once.
        await bot.database.write(conversations.hear, visit, message.channel.id)
    return reply


async def _in_public(bot: Bot, message: discord.Message, guild: int) -> Message | None:
    text = _without_mention(bot, message)
    is_addressed = text != message.content.strip()
    if not is_addressed and bot.user not in message.mentions:
        return None
    visit = Visit(guild, message.author.id, sent_at(message.id), message.id)
    words = re.sub(r"<[@#:at][^<>]*>", "", text)
    if await bot.database.read(unaddressed.looks_like_answer, visit, words):
        return await _turn_away(message)
    if not is_addressed:
        return None  # A reply to one of our posts, which is people talking.
    return Message(f"{message.author.mention} /help explains how to play. {_PRIVATELY}")


def _without_mention(bot: Bot, message: discord.Message) -> str:
    return re.sub(rf"<@!?{bot.user and bot.user.id}>", "", message.content).strip()


async def reply_to(message: discord.Message, reply: Message) -> None:
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        try:
            await message.channel.send(**reply.to_send(), nonce=message.id)
        except NETWORK_ERRORS as error:
            log.warning("A reply was not delivered: %s", describe(error))
            if not is_refusal(error):
                continue
        return


async def _judge(bot: Bot, visit: Visit, text: str) -> Message:
    # Some clients send a command that was typed out, and not picked, as plain text.
    text, commanded = re.subn(r"^/answer\s+(answer:)?", "", text, flags=re.IGNORECASE)
    if not commanded and text.casefold() in ("help", "/help", "?"):
        return await _help(bot, visit, text)
    try:
        judged = await bot.database.write(unaddressed.answer, visit, text, not commanded)
        return await telling.verdict(bot, judged, visit)
    except Exception as error:
        return errors.explain(error)


async def _help(bot: Bot, visit: Visit, text: str) -> Message:
    """With a way to send the word as an answer, where it could be a key."""
    page = guides.help_page(Settings())
    with suppress(RefusedError):
        judged = await bot.database.write(unaddressed.answer, visit, text, True)
        if isinstance(judged, unaddressed.Unclear):
            question = verdicts.verdict(judged, visit)
            return replace(question, embeds=page.embeds + question.embeds)
    return page


async def _turn_away(message: discord.Message) -> Message:
    """The same words whether it was right or wrong, since it is never compared with a key."""
    who = message.author.mention
    try:
        await message.delete()
    except NETWORK_ERRORS:
        return Message(
            f"{who} That was not judged. Please delete it, as others can see it. {_PRIVATELY}"
        )
    return Message(f"{who} I removed that without judging it, as others could see it. {_PRIVATELY}")
