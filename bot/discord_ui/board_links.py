"""The buttons that lead to the web pages, and word of a solve there in the player's own channel."""

import discord

from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking.standings import Leaderboard
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.discord_ui.follow_ups import FollowUps
from bot.discord_ui.message import Message
from bot.discord_ui.views import verdicts
from bot.passes import Door, Pass, Passes


class BoardLinks:
    """Each link plays as one player, so these go on private replies alone."""

    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._under_grids = FollowUps()

    def add_board(
        self, message: Message, puzzles: list[Puzzle], visit: Visit, reply: discord.Webhook
    ) -> None:
        """A round needs one link, as its boards lead to each other."""
        if not (puzzle := next((each for each in puzzles if each.sheet.board), None)):
            return
        granted = Pass(Door.BOARD, puzzle.contest.guild, visit.player, puzzle.id)
        message.items = [self._button("Solve here", granted, visit), *message.items]
        self._under_grids.note(visit, puzzle.contest.id, reply)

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
        too_late = judged.scorecard and judged.scorecard.is_over(visit.now)
        if judged.outcome is Outcome.CORRECT and not too_late:
            message = verdicts.verdict(judged, visit)
            self._under_grids.tell(visit.player, judged.puzzle.contest.id, message, visit.now)

    def _button(
        self, label: str, granted: Pass, visit: Visit
    ) -> discord.ui.Button[discord.ui.View]:
        return discord.ui.Button(label=label, url=self._passes.link(granted, visit.now))
