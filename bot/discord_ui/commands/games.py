"""Something to play at any hour: a practice puzzle, or a race."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import app_commands

from bot.authoring.problems import InputError
from bot.authoring.reading.values import DIFFICULTIES
from bot.authoring.workers import WorkerError
from bot.core.errors import RefusedError
from bot.core.playing import races, solo
from bot.core.record import lookup
from bot.core.record.contests import Contest
from bot.core.record.games import Variety
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import SECOND
from bot.discord_ui.base import NETWORK_ERRORS, Commands, Interaction
from bot.discord_ui.commands import choices, playing
from bot.discord_ui.commands.finishing import may_post
from bot.discord_ui.delivery import race_posts
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import races as views

T = TypeVar("T")

_described = app_commands.describe(
    genre="By default any", size="Such as 8x8", difficulty="By default medium"
)
_levels = app_commands.choices(
    difficulty=[app_commands.Choice(name=str(level), value=str(level)) for level in DIFFICULTIES]
)


@app_commands.command(description="A fresh puzzle, privately. It counts in no contest")
@_described
@_levels
@app_commands.autocomplete(genre=choices.genres)
@app_commands.guild_only()
async def practice(
    interaction: Interaction, genre: str = "", size: str = "", difficulty: str = ""
) -> None:
    await on_practice(Request(interaction), genre, size, difficulty)


@app_commands.command(description="Open a race in this channel: one fresh puzzle, one clock")
@_described
@_levels
@app_commands.autocomplete(genre=choices.genres)
@app_commands.guild_only()
async def race(
    interaction: Interaction, genre: str = "", size: str = "", difficulty: str = ""
) -> None:
    await on_race(Request(interaction), genre, size, difficulty)


@route("practice")
async def on_practice(request: Request, *asked: str) -> None:
    puzzle = await _deal(request, asked, solo.deal, ranked=False)
    await playing.on_grid(request, str(puzzle.id))


@route("race")
async def on_race(request: Request, *asked: str) -> None:
    """A channel has one lobby, so all who press Rematch meet in it."""
    channel = request.interaction.channel_id or 0
    if not (which := await request.read(races.lobby_in, channel)):
        if not may_post(request):
            raise RefusedError("You cannot write in this channel. Open a race in another.")
        use = partial(races.open_lobby, channel=channel)
        which, is_new = await _deal(request, asked, use, ranked=True)
        if is_new:
            await request.wait(race_posts.send_lobby(request.bot, which))
    await on_join(request, str(which))


@route("race-join")
async def on_join(request: Request, which: str) -> None:
    proved = await request.write_small(races.join, int(which))
    request.bot.under_lobbies.note(request.visit, int(which), request.interaction.followup)
    await request.reply(views.joined(proved, int(which)))


@route("race-leave")
async def on_leave(request: Request, which: str) -> None:
    await request.write_small(races.leave, int(which))
    await request.reply("You have left the race.")


@route("race-start")
async def on_start(request: Request, which: str) -> None:
    """The lobby may be far up the channel by now, and an edit alerts nobody."""
    opens, others = await request.write_small(races.start, int(which))
    for player in others:
        call = views.call(int(which), opens)
        request.bot.under_lobbies.tell(player, int(which), call, request.visit.now)
    await on_play(request, which)


@route("race-play")
async def on_play(request: Request, which: str) -> None:
    """A press in the countdown gets the grid at its end, so that no finger has to be quick."""
    puzzle = await request.write_small(races.line_up, int(which))
    if request.visit.now <= puzzle.opens:
        await request.defer()
        await asyncio.sleep((puzzle.opens - request.bot.now()) / SECOND)
        request.visit = replace(request.visit, now=puzzle.opens + 1)
    await playing.on_grid(request, str(puzzle.id))


@route("race-show")
async def on_show(request: Request, which: str) -> None:
    await request.reply(race_posts.post_of(request.bot, await request.read(races.look, int(which))))


@route("replays")
async def on_replays(request: Request, puzzle: str) -> None:
    """The link is one player's, so it cannot be on the post."""
    found, message = await request.read(lookup.puzzle_for, int(puzzle)), views.replays()
    if not (links := request.bot.board_links):
        raise RefusedError("The board is turned off here, and its replays with it.")
    links.add_replay(message, found, request.visit)
    await request.reply(message)


async def _deal(
    request: Request, asked: Sequence[str], use: Callable[[Db, Visit, Contest], T], *, ranked: bool
) -> T:
    async def on_wait() -> None:
        await request.defer()
        with suppress(*NETWORK_ERRORS):
            await request.interaction.edit_original_response(content="Making a fresh puzzle…")

    def take(db: Db, stocked: Contest) -> T:
        request.catch_up()  # The wait for it is on no clock.
        return use(db, request.visit, stocked)

    dealer, variety = request.bot.dealer, Variety(*asked)
    try:
        dealing = dealer.deal(request.visit, variety, take, ranked=ranked, on_wait=on_wait)
        return await request.wait(dealing)
    except WorkerError as error:
        raise RefusedError("I could not make that one. Try again, or a smaller size.") from error
    except InputError as error:
        raise RefusedError(str(error)) from error


COMMANDS: Commands = (practice, race)
