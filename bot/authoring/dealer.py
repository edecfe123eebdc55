"""Fresh puzzles for practice and races: from stock, or else made while the member waits."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from bot.authoring.allowance import Allowance
from bot.authoring.problems import InputError
from bot.authoring.proving import generating
from bot.authoring.workshop import Workshop
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.record import games
from bot.core.record.contests import Contest
from bot.core.record.games import Variety
from bot.core.record.lookup import Visit
from bot.core.storage.database import Database, Db

T = TypeVar("T")

GAMES_A_DAY = 200
MOST_WAITING = 8
"""Members for whom puzzles are being made at once."""
_USUAL = "medium"
_STAPLES = 60
"""With two of each variety in demand, they fit in the stock."""
_MEMBERS, _STOCK = 1, 2
"""Two owners, so that a member never waits behind the stock."""

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, database: Database, workshop: Workshop) -> None:
        self._database, self._workshop = database, workshop
        self._allowance = Allowance(GAMES_A_DAY, "Your last puzzle is still on its way.")
        self._waiting = 0
        self._failed: set[Variety] = set()

    async def deal(self, visit: Visit, asked: Variety, use: Callable[[Db, Visit, Contest], T]) -> T:
        """`use` takes a puzzle out of stock. Any part of `asked` may be empty."""

        def take(db: Db, proved: ProvedPuzzle | None = None) -> list[T]:
            found = games.add_to_stock(db, exact, proved) if proved else games.from_stock(db, loose)
            return [use(db, visit, found)] if found else []

        with self._allowance.proof(visit.player, visit.now):
            exact, loose = await asyncio.to_thread(_understood, asked)
            if dealt := await self._database.write(take):
                return dealt[0]
            if self._waiting >= MOST_WAITING:
                raise RefusedError("Many are asking for puzzles. Try again in a moment.")
            self._waiting += 1
            try:
                proved = await self._make(exact, _MEMBERS)
            finally:
                self._waiting -= 1
            return (await self._database.write(take, proved))[0]

    async def restock(self) -> None:
        """One puzzle, if the workers are idle. A host where nobody plays keeps no stock."""
        if self._waiting or not self._workshop.is_idle:
            return
        if not (asked := await self._database.read(games.in_demand)):
            return
        wanted = Counter(asked * 2) | Counter(await asyncio.to_thread(_staples))
        lacking = wanted - await self._database.read(games.stock)
        if variety := next((each for each in lacking if each not in self._failed), None):
            try:
                proved = await self._make(variety, _STOCK)
            except InputError as error:
                log.warning("%s is left out of the stock: %s", variety, type(error).__name__)
                self._failed.add(variety)
            else:
                await self._database.write(games.add_to_stock, variety, proved)

    async def _make(self, variety: Variety, owner: int) -> ProvedPuzzle:
        order = await asyncio.to_thread(generating.read_order, *variety)
        proved = await self._workshop.for_game(order, owner)
        self._failed.discard(variety)
        return proved


def _understood(asked: Variety) -> tuple[Variety, Variety]:
    """What to make, and what would do from stock."""
    genres = [asked.genre] if asked.genre else [g.name for g in generating.shuffled_genres()]
    each = (generating.read_order(name, asked.size, asked.difficulty or _USUAL) for name in genres)
    first = next(each)
    fitting = (
        first if asked.genre or first.is_usual else next((o for o in each if o.is_usual), first)
    )
    exact = _variety(fitting)
    if asked.genre:
        return exact, exact
    return exact, Variety("*", exact.size if asked.size else "*", exact.difficulty)


def _variety(order: generating.Order) -> Variety:
    return Variety(order.genre.name, f"{order.grid.rows}x{order.grid.cols}", order.difficulty.value)


@cache
def _staples() -> list[Variety]:
    genres = generating.shuffled_genres()[:_STAPLES]
    return [_variety(generating.read_order(genre.name, "", _USUAL)) for genre in genres]
