"""What a ruling would do to results and standings, worked out a batch of players a turn.

Only counts and a few examples are kept. Play between the turns may make it a little out of date,
which is harmless: the ruling itself is applied to the record as it then stands.
"""

from array import array
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from heapq import nsmallest
from itertools import accumulate

from bot.core.judging import results
from bot.core.judging.results import Change
from bot.core.ranking import rejudging, standings
from bot.core.ranking.rejudging import Job
from bot.core.ranking.standings import Row, Total
from bot.core.record import batches, servers
from bot.core.record.contests import Contest
from bot.core.storage.database import Db
from bot.core.storage.turns import UnfinishedError

SHOWN = 20
_LONGEST = 2**38
"""Eight years, so that a score and a time make one number."""

Move = tuple[Row | None, Row | None]
_Totals = tuple[Total | None, Total | None]


@dataclass
class Forecast:
    changes: list[Change] = field(default_factory=list)
    """The first few that a player would notice."""
    changed: int = 0
    """How many of those there are."""
    solves_lost: int = 0
    checksum: int = 0
    _after: int | None = 0
    _leaders: dict[int, _Totals] = field(default_factory=dict)
    """The best, before or after, and the players in `changes`."""
    _merits: tuple["array[int]", ...] = field(default_factory=lambda: (array("q"), array("q")))
    """Everyone's, before and after, from which a rank is counted."""

    def moves(self, db: Db, guild: int) -> list[Move]:
        """The rows that would differ, among the leaders and the players in `changes`."""
        names = servers.names_of(db, guild, self._leaders)
        ranks = [
            _ranks(merits, [_merit(pair[side]) for pair in self._leaders.values()])
            for side, merits in enumerate(self._merits)
        ]

        def row(player: int, side: int) -> Row | None:
            total = self._leaders[player][side]
            rank = ranks[side][_merit(total)]
            return Row(rank, rank, player, names[player], *total) if total else None

        order = sorted(self._leaders, key=lambda player: _merit(self._leaders[player][1]))
        pairs = ((row(player, 0), row(player, 1)) for player in order)
        return [(was, now) for was, now in pairs if _line(was) != _line(now)]

    def advance(self, db: Db, job: Job, contest: Contest, only: int | None) -> bool:
        """Take in the next batch. False once there is none."""
        batch = batches.after(db, contest, self._after or 0)
        players = judged = batch.players
        if only:
            judged = [only] * (batch.after < only <= (batch.last or only))
            players = [*{*players, *judged}]
        found = rejudging.changes(db, job, contest, judged)
        before = standings.totals(db, contest, players)
        with db.savepoint(keep=False):
            results.store(db, found)
            after = standings.totals(db, contest, players) if found else before
        self._count(found)
        self._rank(before, after)
        self._after = batch.last
        return batch.last is not None

    def _count(self, found: list[Change]) -> None:
        noticed = [change for change in found if change.words]
        self.changes += noticed[: SHOWN - len(self.changes)]
        self.changed += len(noticed)
        self.solves_lost += sum(change.takes_a_solve for change in found)
        self.checksum += sum(change.checksum for change in found)

    def _rank(self, before: dict[int, Total], after: dict[int, Total]) -> None:
        for merits, totals in zip(self._merits, (before, after), strict=True):
            merits.extend(map(_merit, totals.values()))
        known = self._leaders | {who: (before.get(who), after.get(who)) for who in after | before}
        best = nsmallest(SHOWN, known, key=lambda who: min(map(_merit, known[who])))
        named = [change.player for change in self.changes if change.player in known]
        self._leaders = {who: known[who] for who in (*best, *named)}


def of(db: Db, job: Job, contest: Contest, basis: object, only: int | None) -> Forecast:
    """`basis` is all that a result rests on, but for the player's own record."""
    found = db.notes.kept("forecast", basis, Forecast) if db.notes else Forecast()
    while found.advance(db, job, contest, only):
        if db.notes:
            raise UnfinishedError
    return found


def _merit(total: Total | None) -> int:
    """The less the better."""
    return min(total.ms, _LONGEST - 1) - total.score * _LONGEST if total else _LONGEST


def _ranks(merits: "array[int]", wanted: list[int]) -> dict[int, int]:
    order = sorted(wanted)
    ahead = Counter(map(partial(bisect_right, order), merits))
    counts = accumulate(ahead[n] for n in range(len(order)))
    return {merit: 1 + count for merit, count in zip(order, counts, strict=True)}


def _line(row: Row | None) -> tuple[int, int, int] | None:
    return (row.rank, row.score, row.ms) if row else None
