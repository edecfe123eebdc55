"""Folding closed contests into seasons, all-time totals and ratings, oldest first."""

import json
from collections.abc import Collection
from sqlite3 import Row

from bot.core.ranking import rating, scorecards
from bot.core.ranking.rating import Skill
from bot.core.record import contests, outages, series, writes
from bot.core.record.contests import Contest
from bot.core.storage.database import Db

RATED_A_TURN = 400
"""The ratings of a larger field are worked out between turns."""
_EVER = 1 << 62
_TRIED = """puzzle IN (SELECT id FROM puzzles WHERE contest = ?)
    AND coalesce(unranked, 'late') IN ('late', 'guesses', 'gave_up', 'held_up')
    AND coalesce(started, 0) < ?"""


def settle_next(db: Db, now: int) -> bool:
    """Bring one contest's part of the history up to date. False if all of it already is."""
    if not (contest := contests.next_to_settle(db, now)):
        return False
    field = [] if contest.is_standing else _field(db, contest)
    skills = _rated(db, contest, field)
    players = take_out(db, contest) | _put_in(db, contest, field, skills)
    _update_ratings(db, contest.guild, players)
    writes.settle(db, contest)
    return True


def take_out(db: Db, contest: Contest) -> set[int]:
    """Remove a contest from the history. Later ones are settled again, as ratings build on it."""
    old = db.rows("DELETE FROM finishes WHERE contest = ? RETURNING *", contest.id)
    db.change_each(
        """UPDATE careers
           SET points = points - column3, ms = ms - column4, solves = solves - column5,
               weeks = weeks - 1
           FROM ({rows}) WHERE guild = column1 AND player = column2""",
        [(contest.guild, row["player"], row["points"], row["ms"], row["solves"]) for row in old],
    )
    since = min(old[0]["closes"], contest.closes) if old else contest.closes
    writes.unsettle_from(db, contest, since)
    return {row["player"] for row in old}


def reopen(db: Db, contest: Contest) -> None:
    """For a contest that is open again, or about to be removed."""
    _update_ratings(db, contest.guild, take_out(db, contest))


def _field(db: Db, contest: Contest) -> list[Row]:
    if contest.is_round:
        return _field_of_round(db, contest)
    # A start with no solve in time comes last, or giving up would protect a rating.
    return db.rows(
        f"""SELECT player, sum(points) AS points, coalesce(sum(ms), 0) AS ms, count(ms) AS solves,
                  rank() OVER (ORDER BY sum(points) DESC, count(ms) = 0, sum(ms)) AS rank
           FROM (SELECT player, points, CASE WHEN unranked IS NULL THEN ms END AS ms FROM results
                 WHERE {_TRIED})
           GROUP BY player ORDER BY rank, player""",
        *(contest.id, contest.closes),
    )


def _field_of_round(db: Db, contest: Contest) -> list[Row]:
    return db.rows(
        f"""SELECT player, points, ms, solves,
                   rank() OVER (ORDER BY points DESC, solves = 0, ms) AS rank
            FROM ({scorecards.totals_sql(contest)})
            WHERE player IN (SELECT player FROM results WHERE {_TRIED}) ORDER BY rank, player""",
        *(contest.id, contest.closes),
    )


def _rated(db: Db, contest: Contest, field: list[Row]) -> list[Skill]:
    players, ranks = [row["player"] for row in field], [row["rank"] for row in field]
    before = _skills(db, contest.guild, players, (contest.closes, contest.id))
    if db.notes is None or len(field) <= RATED_A_TURN:
        after = rating.after_contest(before, ranks)
    else:
        after = rating.collected(
            db.notes.gathered("heats", (before, ranks), rating.heats(before, ranks))
        )
    spared = outages.held_up(db, contest, players)
    return [
        new.no_worse_than(old) if player in spared else new
        for player, old, new in zip(players, before, after, strict=True)
    ]


def _put_in(db: Db, contest: Contest, field: list[Row], after: list[Skill]) -> set[int]:
    guild = contest.guild
    db.change_each(
        "INSERT INTO finishes {rows}",
        [
            (contest.id, row["player"], guild, contest.closes, *row[1:4], *skill)
            for row, skill in zip(field, after, strict=True)
        ],
    )
    db.change_each(
        """INSERT INTO careers (guild, player, points, ms, solves, weeks) {rows}
           ON CONFLICT DO UPDATE
           SET points = points + excluded.points, ms = ms + excluded.ms,
               solves = solves + excluded.solves, weeks = weeks + 1""",
        [(guild, *row[:4], 1) for row in field],
    )
    if field:
        writes.join_season(db, contest, _open_season(db, contest))
    return {row["player"] for row in field}


def _open_season(db: Db, contest: Contest) -> int:
    where = (contest.guild, contest.series)
    season = contests.latest_season(db, *where)
    sql = "SELECT count(*) FROM contests WHERE guild = ? AND series = ? AND season = ?"
    return int(
        season + (db.value(sql, *where, season) >= series.of(db, *where).settings.season_weeks)
    )


def _skills(db: Db, guild: int, players: Collection[int], before: tuple[int, int]) -> list[Skill]:
    rows = db.rows(
        """SELECT mu, sigma FROM json_each(?1) LEFT JOIN finishes ON player = value AND contest = (
               SELECT contest FROM finishes
               WHERE player = value AND guild = ?2 AND (closes, contest) < (?3, ?4)
               ORDER BY closes DESC, contest DESC LIMIT 1)
           ORDER BY key""",
        *(json.dumps(list(players)), guild, *before),
    )
    return [Skill() if row["mu"] is None else Skill(*row) for row in rows]


def _update_ratings(db: Db, guild: int, players: set[int]) -> None:
    skills = zip(players, _skills(db, guild, players, (_EVER, 0)), strict=True)
    db.change_each(
        """UPDATE careers SET rating = column3
           FROM ({rows}) WHERE guild = column1 AND player = column2""",
        [(guild, player, skill.rating) for player, skill in skills],
    )
    db.change("DELETE FROM careers WHERE guild = ? AND weeks = 0", guild)
