"""Folding closed contests into seasons, all-time totals and ratings, oldest first.

A field is gathered, put in order and rated, each a batch at a time. If the contest changes
meanwhile, it is marked unsettled as at any other time, and done again afterwards.
"""

import json
from collections.abc import Collection
from sqlite3 import Row

from bot.core.ranking import rating, scorecards
from bot.core.ranking.rating import Skill
from bot.core.record import batches, contests, outages, series, writes
from bot.core.record.contests import Contest
from bot.core.record.series import Series
from bot.core.storage.database import Db, listed

HEATS_A_BATCH = 5
_EVER = 1 << 62
_TRIED = "coalesce(unranked, 'late') IN ('late', 'guesses', 'gave_up', 'held_up')"


def settle_next(db: Db, now: int) -> Contest | None:
    """Bring a batch of one contest's history up to date. None if all of it already is."""
    if under_way := db.value("SELECT contest FROM settlements"):
        contest = contests.contest_by_id(db, under_way)
    elif due := contests.next_to_settle(db, now):
        contest = due
        unsettle(db, contest)
        writes.settle(db, contest)
        db.insert("settlements", contest=contest.id)
    else:
        return None
    if _gather(db, contest) and _place(db) and _rate(db, contest):
        db.change("DELETE FROM settlements")
    return contest


def is_current(db: Db, guild: int, now: int) -> bool:
    """Whether a server's history has all its closed contests, as they now stand."""
    sql = """SELECT 1 FROM contests WHERE guild = ? AND closes <= ? AND (NOT settled
             OR id IN (SELECT contest FROM settlements UNION SELECT contest FROM rejudgings))"""
    return not db.value(sql, guild, now)


def rating_change(db: Db, contest: Contest, player: int) -> tuple[int, int] | None:
    """Before and after it. None if they had no part in it."""
    sql = "SELECT mu, sigma FROM finishes WHERE contest = ? AND player = ?"
    if not (after := db.rows(sql, contest.id, player)):
        return None
    [before] = _skills(db, contest.guild, [player], (contest.closes, contest.id))
    return before.rating, Skill(*after[0]).rating


def unsettle(db: Db, contest: Contest) -> None:
    """With the later contests, as their ratings build on it."""
    db.change("DELETE FROM settlements WHERE contest = ?", contest.id)
    was = db.value("SELECT closes FROM finishes WHERE contest = ?", contest.id)
    writes.unsettle_from(db, contest, min(was or _EVER, contest.closes))


def reopen(db: Db, contest: Contest) -> None:
    """All at once, for a contest that is open again or about to be removed."""
    unsettle(db, contest)
    take_out(db, contest, "TRUE")


def take_out(db: Db, contest: Contest, players: str) -> None:
    """Remove from the history the finishes of those who meet an SQL condition."""
    guild, theirs = contest.guild, f"contest = {contest.id} AND {players}"
    if not (old := db.rows(f"SELECT player, points, ms, solves FROM finishes WHERE {theirs}")):
        return
    db.change(f"DELETE FROM finishes WHERE {theirs}")
    db.change_each(
        """UPDATE careers
           SET points = points - column3, ms = ms - column4, solves = solves - column5,
               weeks = weeks - 1
           FROM ({rows}) WHERE guild = column1 AND player = column2""",
        [(guild, *row) for row in old],
    )
    _update_ratings(db, guild, [row["player"] for row in old])


def _gather(db: Db, contest: Contest) -> bool:
    """Like the next two steps, it does one batch, and says whether that was the last."""
    if (after := db.value("SELECT after FROM settlements")) is None:
        return True
    batch = batches.after(db, contest, after)
    take_out(db, contest, batch.sql)
    # A start with no solve in time comes last, or giving up would protect a rating.
    db.change(
        f"""INSERT INTO finishers (player, contest, points, ms, solves)
            SELECT player, ?1, points, ms, solves
            FROM ({scorecards.totals_sql(contest, f"AND {batch.sql}")})
            WHERE NOT ?3 AND player IN (
                SELECT player FROM results WHERE {batch.sql} AND {_TRIED}
                    AND puzzle IN (SELECT id FROM puzzles WHERE contest = ?1)
                    AND (coalesce(started, 0) < ?2 OR {scorecards.COUNTED}))""",
        *(contest.id, contest.closes, contest.is_standing),
    )
    db.change("UPDATE settlements SET after = ?", batch.last)
    return batch.last is None


def _place(db: Db) -> bool:
    sql = """SELECT player FROM finishers WHERE place IS NULL
             ORDER BY points DESC, solves = 0, ms, player LIMIT ?"""
    players = db.column(sql, batches.RESULTS_A_BATCH)
    db.change_each(
        "UPDATE finishers SET place = column1 FROM ({rows}) WHERE player = column2",
        list(enumerate(players, db.value("SELECT placed FROM settlements"))),
    )
    db.change("UPDATE settlements SET placed = placed + ?", len(players))
    return len(players) < batches.RESULTS_A_BATCH


def _rate(db: Db, contest: Contest) -> bool:
    [(size, done)] = db.rows("SELECT placed, rated FROM settlements")
    heats = rating.count_of_heats(size)
    for heat in range(done, min(heats, done + HEATS_A_BATCH)):
        theirs = f"place IN {listed(range(heat, size, heats))}"
        sql = f"SELECT player, points, ms, solves FROM finishers WHERE {theirs} ORDER BY place"
        _put_in(db, contest, db.rows(sql))
        db.change(f"DELETE FROM finishers WHERE {theirs}")
    db.change("UPDATE settlements SET rated = rated + ?", HEATS_A_BATCH)
    return bool(done + HEATS_A_BATCH >= heats)


def _put_in(db: Db, contest: Contest, heat: list[Row]) -> None:
    guild, players = contest.guild, [row["player"] for row in heat]
    merits = [(row["points"], not row["solves"], row["ms"]) for row in heat]
    before = _skills(db, guild, players, (contest.closes, contest.id))
    rated = rating.after_heat(before, [merits.index(merit) + 1 for merit in merits])
    spared = outages.held_up(db, contest, players)
    after = [
        new.no_worse_than(old) if player in spared else new
        for player, old, new in zip(players, before, rated, strict=True)
    ]
    db.change_each(
        "INSERT INTO finishes {rows}",
        [
            (contest.id, row["player"], guild, contest.closes, *row[1:], *skill)
            for row, skill in zip(heat, after, strict=True)
        ],
    )
    db.change_each(
        """INSERT INTO careers (guild, player, points, ms, solves, weeks) {rows}
           ON CONFLICT DO UPDATE
           SET points = points + excluded.points, ms = ms + excluded.ms,
               solves = solves + excluded.solves, weeks = weeks + 1""",
        [(guild, *row, 1) for row in heat],
    )
    _update_ratings(db, guild, players)
    writes.join_season(db, contest, open_season(db, series.of(db, guild, contest.series)))


def open_season(db: Db, home: Series) -> int:
    """The one that the series' next contest to close will join."""
    where = (home.guild, home.name)
    season = contests.latest_season(db, *where)
    sql = "SELECT count(*) FROM contests WHERE guild = ? AND series = ? AND season = ?"
    return int(season + (db.value(sql, *where, season) >= home.settings.season_weeks))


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


def _update_ratings(db: Db, guild: int, players: Collection[int]) -> None:
    skills = zip(players, _skills(db, guild, players, (_EVER, 0)), strict=True)
    db.change_each(
        """UPDATE careers SET rating = column3
           FROM ({rows}) WHERE guild = column1 AND player = column2""",
        [(guild, player, skill.rating) for player, skill in skills],
    )
    sql = f"DELETE FROM careers WHERE guild = ? AND player IN {listed(players)} AND weeks = 0"
    db.change(sql, guild)
