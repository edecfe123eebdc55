"""What a ruling does to a contest's results and standings, worked out a few players a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest

from bot.core import exposure, results, standings
from bot.core.contests import Contest, Puzzle
from bot.core.database import Db
from bot.core.results import Change
from bot.core.standings import Row, Total
from bot.core.turns import UnfinishedError

RESULTS_A_TURN = 1000

Move = tuple[Row | None, Row | None]


@dataclass
class _Progress:
    to_do: set[int]
    done: dict[bytes, int] = field(default_factory=dict)
    """By mask."""
    changes: dict[int, list[Change]] = field(default_factory=dict)
    totals: dict[int, Total | None] = field(default_factory=dict)
    """Of the players in `changes`, once those are made."""

    def take_back(self, touched: set[int | bytes]) -> None:
        self.to_do |= {who for who in touched if isinstance(who, int)}
        self.to_do |= {self.done[who] for who in self.done.keys() & touched}


def replay(
    db: Db,
    contest: Contest,
    puzzles: Sequence[Puzzle],
    basis: object,
    player: int | None = None,
    since: int = 0,
) -> tuple[list[Change], list[Move]]:
    """Judge one player again, or all who had not solved before `since`. Stores nothing.

    `basis` is all that a result rests on, but for the player's own record. Gives the changes,
    and each row of the standings that would differ, before and after.
    """

    def begin() -> _Progress:
        return _Progress({player} if player else results.players_in(db, puzzles, since))

    if db.notes is None or player:
        progress = begin()
        share = len(progress.to_do)
    else:
        progress = db.notes.kept(("replay", contest.id), basis, begin)
        touched, db.notes.touched = db.notes.touched, set()
        progress.take_back(touched)
        # More than arrived since the last turn, or a rush could put off the end for ever.
        share = len(touched) + max(1, RESULTS_A_TURN // max(1, len(puzzles)))
    _judge(db, contest, puzzles, progress, nsmallest(share, progress.to_do))
    if progress.to_do:
        raise UnfinishedError
    changes = [change for who in sorted(progress.changes) for change in progress.changes[who]]
    changes.sort(key=lambda change: change.puzzle.position)
    return changes, _moves(db, contest, progress.totals) if changes else []


def _judge(
    db: Db, contest: Contest, puzzles: Sequence[Puzzle], progress: _Progress, players: list[int]
) -> None:
    for player in players:
        progress.to_do.remove(player)
        progress.done[exposure.mask(db, player)] = player
        progress.changes.pop(player, None)
        progress.totals.pop(player, None)
    changes = [change for puzzle in puzzles for change in results.review(db, puzzle, players)]
    with db.savepoint(keep=False):
        results.store(db, changes)
        totals = standings.totals(db, contest, {change.player for change in changes})
    for change in changes:
        progress.changes.setdefault(change.player, []).append(change)
        progress.totals[change.player] = totals.get(change.player)


def _moves(db: Db, contest: Contest, changed: dict[int, Total | None]) -> list[Move]:
    old = standings.totals(db, contest)
    new = {player: total for player, total in (old | changed).items() if total}
    before, after = (
        {row.player: row for row in standings.ranked(db, contest.guild, totals)}
        for totals in (old, new)
    )
    pairs = ((before.get(player), after.get(player)) for player in after | before)
    return [(was, now) for was, now in pairs if _line(was) != _line(now)]


def _line(row: Row | None) -> tuple[int, int, int] | None:
    return (row.rank, row.score, row.ms) if row else None
