"""When a player's time is up: at the close or the end of their round, or after an outage."""

from bot.core.judging import results
from bot.core.ranking import scorecards
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import (
    outages,
)
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def round_ends(db: Db, puzzle: Puzzle, player: int) -> int | None:
    """The last instant that counts, if the puzzle is in a round that the player has begun."""
    began = _round_began(db, puzzle, player)
    return None if began is None else results.referee_for(db, puzzle).round_ends(began)


def is_in_grace(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """Whether their time is up, but an outage lets them still send what it may have held up."""
    ends = round_ends(db, puzzle, visit.player)
    due = puzzle.contest.closes if ends is None else ends + 1
    if puzzle.public is not None or not outages.is_in_grace(db, due, visit.now):
        return False
    result = results.result_of(db, puzzle, visit.player)
    return bool(result and result.ms is None and not result.unranked)


def time_is_up(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    ends = round_ends(db, puzzle, visit.player)
    return puzzle.contest.is_closed(visit.now) or (ends is not None and visit.now > ends)


def scorecard_of(db: Db, puzzle: Puzzle, player: int) -> Scorecard | None:
    began = _round_began(db, puzzle, player)
    return None if began is None else scorecard_since(db, puzzle, player, began)


def scorecard_since(db: Db, puzzle: Puzzle, player: int, began: int) -> Scorecard:
    referee = results.referee_for(db, puzzle)
    ends = referee.round_ends(began)
    return scorecards.scorecard(db, puzzle.contest, player, ends, referee.grace_ends(ends + 1))


def _round_began(db: Db, puzzle: Puzzle, player: int) -> int | None:
    result = results.result_of(db, puzzle, player) if puzzle.contest.is_round else None
    if not result or result.started is None:
        return None
    began = result.started
    if began < puzzle.opens:  # They tested this one, and may have begun the rest since.
        sql = """SELECT max(started) FROM results
                 WHERE player = ? AND puzzle IN (SELECT id FROM puzzles WHERE contest = ?)"""
        began = db.value(sql, player, puzzle.contest.id)
    return began
