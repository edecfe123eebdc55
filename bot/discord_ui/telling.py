"""A verdict, with the daily streak that it adds to."""

import asyncio
from contextlib import suppress

from bot.core.errors import StorageError
from bot.core.playing.several import Several
from bot.core.playing.unaddressed import Unclear
from bot.core.playing.verdict import Verdict
from bot.core.ranking import streaks
from bot.core.record.lookup import Visit
from bot.discord_ui.base import Bot
from bot.discord_ui.message import Message
from bot.discord_ui.views import verdicts

_WAIT_FOR_STREAK = 0.3


async def verdict(bot: Bot, judged: Verdict | Unclear | Several, visit: Visit) -> Message:
    """A long streak is many rows, so it is read after the write, and left out if it is slow."""
    streak = 0
    if isinstance(judged, Verdict) and judged.result.is_kept and streaks.may_extend(judged.puzzle):
        with suppress(TimeoutError, StorageError):
            async with asyncio.timeout(_WAIT_FOR_STREAK):
                streak = await bot.database.read(streaks.after_solve, visit, judged.puzzle)
    return verdicts.verdict(judged, visit, streak)
