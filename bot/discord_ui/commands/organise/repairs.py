"""`/organise repair`. Each command shows its effect, and changes nothing until Confirm."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.authoring.problems import DoubtError
from bot.authoring.proving.freezing import inherited_fields
from bot.authoring.reading.uploads import IMAGE_SUFFIXES, Upload
from bot.authoring.reading.values import duration
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.grids import is_grid
from bot.core.record import lookup, rulings, servers
from bot.core.record.contests import Puzzle
from bot.core.record.rulings import Action
from bot.core.repairs import claims, notices, proposals
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import options
from bot.discord_ui.commands.organise.intake import GRID_BOXES
from bot.discord_ui.message import AMBER, Box, Message, form, menu, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import clip, plain
from bot.discord_ui.views import desk, wording
from bot.discord_ui.views.puzzles import add_links

F = TypeVar("F")

Why = app_commands.Range[str, 1, 200]
_WHY = "For the log, which only organisers read"
_WHY_BOX = Box("why", "Why", _WHY, required=True)
_REPLACE_BOXES = (*GRID_BOXES, Box("answer", "The key, to have it checked"), _WHY_BOX)


def _on_puzzle(**others: str) -> Callable[[F], F]:
    described = app_commands.describe(puzzle="The puzzle's id", why=_WHY, **others)
    return lambda command: described(app_commands.autocomplete(puzzle=choices.puzzles)(command))


def _on_contest(**others: str) -> Callable[[F], F]:
    described = app_commands.describe(contest="The current one by default", why=_WHY, **others)
    return lambda command: described(app_commands.autocomplete(contest=choices.contests)(command))


@app_commands.command(description=f"Count one wrong entry as right; {desk.UNRANKS}")
@_on_puzzle(player="Who sent it")
async def accept(interaction: Interaction, puzzle: str, player: discord.User, why: Why) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.read(lookup.puzzle_for, puzzle)
    entries = await request.write(claims.entries_for_organiser, found, player.id)
    if not entries:
        raise RefusedError("That player has no wrong entry on that puzzle.")
    if len(entries) == 1:
        await _propose(request, found.id, rulings.Accept(entries[0].event), why, player.id)
        return
    options.keep(request, "accept", {"why": why})
    sent = [(e.event, "A grid from the board" if is_grid(e.text) else e.text) for e in entries]
    choice = menu("Choose the entry", sent, "accept", found.id, player.id)
    await request.reply(note("Which entry?", "They are in the order sent.", AMBER, items=[choice]))


@route("accept", organisers=True)
async def on_accept(request: Request, puzzle: str, player: str, event: str) -> None:
    why = options.kept(request, "accept")["why"]
    await _propose(request, int(puzzle), rulings.Accept(int(event)), why, int(player))


@app_commands.command(description=f"Accept another key; {desk.UNRANKS}")
@_on_puzzle(key="As a player would type it", only="The old key was wrong: accept only this one")
async def key(
    interaction: Interaction, puzzle: str, key: str, why: Why, only: bool = False
) -> None:
    await _propose(await Request.of_organiser(interaction), puzzle, rulings.AddKey(key, only), why)


@app_commands.command(
    description="Replace a misprinted puzzle; with no link or file, paste its grid"
)
@_on_puzzle(
    link="From puzz.link or Penpa+; for genre other, any link",
    file="The corrected contest file, or for genre other the corrected picture",
    answer="The key: needed for genre other, and otherwise checked",
    rows="The key's rows, such as 2, 4; left out, its lines stay as they are",
    restart_clocks="Give a new clock to those who have not solved it",
)
async def replace(
    interaction: Interaction,
    puzzle: str,
    why: Why,
    link: str | None = None,
    file: discord.Attachment | None = None,
    answer: str | None = None,
    rows: str | None = None,
    restart_clocks: bool = False,
) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.read(lookup.puzzle_for, puzzle)
    typed = {"url": link, "answer": answer, "rows": rows}
    if file and not _is_picture(file) and any(typed.values()):
        raise RefusedError(
            "A contest file brings its own grid and key. Leave out link, rows and answer, "
            "or write them in the file."
        )
    if link or file:
        await _replace(request, found, typed, restart_clocks, why, file)
    else:
        # The form asks for all that it needs, so that it works after a restart too.
        known = {"rows": rows, "answer": answer, "why": why}
        boxes = [box.filled(known.get(box.name)) for box in _REPLACE_BOXES]
        pasted = form("The corrected puzzle", boxes, "replace", found.id, int(restart_clocks))
        await interaction.response.send_modal(pasted)


@route("replace", organisers=True)
async def on_replace(request: Request, puzzle: str, restart: str, why: str, **boxes: str) -> None:
    found = await request.read(lookup.puzzle_for, int(puzzle))
    await _replace(request, found, boxes, restart == "1", clip(why, 200))


@route("replace-plain", organisers=True)
async def on_replace_plain(request: Request, puzzle: str, restart: str, kept: str) -> None:
    found = await request.read(lookup.puzzle_for, int(puzzle))
    typed = options.kept(request, kept)
    why = typed.pop("why")
    await _replace(request, found, typed | {"plain": True}, restart == "1", why)


async def _replace(
    request: Request,
    puzzle: Puzzle,
    typed: dict[str, Any],
    restart_clocks: bool,
    why: str,
    file: discord.Attachment | None = None,
) -> None:
    await request.defer()
    inherited, given = inherited_fields(puzzle.sheet), options.puzzle_fields(typed)
    if "key" in given and "key" in inherited:
        given["key"]["kind"] = inherited["key"]["kind"]
    if "url" in given:  # A link brings its own.
        inherited.pop("walls", None)
    try:
        proved = await _corrected(request, puzzle, inherited | given, file)
    except DoubtError as error:
        kept = options.keep_for_button(request, typed | {"why": why})
        again = ("replace-plain", puzzle.id, int(restart_clocks), kept)
        await request.reply(wording.question(error, *again))
        return
    effect = await request.write(proposals.propose_replacement, puzzle, proved, restart_clocks, why)
    message = desk.effect(effect, done=False)
    message.embeds[0].add_field(
        name="Answer key", value=clip(plain(proved.sheet.instruction), 1024)
    )
    if not proved.sheet.proved:
        add_links(message, proved.sheet)
    shown = message.show("puzzle.png", proved.pictures.puzzle, "The corrected grid")
    await request.reply(shown, *wording.quotation(proved.sheet))


def _is_picture(file: discord.Attachment) -> bool:
    return file.filename.lower().endswith(IMAGE_SUFFIXES)


async def _corrected(
    request: Request, puzzle: Puzzle, fields: dict[str, Any], file: discord.Attachment | None
) -> ProvedPuzzle:
    workshop, owner, sheet = request.bot.workshop, request.visit.server, puzzle.sheet
    if not file:
        return await workshop.prove_puzzle(fields, owner=owner)
    data = await options.download(file)
    if _is_picture(file):
        words = {"rules": "\n".join(sheet.rules), "instruction": sheet.instruction}
        pictured = {"genre": "other", "answer": fields.get("answer"), **words}
        pictured = pictured if sheet.proved else fields
        return await workshop.prove_puzzle(pictured, image=data, owner=owner)
    zone = (await request.settings()).timezone
    upload = Upload(file.filename, data)
    found = (await workshop.prove_contest(upload, zone=zone, owner=owner, to_play=False)).puzzles
    if len(found) > 1:
        found = tuple(other for other in found if other.slug.casefold() == puzzle.slug.casefold())
    if not found:
        raise RefusedError(f"That file has no puzzle with the id {puzzle.slug}.")
    return found[0]


@app_commands.command(description="Make a puzzle count for nobody")
@_on_puzzle()
async def void(interaction: Interaction, puzzle: str, why: Why) -> None:
    await _propose(await Request.of_organiser(interaction), puzzle, rulings.Void(), why)


@app_commands.command(
    description="Send a correction to those who started, and show it with the grid"
)
@_on_puzzle(text="Never shown before Start, so it may name cells")
async def erratum(
    interaction: Interaction, puzzle: str, text: app_commands.Range[str, 1, 500], why: Why
) -> None:
    await _propose(await Request.of_organiser(interaction), puzzle, rulings.Erratum(text), why)


@app_commands.command(name="time", description="Set a player's time on a puzzle")
@_on_puzzle(player="Whose", time="With any penalties, such as 6:30")
async def set_time(
    interaction: Interaction, puzzle: str, player: discord.User, time: str, why: Why
) -> None:
    request = await Request.of_organiser(interaction)
    ms = options.parsed("time", duration("1s", "365d"), time)
    named = (request.visit.server, player.id, player.display_name)  # They may never have started.
    await request.wait(request.bot.database.write(servers.remember_name, *named))
    await _propose(request, puzzle, rulings.SetTime(ms), why, player.id)


@app_commands.command(description="Move a contest's close")
@_on_contest(closes="Such as 2027-01-12 18:00 in the server's time zone, or now")
async def extend(
    interaction: Interaction, closes: str, why: Why, contest: str | None = None
) -> None:
    request = await Request.of_organiser(interaction)
    deadline = rulings.Deadline(await options.instant_from(request, "closes", closes))
    await _propose_for_contest(request, contest, deadline, why)


@app_commands.command(description="Take a player out of a contest's standings")
@_on_contest(player="Who")
async def disqualify(
    interaction: Interaction, player: discord.User, why: Why, contest: str | None = None
) -> None:
    request = await Request.of_organiser(interaction)
    await _propose_for_contest(request, contest, rulings.Disqualify(), why, player.id)


@app_commands.command(description="Put a disqualified player back")
@_on_contest(player="Who")
async def reinstate(
    interaction: Interaction, player: discord.User, why: Why, contest: str | None = None
) -> None:
    request = await Request.of_organiser(interaction)
    await _propose_for_contest(request, contest, rulings.Reinstate(), why, player.id)


@app_commands.command(description="Take a ruling back")
@app_commands.describe(ruling="Its number in the log", why=_WHY)
async def undo(interaction: Interaction, ruling: int, why: Why) -> None:
    await on_undone(await Request.of_organiser(interaction), str(ruling), why=why)


@route("undo", organisers=True)
async def on_undo(request: Request, ruling: str) -> None:
    asking = form(f"Undo ruling {ruling}", [_WHY_BOX], "undone", ruling)
    await request.interaction.response.send_modal(asking)


@route("undone", organisers=True)
async def on_undone(request: Request, ruling: str, *, why: str) -> None:
    effect = await request.write(proposals.propose_undo, int(ruling), clip(why, 200))
    await request.reply(desk.effect(effect, done=False))


@app_commands.command(description="Every ruling, with who made it and why")
async def log(interaction: Interaction) -> None:
    await on_log(await Request.of_organiser(interaction), "0")


@route("log", organisers=True)
async def on_log(request: Request, page: str) -> None:
    span = (desk.LOG_PAGE + 1, desk.LOG_PAGE * int(page))
    found = await request.wait(
        request.bot.database.read(proposals.log, request.visit.server, *span)
    )
    names = await request.read(notices.organisers_names, [ruling for ruling, _ in found])
    await request.update(desk.log(found, int(page), names))


@route("confirm", organisers=True)
async def on_confirm(request: Request, proposal: str) -> None:
    try:
        message = desk.effect(await request.write(proposals.confirm, int(proposal)), done=True)
    except proposals.ChangedError:
        message = desk.effect(
            await request.write(proposals.preview_again, int(proposal)), done=False
        )
    await request.update(message)


@route("cancel", organisers=True)
async def on_cancel(request: Request, proposal: str) -> None:
    await request.write(proposals.cancel, int(proposal))
    await request.update(Message("Cancelled. Nothing was changed."))


async def _propose(
    request: Request, puzzle: int | str, action: Action, why: str, player: int | None = None
) -> None:
    found = await request.read(lookup.puzzle_for, puzzle)
    effect = await request.write(proposals.propose, found, action, why, player)
    await request.reply(desk.effect(effect, done=False))


async def _propose_for_contest(
    request: Request, contest: str | None, action: Action, why: str, player: int | None = None
) -> None:
    found = await request.read(lookup.contest_for, contest)
    effect = await request.write(proposals.propose, found, action, why, player)
    await request.reply(desk.effect(effect, done=False))


COMMANDS: Commands = (
    *(accept, key, replace, void, erratum, set_time),
    *(extend, disqualify, reinstate, undo, log),
)
