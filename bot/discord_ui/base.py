"""What every handler can reach through its client."""

import asyncio
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord

from bot.authoring.allowance import CHECKS_A_DAY, Allowance
from bot.authoring.dealer import Dealer
from bot.authoring.tutor import Tutor
from bot.authoring.workshop import Workshop
from bot.core.storage.database import Database
from bot.core.times import Now
from bot.discord_ui.board_links import BoardLinks
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.follow_ups import FollowUps
from bot.discord_ui.presence import Presence
from bot.discord_ui.printer import Printer

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_REMEMBERED = 20_000
_LONGEST_PAUSE = 300
_TURNS = 2


class Bot(discord.Client):
    def __init__(self, database: Database, workshop: Workshop, now: Now, **options: Any) -> None:
        super().__init__(
            # None is privileged: direct messages and mentions keep their content.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.database, self.workshop, self.now = database, workshop, now
        self.printer = Printer(database, workshop)
        self.tutor = Tutor(database, workshop, now)
        self.dealer = Dealer(database, workshop)
        self.under_lobbies = FollowUps()
        self.pace = Pace()
        """The one that the chores keep to."""
        self.presence: Presence | None = None
        """Set by whoever keeps the heartbeat."""
        self.board_links: BoardLinks | None = None
        """Set while the web pages are served."""
        self.allowance = Allowance()
        self.checks = Allowance(CHECKS_A_DAY, "I am still checking your last draft.")
        self.interactions = 0
        """How many have arrived."""
        self.unfinished: dict[tuple[int, int, str], dict[str, Any]] = {}
        """By server, member and mark: what `forms` keeps for a later press. Never stored."""
        self._handled: dict[int, None] = {}
        self._turnstile = asyncio.Lock()

    async def give_way(self) -> None:
        """Let through one caller every few turns of the event loop, which a rush makes long.

        For work that has no three-second deadline, so that first responses go ahead of it.
        """
        async with self._turnstile:
            for _ in range(_TURNS):
                await asyncio.sleep(0)

    def is_new(self, event: int) -> bool:
        """A resumed gateway repeats events. The record copes; this spares a second reply."""
        if event in self._handled:
            return False
        if len(self._handled) >= _REMEMBERED:
            self._handled = dict.fromkeys(list(self._handled)[_REMEMBERED // 2 :])
        self._handled[event] = None
        return True


Interaction = discord.Interaction[Bot]
Commands = tuple[discord.app_commands.Command[Any, ..., None], ...]


def is_refusal(error: BaseException) -> bool:
    """Whether Discord said no. After any other failure, the request may have taken effect."""
    return isinstance(error, discord.HTTPException) and error.status < 500


def pauses() -> Iterator[int]:
    """Seconds to wait between tries."""
    pause = 1
    while True:
        yield pause
        pause = min(2 * pause, _LONGEST_PAUSE)


def sent_at(snowflake: int) -> int:
    """Discord's own timestamp, so that no delay of ours counts against a player."""
    return (snowflake >> 22) + discord.utils.DISCORD_EPOCH
