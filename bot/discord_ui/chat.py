"""Ordinary messages: answers by direct message, and answers sent in public by mistake."""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import replace

import discord

from bot.core import routing
from bot.core.errors import RefusedError
from bot.core.lookup import Visit
from bot.core.settings import Settings
from bot.discord_ui import errors
from bot.discord_ui.base import NETWORK_ERRORS, Bot, is_refusal, sent_at
from bot.discord_ui.message import Message
from bot.discord_ui.request import describe
from bot.discord_ui.views import guides, verdicts

_PRIVATELY = "Send answers privately: with Submit, with /answer, or in a direct message to me."
_PAUSES = (0, 1, 5)
"""Seconds before each try at a reply."""

log = logging.getLogger(__name__)


async def on_message(bot: Bot, message: discord.Message) -> None:
    if message.author.bot or message.is_system() or not bot.user:
        return
    text = re.sub(rf"<@!?{bot.user.id}>", "", message.content).strip()
    guild = message.guild.id if message.guild else None
    visit = Visit(guild, message.author.id, sent_at(message.id), message.id)
    if guild is None and isinstance(message.channel, discord.DMChannel):
        reply = await _judge(bot, visit, text)
    elif bot.user in message.mentions or text != message.content.strip():
        words = re.sub(r"<[@#:at][^<>]*>", "", text)
        if await bot.database.read(routing.looks_like_answer, visit, words):
            reply = await _turn_away(message)
        elif text != message.content.strip():
            reply = Message(f"{message.author.mention} /help explains how to play. {_PRIVATELY}")
        else:
            return  # A reply to one of our posts, which is people talking.
    else:
        return
    await _reply(message, reply)


async def _reply(message: discord.Message, reply: Message) -> None:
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
        judged = await bot.database.write(routing.answer, visit, text, not commanded)
        return verdicts.verdict(judged, visit)
    except Exception as error:
        return errors.explain(error)


async def _help(bot: Bot, visit: Visit, text: str) -> Message:
    """With a way to send the word as an answer, where it could be a key."""
    page = guides.help_page(Settings())
    with suppress(RefusedError):
        judged = await bot.database.write(routing.answer, visit, text, True)
        if isinstance(judged, routing.Unclear):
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
