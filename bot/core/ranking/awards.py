"""A closed contest summed up, and the roles and threads that solving earns."""

from dataclasses import dataclass

from bot.core.content import ProvedPuzzle, Standard
from bot.core.judging import results
from bot.core.ranking import standings
from bot.core.ranking.standings import Row
from bot.core.record import contests, outbox, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.outbox import Kind
from bot.core.storage.database import Db

Grant = tuple[int, int]
"""A role and a player."""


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


def role_changes(db: Db, guild: int, now: int) -> tuple[set[Grant], set[Grant]]:
    """What to give and what to take, so that the roles show the last closed contest."""
    settings = servers.settings_of(db, guild)
    roles = (settings.grandmaster_role, settings.master_role, settings.expert_role)
    wanted: set[Grant] = set()
    if (settings.winner_role or any(roles)) and (last := contests.last_closed(db, guild, now)):
        week = summary(db, last[0].id)
        if settings.winner_role:
            wanted |= {(settings.winner_role, row.player) for row in week.table if row.rank == 1}
        for standard, role in zip(Standard, roles, strict=True):
            wanted |= {(role, row.player) for row, _ in week.holders[standard] if role}
    rows = db.rows("SELECT role, player FROM role_grants WHERE guild = ?", guild)
    held = {(role, player) for role, player in rows}
    return wanted - held, held - wanted


def note_role(db: Db, guild: int, grant: Grant, *, held: bool) -> None:
    if held:
        db.change("INSERT OR IGNORE INTO role_grants VALUES (?, ?, ?)", guild, *grant)
    else:
        db.change(
            "DELETE FROM role_grants WHERE guild = ? AND role = ? AND player = ?", guild, *grant
        )


def open_thread(db: Db, puzzle: Puzzle, solver: int, now: int) -> None:
    contest = puzzle.contest
    if contest.terms.threads:
        # Who is in a thread tells who has solved, so that waits for the leaderboard.
        due = contest.closes if contest.is_hidden(now) else max(now, puzzle.opens)
        outbox.owe(db, puzzle, Kind.THREAD, "", due, player=solver)


def note_thread(db: Db, puzzle: Puzzle, thread: int | None) -> None:
    db.change("UPDATE puzzles SET thread = ? WHERE id = ?", thread, puzzle.id)
