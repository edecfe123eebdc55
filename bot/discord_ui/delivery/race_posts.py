"""Keeps each race's post up to date. It stays out of the outbox, so it holds up no contest's."""

import asyncio
from contextlib import suppress

import discord

from bot.core.errors import RefusedError
from bot.core.playing import races
from bot.core.record import games
from bot.core.record.outbox import Kind
from bot.discord_ui.base import Bot
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.views.races import post


async def update(bot: Bot, pace: Pace) -> None:
    behind = await bot.database.read(games.unshown)
    edits = (_edit(bot, pace, race) for race in behind)
    for outcome in await asyncio.gather(*edits, return_exceptions=True):
        if outcome and not isinstance(outcome, RefusedError):  # It was forgotten meanwhile.
            raise outcome


async def _edit(bot: Bot, pace: Pace, which: int) -> None:
    await pace.turn(Kind.NOTICE.urgency)
    race = await bot.database.read(races.standing, which, bot.now())
    channel = bot.get_partial_messageable(race.game.channel or 0)
    with suppress(discord.Forbidden, discord.NotFound):  # The race goes on without its post.
        await channel.get_partial_message(race.game.message or 0).edit(**post(race).to_edit())
    await bot.database.write(games.note_shown, race.game)
