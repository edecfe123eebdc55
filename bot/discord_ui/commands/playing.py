"""Starting, answering, pausing and claiming."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from discord import ButtonStyle, app_commands

from bot.core.errors import StorageError
from bot.core.judging import practice
from bot.core.playing import answering, rounds, starting, unaddressed
from bot.core.record import contests, lookup
from bot.core.record.lookup import Visit
from bot.core.repairs import claims
from bot.core.storage.database import Db
from bot.core.times import SECOND, clock_text
from bot.discord_ui import telling
from bot.discord_ui.base import NETWORK_ERRORS, Commands, Interaction, is_refusal
from bot.discord_ui.commands import choices
from bot.discord_ui.express import RETRY_PAUSE
from bot.discord_ui.message import Message, button, note
from bot.discord_ui.request import ALREADY_ACKNOWLEDGED, Request, describe
from bot.discord_ui.routes import route
from bot.discord_ui.views import puzzles, verdicts
from bot.discord_ui.views import rounds as round_views

_TOO_SLOW = 3.0
_WAIT_FOR_WORDS = 0.5
_Press = Callable[[Db, Visit, int | str], starting.Started | rounds.Invitation | rounds.Begun]

log = logging.getLogger(__name__)


@app_commands.command(description="See a puzzle's grid privately, and start your clock")
@app_commands.describe(puzzle="The puzzle's id")
@app_commands.autocomplete(puzzle=choices.puzzles)
@app_commands.guild_only()
async def start(interaction: Interaction, puzzle: str) -> None:
    await _start(Request(interaction), puzzle)


@app_commands.command(description="Send a puzzle's answer key, privately")
@app_commands.describe(
    answer="The key, such as 21,22; or several, as 1: 21,22; 2: 4,13",
    puzzle="Needed only if several are running",
)
@app_commands.autocomplete(puzzle=choices.puzzles)
async def answer(interaction: Interaction, answer: str, puzzle: str | None = None) -> None:
    request = Request(interaction)
    judged = await (
        request.write_small(answering.answer, puzzle, answer)
        if puzzle
        else request.write_small(unaddressed.answer, answer)
    )
    await request.reply(await telling.verdict(request.bot, judged, request.visit))


@route("start")
async def on_start(request: Request, puzzle: str) -> None:
    await _start(request, int(puzzle))


@route("begin")
async def on_begin(request: Request, puzzle: str) -> None:
    await _start(request, int(puzzle), rounds.begin)


@route("grid")
async def on_grid(request: Request, puzzle: str) -> None:
    await _start(request, int(puzzle), starting.start)


@route("clock")
async def on_clock(request: Request, puzzle: str) -> None:
    contest, card = await request.read(rounds.progress, int(puzzle))
    await request.reply(round_views.time_left(contest, card, int(puzzle), request.visit.now))


@route("card")
async def on_card(request: Request, puzzle: str) -> None:
    found = await request.read(lookup.puzzle_for, int(puzzle))
    pictures = await request.bot.database.read(contests.pictures_of, found)
    await request.reply(puzzles.rules_page(found, pictures.example, request.visit.now))


@route("pick")
async def on_pick(request: Request, _menu: str, puzzle: str) -> None:
    await on_card(request, puzzle)


@route("submit")
async def on_submit(request: Request, puzzle: str) -> None:
    # A form must be the first response, so it does without words that are slow to come.
    found = None
    with suppress(TimeoutError, StorageError):
        async with asyncio.timeout(_WAIT_FOR_WORDS):
            found = await request.bot.database.read(lookup.puzzle_for, request.visit, int(puzzle))
    await request.interaction.response.send_modal(puzzles.answer_form(int(puzzle), found))


@route("answer")
async def on_answer(request: Request, puzzle: str, *, answer: str) -> None:
    judged = await request.write_small(answering.answer, int(puzzle), answer)
    await request.reply(await telling.verdict(request.bot, judged, request.visit))


@route("submit-all")
async def on_submit_all(request: Request) -> None:
    await request.interaction.response.send_modal(round_views.answers_form())


@route("answer-all")
async def on_answer_all(request: Request, *, answers: str) -> None:
    judged = await request.write_small(unaddressed.answer, answers)
    await request.reply(await telling.verdict(request.bot, judged, request.visit))


@route("held")
async def on_held(request: Request, event: str, puzzle: str, chosen: str = "") -> None:
    puzzle = chosen or puzzle  # Each menu after the first has its own number in front.
    judged = await request.write_small(unaddressed.answer_held, int(event), int(puzzle))
    await request.update(await telling.verdict(request.bot, judged, request.visit))


@route("pause")
async def on_pause(request: Request, puzzle: str) -> None:
    found, ms = await request.write(practice.pause, int(puzzle))
    resume = button("Resume", "start", found.id, style=ButtonStyle.success)
    await request.update(
        note(f"Paused at {clock_text(ms)}", verdicts.name_of(found), items=[resume])
    )


@route("claim")
async def on_claim(request: Request, puzzle: str, event: str) -> None:
    await request.write(claims.claim, int(puzzle), int(event))
    await request.reply(
        "Your claim is with the organisers. If they accept it, your entry counts from when you "
        "sent it. Meanwhile, any clock of yours runs on."
    )


async def _start(request: Request, which: int | str, press: _Press = rounds.start) -> None:
    """The press is stored before the grid is sent, and taken back only if that surely failed."""
    pressed = time.monotonic()
    started = await request.write_small(press, which)
    if isinstance(started, rounds.Invitation):
        await request.reply(round_views.invitation(started, request.visit.now))
        return
    since = started.began if isinstance(started, rounds.Begun) else started.result.started
    first = started.stored and since == request.visit.now
    if first and time.monotonic() - pressed > _TOO_SLOW:
        await request.write_small(starting.withdraw, started.puzzle)
        await request.reply("I was too slow, so your clock has not started. Press Start again.")
        return
    began = time.monotonic()
    grid, *rest = await _pages(request, started)
    try:
        await request.send(grid)
    except NETWORK_ERRORS as error:
        log.warning("A grid may not have been delivered: %s", describe(error))
        retried = request.was_repeated or time.monotonic() - began >= RETRY_PAUSE
        if started.stored and await _never_shown(request, error, retried):
            await request.bot.database.write_small(starting.withdraw, request.visit, started.puzzle)
            if request.is_deferred:
                await request.reply("The grid did not get through, so that press does not count.")
        return
    # Without a deferral, or after a repeat, a late reply does not mean a late grid.
    delay = time.monotonic() - pressed
    if started.stored and delay > _TOO_SLOW and request.is_deferred and not request.was_repeated:
        await request.write_small(starting.shown_late, started.puzzle, int(delay * SECOND))
    for page in rest:
        await request.reply(page)
    if isinstance(started, rounds.Begun) and not started.pdf:
        shown = [each.puzzle for each in started.grids]
        if pdf := await request.bot.printer.pdf_of(shown):
            await request.reply(round_views.printable(started.puzzle.contest, pdf))


async def _pages(request: Request, started: starting.Started | rounds.Begun) -> list[Message]:
    if isinstance(started, rounds.Begun):
        # Laying out all the grids can wait behind first responses too.
        grids = started.grids
        await request.before_upload(len(started.pdf or b"") + sum(len(g.picture) for g in grids))
        pages = round_views.hand_out(started, request.visit.now)
    else:
        grids, pages = [started], [puzzles.grid(started)]
    if links := request.bot.board_links:
        shown = [g.puzzle for g in sorted(grids, key=lambda each: each.result.ms is not None)]
        links.add_board(pages[0], shown, request.visit, request.interaction.followup)
    return pages


async def _never_shown(request: Request, error: Exception, retried: bool) -> bool:
    refused = is_refusal(error) and getattr(error, "code", None) != ALREADY_ACKNOWLEDGED
    if refused and not retried:
        return True
    if not refused and not request.is_deferred:
        return False
    # A try whose reply was lost may have arrived, so look at what the player has.
    try:
        shown = await request.interaction.original_response()
    except NETWORK_ERRORS as second:
        return refused and is_refusal(second)
    return request.is_deferred and not shown.embeds


COMMANDS: Commands = (start, answer)
