"""Events that wait for an absence to be accounted for."""

import asyncio

from bot.core.storage.database import Database
from bot.discord_ui.presence import Presence
from tests.core.club import OPENS


async def test_no_event_overtakes_one_that_is_waiting(tmp_path):
    order, later = [], []

    async def event(name):
        await presence.before_event()
        order.append(name)

    async def recall():
        """The first note is slow, and another is made meanwhile."""
        if not later:
            later.append(asyncio.create_task(event("answer")))
            await asyncio.wait(later, timeout=0.1)

    async with Database.open(tmp_path / "bot.db") as database:
        presence = Presence(database, lambda: OPENS, asyncio.Event(), recall)
        await event("start")
        await later[0]
    assert order == ["start", "answer"]
