"""A player's total in a contest. In a round it has one time, and a bonus for time left."""

from dataclasses import dataclass

from bot.core.judging import results
from bot.core.record.contests import Contest
from bot.core.storage.database import Db
from bot.core.times import MINUTE

COUNTED = "unranked IS NULL AND ms IS NOT NULL"
_WARNING = 5 * MINUTE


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
    grace_ends: int
    """The last instant at which a late answer is kept, after an outage; 0 if none is."""
    warns: int
    """When the player is told that time is short."""
    unanswered: int | None
    """While verdicts wait for the close. Until then, none is solved."""

    def is_over(self, now: int) -> bool:
        return now > self.ends

    def is_in_grace(self, now: int) -> bool:
        return self.ends < now <= self.grace_ends


def totals_sql(contest: Contest, condition: str = "") -> str:
    """`player`, `points`, `ms`, `solves` and `bonus`, over the results that meet `AND ...`.

    A result's own time holds only its own penalties. A round's holds those of every puzzle that
    was played for a rank, solved or not, or wrong entries on the last one would be free.
    """
    terms, counted = contest.terms, counted_sql(contest, condition)
    if not contest.is_round:
        return f"""
            SELECT player, sum(points) AS points, coalesce(sum(ms), 0) AS ms, count(ms) AS solves,
                   0 AS bonus
            FROM (SELECT player, points, iif(unranked IS NULL, ms, NULL) AS ms FROM ({counted}))
            GROUP BY player"""
    # By the results where there are any, since a preview compares old ones under a new ruling.
    needed = f"""SELECT count(*) FROM puzzles WHERE contest = {contest.id} AND (NOT voided
        OR EXISTS (SELECT 1 FROM results WHERE puzzle = puzzles.id AND player = sums.player))"""
    return f"""
        SELECT player, points + bonus AS points, ms, solves, bonus FROM (
            SELECT *, (solves > 0 AND (solves = {terms.best} OR solves + void = ({needed})))
                      * {terms.time_bonus} * max(0, ({terms.limit} - ms) / {MINUTE}) AS bonus
            FROM (
                SELECT player, sum(points) AS points, count(solved) AS solves, sum(void) AS void,
                       coalesce(max(0, max(solved) + sum(penalties)), 0) AS ms
                FROM (SELECT player, points, unranked IS 'void' AS void,
                             iif(unranked IS NULL, ms - wrong * {terms.penalty}, NULL) AS solved,
                             iif(unranked IN ('void', 'exposed'), 0, wrong * {terms.penalty})
                                 AS penalties
                      FROM ({counted}))
                GROUP BY player) AS sums)"""


def counted_sql(contest: Contest, condition: str = "") -> str:
    """Its rows of `results`. Of a player with as many solves as `best`, those alone."""
    rows = f"""FROM results
               WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = {contest.id}) {condition}"""
    if not (best := contest.terms.best):
        return f"SELECT * {rows}"
    best_first = f"({COUNTED}) DESC, points DESC, ms, puzzle"
    return f"""SELECT * FROM (
                   SELECT *, sum({COUNTED}) OVER (PARTITION BY player) AS solves,
                          row_number() OVER (PARTITION BY player ORDER BY {best_first}) AS nth
                   {rows}) WHERE nth <= {best} OR solves < {best}"""


def scorecard(db: Db, contest: Contest, player: int, ends: int, grace_ends: int) -> Scorecard:
    sql = """SELECT id FROM puzzles p WHERE contest = ? AND NOT voided AND NOT EXISTS (
        SELECT 1 FROM results WHERE puzzle = p.id AND player = ? AND (
            unranked = 'gave_up'
            OR ms IS NOT NULL AND coalesce(unranked, '') NOT IN ('late', 'held_up')))"""
    left = set(db.column(sql, contest.id, player))
    sql = f"SELECT points, bonus, ms FROM ({totals_sql(contest, 'AND player = ?')})"
    points, bonus, ms = db.rows(sql, player)[0]
    warns = ends - min(_WARNING, contest.terms.limit // 5)
    unanswered = len(left - results.answered(db, contest, player)) if contest.is_sealed else None
    return Scorecard(ends, len(left), points, bonus, ms, grace_ends, warns, unanswered)


def bonuses(db: Db, contest: Contest) -> dict[int, int]:
    """By player."""
    return db.mapping(f"SELECT player, bonus FROM ({totals_sql(contest)})")
