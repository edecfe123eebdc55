"""Commands that work on the database, also while the bot runs."""

import asyncio
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Concatenate, ParamSpec, TypeVar

import typer

from bot.authoring.uploads import upload_from_path
from bot.cli.context import config_of, progress, warn, workshop_for
from bot.config import Config
from bot.core import backups, exports, loading, lookup, servers
from bot.core.content import ProvedContest
from bot.core.database import Database, Db, Presets
from bot.core.errors import RefusedError, StorageError
from bot.core.lookup import Visit
from bot.core.times import clock_text, local

P = ParamSpec("P")
T = TypeVar("T")

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The Discord server's id.")]


def now() -> int:
    return time.time_ns() // 1_000_000


def presets_of(config: Config) -> Presets:
    return Presets(config.defaults, config.servers)


def load(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A contest file, zip or folder.")],
    guild: Guild,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an unplayed one.")] = False,
) -> None:
    """Prove a contest and store it, also while the bot runs."""
    config = config_of(ctx)

    async def prove_and_store() -> tuple[ProvedContest, loading.Loaded]:
        upload = upload_from_path(file)
        opened = Database.open(config.database, presets_of(config), config.backups.folder)
        async with opened as database, workshop_for(config) as workshop:
            zone = (await database.read(servers.settings_of, guild)).timezone
            with progress("Proving") as update:
                proved = await workshop.prove_contest(upload, zone=zone, progress=update)
            return proved, await database.write(
                loading.load, guild, proved, now(), replacing=replace
            )

    proved, loaded = asyncio.run(prove_and_store())
    for puzzle in proved.puzzles:
        for warning in puzzle.warnings:
            warn(f"{puzzle.slug}: {warning}")
    contest = loaded.contest
    opens, closes = (local(at, contest.terms.timezone) for at in (contest.opens, contest.closes))
    typer.echo(
        f"{loaded.effect.name.title()}: {contest.slug}, "
        f"from {opens:%a %Y-%m-%d %H:%M} to {closes:%a %Y-%m-%d %H:%M} ({contest.terms.timezone})"
    )
    if contest.is_closed(now()):
        warn("Its close is in the past, so it is open for practice only.")


def standings(
    ctx: typer.Context,
    contest: Annotated[str, typer.Argument(help="The contest's id.")],
    guild: Guild,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="One row a solve.")] = False,
    reveal: Annotated[bool, typer.Option("--reveal", help="Even while it is hidden.")] = False,
) -> None:
    """Print a contest's leaderboard."""
    config, visit = config_of(ctx), Visit(guild, 0, now(), organising=True)
    try:
        found = read(config, lookup.contest_for, visit, contest)
    except RefusedError as error:
        if type(error) is not RefusedError:
            raise
        known = ", ".join(c.slug for c in read(config, lookup.suggest_contests, visit, "", 10))
        raise RefusedError(
            f"Server {guild} has no contest {contest}. "
            + (f"It has {known}." if known else "Check --guild and --db.")
        ) from error
    rows = read(config, exports.results_of, found, visit.now, reveal=reveal)
    if as_csv:
        typer.echo(exports.as_csv(rows), nl=False)
        return
    for row in rows:
        typer.echo(
            json.dumps(row)
            if as_json
            else table_line(row["rank"], row["name"], row["points"], row["ms"])
        )
    if not rows:
        warn("No ranked solves yet.")


def table_line(rank: int, name: str, points: int, ms: int) -> str:
    printable = "".join(filter(str.isprintable, name))
    return f"{rank:>4}  {printable:<32} {points:>6} points {clock_text(ms):>9}"


def backup(
    ctx: typer.Context,
    out: Annotated[Path | None, typer.Option(help="A file, in place of the backup folder.")] = None,
) -> None:
    """Copy the database, also while the bot runs."""
    config = config_of(ctx)
    if out and out.exists():
        raise RefusedError(f"{out} exists already. Name a new file.")
    if out:
        backups.copy(config.database, out)
    else:
        folder = backups.folder_for(config.database, config.backups.folder)
        out = backups.back_up(config.database, folder, config.backups.keep, now())
    backups.check(out)
    typer.echo(out)


def restore(ctx: typer.Context, file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    database = config_of(ctx).database
    aside = backups.restore(file, database, now())
    typer.echo(f"Restored {database}." + (f" What was there is now {aside}." if aside else ""))


def read(
    config: Config, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """From a database that exists already."""

    async def once() -> T:
        opened = Database.open(config.database, presets_of(config), config.backups.folder)
        async with opened as database:
            return await database.read(work, *args, **kwargs)

    if not config.database.is_file():
        raise StorageError(f"There is no database at {config.database}. Name one with --db.")
    return asyncio.run(once())
