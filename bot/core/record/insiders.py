"""The setter and the testers of one puzzle. They may play it early, and are unranked on it."""

from enum import StrEnum, auto

from bot.core.record import outbox
from bot.core.record.contests import Puzzle
from bot.core.record.outbox import Kind
from bot.core.storage.database import Db
from bot.core.times import MINUTE

_GATHERING = 5 * MINUTE


class Role(StrEnum):
    SETTER = auto()
    TESTER = auto()


def admit(db: Db, puzzle: Puzzle, player: int, role: Role) -> None:
    """A setter stays one. The caller notes that the player can see the grid."""
    sql = """INSERT INTO insiders VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET role = ?3 WHERE role != 'setter'"""
    db.change(sql, puzzle.id, player, role)


def of_puzzle(db: Db, puzzle: Puzzle) -> dict[int, Role]:
    roles = db.mapping("SELECT player, role FROM insiders WHERE puzzle = ?", puzzle.id)
    return {player: Role(role) for player, role in roles.items()}


def testers(db: Db, puzzle: Puzzle) -> list[int]:
    """Its own and its contest's, but for its setters."""
    sql = """SELECT player FROM testers WHERE contest = ?1
             UNION SELECT player FROM insiders WHERE puzzle = ?2
             EXCEPT SELECT player FROM insiders WHERE puzzle = ?2 AND role = 'setter'"""
    return db.column(sql, puzzle.contest.id, puzzle.id)


def set_by(db: Db, guild: int, player: int) -> list[int]:
    """Puzzles' numbers, latest first."""
    sql = """SELECT p.id FROM insiders i JOIN puzzles p ON p.id = i.puzzle
             JOIN contests c ON c.id = p.contest
             WHERE i.player = ? AND i.role = 'setter' AND c.guild = ? ORDER BY p.opens DESC"""
    return db.column(sql, player, guild)


def owe_report(db: Db, puzzle: Puzzle, cause: str, due: int) -> None:
    """It is written when it is sent, so the outbox holds nobody's time or comment."""
    for player, role in of_puzzle(db, puzzle).items():
        if role is Role.SETTER:
            outbox.owe(db, puzzle, Kind.REPORT, cause, due, player=player)


def pass_on_test(db: Db, puzzle: Puzzle, player: int, now: int) -> None:
    """Call this when a player has solved a puzzle unranked, or given an opinion of it."""
    if player in testers(db, puzzle):
        # A solve, its stars and its comment come close together, and make one message.
        sql = "SELECT 1 FROM posts WHERE puzzle = ? AND kind = 'report' AND tried IS NULL"
        if not db.value(f"{sql} AND state = 'owed' AND due > ?", puzzle.id, now):
            owe_report(db, puzzle, f"test {now}", now + _GATHERING)
