"""A closed contest summed up: its table, its times and its answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.content import ProvedPuzzle, Standard
from bot.core.judging import results
from bot.core.ranking import standings
from bot.core.ranking.standings import Row
from bot.core.record import contests, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db

_NAMED = 100


@dataclass(frozen=True)
class Summary:
    contest: Contest
    table: list[Row]
    """Its first page."""
    players: int
    holders: dict[Standard, tuple[list[tuple[str, int]], int]]
    """The first names that met each standard, with on how many puzzles; and the count of all."""
    times: list[tuple[Puzzle, Sequence[int]]]
    winners: dict[int, list[Row]]
    """By group."""


def summary(db: Db, contest_id: int) -> Summary:
    contest = contests.contest_by_id(db, contest_id)
    named = {}
    for standard in Standard:
        sql = f"SELECT *, count(*) OVER () FROM ({holders_sql(contest, standard)}) LIMIT {_NAMED}"
        rows = db.rows(sql)
        names = [(servers.name_of(db, contest.guild, who), times) for who, times, _ in rows]
        named[standard] = (names, rows[0][-1] if rows else 0)
    puzzles = [puzzle for puzzle in contests.puzzles_of(db, contest) if not puzzle.voided]
    times = [(puzzle, standings.times_on(db, puzzle)) for puzzle in puzzles]
    return Summary(
        contest, *standings.leaders(db, contest), named, times, standings.winners(db, contest)
    )


def holders_sql(contest: Contest, standard: Standard) -> str:
    """Who met it, and on how many puzzles; most first."""
    return f"""SELECT player, count(*) FROM results
               WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = {contest.id})
                   AND standard = '{standard}' AND {standings.COUNTED}
               GROUP BY player ORDER BY count(*) DESC, sum(ms)"""


def answers(db: Db, contest_id: int) -> list[tuple[Puzzle, ProvedPuzzle]]:
    puzzles = contests.puzzles_of(db, contests.contest_by_id(db, contest_id))
    return [(puzzle, results.as_ruled(db, puzzle)) for puzzle in puzzles]
