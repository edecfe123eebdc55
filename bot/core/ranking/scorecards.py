"""A player's total in a contest. In a round it has one time, and a bonus for time left."""

from dataclasses import dataclass

from bot.core.record.contests import Contest
from bot.core.storage.database import Db
from bot.core.times import MINUTE


@dataclass(frozen=True)
class Scorecard:
    """How one player's round stands."""

    ends: int
    """The last instant at which an answer counts."""
    unsolved: int
    points: int
    """With the bonus."""
    bonus: int
    ms: int
    grace_ends: int = 0
    """The last instant at which a late answer is kept, after an outage."""

    def is_over(self, now: int) -> bool:
        return now > self.ends

    def is_in_grace(self, now: int) -> bool:
        return self.ends < now <= self.grace_ends


def totals_sql(contest: Contest, condition: str = "") -> str:
    """`player`, `points`, `ms`, `solves` and `bonus`, over the results that meet `AND ...`.

    A result's own time holds only its own penalties. A round's holds those of every puzzle that
    was played for a rank, solved or not, or wrong entries on the last one would be free.
    """
    terms, puzzles = contest.terms, f"FROM puzzles WHERE contest = {contest.id}"
    if not contest.is_round:
        return f"""
            SELECT player, sum(points) AS points, coalesce(sum(ms), 0) AS ms, count(ms) AS solves,
                   0 AS bonus
            FROM (SELECT player, points, iif(unranked IS NULL, ms, NULL) AS ms
                  FROM results WHERE puzzle IN (SELECT id {puzzles}) {condition})
            GROUP BY player"""
    # By the results where there are any, since a preview compares old ones under a new ruling.
    needed = f"""SELECT count(*) {puzzles} AND (NOT voided OR EXISTS (
        SELECT 1 FROM results WHERE puzzle = puzzles.id AND player = sums.player))"""
    return f"""
        SELECT player, points + bonus AS points, ms, solves, bonus FROM (
            SELECT *, (solves > 0 AND solves + void = ({needed}))
                      * {terms.time_bonus} * max(0, ({terms.limit} - ms) / {MINUTE}) AS bonus
            FROM (
                SELECT player, sum(points) AS points, count(solved) AS solves, sum(void) AS void,
                       coalesce(max(0, max(solved) + sum(penalties)), 0) AS ms
                FROM (SELECT player, points, unranked IS 'void' AS void,
                             iif(unranked IS NULL, ms - wrong * {terms.penalty}, NULL) AS solved,
                             iif(unranked IN ('void', 'exposed'), 0, wrong * {terms.penalty})
                                 AS penalties
                      FROM results WHERE puzzle IN (SELECT id {puzzles}) {condition})
                GROUP BY player) AS sums)"""


def scorecard(db: Db, contest: Contest, player: int, ends: int, grace_ends: int = 0) -> Scorecard:
    unsolved = """SELECT count(*) FROM puzzles p WHERE contest = ?2 AND NOT voided AND NOT EXISTS (
        SELECT 1 FROM results WHERE puzzle = p.id AND player = ?1
            AND (ms IS NOT NULL AND unranked IS NOT 'late' AND unranked IS NOT 'held_up'
                 OR unranked = 'gave_up'))"""
    sql = f"SELECT ({unsolved}), points, bonus, ms FROM ({totals_sql(contest, 'AND player = ?1')})"
    left, points, bonus, ms = db.rows(sql, player, contest.id)[0]
    return Scorecard(ends, left, points, bonus, ms, grace_ends)


def bonuses(db: Db, contest: Contest) -> dict[int, int]:
    """By player."""
    return db.mapping(f"SELECT player, bonus FROM ({totals_sql(contest)})")


def bonus_of(db: Db, contest: Contest, player: int) -> int:
    return int(db.value(f"SELECT bonus FROM ({totals_sql(contest, 'AND player = ?')})", player))
