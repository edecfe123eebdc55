"""Word of one's own result, and of a streak in danger, for those who have asked for it.

A post is owed to all whom it may concern. What it says, if anything, is worked out as it is sent.
"""

from dataclasses import dataclass, replace

from bot.core.judging.referee import Result
from bot.core.playing import progress
from bot.core.ranking import history, standings, streaks
from bot.core.ranking.standings import Leaderboard, Row, Scope
from bot.core.ranking.streaks import Streak
from bot.core.record import contests, outbox
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Kind, Post
from bot.core.storage.database import Db, listed

KINDS = (Kind.LAPSE, Kind.PLACING)
_WORTH_A_WARNING = 2
_RECENT = 8
"""Whoever has played none of a series' last contests is taken to have no streak in it."""


@dataclass(frozen=True)
class Placing:
    places: list[tuple[Leaderboard, Row]]
    """Overall, and in their division. There is none without a ranked solve."""
    solves: list[tuple[Puzzle, Result]]
    rating: tuple[int, int]
    """Before and after."""


@dataclass(frozen=True)
class Lapse:
    streaks: list[Streak]
    at: int


def subscribe(db: Db, visit: Visit) -> None:
    db.change("INSERT OR IGNORE INTO subscribers VALUES (?, ?)", visit.server, visit.player)


def unsubscribe(db: Db, visit: Visit, guild: int) -> None:
    db.change("DELETE FROM subscribers WHERE guild = ? AND player = ?", guild, visit.player)


def owe(db: Db, contest: Contest, kind: Kind, key: object, due: int) -> None:
    among = [contest.id]
    if kind is Kind.LAPSE:
        among = contests.opened_ids(db, contest.guild, contest.series, due)[:_RECENT]
    sql = f"""SELECT player FROM subscribers s WHERE guild = ? AND EXISTS (
                  SELECT 1 FROM puzzles p CROSS JOIN results r
                  WHERE p.contest IN {listed(among)} AND r.puzzle = p.id AND r.player = s.player)"""
    outbox.owe_each(db, contest, kind, key, due, dict.fromkeys(db.column(sql, contest.guild), ""))


def is_wanted(db: Db, post: Post, contest: Contest, now: int) -> bool:
    sql = "SELECT 1 FROM subscribers WHERE guild = ? AND player = ?"
    if not db.value(sql, post.guild, post.player):
        return False
    if post.kind is Kind.LAPSE:
        return bool(lapse(db, post, contest, now).streaks)
    is_rated = history.rating_change(db, contest, post.player or 0) is not None
    return is_rated or not history.is_current(db, post.guild, now)


def placing(db: Db, post: Post, contest: Contest, now: int) -> Placing | None:
    """None until the results are final and the ratings have followed them."""
    visit = _visit(post, now)
    rating = history.rating_change(db, contest, visit.player)
    if not rating or contest.is_hidden(now) or not history.is_current(db, post.guild, now):
        return None
    boards = [whole := standings.board(db, visit, Scope.WEEK, contest.id)]
    if whole.own_division:
        boards.append(standings.board(db, visit, Scope.WEEK, contest.id, group=whole.own_division))
    places = [(each, row) for each in boards for row in each.rows if row.player == visit.player]
    return Placing(places, whole.own, rating)


def lapse(db: Db, post: Post, contest: Contest, now: int) -> Lapse:
    """The streaks that the next deadline will cut, if the player can still save them."""
    visit, deadlines = _visit(post, now), streaks.deadlines(db, contest)
    at = min((ends for ends in deadlines if ends > post.due), default=0)
    if now >= at or not any(
        each.puzzle.opens >= deadlines[at] and _can_rank(each)
        for each in progress.listing(db, visit, contest.id)
    ):
        return Lapse([], at)

    def is_cut(streak: Streak) -> bool:
        length = streaks.of_days if streak.in_days else streaks.of_contests
        return length(db, replace(visit, now=at), visit.player, streak.series) < streak.length

    own = (s for s in streaks.of_player(db, visit, visit.player) if s.series == contest.series)
    return Lapse([s for s in own if s.length >= _WORTH_A_WARNING and is_cut(s)], at)


def _can_rank(listed: progress.Listed) -> bool:
    return not (listed.time_is_up or (listed.result and listed.result.unranked))


def _visit(post: Post, now: int) -> Visit:
    return Visit(post.guild, post.player or 0, now)
