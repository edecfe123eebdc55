"""The roles and threads that solving earns."""

from bot.core.content import Standard
from bot.core.ranking import recap, standings
from bot.core.record import contests, outbox, series
from bot.core.record.contests import Puzzle
from bot.core.record.outbox import Kind
from bot.core.storage.database import Db

Grant = tuple[int, int]
"""A role and a player."""


def role_changes(db: Db, guild: int, now: int) -> tuple[set[Grant], set[Grant]]:
    """What to give and what to take, so that the roles show each series' last closed contest."""
    wanted: set[Grant] = set()
    for one in series.all_of(db, guild):
        settings, last = one.settings, contests.last_closed(db, guild, now, series=one.name)
        roles = (settings.grandmaster_role, settings.master_role, settings.expert_role)
        if not last or not (settings.winner_role or any(roles)):
            continue
        if settings.winner_role:
            top, _ = standings.leaders(db, last[0])
            wanted |= {(settings.winner_role, row.player) for row in top if row.rank == 1}
        for standard, role in zip(Standard, roles, strict=True):
            if role:
                wanted |= {(role, who) for who in db.column(recap.holders_sql(last[0], standard))}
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
