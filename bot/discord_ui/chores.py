"""What the bot does by itself. Each chore repeats on its own, and outlives its failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.authoring import folder, workers
from bot.authoring.problems import InputError
from bot.config import Config
from bot.core.calendar import autopilot, recovery, timeline
from bot.core.errors import RefusedError, StorageError
from bot.core.record import outages
from bot.core.storage import backups
from bot.core.times import SECOND
from bot.discord_ui import backlog
from bot.discord_ui.base import NETWORK_ERRORS, Bot
from bot.discord_ui.delivery import race_posts
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.delivery.postman import Postman
from bot.discord_ui.delivery.recall import Recall
from bot.discord_ui.request import describe

RUSH = 50
"""Interactions in half a second."""

log = logging.getLogger(__name__)


class Chores:
    def __init__(self, bot: Bot, config: Config, pace: Pace) -> None:
        self._bot, self._database, self._config = bot, bot.database, config
        self.postman = Postman(bot, pace)
        self.recall = Recall(bot, pace)
        bot.pace = pace
        self._counted = 0
        self._watch = folder.Watch()

    def timetable(self) -> list[tuple[Callable[[], Awaitable[object]], float]]:
        """Each chore, with the seconds between its runs."""
        return [
            (self.tick, 0.5),
            (self.postman.set_out, 0.5),
            (self.read_backlog, 0.5),
            (self.make_way_for_a_rush, 0.5),
            (self.scan_folder, 3),
            (self.print_rounds, 2),
            (self.explain_puzzles, 1),
            (self.update_races, 1.5),
            (self.restock, 1),
            (self.fill_empty_weeks, 15),
            (self.warn_of_empty_weeks, 300),
            (self.back_up, min(60, self._config.backups.every / SECOND)),
        ]

    async def tick(self) -> None:
        await self.recall.wait()
        bot = self._bot
        # A read first, since most of the time there is nothing to write.
        while await self._database.read(timeline.has_work, bot.now()):
            now = await bot.presence.beat() if bot.presence else bot.now()
            await self._database.write(timeline.tick, now)

    async def read_backlog(self) -> None:
        await backlog.read(self._bot, self._bot.pace)

    async def make_way_for_a_rush(self) -> None:
        before, self._counted = self._counted, self._bot.interactions
        if self._counted - before >= RUSH:
            workers.give_way()
            self._bot.dealer.calm.clear()
        else:
            self._bot.dealer.calm.set()

    async def scan_folder(self) -> None:
        if place := self._config.contest_folder:
            await folder.scan(place, self._database, self._bot.workshop, self._bot.now, self._watch)

    async def print_rounds(self) -> None:
        await self._bot.printer.catch_up(self._bot.now())

    async def explain_puzzles(self) -> None:
        await self._bot.tutor.catch_up()

    async def update_races(self) -> None:
        await race_posts.update(self._bot)

    async def restock(self) -> None:
        """Once start-up is over, and there is somebody to play."""
        bot = self._bot
        if self._config.stock and bot.is_ready() and bot.guilds:
            await bot.dealer.restock()

    async def fill_empty_weeks(self) -> None:
        bot = self._bot
        for vacancy in await self._database.read(autopilot.wanting, bot.now()):
            try:
                puzzles = await bot.workshop.generate_for(vacancy)
                await self._database.write(autopilot.fill, vacancy, puzzles, bot.now())
            except (InputError, RefusedError) as error:
                guild = vacancy.series.guild
                log.warning("Autopilot will try server %d again: %s", guild, type(error).__name__)

    async def warn_of_empty_weeks(self) -> None:
        now = self._bot.now()
        if empty := await self._database.read(timeline.empty_weeks, now):
            await self._database.write(timeline.warn_of_empty_weeks, empty, now)

    async def back_up(self) -> None:
        path, plan, now = self._config.database, self._config.backups, self._bot.now()
        place = backups.folder_for(path, plan.folder)
        last = await asyncio.to_thread(backups.last_taken, path, place, now)
        if last is None or now - last >= plan.every:
            try:
                made = await asyncio.to_thread(backups.back_up, path, place, plan.keep, now)
            except StorageError:
                if last is None or backups.is_stale(last, plan.every, now):
                    await self._database.write(recovery.warn_of_stale_backup, now)
                raise
            log.info("Backed up to %s", made)


async def repeat(chore: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except RefusedError as error:
            log.error("%s: %s", chore.__name__, error)
        except NETWORK_ERRORS as error:
            log.warning("%s: %s", chore.__name__, describe(error))
        except Exception:
            log.exception("%s failed", chore.__name__)
        else:
            await asyncio.sleep(seconds)
            continue
        await asyncio.sleep(max(seconds, outages.BEAT / SECOND))
