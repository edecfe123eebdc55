"""Times when the bot could not take answers, and the one rule for them.

No clock stops and no deadline moves. An answer counts from the earliest instant at which the player
can show that they had it, and otherwise from its arrival. A grace follows each outage, in which
keys stay secret, an answer that is too late is kept without points, and no rating is lowered.
"""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from bot.core.record.contests import Contest
from bot.core.storage.database import Db, listed
from bot.core.times import DAY, MINUTE, SECOND

BEAT = 5 * SECOND
SILENCE = 2 * BEAT
"""With no heartbeat for this long the bot was away, though nothing else says so."""
SHORTEST_GRACE, LONGEST_GRACE = 5 * MINUTE, DAY


class Outage(NamedTuple):
    began: int
    """The last heartbeat before it."""
    ended: int
    until: int
    """The last instant of its grace."""


def note(db: Db, began: int, ended: int) -> Outage:
    """One that is noted again has lasted longer. So does a grace that it cuts into."""
    until = ended + min(max(ended - began, SHORTEST_GRACE), LONGEST_GRACE)
    db.change("DELETE FROM outages WHERE until >= ?1 AND began = ?1", began)
    db.change("UPDATE outages SET until = ?2 WHERE until BETWEEN ?1 AND ?2", began, until)
    db.insert("outages", began=began, ended=ended, until=until)
    return Outage(began, ended, until)


def last_return(db: Db) -> int:
    """When the latest ended, or 0. It differs whenever `during` does."""
    return int(db.value("SELECT iif(until, ended, 0) FROM outages ORDER BY id DESC LIMIT 1") or 0)


def during(db: Db, began: int, ended: int) -> list[Outage]:
    """Those that, with their grace, reach into this span."""
    sql = "SELECT began, ended, until FROM outages WHERE until >= ? AND began < ?"
    return [Outage(*row) for row in db.rows(sql, began, ended)]


def is_under_way(db: Db, now: int, since: float = inf) -> bool:
    """One is noted only when it ends, and the board may be answering before that."""
    return bool(db.value("SELECT heartbeat < min(?, ?) FROM installation", since, now - SILENCE))


def is_in_grace(db: Db, due: int, now: int) -> bool:
    """Whether an answer that has missed `due` is still taken."""
    return due <= now and (bool(during(db, now, due)) or is_under_way(db, now, due))


def due_sql(contest: Contest) -> str:
    """Of a row of `results`: the first instant that is too late."""
    return f"min({contest.closes}, started + {contest.terms.limit or contest.closes} + 1)"


def still_trying_sql(contest: Contest, since: int) -> str:
    """The rows of `results` that are ranked attempts, unsolved, whose time was not up by then."""
    secret = f"SELECT id FROM puzzles WHERE contest = {contest.id} AND public IS NULL"
    return f"""FROM results WHERE puzzle IN ({secret})
               AND solved IS NULL AND unranked IS NULL AND {due_sql(contest)} > {since}"""


def keys_wait(db: Db, contest: Contest, now: int) -> bool:
    """Whether its close fell in a grace that somebody can still use."""
    waits = (
        f"SELECT 1 {still_trying_sql(contest, o.began)}" for o in during(db, now, contest.closes)
    )
    return any(map(db.value, waits))


def held_up(db: Db, contest: Contest, players: Collection[int]) -> set[int]:
    """Those whose solve came in a grace, or whose time ran out in an outage or its grace."""
    due = due_sql(contest)
    sql = f"""
        SELECT player FROM results
        WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = {contest.id})
            AND player IN {listed(players)} AND coalesce(unranked, 'late') IN ('late', 'held_up')
            AND EXISTS (SELECT 1 FROM outages WHERE until >= started AND began < {due} AND iif(
                solved AND unranked IS NULL,
                started < ended AND solved BETWEEN ended AND until,
                {due} <= until))"""
    return set(db.column(sql))
