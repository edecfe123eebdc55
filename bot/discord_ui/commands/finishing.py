"""The end of an attempt: Give up, Next puzzle, Share and Rate."""

import discord
from discord import app_commands

from bot.core.errors import RefusedError
from bot.core.playing import finishing, rounds
from bot.core.record import feedback
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import browsing, choices, playing
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import finishing as views


@app_commands.command(description="End your ranked attempt at a puzzle; it asks first")
@app_commands.describe(puzzle="The puzzle's id")
@app_commands.autocomplete(puzzle=choices.puzzles)
@app_commands.guild_only()
async def giveup(interaction: Interaction, puzzle: str) -> None:
    await _ask(Request(interaction), puzzle)


@route("resign")
async def on_resign(request: Request, puzzle: str) -> None:
    await _ask(request, int(puzzle))


@route("resigned")
async def on_resigned(request: Request, puzzle: str) -> None:
    found = await request.write_small(finishing.give_up, int(puzzle))
    await request.update(views.given_up(found))


@route("next")
async def on_next(request: Request, puzzle: str) -> None:
    """Its rules, since only Start runs a clock; but its grid, where a round's runs already."""
    if not (found := await request.read(finishing.next_puzzle, int(puzzle))):
        await browsing.on_list(request)
    elif await request.read(rounds.is_under_way, found):
        await playing.on_grid(request, str(found.id))
    else:
        await playing.on_card(request, str(found.id))


@route("share")
async def on_share(request: Request, puzzle: str) -> None:
    shared = await request.read(finishing.share, int(puzzle))
    await request.reply(views.to_share(shared, may_post=may_post(request)))


@route("post")
async def on_post(request: Request, puzzle: str) -> None:
    shared = await request.read(finishing.share, int(puzzle))
    if not may_post(request):
        raise RefusedError("You cannot write in this channel. Copy the text to another.")
    interaction = request.interaction
    await request.update(Message("Shared."))
    await interaction.followup.send(f"{interaction.user.mention} {views.shared_text(shared)}")


@route("rate")
async def on_rate(request: Request, puzzle: str) -> None:
    found, opinion = await request.read(feedback.own_opinion, int(puzzle))
    await request.reply(views.rating(found.id, opinion))


@route("stars")
async def on_stars(request: Request, puzzle: str, stars: str) -> None:
    opinion = await request.write_small(feedback.rate, int(puzzle), int(stars))
    await request.update(views.rating(int(puzzle), opinion))


@route("comment")
async def on_comment(request: Request, puzzle: str) -> None:
    await request.interaction.response.send_modal(views.comment_form(int(puzzle)))


@route("commented")
async def on_commented(request: Request, puzzle: str, *, text: str = "") -> None:
    opinion = await request.write_small(feedback.comment, int(puzzle), text)
    await request.update(views.rating(int(puzzle), opinion))


async def _ask(request: Request, which: int | str) -> None:
    await request.reply(views.question(await request.read(finishing.puzzle_to_give_up, which)))


def may_post(request: Request) -> bool:
    """The bot is no way round a mute, or a channel that is for its posts alone."""
    granted = request.interaction.permissions
    if isinstance(request.interaction.channel, discord.Thread):
        return granted.send_messages_in_threads
    return request.visit.guild is not None and granted.send_messages


COMMANDS: Commands = (giveup,)
