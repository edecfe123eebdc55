"""A closed contest summed up: its table, its times and its answers."""

from dataclasses import dataclass

from bot.core.content import ProvedPuzzle, Standard
from bot.core.judging import results
from bot.core.ranking import standings
from bot.core.ranking.standings import Row
from bot.core.record import contests
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Summary:
    contest: Contest
    table: list[Row]
    holders: dict[Standard, list[tuple[Row, int]]]
    """Who met each standard, and on how many puzzles; most first."""
    times: list[tuple[Puzzle, list[int]]]


def summary(db: Db, contest_id: int) -> Summary:
    contest = contests.contest_by_id(db, contest_id)
    table = standings.table(db, contest)
    rows = {row.player: row for row in table}
    holders: dict[Standard, list[tuple[Row, int]]] = {standard: [] for standard in Standard}
    for standard, player, count in db.rows(
        f"""SELECT standard, player, count(*) FROM results
            WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = ?)
                AND standard IS NOT NULL AND {standings.COUNTED}
            GROUP BY standard, player ORDER BY count(*) DESC, sum(ms)""",
        contest.id,
    ):
        holders[Standard(standard)].append((rows[player], count))
    puzzles = [puzzle for puzzle in contests.puzzles_of(db, contest) if not puzzle.voided]
    return Summary(contest, table, holders, [(p, standings.times_on(db, p)) for p in puzzles])


def answers(db: Db, contest_id: int) -> list[tuple[Puzzle, ProvedPuzzle]]:
    puzzles = contests.puzzles_of(db, contests.contest_by_id(db, contest_id))
    return [(puzzle, results.as_ruled(db, puzzle)) for puzzle in puzzles]
