"""Commands that work on the database, also while the bot runs."""

import asyncio
import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring import portraits
from bot.authoring.reading.uploads import upload_from_path
from bot.authoring.reading.values import parse_series
from bot.cli.context import config_of, names_a_database, progress, warn, workshop_for
from bot.cli.database import read, table_line
from bot.core.calendar import loading, restoring
from bot.core.errors import RefusedError
from bot.core.ranking import exports
from bot.core.ranking.standings import EVERYONE, Row, group_name
from bot.core.record import kept_genres, lookup, series, servers
from bot.core.record.lookup import Visit
from bot.core.settings import MAIN
from bot.core.storage import backups
from bot.core.times import local
from bot.system_time import system_time

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The Discord server's id.")]
_EMPTY = "No ranked solves yet."


def load(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A contest file, zip or folder.")],
    guild: Guild,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an unplayed one.")] = False,
    ranked: Annotated[
        bool, typer.Option("--ranked", help="Even grids whose answers have been published.")
    ] = False,
    into: Annotated[
        str | None, typer.Option("--series", parser=parse_series, help="In place of the file's.")
    ] = None,
) -> None:
    """Prove a contest and store it, also while the bot runs."""
    config = config_of(ctx)
    if not names_a_database(ctx):
        backups.refuse_if_missing(config.database)

    async def prove_and_store() -> loading.Loaded:
        upload = upload_from_path(file)
        async with config.open_database() as database, workshop_for(config) as workshop:
            zone = (await database.read(servers.settings_of, guild)).timezone
            kept = await database.read(kept_genres.of, guild)
            with progress("Proving") as update:
                proved = await workshop.prove_contest(upload, zone=zone, progress=update, kept=kept)
            proved = dataclasses.replace(proved, series=into or proved.series)
            await portraits.supply(database, workshop, system_time)
            loaded = await database.write(
                loading.load, guild, proved, system_time(), replacing=replace, ranked=ranked
            )
            reused = await database.read(loading.reused_grids, loaded.contest)
            if guild not in {one.guild for one in await database.read(series.running)}:
                warn(
                    f"{config.database.resolve()} has no server {guild} that is set up, so nothing "
                    "will be posted yet. If the bot runs there already, check --guild and --db."
                )
        for puzzle in proved.puzzles:
            for warning in filter(None, (*puzzle.warnings, reused.get(puzzle.slug))):
                warn(f"{puzzle.slug}: {warning}")
        return loaded

    loaded = asyncio.run(prove_and_store())
    contest = loaded.contest
    opens, closes = (local(at, contest.terms.timezone) for at in (contest.opens, contest.closes))
    typer.echo(
        f"{loaded.effect.name.title()}: {contest.slug}, "
        f"from {opens:%a %Y-%m-%d %H:%M} to {closes:%a %Y-%m-%d %H:%M} ({contest.terms.timezone})"
        + ("" if contest.series == MAIN else f", in the series {contest.series}")
    )
    if loaded.news:
        warn(loaded.news)
    if contest.is_closed(system_time()):
        warn("Its close is in the past: it is open for practice only, and its keys for review.")


def standings(
    ctx: typer.Context,
    contest: Annotated[str, typer.Argument(help="The contest's id, or a series for its latest.")],
    guild: Guild,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="One row a solve.")] = False,
    reveal: Annotated[bool, typer.Option("--reveal", help="Even while it is hidden.")] = False,
    season: Annotated[bool, typer.Option("--season", help="Its series' season.")] = False,
) -> None:
    """Print a contest's leaderboard, with any divisions and teams."""
    config, visit = config_of(ctx), Visit(guild, 0, system_time(), organising=True)
    try:
        found = read(config, series.contest_or_latest, visit, contest)
    except RefusedError as error:
        if type(error) is not RefusedError:
            raise
        known = ", ".join(c.slug for c in read(config, lookup.suggest_contests, visit, "", 10))
        raise RefusedError(
            f"Server {guild} has no contest {contest}. "
            + (f"It has {known}." if known else "Check --guild and --db.")
        ) from error
    if season and as_csv:
        raise RefusedError("A season has no CSV. Use --json.")
    if not (as_json or as_csv):
        _print(read(config, exports.tables_of, found, visit.now, reveal=reveal, of_season=season))
        return
    if season:
        rows = read(config, exports.season_of, found)
    else:
        rows = read(config, exports.results_of, found, visit.now, reveal=reveal)
    if as_csv:
        typer.echo(exports.as_csv(rows), nl=False)
    elif rows:
        typer.echo("\n".join(map(json.dumps, rows)))
    else:
        warn(_EMPTY)


def _print(tables: dict[int, list[Row]]) -> None:
    if not tables[EVERYONE]:
        warn(_EMPTY)
    for group, rows in tables.items():
        if rows and group != EVERYONE:
            typer.echo(f"\n{group_name(group)}")
        for row in rows:
            typer.echo(table_line(row.rank, row.name, row.score, row.ms))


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
        out = backups.back_up(config.database, folder, config.backups.keep, system_time())
    typer.echo(out)


def restore(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup.")],
    nothing_lost: Annotated[
        bool, typer.Option("--nothing-lost", help="The bot has not run since this backup.")
    ] = False,
) -> None:
    """Put a backup in the database's place, and keep the play since. Stop the bot first."""
    database = config_of(ctx).database
    done = restoring.restore(file, database, system_time(), nothing_lost=nothing_lost)
    typer.echo(f"Restored {database.resolve()}.")
    if done.replaced:
        typer.echo(f"What was there is now {done.replaced}.")
    typer.echo(
        "No play was lost."
        if done.whole
        else "Play since the backup may be lost. When the bot starts, it tells those concerned. "
        "If it has not run since the backup, restore again with --nothing-lost."
    )
