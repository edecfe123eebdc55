"""Roles for the last week's best, and a place in a puzzle's thread for its solvers."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.core.ranking import rewards
from bot.core.record import contests, writes
from bot.core.record.outbox import Post
from bot.discord_ui.base import Bot
from bot.discord_ui.text import clip

Turn = Callable[[], Awaitable[None]]


async def update_roles(bot: Bot, post: Post, turn: Turn) -> None:
    give, take = await bot.database.read(rewards.role_changes, post.guild, bot.now())
    for role, player in sorted(take):
        await turn()
        with suppress(discord.NotFound):  # The member has left, or the role is gone.
            await bot.http.remove_role(post.guild, player, role)
        await bot.database.write(rewards.note_role, post.guild, (role, player), held=False)
    for role, player in sorted(give):
        await turn()
        with suppress(discord.NotFound):
            await bot.http.add_role(post.guild, player, role)
            await bot.database.write(rewards.note_role, post.guild, (role, player), held=True)


async def admit_to_thread(bot: Bot, post: Post, channel_id: int, turn: Turn) -> None:
    puzzle = await bot.database.read(contests.puzzle_by_id, post.puzzle or 0)
    thread = None
    if puzzle.thread:
        with suppress(discord.NotFound):
            thread = bot.get_channel(puzzle.thread) or await bot.fetch_channel(puzzle.thread)
    if not isinstance(thread, discord.Thread):
        await turn()
        thread = await _thread(bot, channel_id, clip(f"Solved: {puzzle.path}", 100))
        await bot.database.write(writes.note_thread, puzzle, thread.id)
    if thread.archived:
        await turn()
        await thread.edit(archived=False)
    await turn()
    with suppress(discord.NotFound):
        await thread.add_user(discord.Object(post.player or 0))


async def _thread(bot: Bot, channel_id: int, name: str) -> discord.Thread:
    channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise discord.InvalidData("Private threads need a text channel.")
    # One of ours by that name means that the reply to an earlier try was lost.
    made = discord.utils.get(channel.threads, name=name, owner_id=channel.guild.me.id)
    return made or await channel.create_thread(
        name=name,
        type=discord.ChannelType.private_thread,
        invitable=False,
        auto_archive_duration=10080,
    )
