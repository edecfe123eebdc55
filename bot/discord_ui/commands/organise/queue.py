"""Loading contests, and arranging what is queued."""

import asyncio
import dataclasses
import json
from contextlib import suppress
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.authoring.reading.uploads import Upload, sample_upload
from bot.authoring.reading.values import parse_series
from bot.core.calendar import loading, publicity, schedule
from bot.core.content import ProvedContest
from bot.core.errors import RefusedError
from bot.core.ranking import exports
from bot.core.record import contests, lookup
from bot.core.record.series import slot_suggested_by
from bot.core.repairs import overview
from bot.core.settings import Slot
from bot.discord_ui.base import NETWORK_ERRORS, Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise.intake import send_preview
from bot.discord_ui.commands.organise.options import download, instant_from, parsed
from bot.discord_ui.message import RED, Message, button, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk

_PROGRESS_EVERY = 3.0


@app_commands.command(description="Prove a contest file and queue it; you become unranked on it")
@app_commands.describe(
    file="YAML, or a zip with its pictures",
    image="A picture that the file names",
    replace="Replace the queued contest that has the same id",
    sample="Load the sample contest, which is always open",
    series="In place of the file's",
)
@app_commands.autocomplete(series=choices.series_names)
async def load(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    image: discord.Attachment | None = None,
    replace: bool = False,
    sample: bool = False,
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    if bool(file) == sample:
        raise RefusedError("Attach a contest file, or else choose the sample.")
    into = parsed("series", parse_series, series) if series else None
    await request.defer()
    extras = {image.filename: await download(image)} if image else {}
    upload = Upload(file.filename, await download(file), extras) if file else _sample(into)
    proved = await _prove(request, upload)
    proved = dataclasses.replace(proved, series=into or proved.series)

    # Proving took time, and a weekly slot may have passed meanwhile.
    visit, database = request.visit, request.bot.database
    now = max(visit.now, request.bot.now())
    outcome = await database.write(
        loading.load, visit.server, proved, now, loader=visit.player, replacing=replace
    )
    puzzles = await database.read(contests.puzzles_of, outcome.contest)
    warnings = [f"{p.slug}: {warning}" for p in proved.puzzles for warning in p.warnings]
    reused = await database.read(loading.reused_grids, outcome.contest)
    warnings += [f"{slug}: {warning}" for slug, warning in reused.items()]
    if not (await request.settings(outcome.contest.series)).channel:
        warnings.insert(0, "No channel is set, so nothing will be posted. Run /organise setup.")
    await request.reply(desk.loaded(outcome, puzzles, warnings, now))
    await send_preview(request, puzzles[0].id)


def _sample(series: str | None) -> Upload:
    daily = slot_suggested_by(series or "") is Slot.DAILY
    return sample_upload("daily.yaml") if daily else sample_upload()


async def _prove(request: Request, upload: Upload) -> ProvedContest:
    progress = "Reading the file…"

    def on_progress(done: int, total: int) -> None:
        nonlocal progress
        progress = f"Proving the puzzles: {done} of {total} done."

    zone, owner = (await request.settings()).timezone, request.visit.server
    proving = asyncio.create_task(
        request.bot.workshop.prove_contest(upload, zone=zone, owner=owner, progress=on_progress)
    )
    shown = ""
    while not proving.done() or (shown and shown != progress):
        await asyncio.wait([proving], timeout=_PROGRESS_EVERY)
        if shown != progress and (shown or not proving.done()):
            with suppress(*NETWORK_ERRORS):
                await request.interaction.edit_original_response(content=(shown := progress))
    return await proving


@app_commands.command(description="What is open and queued")
async def queue(interaction: Interaction) -> None:
    await _show_queue(await Request.of_organiser(interaction))


@app_commands.command(description="Move a contest to a place in a queue")
@app_commands.describe(
    contest="A contest that has not opened",
    position="1 is the next free slot",
    series="To move it to another",
)
@app_commands.autocomplete(contest=choices.contests, series=choices.series_names)
async def move(
    interaction: Interaction,
    contest: str,
    position: app_commands.Range[int, 1, 999],
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    await request.write(schedule.move, contest, position, series)
    await _show_queue(request)


@app_commands.command(description="Give a queued contest dates of its own")
@app_commands.describe(
    contest="A contest that has not opened",
    opens="Such as 2027-01-04 18:00 in the server's time zone, or now",
    closes="Leave it out to keep the contest's length",
    series="To move it to another",
)
@app_commands.autocomplete(contest=choices.contests, series=choices.series_names)
async def reschedule(
    interaction: Interaction,
    contest: str,
    opens: str,
    closes: str | None = None,
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    opening = await instant_from(request, "opens", opens)
    close = await instant_from(request, "closes", closes) if closes else None
    await request.write(schedule.reschedule, contest, opening, close, series)
    await _show_queue(request)


@app_commands.command(description="Rank a contest whose answers were published before")
@app_commands.describe(contest="Its id")
@app_commands.autocomplete(contest=choices.contests)
async def rank(interaction: Interaction, contest: str) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.write(publicity.insist, contest)
    await request.reply(f"{plain(found.title)} is ranked, though players may know its answers.")


@app_commands.command(description="Remove a contest that nobody has played, or one of its puzzles")
@app_commands.describe(contest="Its id", puzzle="Only this puzzle, if it has not opened")
@app_commands.autocomplete(contest=choices.contests, puzzle=choices.puzzles)
async def remove(interaction: Interaction, contest: str, puzzle: str | None = None) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.read(schedule.removable, contest)
    name, target = found.title, ("remove", found.id)
    if puzzle:
        one = await request.read(lookup.puzzle_for, f"{found.slug}/{puzzle.rpartition('/')[2]}")
        name, target = one.path, ("unadd", one.id)
    confirm = button("Remove", *target, style=ButtonStyle.danger)
    text = "This deletes any solves of it, and cannot be undone. "
    text += "If a week comes free, the later ones move up."
    await request.reply(note(f"Remove {plain(name)}?", text, RED, items=[confirm]))


@route("remove", organisers=True)
async def on_remove(request: Request, contest: str) -> None:
    await request.write(schedule.remove, int(contest))
    await request.update(desk.queue(await request.read(overview.overview), request.visit.now))


@app_commands.command(description="A contest's results as a file")
@app_commands.describe(contest="The current one, if you leave it out", kind="CSV or JSON")
@app_commands.rename(kind="format")
@app_commands.autocomplete(contest=choices.contests)
async def export(
    interaction: Interaction, contest: str | None = None, kind: Literal["csv", "json"] = "csv"
) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.read(lookup.contest_for, contest)
    rows = await request.wait(
        request.bot.database.read(exports.results_of, found, request.visit.now)
    )
    data = await asyncio.to_thread(exports.as_csv if kind == "csv" else _as_json, rows)
    await request.reply(
        Message(f"Results of {plain(found.title)}", files={f"{found.slug}.{kind}": data})
    )


def _as_json(rows: object) -> bytes:
    return json.dumps(rows, ensure_ascii=False).encode()


async def _show_queue(request: Request) -> None:
    await request.reply(desk.queue(await request.read(overview.overview), request.visit.now))


COMMANDS: Commands = (load, queue, move, reschedule, rank, remove, export)
