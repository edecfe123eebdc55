"""Keeps each race's post up to date. It stays out of the outbox, so it holds up no contest's."""

import asyncio
from contextlib import suppress

import discord

from bot.core.errors import RefusedError
from bot.core.playing import races
from bot.core.record import games
from bot.core.record.outbox import Kind
from bot.discord_ui.base import NETWORK_ERRORS, Bot
from bot.discord_ui.message import Message
from bot.discord_ui.views.races import post


def post_of(bot: Bot, race: races.Race) -> Message:
    return post(race, has_replays=bool(bot.board_links and race.game.puzzle.sheet.board))


async def send_lobby(bot: Bot, which: int) -> None:
    """Nobody could join a race without its post, so a failure calls it off."""
    race, channel = await _in_turn(bot, which)
    try:
        sent = await channel.send(**post_of(bot, race).to_send())
    except NETWORK_ERRORS as error:
        await bot.database.write(races.cancel, which)
        if isinstance(error, discord.Forbidden):
            raise RefusedError("I may not post in this channel. Open a race in another.") from error
        raise RefusedError("I could not post the lobby. Try again.") from error
    await bot.database.write(games.place_post, race.game.puzzle.contest, channel.id, sent.id)


async def update(bot: Bot) -> None:
    behind = await bot.database.read(games.unshown)
    edits = (_edit(bot, race) for race in behind)
    for outcome in await asyncio.gather(*edits, return_exceptions=True):
        if outcome and not isinstance(outcome, RefusedError):  # It was forgotten meanwhile.
            raise outcome


async def _in_turn(bot: Bot, which: int) -> tuple[races.Race, discord.PartialMessageable]:
    await bot.pace.turn(Kind.NOTICE.urgency)
    race = await bot.database.read(races.standing, which, bot.now())
    return race, bot.get_partial_messageable(race.game.channel or 0)


async def _edit(bot: Bot, which: int) -> None:
    race, channel = await _in_turn(bot, which)
    with suppress(discord.Forbidden, discord.NotFound):  # The race goes on without its post.
        message = channel.get_partial_message(race.game.message or 0)
        await message.edit(**post_of(bot, race).to_edit())
    await bot.database.write(games.note_shown, race.game)
