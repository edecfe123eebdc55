"""The bot as a process: start-up, staying connected, and a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.authoring import portraits
from bot.authoring.problems import InputError
from bot.authoring.workshop import Workshop
from bot.config import Config, Web
from bot.core.calendar import schedule
from bot.core.errors import RefusedError, StorageError
from bot.core.judging import guard
from bot.core.playing import boards
from bot.core.record import likenesses, outages, saves
from bot.core.storage import backups, installation
from bot.core.times import SECOND
from bot.discord_ui.base import NETWORK_ERRORS, pauses
from bot.discord_ui.board_links import BoardLinks
from bot.discord_ui.chores import Chores, repeat
from bot.discord_ui.client import Gridmaster, ShardedGridmaster
from bot.discord_ui.clock import Clock
from bot.discord_ui.delivery.pace import REQUESTS_A_SECOND, Pace
from bot.discord_ui.express import express_responses
from bot.discord_ui.presence import Presence
from bot.discord_ui.request import describe
from bot.passes import Passes
from bot.web.calls import Site
from bot.web.server import serving

_TIME_TO_FINISH = 8.0
"""Docker waits 10 seconds between SIGTERM and SIGKILL."""
_CURES = {
    4004: "Check DISCORD_TOKEN",
    4010: "It refuses this shard: check shard_count and shard_ids in config.yaml",
    4011: "Set shard_count in config.yaml",
    4012: "It has retired this version of its API: upgrade Gridmaster",
    4013: "It does not know the intents asked for: upgrade Gridmaster",
}

log = logging.getLogger(__name__)


async def serve(config: Config, token: str, workshop: Workshop) -> None:
    """Runs until SIGTERM or SIGINT."""
    _point_at_proxy()
    config, clock = _own_share(config), Clock()
    options: dict[str, Any] = {"http_trace": clock.trace()}
    if config.shard_count:
        options |= {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
    kind = ShardedGridmaster if config.shard_count else Gridmaster
    async with config.open_database() as database, workshop:
        with backups.sole_use(config.database):
            bot = kind(database, workshop, clock.now, **options)
            async with bot, express_responses(bot.http.user_agent), AsyncExitStack() as served:
                await _until_stopped(asyncio.create_task(_run(bot, token, config, clock, served)))


@asynccontextmanager
async def _board(bot: Gridmaster, web: Web | None) -> AsyncIterator[None]:
    if not web:
        yield
        return
    passes = Passes(web.url, await bot.database.read(installation.link_key))
    bot.board_links = links = BoardLinks(passes)
    site = Site(bot.database, passes, bot.now, bot.tutor, links.on_verdict)
    async with serving(site, web.host, web.port):
        log.info("The board listens on %s:%d, for %s", web.host, web.port, web.url)
        supplying = asyncio.create_task(_supply_boards(bot))
        try:
            yield
        finally:
            supplying.cancel()


async def _supply_boards(bot: Gridmaster) -> None:
    """For contests that an earlier version stored. One that fails keeps its typed key."""
    for edition, source in await bot.database.read(boards.lacking, bot.now()):
        with suppress(InputError, StorageError):
            await bot.database.write(boards.supply, edition, *await bot.workshop.board(source))


async def _until_stopped(running: asyncio.Task[None]) -> None:
    loop = asyncio.get_running_loop()

    def stop() -> None:
        if running.cancel():
            loop.call_later(1, stop)  # While it connects, discord.py can swallow a cancellation.

    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows
            loop.add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await running
    log.info("Stopping")
    # Handlers that are under way finish, so that whoever's answer was stored is told so.
    handlers = [
        task
        for task in asyncio.all_tasks()
        if task.get_name().startswith(("CommandTree-invoker", "discord.py: on_"))
    ]
    if handlers:
        await asyncio.wait(handlers, timeout=_TIME_TO_FINISH)


async def _run(
    bot: Gridmaster, token: str, config: Config, clock: Clock, served: AsyncExitStack
) -> None:
    await _log_in(bot, token)
    _tune_interpreter()
    with suppress(StorageError):  # The chores report it, and leaderboards can still be read.
        await bot.database.write(schedule.arrange_all, clock.now())  # The config may have changed.

    async def watch_clock() -> None:
        if clock.has_jumped:
            await bot.application_info()  # Any reply tells the clock the time.

    async def forget_old_moves() -> None:
        while await bot.database.read(saves.stale, clock.now()):
            await bot.database.write(saves.forget_stale, clock.now())

    async def forget_old_drafts() -> None:
        while await bot.database.read(likenesses.stale_drafts, clock.now()):
            await bot.database.write(guard.forget_drafts, clock.now())

    async def know_stored_grids() -> None:
        await portraits.supply(bot.database, bot.workshop, clock.now)

    # The rate limit is the token's, so processes that split the shards split it too.
    share = len(config.shard_ids) / (config.shard_count or 1) if config.shard_ids else 1
    chores = Chores(bot, config, Pace(REQUESTS_A_SECOND * share))
    presence = Presence(
        bot.database, clock.now, bot.online, chores.recall.wait, lambda: clock.error
    )
    bot.presence = presence
    timetable = [*chores.timetable(), (watch_clock, 1), (presence.beat, outages.BEAT / SECOND)]
    timetable += [(forget_old_moves, 3600), (forget_old_drafts, 3600), (know_stored_grids, 3600)]
    tasks = [asyncio.create_task(repeat(*chore)) for chore in timetable]
    try:
        with suppress(StorageError):
            await presence.wake()  # Events have three seconds, and could not wait for this.
        # Not before: Discord has yet to vouch for the clock, and to say which keys are public.
        await served.enter_async_context(_board(bot, config.web))
        await _stay_connected(bot)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await chores.postman.stop()
        await chores.recall.stop()


async def _stay_connected(bot: Gridmaster) -> None:
    for pause in pauses():
        try:
            return await bot.connect()
        except discord.ConnectionClosed as error:
            cure = _CURES.get(error.code, "Upgrade Gridmaster, and report this if it goes on")
            raise RefusedError(
                f"Discord closed the connection for good ({error.code}). {cure}."
            ) from error
        except AttributeError:
            # When the very first connection fails, discord.py tries to resume it.
            if bot.ws is not None:
                raise
            log.warning("Cannot reach the gateway; trying again in %d s", pause)
            await asyncio.sleep(pause)
    return None


async def _log_in(bot: Gridmaster, token: str) -> None:
    """Waits out a Discord that is down, since exiting would only have the host restart us."""
    for pause in pauses():
        try:
            await bot.login(token)
        except discord.LoginFailure as error:
            raise RefusedError(
                "Discord does not accept this token. In the Developer Portal, open your "
                "application's Bot page, press Reset Token, and put the new one in .env as "
                "DISCORD_TOKEN=..."
            ) from error
        except NETWORK_ERRORS as error:
            log.warning("Cannot log in (%s); trying again in %d s", describe(error), pause)
            await bot.http.close()
            bot.http.connector = discord.utils.MISSING  # It closed with the session.
            await asyncio.sleep(pause)
        else:
            return


def _tune_interpreter() -> None:
    """For the slowest replies of a rush."""
    # What the imports made lives for ever, and a full collection would stop to look at all of it.
    gc.freeze()
    gc.set_threshold(10_000)
    # The event loop and the database's threads take turns with the interpreter.
    sys.setswitchinterval(0.001)


def _point_at_proxy() -> None:
    if api := os.environ.get("GRIDMASTER_API_URL"):
        discord.http.Route.BASE = api.rstrip("/")
    if gateway := os.environ.get("GRIDMASTER_GATEWAY_URL"):
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def _own_share(config: Config) -> Config:
    """Without the servers whose shards another process runs."""
    count, ids = config.shard_count, config.shard_ids
    if not count or ids is None:
        return config
    return replace(
        config, servers={g: s for g, s in config.servers.items() if (g >> 22) % count in ids}
    )
