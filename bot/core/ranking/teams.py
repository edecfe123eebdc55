"""Teams by role. Only a team's best few score, so crowds add nothing and beginners cost nothing."""

from bot.core.record import servers
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def enlist(db: Db, visit: Visit, contest: Contest) -> None:
    """A player's first team in a contest is theirs for all of it."""
    if role := next((role for role in contest.terms.teams if role in visit.roles), None):
        sql = "INSERT OR IGNORE INTO team_members VALUES (?, ?, ?)"
        db.change(sql, contest.id, visit.player, role)
        servers.remember_name(db, contest.guild, role, visit.roles[role])  # For pages and exports


def members(db: Db, contest: Contest) -> dict[int, int]:
    """Each player's role."""
    return db.mapping("SELECT player, role FROM team_members WHERE contest = ?", contest.id)


def totals_sql(scores: str) -> str:
    """From players' `points` and `ms` in each `contest`, those of teams. `player` is the role."""
    return f"""SELECT contest, role AS player, sum(points) AS points, sum(ms) AS ms,
                      count(*) AS scorers
               FROM (SELECT *, row_number() OVER (
                                PARTITION BY contest, role ORDER BY points DESC, ms) AS nth
                     FROM ({scores}) JOIN team_members USING (contest, player))
               WHERE nth <= (SELECT json_extract(terms, '$.team_best') FROM contests
                             WHERE id = contest)
               GROUP BY contest, role"""
