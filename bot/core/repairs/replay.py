"""What a ruling does to a contest's results and standings, worked out a few players a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from operator import attrgetter

from bot.core.judging import results
from bot.core.judging.results import Change
from bot.core.ranking import standings
from bot.core.ranking.standings import Row, Total
from bot.core.record import exposure
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db
from bot.core.storage.turns import UnfinishedError

RESULTS_A_TURN = 700

Move = tuple[Row | None, Row | None]


@dataclass
class _Progress:
    to_do: set[int]
    done: dict[bytes, int] = field(default_factory=dict)
    """By mask."""
    changes: dict[int, list[Change]] = field(default_factory=dict)
    before: dict[int, Total | None] = field(default_factory=dict)
    """Everyone's totals, once there is a change to compare them with."""
    after: dict[int, Total | None] = field(default_factory=dict)
    """Those of the players in `changes`."""
    touches: int = 0
    moves: list[Move] | None = None
    """Of a large field, from the turn before the last. They are only shown, and never stored."""

    def take_back(self, touched: Sequence[int | bytes]) -> int:
        """Have those who did something since the last turn judged afresh. Gives their count."""
        news, self.touches = set(touched[self.touches :]), len(touched)
        self.to_do |= {who for who in news if isinstance(who, int)}
        self.to_do |= {self.done[who] for who in self.done.keys() & news}
        return len(news)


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
        # More than arrived since the last turn, or a rush could put off the end for ever.
        share = progress.take_back(db.notes.touched) + RESULTS_A_TURN // max(1, len(puzzles))
    _judge(db, contest, puzzles, progress, nsmallest(share, progress.to_do))
    if progress.to_do:
        raise UnfinishedError
    if progress.moves is None:
        progress.moves = _moves(db, contest, progress) if progress.changes else []
        if db.notes and not player and len(progress.before) > RESULTS_A_TURN:
            raise UnfinishedError  # Storing it all is enough for one turn.
    changes = [change for who in sorted(progress.changes) for change in progress.changes[who]]
    changes.sort(key=attrgetter("puzzle.position"))
    return changes, progress.moves


def _judge(
    db: Db, contest: Contest, puzzles: Sequence[Puzzle], progress: _Progress, players: list[int]
) -> None:
    for player in players:
        progress.to_do.remove(player)
        progress.done[exposure.mask(db, player)] = player
        progress.changes.pop(player, None)
        progress.after.pop(player, None)
    changes = [change for puzzle in puzzles for change in results.review(db, puzzle, players)]
    if progress.before:
        progress.before |= dict.fromkeys(players) | standings.totals(db, contest, players)
    elif changes:
        progress.before |= standings.totals(db, contest)
    with db.savepoint(keep=False):
        results.store(db, changes)
        totals = standings.totals(db, contest, {change.player for change in changes})
    for change in changes:
        progress.changes.setdefault(change.player, []).append(change)
        progress.after[change.player] = totals.get(change.player)


def _moves(db: Db, contest: Contest, progress: _Progress) -> list[Move]:
    def rows(totals: dict[int, Total | None]) -> dict[int, Row]:
        counted = {player: total for player, total in totals.items() if total}
        return {row.player: row for row in standings.ranked(db, contest.guild, counted)}

    before, after = rows(progress.before), rows(progress.before | progress.after)
    pairs = ((before.get(player), after.get(player)) for player in after | before)
    return [(was, now) for was, now in pairs if _line(was) != _line(now)]


def _line(row: Row | None) -> tuple[int, int, int] | None:
    return (row.rank, row.score, row.ms) if row else None
