"""Accepting and declining the puzzles that members send in."""

from discord import app_commands

from bot.core.calendar import loading, setters
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands.hints import reply_with_path
from bot.discord_ui.message import Box, Message, form
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import clip, plain, prose
from bot.discord_ui.views import desk
from bot.discord_ui.views import setters as views

_WORD_LENGTH = 1000


@app_commands.command(description="Puzzles that members have sent in: accept or decline them")
async def submissions(interaction: Interaction) -> None:
    request = await Request.of_organiser(interaction)
    await request.reply(views.inbox(await request.read(setters.inbox)))


@route("submission", organisers=True)
async def on_open(request: Request, number: str) -> None:
    sent, proved = await request.write(setters.examine, int(number))
    names, contests = await request.read(setters.places)
    places = [(f"{name}/", f"The {name} series, at its next free place") for name in names]
    places += [(f"/{contest.slug}", f"{contest.title} ({contest.slug})") for contest in contests]
    await reply_with_path(request, sent, views.examined(sent, proved, places))


@route("submission-accept", organisers=True)
async def on_accept(request: Request, number: str, place: str) -> None:
    series, _, contest = place.partition("/")
    request.catch_up()
    puzzle = await request.write(setters.accept, int(number), contest or None, series or None)
    reused = await request.bot.database.read(loading.reused_grids, puzzle.contest)
    message = desk.added(puzzle, request.visit.now)
    message.content = prose(reused.get(puzzle.slug, ""))
    await request.update(message)


@route("submission-decline", organisers=True)
async def on_decline(request: Request, number: str) -> None:
    box = Box("word", "A word for the setter", required=True, long=True)
    asking = form("Decline", [box], "submission-declined", number)
    await request.interaction.response.send_modal(asking)


@route("submission-declined", organisers=True)
async def on_declined(request: Request, number: str, *, word: str) -> None:
    sent = await request.write(setters.decline, int(number), clip(word, _WORD_LENGTH))
    await request.update(Message(f"{plain(sent.title)} is declined. Its setter gets your word."))


@route("feedback", organisers=True)
async def on_feedback(request: Request, puzzle: str) -> None:
    await request.reply(views.report(await request.write(setters.report_for, int(puzzle))))


COMMANDS: Commands = (submissions,)
