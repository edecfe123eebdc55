"""From a post to its message, made from how things stand when it is sent."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ParamSpec, TypeVar

from bot.authoring.printouts.booklet import make_booklet, make_instructions
from bot.authoring.printouts.charts import Times, times_chart
from bot.authoring.problems import InputError
from bot.core.calendar import setters
from bot.core.calendar.timeline import ANSWERS_A_POST
from bot.core.content import Standards
from bot.core.playing import subscriptions
from bot.core.playing.rounds import at_bell
from bot.core.ranking import recap
from bot.core.record import contests, printouts
from bot.core.record.outbox import EDITS, Kind, Post
from bot.core.settings import Settings
from bot.discord_ui.base import Bot
from bot.discord_ui.delivery.direct import PausedError
from bot.discord_ui.message import AMBER, Message, note
from bot.discord_ui.pictures import fitted
from bot.discord_ui.text import plain, prose
from bot.discord_ui.views import announcements, puzzles, rounds
from bot.discord_ui.views import subscriptions as own
from bot.discord_ui.views.setters import report

P = ParamSpec("P")
T = TypeVar("T")

_UPLOAD_BYTES = 10 * 2**20

log = logging.getLogger(__name__)


async def compose(bot: Bot, posts: Sequence[Post], settings: Settings) -> Message:
    parts = {EDITS.get(p.kind, p.kind): await _message(bot, p, settings) for p in posts}
    return await fitted(bot.workshop, announcements.joined(parts))


async def _message(bot: Bot, post: Post, settings: Settings) -> Message:
    if post.contest is None:
        guild = bot.get_guild(post.guild)
        server = plain(guild.name) if guild else post.guild
        title = f"From {server}" if post.player else f"For the organisers of {server}"
        return note(title, prose(post.text) + "\n\nSee /organise panel." * (not post.player), AMBER)
    read = bot.database.read
    contest = await read(contests.contest_by_id, post.contest)
    match post.kind:
        case Kind.OPENING:
            listed = await read(contests.puzzles_of, contest)
            return announcements.opening(contest, listed, settings.reminder_role)
        case Kind.INSTRUCTIONS:
            listed = await read(contests.puzzles_of, contest)
            copy = await read(printouts.copy_of, listed)
            pdf = await _drawn(bot, make_instructions, contest.title, copy.puzzles, contest.terms)
            return replace(rounds.instructions(listed, pdf), content=post.text)
        case Kind.CARD:
            puzzle = await read(contests.puzzle_by_id, post.puzzle or 0)
            pictures = await read(contests.pictures_of, puzzle)
            return puzzles.card(puzzle, pictures.example, bot.now())
        case Kind.REMINDER:
            return announcements.reminder(contest, settings.reminder_role)
        case Kind.RESULTS | Kind.CORRECTION:
            week = await read(recap.summary, contest.id)
            series = [
                Times(p.title, times, Standards() if contest.is_round else p.sheet.standards)
                for p, times in week.times
            ]
            charted = week.table and not contest.is_in_daily
            chart = await _drawn(bot, times_chart, contest.title, series) if charted else None
            return announcements.results(week, chart, corrected=post.kind is Kind.CORRECTION)
        case Kind.ANSWERS | Kind.REVISION:
            return await _answers(bot, post, contest)
        case Kind.BELL:
            return rounds.bell(contest, await read(at_bell, post, bot.now()), bot.now())
        case Kind.LAPSE | Kind.PLACING:
            return await _to_subscriber(bot, post, contest, settings.channel)
        case Kind.REPORT:
            return report(await read(setters.report, post.puzzle or 0, bot.now()))
        case _:
            return note(plain(contest.title), prose(post.text), AMBER)


async def _to_subscriber(
    bot: Bot, post: Post, contest: contests.Contest, channel: int | None
) -> Message:
    read, about = bot.database.read, (post, contest, bot.now())
    if post.kind is Kind.LAPSE:
        return own.lapse(contest, await read(subscriptions.lapse, *about), channel)
    if placing := await read(subscriptions.placing, *about):
        return own.placing(contest, placing, channel)
    raise PausedError


async def _answers(bot: Bot, post: Post, contest: contests.Contest) -> Message:
    found = await bot.database.read(recap.answers, contest.id)
    first = [puzzle.id for puzzle, _ in found].index(post.puzzle or 0)
    booklet = None
    if first == 0 and (len(found) > 1 or not contest.is_in_daily):
        proved = [proved for _, proved in found]
        booklet = await _drawn(
            bot, make_booklet, contest.title, proved, solutions=True, terms=contest.terms
        )
    return announcements.answers(found[first : first + ANSWERS_A_POST], booklet, _UPLOAD_BYTES)


async def _drawn(bot: Bot, draw: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | None:
    """One more try after a dead worker; then the post goes without, rather than not at all."""
    for _ in range(2):
        try:
            return await bot.workshop.draw(draw, *args, **kwargs)
        except InputError as error:
            log.warning("%s failed: %s", draw.__name__, error)
    return None
