"""The buttons that lead to the web pages, and word of a solve there in the player's own channel."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking.standings import Leaderboard
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.times import MINUTE
from bot.discord_ui.message import Message
from bot.discord_ui.views import verdicts
from bot.passes import Door, Pass, Passes

_FOLLOW_UP = 14 * MINUTE
"""Discord takes follow-ups to a reply for 15 minutes."""


class BoardLinks:
    """Each link plays as one player, so these go on private replies alone."""

    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._replies: dict[tuple[int, int], tuple[int, discord.Webhook]] = {}
        """By player and contest, oldest first: when they last pressed Start, and its reply."""
        self._telling: set[asyncio.Task[None]] = set()

    def add_board(
        self, message: Message, puzzles: list[Puzzle], visit: Visit, reply: discord.Webhook
    ) -> None:
        """A round needs one link, as its boards lead to each other."""
        if not (puzzle := next((each for each in puzzles if each.sheet.board), None)):
            return
        granted = Pass(Door.BOARD, puzzle.contest.guild, visit.player, puzzle.id)
        message.items = [self._button("Solve here", granted, visit), *message.items]
        self._replies.pop((visit.player, puzzle.contest.id), None)
        self._replies[visit.player, puzzle.contest.id] = visit.now, reply
        while self._replies[oldest := next(iter(self._replies))][0] < visit.now - _FOLLOW_UP:
            del self._replies[oldest]

    def add_replay(self, message: Message, puzzle: Puzzle, visit: Visit) -> None:
        if puzzle.sheet.board:
            granted = Pass(Door.REPLAY, puzzle.contest.guild, visit.player, puzzle.id)
            message.items = [*message.items, self._button("Replay", granted, visit)]

    def add_standings(self, message: Message, board: Leaderboard, visit: Visit) -> None:
        if board.players:
            about = board.subject, board.scope, board.series
            granted = Pass(Door.STANDINGS, visit.server, visit.player, *about)
            message.items = [*message.items, self._button("Full standings", granted, visit)]

    def on_verdict(self, judged: Verdict, visit: Visit) -> None:
        """Under the grid, so that Share, Rate and Next puzzle are there when the player returns."""
        at, reply = self._replies.get((visit.player, judged.puzzle.contest.id), (0, None))
        too_late = judged.scorecard and judged.scorecard.is_over(visit.now)
        fresh = visit.now < at + _FOLLOW_UP
        if reply and fresh and judged.outcome is Outcome.CORRECT and not too_late:
            task = asyncio.create_task(_tell(reply, verdicts.verdict(judged, visit)))
            self._telling.add(task)
            task.add_done_callback(self._telling.discard)

    def _button(
        self, label: str, granted: Pass, visit: Visit
    ) -> discord.ui.Button[discord.ui.View]:
        return discord.ui.Button(label=label, url=self._passes.link(granted, visit.now))


async def _tell(reply: discord.Webhook, message: Message) -> None:
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # The page has told them.
        await reply.send(**message.to_send(), ephemeral=True)
