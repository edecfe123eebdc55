"""Running the bot, and checking on it."""

import asyncio
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import typer
from dotenv import load_dotenv

from bot.authoring.problems import InputError
from bot.authoring.reading.catalogue import genre_list
from bot.cli.context import config_of, workshop_for
from bot.cli.database import read
from bot.config import Config
from bot.core.calendar import schedule
from bot.core.errors import RefusedError
from bot.core.record import contests, outbox, series
from bot.core.repairs import heartbeat
from bot.core.settings import Slot
from bot.core.storage import backups, schema
from bot.core.storage.database import Db
from bot.core.times import SECOND, local
from bot.system_time import system_time

_LEAST_FREE = 100 * 2**20
_NO_TOKEN = (
    "There is no Discord token. Create an application at https://discord.com/developers, press "
    "Reset Token on its Bot page, and put it in a file called .env here, as DISCORD_TOKEN=... "
    "To try Gridmaster without Discord, run `gridmaster play`."
)


def run(ctx: typer.Context) -> None:
    """Run the Discord bot. The token comes from DISCORD_TOKEN or .env."""
    config, token = config_of(ctx), _token()
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    import discord

    from bot.service import serve

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(serve(config, token, workshop_for(config, forked=False)))


def health(ctx: typer.Context) -> None:
    """Exit with 0 if a bot on this database is connected and writing, and otherwise 1."""
    config = config_of(ctx)
    try:
        age = read(config, heartbeat.age, system_time())
    except RefusedError as error:
        typer.echo(f"unhealthy: {error}")
        raise typer.Exit(1) from error
    healthy = age is not None and age < heartbeat.LONG_SILENCE
    seen = "no heartbeat" if age is None else f"last heartbeat {age // SECOND} s ago"
    typer.echo(f"{'healthy' if healthy else 'unhealthy'}: {seen}")
    raise typer.Exit(not healthy)


def doctor(ctx: typer.Context) -> None:
    """Check the config, token, database, backups, queue and solver."""
    config, failed = config_of(ctx), False
    typer.echo("ok    config")
    checks: dict[str, Callable[[Config], str]] = {
        "token": lambda _: _token() and "set, but not tried against Discord",
        "database": _database,
        "backups": _backups,
        "queue": lambda config: read(config, _queue) if config.database.exists() else "empty",
        "solver": lambda config: asyncio.run(_solver(config)),
    }
    for name, check in checks.items():
        try:
            typer.echo(f"ok    {name}: {check(config)}")
        except (RefusedError, InputError) as error:
            typer.echo(f"FAIL  {name}: {error}")
            failed = True
    raise typer.Exit(failed)


def _token() -> str:
    load_dotenv(Path(".env"), encoding="utf-8-sig")
    token = os.environ.get("DISCORD_TOKEN", "").strip().removeprefix("Bot ")
    if not token:
        raise RefusedError(_NO_TOKEN)
    if not token.isascii() or not token.isprintable():
        raise RefusedError("DISCORD_TOKEN holds characters that no token has. Paste it again.")
    return token


def _database(config: Config) -> str:
    schema.refuse_old_sqlite()
    path = config.database
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise RefusedError(f"{folder} is a file, not a folder. Name another --db.")
    if not os.access(folder, os.W_OK):
        raise RefusedError(f"{folder} cannot be written. Change its owner, or name another --db.")
    if (free := shutil.disk_usage(folder).free) < _LEAST_FREE:
        raise RefusedError(f"Only {free >> 20} MB are free in {folder}. Make room.")
    if not path.exists():
        return f"{path} will be created"
    return f"{path} is sound, at schema {backups.check(path)}"


def _backups(config: Config) -> str:
    folder = backups.folder_for(config.database, config.backups.folder)
    found, now = backups.dated(config.database, folder), system_time()
    taken = backups.last_taken(config.database, folder, now)
    cure = "Start the bot; if it is running, `gridmaster backup` says what is wrong."
    if taken is None:
        if config.database.exists() and read(config, heartbeat.age, now) is not None:
            raise RefusedError(f"The bot has run, but {folder} has none. {cure}")
        return f"none yet in {folder}"
    backups.check(found[-1])
    day = f"{local(taken, 'UTC'):%Y-%m-%d %H:%M} UTC"
    if backups.is_stale(taken, config.backups.every, now):
        raise RefusedError(f"The newest is from {day}. {cure}")
    return f"{len(found)} in {folder}; the newest is from {day}, and sound"


def _queue(db: Db) -> str:
    at = system_time()
    if late := outbox.overdue(db, at):
        raise RefusedError(
            f"Posts are over an hour late in server {', '.join(map(str, late))}. "
            "Start the bot, or run /organise panel there."
        )
    lines = []
    for one in series.running(db):
        guild, settings = one.guild, one.settings
        empty = local(schedule.next_empty_week(db, guild, at, one.name).opens, settings.timezone)
        then = "autopilot is on" if settings.autopilot else f"empty from {empty:%Y-%m-%d}"
        queued = sum(contest.series == one.name for contest in contests.unclosed(db, guild, at))
        where = guild if one.is_main else f"{guild}, {one.name}"
        lines.append(
            f"\n      server {where}: {queued} open or queued"
            + ("" if settings.slot is Slot.NONE else f"; {then}")
        )
    return "no post is late" + ("".join(lines) or "; no server is set up yet")


async def _solver(config: Config) -> str:
    genres = genre_list()
    async with workshop_for(config, forked=False) as workshop:  # As the bot starts them.
        await workshop.genre_rules(genres[0].name)
    return f"{len(genres)} genres were read, and a worker proved and drew an example"
