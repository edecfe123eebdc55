"""The bot as a process: start-up, staying connected, and a clean stop."""

import asyncio
import logging
import os
import signal
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.authoring.workshop import Workshop
from bot.config import Config
from bot.core import backups, outages
from bot.core.database import Database, Presets
from bot.core.errors import RefusedError
from bot.core.times import SECOND
from bot.discord_ui.base import NETWORK_ERRORS
from bot.discord_ui.chores import Chores, repeat
from bot.discord_ui.client import Gridmaster, ShardedGridmaster
from bot.discord_ui.clock import Clock
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.request import describe

_LONGEST_BACK_OFF = 300
_TIME_TO_FINISH = 3.0

log = logging.getLogger(__name__)


async def serve(config: Config, token: str, workshop: Workshop) -> None:
    """Runs until SIGTERM or SIGINT."""
    _point_at_proxy()
    config, clock = _own_share(config), Clock()
    presets = Presets(config.defaults, config.servers)
    with backups.sole_use(config.database):
        async with (
            Database.open(config.database, presets, config.backups.folder) as database,
            workshop,
        ):
            options: dict[str, Any] = {"http_trace": clock.trace()}
            if config.shard_count:
                options |= {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
            kind = ShardedGridmaster if config.shard_count else Gridmaster
            async with kind(database, workshop, clock.now, **options) as bot:
                await _until_stopped(asyncio.create_task(_run(bot, token, config, clock)))


async def _until_stopped(running: asyncio.Task[None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    # Handlers that are under way finish, so that whoever's answer was stored is told so.
    handlers = [
        task
        for task in asyncio.all_tasks()
        if task.get_name().startswith(("CommandTree-invoker", "discord.py: on_"))
    ]
    if handlers:
        await asyncio.wait(handlers, timeout=_TIME_TO_FINISH)
    log.info("Stopped")


async def _run(bot: Gridmaster, token: str, config: Config, clock: Clock) -> None:
    await _log_in(bot, token)
    chores = Chores(bot, config, Pace())

    async def beat() -> None:
        if clock.has_jumped:
            await bot.application_info()  # Any reply tells the clock the time.
        if not bot.dropped:
            await bot.database.write(outages.beat, clock.now(), clock.error)

    timetable = [*chores.timetable(), (beat, outages.BEAT / SECOND)]
    tasks = [asyncio.create_task(repeat(*chore)) for chore in timetable]
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        cure = "Set shards in config.yaml." if error.code == 4011 else "Check DISCORD_TOKEN."
        raise RefusedError(
            f"Discord closed the connection for good ({error.code}). {cure}"
        ) from error
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await chores.postman.stop()


async def _log_in(bot: Gridmaster, token: str) -> None:
    """Waits out a Discord that is down, since exiting would only have the host restart us."""
    pause, logged_in = 1, False
    while True:
        try:
            await (bot.setup_hook() if logged_in else bot.login(token))
        except discord.LoginFailure as error:
            raise RefusedError(
                "Discord does not accept this token. In the Developer Portal, open your "
                "application's Bot page, press Reset Token, and put the new one in .env as "
                "DISCORD_TOKEN=..."
            ) from error
        except NETWORK_ERRORS as error:
            log.warning("Cannot log in (%s); trying again in %d s", describe(error), pause)
            logged_in = bot.application is not None
            if not logged_in:
                await bot.http.close()
                bot.http.connector = discord.utils.MISSING  # It closed with the session.
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_BACK_OFF)
        else:
            return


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
