"""`/organise edit`: what has not opened, changed with buttons and forms."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from bot.authoring.reading.contest_file import read_heading
from bot.authoring.reading.typed_fields import puzzle_as_fields, read_fields
from bot.core.calendar import editing, loading
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.record import lookup
from bot.core.record.contests import Puzzle
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import intake, options
from bot.discord_ui.message import RED, button, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import lineup

Fields = dict[str, Any]


@app_commands.command(description="See which puzzle falls on which day; change what is to come")
@app_commands.describe(
    contest="By default, the one with the next puzzle to open",
    puzzle="Go straight to this puzzle",
    image="A new picture for that puzzle, if its genre is other",
    solution="A new picture of its solution",
)
@app_commands.autocomplete(contest=choices.contests, puzzle=choices.puzzles)
async def edit(
    interaction: Interaction,
    contest: str | None = None,
    puzzle: str | None = None,
    image: discord.Attachment | None = None,
    solution: discord.Attachment | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    if not puzzle:
        if image or solution:
            raise RefusedError("Name the puzzle that the picture is for.")
        await request.reply(lineup.contest(await request.read(editing.lineup, contest)))
        return
    path = f"{contest}/{puzzle.rpartition('/')[2]}" if contest else puzzle
    found = await request.read(editing.editable, path)
    if not (image or solution):
        await _show(request, found)
    elif found.sheet.proved:
        raise RefusedError("I draw that puzzle's pictures myself. Change its grid instead.")
    else:
        await request.defer()
        pictures = await options.pictures(image=image, solution=solution)
        await _change(request, found.id, dict, pictures, preview=True)


@route("edit", organisers=True)
async def on_contest(request: Request, contest: str) -> None:
    await request.update(lineup.contest(await request.read(editing.lineup, int(contest))))


@route("edit-pick", organisers=True)
async def on_pick(request: Request, puzzle: str) -> None:
    await _show(request, await request.read(editing.editable, int(puzzle)))


@route("edit-add", organisers=True)
async def on_add(request: Request, contest: str) -> None:
    found = await request.bot.database.read(lookup.contest_for, request.visit, int(contest))
    await intake.ask_for_grid(request, found.slug, {})


@route("edit-shift", organisers=True)
async def on_shift(request: Request, puzzle: str, step: str) -> None:
    request.catch_up()
    await _show(request, await request.write(editing.shift, int(puzzle), int(step)))


@route("edit-day", organisers=True)
async def on_day(request: Request, puzzle: str, day: str) -> None:
    request.catch_up()
    await _show(request, await request.write(editing.put_on, int(puzzle), int(day)))


@route("edit-remove", organisers=True)
async def on_remove(request: Request, puzzle: str) -> None:
    found = await request.read(editing.editable, int(puzzle))
    items = [
        button("Remove", "unadd", found.id, style=ButtonStyle.danger),
        button("Keep it", "edit-pick", found.id),
    ]
    text = "This cannot be undone, unless a member sent it in: then it waits again."
    await request.update(note(f"Remove {plain(found.title)}?", text, RED, items=items))


@route("edit-heading", organisers=True)
async def on_heading(request: Request, contest: str) -> None:
    # A form must be the first response, so these reads go round the request, which might defer.
    found = await request.bot.database.read(editing.lineup, request.visit, int(contest))
    await request.interaction.response.send_modal(lineup.heading_form(found))


@route("edit-headed", organisers=True)
async def on_headed(request: Request, contest: str, more: str | None = None, **words: str) -> None:
    found = await request.read(lookup.contest_for, int(contest))
    heading = read_heading(words | read_fields(more or ""), found.terms.timezone)
    request.catch_up()
    await request.write(editing.amend, found.id, heading, terms=more is not None)
    await request.update(lineup.contest(await request.read(editing.lineup, found.id), "Saved."))


@route("edit-words", organisers=True)
async def on_words(request: Request, puzzle: str) -> None:
    found = await request.bot.database.read(editing.editable, request.visit, int(puzzle))
    asking = lineup.words_form(found, puzzle_as_fields(found.sheet))
    await request.interaction.response.send_modal(asking)


@route("edit-worded", organisers=True)
async def on_worded(request: Request, puzzle: str, **boxes: str) -> None:
    def changed(fields: Fields) -> Fields:
        times = boxes.get("standards", "")
        named = read_fields(f"standards: {times}") if times.startswith("{") else {}
        return fields | boxes | named

    await _change(request, int(puzzle), changed, {}, preview=False)


@route("edit-grid", organisers=True)
async def on_grid(request: Request, puzzle: str) -> None:
    database, visit = request.bot.database, request.visit
    await database.read(editing.editable, visit, int(puzzle))
    found, stored = await database.write(loading.preview, visit, int(puzzle))
    await request.interaction.response.send_modal(lineup.grid_form(found, _fields(stored)))


@route("edit-gridded", organisers=True)
async def on_gridded(request: Request, puzzle: str, grid: str = "", more: str = "") -> None:
    def changed(fields: Fields) -> Fields:
        typed = read_fields(more) | options.puzzle_fields({"grid": grid})
        shown = {*lineup.in_grid_form(fields), *["grid"] * ("url" in typed)} - {"id"}
        return {name: value for name, value in fields.items() if name not in shown} | typed

    await _change(request, int(puzzle), changed, {}, preview=True)


async def _change(
    request: Request,
    puzzle: int,
    changed: Callable[[Fields], Fields],
    pictures: dict[str, bytes],
    *,
    preview: bool,
) -> None:
    """The puzzle goes through the file's reader and is proved again, whatever has changed."""
    stored = await request.read(editing.as_stored, puzzle)
    fields = changed(_fields(stored))
    await request.defer()
    kept = {}
    if not stored.sheet.proved and fields.get("genre") == stored.sheet.genre:
        kept = {"image": stored.pictures.puzzle, "solution": stored.pictures.solution or b""}
    zone = (await request.read(editing.editable, puzzle)).contest.terms.timezone
    proved = await request.bot.workshop.prove_puzzle(
        fields,
        image=pictures.get("image") or kept.get("image") or None,
        solution=pictures.get("solution") or kept.get("solution") or None,
        zone=zone,
        owner=request.visit.server,
    )
    if kept and "image" not in pictures and proved.sheet.links == stored.sheet.links:
        # The stored picture is not the bytes that were first sent, but it is the same puzzle.
        same = replace(proved.sheet, fingerprint=stored.sheet.fingerprint)
        proved = replace(proved, sheet=same)
    request.catch_up()
    found = await request.write(editing.change, puzzle, proved)
    await _show(request, found, "Saved.")
    if preview:
        await intake.send_preview(request, found.id, proved.warnings)


def _fields(stored: ProvedPuzzle) -> Fields:
    return {"id": stored.slug, **puzzle_as_fields(stored.sheet)}


async def _show(request: Request, puzzle: Puzzle, news: str = "") -> None:
    found = await request.read(editing.lineup, puzzle.contest.id)
    current = next((each for each in found.to_come if each.id == puzzle.id), None)
    await request.update(lineup.puzzle(found, current, news) if current else lineup.contest(found))


COMMANDS: Commands = (edit,)
