"""How the panel works: each control names an action and its subject, and a screen follows."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any

from bot.authoring.problems import InputError
from bot.core.calendar import editing
from bot.core.errors import RefusedError, StorageError
from bot.core.ranking import calibration
from bot.core.record import contests, lookup, series, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.series import Series
from bot.core.repairs import dossiers, overview
from bot.discord_ui import errors, forms, permissions
from bot.discord_ui.message import CHOICES, Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import prose
from bot.discord_ui.views import lineup
from bot.discord_ui.views import panel as views
from bot.discord_ui.views.panel import Subject

Action = Callable[..., Awaitable[Message | None]]


def action(name: str) -> Callable[[Action], Action]:
    """The handler gets its subject as it is now, and gives the next screen unless it has replied.

    A refusal is shown above the subject's screen, so a stale press meets the current state.
    """

    def register(handler: Action) -> Action:
        @route(name, organisers=True)
        async def run(request: Request, ref: str, *more: str, **_: object) -> None:
            request.catch_up()
            subject = None
            try:
                subject = await _find(request, ref)
                message = await handler(request, subject, *more)
            except StorageError:
                raise
            except RefusedError as error:
                message = await screen(request, subject, f"⚠️ {prose(str(error))}")
                if again := forms.try_again(request):
                    message.items = [again, views.back(subject)]
            except InputError as error:
                message = errors.explain(error)
                message.items = [*filter(None, [forms.try_again(request)]), views.back(subject)]
            if message:
                await (request.reply if message.files else request.update)(message)

        return handler

    return register


async def screen(request: Request, subject: Subject, news: str = "") -> Message:
    """Read afresh. What has gone gives way to the first screen."""
    try:
        subject = await _find(request, views.ref(subject))
    except RefusedError:
        subject = None
    return replace(await _draw(request, subject), content=news)


async def player_screen(request: Request, where: Contest | Puzzle, player: int) -> Message:
    one = where if isinstance(where, Puzzle) else None
    found = await request.read(editing.lineup, one.contest.id if one else where.id)
    return lineup.player(await request.read(dossiers.of, found.contest, player), found, one)


@action("show")
async def on_show(request: Request, subject: Subject) -> Message:
    return await _draw(request, subject)


@action("new")
async def on_new(_: Request, __: None) -> Message:
    message = views.offer()
    message.embeds[0].description, message.items = None, [*message.items, views.back(None)]
    return message


@action("warnings")
async def on_warnings(request: Request, _: None) -> Message:
    return views.warnings(await request.read(overview.overview))


@action("player")
async def on_player(request: Request, where: Subject, player: str, puzzle: str = "") -> Message:
    data: Any = request.interaction.data
    if user := data.get("resolved", {}).get("users", {}).get(player):
        nick = data["resolved"].get("members", {}).get(player, {}).get("nick")
        await remember(request, int(player), nick or user.get("global_name") or user["username"])
    where = await _find(request, puzzle) if puzzle else where
    if not isinstance(where, Contest | Puzzle):
        where = await request.read(lookup.contest_for)
    return await player_screen(request, where, int(player))


async def remember(request: Request, player: int, name: str) -> None:
    """They may never have played."""
    guild = request.visit.server
    await request.wait(request.bot.database.write(servers.remember_name, guild, player, name))


async def _find(request: Request, ref: str) -> Subject:
    match ref.split(".", 1):
        case ["s", name]:
            return await request.query(series.named, request.visit.server, name)
        case ["c", number]:
            return await request.read(lookup.contest_for, int(number))
        case ["p", number]:
            return await request.read(lookup.puzzle_for, int(number))
    return None


async def _draw(request: Request, subject: Subject) -> Message:
    now = request.visit.now
    if isinstance(subject, Contest):
        return lineup.contest(await request.read(editing.lineup, subject.id), now)
    if isinstance(subject, Puzzle):
        days = await request.read(editing.lineup, subject.contest.id)
        timed = not subject.contest.is_round
        suggested = await request.read(calibration.suggest, subject.id) if timed else None
        return lineup.puzzle(days, subject, suggested)
    found = await request.read(overview.overview)
    if not subject:
        return views.home(found, _troubles(request, (one for one, _ in found.series)), now)
    past = await request.query(contests.last_closed, subject.guild, now, CHOICES, subject.name)
    return views.series(subject, found, past, _troubles(request, [subject]), now)


def _troubles(request: Request, every: Iterable[Series]) -> list[str]:
    guild = request.interaction.guild
    return [*dict.fromkeys(t for one in every for t in permissions.troubles(guild, one.settings))]
