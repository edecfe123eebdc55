"""Folding closed contests into seasons, all-time totals and ratings, oldest first."""

from bot.core import contests, rating, servers
from bot.core.contests import Contest
from bot.core.database import Db
from bot.core.rating import Skill

_EVER = 1 << 62


def settle_next(db: Db, now: int) -> bool:
    """Bring one contest's part of the history up to date. False if all of it already is."""
    waiting = contests.contests_where(
        db, "NOT settled AND closes <= ? ORDER BY closes, id LIMIT 1", now
    )
    if not waiting:
        return False
    contest = waiting[0]
    players = take_out(db, contest)
    if not contest.is_standing:
        players |= _put_in(db, contest)
    _update_ratings(db, contest.guild, players)
    db.change("UPDATE contests SET settled = 1 WHERE id = ?", contest.id)
    return True


def take_out(db: Db, contest: Contest) -> set[int]:
    """Remove a contest from the history. Later ones are settled again, as ratings build on it."""
    old = db.rows("DELETE FROM finishes WHERE contest = ? RETURNING *", contest.id)
    db.executemany(
        """UPDATE careers
           SET points = points - ?, ms = ms - ?, solves = solves - ?, weeks = weeks - 1
           WHERE guild = ? AND player = ?""",
        [(row["points"], row["ms"], row["solves"], contest.guild, row["player"]) for row in old],
    )
    since = min(old[0]["closes"], contest.closes) if old else contest.closes
    db.change(
        "UPDATE contests SET settled = 0 WHERE guild = ? AND (closes, id) >= (?, ?) AND settled",
        *(contest.guild, since, contest.id),
    )
    return {row["player"] for row in old}


def reopen(db: Db, contest: Contest) -> None:
    """For a contest that is open again, or about to be removed."""
    _update_ratings(db, contest.guild, take_out(db, contest))


def _put_in(db: Db, contest: Contest) -> set[int]:
    # A start with no solve in time comes last, or giving up would protect a rating.
    field = db.rows(
        """SELECT player, sum(points) AS points, coalesce(sum(ms), 0) AS ms, count(ms) AS solves,
                  rank() OVER (ORDER BY sum(points) DESC, count(ms) = 0, sum(ms)) AS rank
           FROM (SELECT player, points, CASE WHEN unranked IS NULL THEN ms END AS ms FROM results
                 WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = ?)
                     AND coalesce(unranked, 'late') IN ('late', 'guesses')
                     AND coalesce(started, 0) < ?)
           GROUP BY player ORDER BY rank, player""",
        *(contest.id, contest.closes),
    )
    guild = contest.guild
    before = [_skill(db, guild, row["player"], (contest.closes, contest.id)) for row in field]
    after = rating.after_contest(before, [row["rank"] for row in field])
    db.executemany(
        "INSERT INTO finishes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (contest.id, row["player"], guild, contest.closes, *row[1:4], *skill)
            for row, skill in zip(field, after, strict=True)
        ],
    )
    db.executemany(
        """INSERT INTO careers (guild, player, points, ms, solves, weeks) VALUES (?, ?, ?, ?, ?, 1)
           ON CONFLICT DO UPDATE
           SET points = points + ?3, ms = ms + ?4, solves = solves + ?5, weeks = weeks + 1""",
        [(guild, *row[:4]) for row in field],
    )
    if field:
        sql = "UPDATE contests SET season = ? WHERE id = ? AND season IS NULL"
        db.change(sql, _open_season(db, guild), contest.id)
    return {row["player"] for row in field}


def _open_season(db: Db, guild: int) -> int:
    season = db.value("SELECT max(season) FROM contests WHERE guild = ?", guild) or 1
    weeks = db.value("SELECT count(*) FROM contests WHERE guild = ? AND season = ?", guild, season)
    return int(season + (weeks >= servers.settings_of(db, guild).season_weeks))


def _skill(db: Db, guild: int, player: int, before: tuple[int, int]) -> Skill:
    last = db.rows(
        """SELECT mu, sigma FROM finishes
           WHERE player = ? AND guild = ? AND (closes, contest) < (?, ?)
           ORDER BY closes DESC, contest DESC LIMIT 1""",
        *(player, guild, *before),
    )
    return Skill(*last[0]) if last else Skill()


def _update_ratings(db: Db, guild: int, players: set[int]) -> None:
    db.executemany(
        "UPDATE careers SET rating = ? WHERE guild = ? AND player = ?",
        [(_skill(db, guild, player, (_EVER, 0)).rating, guild, player) for player in players],
    )
    db.change("DELETE FROM careers WHERE guild = ? AND weeks = 0", guild)
