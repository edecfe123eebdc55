"""Accepting and declining the puzzles that members send in."""

from bot.core.calendar import loading, setters
from bot.discord_ui.commands.hints import reply_with_path
from bot.discord_ui.commands.organise.panel import action, screen
from bot.discord_ui.forms import ask
from bot.discord_ui.message import Box, Message
from bot.discord_ui.request import Request
from bot.discord_ui.text import plain, prose
from bot.discord_ui.views import setters as views


@action("submissions")
async def on_submissions(request: Request, _: None, number: str = "") -> Message | None:
    if not number:
        return views.inbox(await request.read(setters.inbox))
    sent, proved = await request.write(setters.examine, int(number))
    names, contests = await request.read(setters.places)
    places = [(f"{name}/", f"The {name} series, at its next free place") for name in names]
    places += [(f"/{contest.slug}", f"{contest.title} ({contest.slug})") for contest in contests]
    await reply_with_path(request, sent, views.examined(sent, proved, places))
    return None


@action("take")
async def on_take(request: Request, _: None, number: str, place: str) -> Message:
    series, _slash, contest = place.partition("/")
    puzzle = await request.write(setters.accept, int(number), contest or None, series or None)
    reused = await request.query(loading.reused_grids, puzzle.contest)
    return await screen(request, puzzle, f"Accepted. {prose(reused.get(puzzle.slug, ''))}")


@action("decline")
async def on_decline(request: Request, _: None, number: str) -> Message:
    box = Box("word", "A word for the setter", required=True, long=True, longest=1000)
    sent = await request.write(setters.decline, int(number), ask(request, "Decline", box)["word"])
    news = f"{plain(sent.title)} is declined. Its setter gets your word."
    return await screen(request, None, news)
