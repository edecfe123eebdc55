"""Fresh puzzles for practice and races: from stock, or else made while the member waits."""

import asyncio
import json
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from typing import TypeVar

from bot.authoring.allowance import Allowance
from bot.authoring.problems import InputError
from bot.authoring.proving import generating
from bot.authoring.reading import keeping
from bot.authoring.reading.catalogue import genre_list
from bot.authoring.workshop import Workshop
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.record import games, kept_genres
from bot.core.record.contests import Contest
from bot.core.record.games import Variety
from bot.core.record.kept_genres import KeptGenre
from bot.core.record.lookup import Visit
from bot.core.storage.database import Database, Db

T = TypeVar("T")

GAMES_A_DAY = 200
MOST_WAITING = 8
"""Members for whom puzzles are being made at once."""
_IN_DEMAND = 12
"""The varieties last dealt, of which two each are kept."""
_AT_EVERY_LEVEL = 4
"""Genres that are also kept easy and hard, for whoever names only a difficulty."""
_LONGEST_RUSH = 45
"""Seconds for which a puzzle that is not in stock waits for a rush to pass."""
_USUAL = "medium"
_MEMBERS, _STOCK = 1, 2
"""Two owners, so that a member never waits behind the stock."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Wish:
    order: generating.Order
    ranked: bool = True
    """Its key cannot be guessed, which only a race needs."""

    @property
    def shelf(self) -> str:
        """Servers' own genres can share a name and be redefined, so their rules are part of it."""
        genre, grid, own = self.order.genre, self.order.grid, self.order.genre.origin.frozen
        words = [genre.name, f"{grid.rows}x{grid.cols}", self.order.difficulty.value]
        words += [sha256(json.dumps(own).encode()).hexdigest()] if own else []
        return " ".join(words + ["unranked"] * (not self.ranked))


class Dealer:
    def __init__(self, database: Database, workshop: Workshop) -> None:
        self._database, self._workshop = database, workshop
        self._allowance = Allowance(GAMES_A_DAY, "Your last puzzle is still on its way.")
        self._waiting = 0
        self._dealt: list[_Wish] = []
        """Latest first."""
        self._failed: set[str] = set()
        self.calm = asyncio.Event()
        """No rush is on. Even an idle worker slows the bot, where two threads share a core."""
        self.calm.set()

    async def deal(
        self,
        visit: Visit,
        asked: Variety,
        use: Callable[[Db, Contest], T],
        *,
        ranked: bool,
        on_wait: Callable[[], Awaitable[object]],
    ) -> T:
        """`use` takes a puzzle out of stock. Any part of `asked` may be empty."""

        def take(db: Db) -> tuple[str, T] | None:
            found = games.from_stock(db, fitting)
            return found and (found[0], use(db, found[1]))

        def shelve_and_take(db: Db, shelf: str, proved: ProvedPuzzle) -> tuple[str, T]:
            return shelf, use(db, games.add_to_stock(db, shelf, proved))

        with self._allowance.proof(visit.player, visit.now):
            kept = await self._database.read(kept_genres.of, visit.server)
            own = keeping.named(kept, asked.genre)
            fitting = await asyncio.to_thread(_fitting, asked, ranked, own)
            if not (dealt := await self._database.write(take)):
                wish = secrets.choice([each for each in fitting.values() if each.ranked == ranked])
                proved = await self._make_for_member(wish, on_wait)
                dealt = await self._database.write(shelve_and_take, wish.shelf, proved)
        wish = fitting[dealt[0]]
        self._dealt = [wish, *(w for w in self._dealt if w.shelf != wish.shelf)][:_IN_DEMAND]
        return dealt[1]

    async def restock(self) -> None:
        """One puzzle, if the workers are idle. What failed is not tried again by this process."""
        if self._waiting or not (self.calm.is_set() and self._workshop.is_idle):
            return
        staples = await asyncio.to_thread(_staples)
        wishes = {wish.shelf: wish for wish in (*self._dealt, *staples)}
        wanted = Counter(wish.shelf for wish in self._dealt * 2) | Counter(wishes.keys())
        lacking = wanted - await self._database.read(games.stock)
        if shelf := next((each for each in lacking if each not in self._failed), None):
            try:
                proved = await self._make(wishes[shelf], _STOCK)
            except InputError as error:
                log.info("%s is left out of the stock: %s", shelf, type(error).__name__)
                self._failed.add(shelf)
            else:
                await self._database.write(games.add_to_stock, shelf, proved, wanted)

    async def _make_for_member(
        self, wish: _Wish, on_wait: Callable[[], Awaitable[object]]
    ) -> ProvedPuzzle:
        if self._waiting >= MOST_WAITING:
            raise RefusedError("Many are asking for puzzles. Try again in a moment.")
        self._waiting += 1
        telling = asyncio.ensure_future(on_wait())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.calm.wait(), _LONGEST_RUSH)
            return await self._make(wish, _MEMBERS)
        finally:
            self._waiting -= 1
            await telling

    async def _make(self, wish: _Wish, owner: int) -> ProvedPuzzle:
        proved = await self._workshop.for_game(wish.order, owner, ranked=wish.ranked)
        self._failed.discard(wish.shelf)
        return proved


@lru_cache(maxsize=64)
def _fitting(asked: Variety, ranked: bool, own: KeptGenre | None) -> dict[str, _Wish]:
    """By shelf, all that would do."""
    defined = [*filter(None, keeping.known([own] if own else []).values())]
    genres = [asked.genre] if asked.genre else [g.name for g in generating.shuffled_genres()]
    level = asked.difficulty or _USUAL
    orders = [generating.read_order(name, asked.size, level, None, defined) for name in genres]
    usual = [order for order in orders if order.is_usual] or orders
    wishes = (_Wish(order, safe) for order in usual for safe in (ranked, True))
    return {wish.shelf: wish for wish in wishes}


@cache
def _staples() -> list[_Wish]:
    """One of every genre, the quickest to make first. They are the same after a restart."""
    tuned = sorted(genre.name for genre in generating.shuffled_genres())
    rest = [genre.name for genre in genre_list() if genre.name not in tuned]
    wanted = [(name, _USUAL) for name in tuned]
    wanted += [(name, level) for name in tuned[:_AT_EVERY_LEVEL] for level in ("easy", "hard")]
    wanted += [(name, _USUAL) for name in rest]
    return [_Wish(generating.read_order(name, "", level)) for name, level in wanted]
