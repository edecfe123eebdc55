"""Who has seen a puzzle without a ranked clock running, and so is unranked on it."""

from collections.abc import Iterable
from hashlib import blake2b

from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db

ERASED = 0
"""The instant of a note that a deletion of the player's data left."""
EVERYWHERE = 0
"""In place of a server, for a grid that the player chose to look at."""


def mask(db: Db, player: int) -> bytes:
    return blake2b(str(player).encode(), key=db.salt, digest_size=12).digest()


def note_grid(db: Db, guild: int, fingerprint: str, player: int, now: int) -> None:
    """Follows the grid, so that removing a contest and loading it again clears nobody."""
    db.change(
        "INSERT INTO exposures VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET at = min(at, ?4)",
        *(mask(db, player), guild, fingerprint, now),
    )


def note_puzzle(db: Db, puzzle: Puzzle, player: int, now: int) -> None:
    """For this setting of the puzzle alone."""
    note_grid(db, puzzle.contest.guild, f"puzzle:{puzzle.id}", player, now)


def note_erased(db: Db, puzzle: Puzzle, player: int) -> None:
    """Before a player's record is deleted. While a grid is secret, the note follows it."""
    note_puzzle(db, puzzle, player, ERASED)
    if puzzle.public is None:
        for grid in db.column("SELECT fingerprint FROM editions WHERE puzzle = ?", puzzle.id):
            note_grid(db, puzzle.contest.guild, grid, player, ERASED)


def forget_puzzle(db: Db, puzzle: Puzzle) -> None:
    sql = "DELETE FROM exposures WHERE guild = ? AND subject = ?"
    db.change(sql, puzzle.contest.guild, f"puzzle:{puzzle.id}")


def forget_draft(db: Db, fingerprint: str) -> None:
    db.change("DELETE FROM exposures WHERE guild = ? AND subject = ?", EVERYWHERE, fingerprint)


def chosen_by(db: Db, player: int) -> dict[str, int]:
    """The grids that they chose to look at, and when. Other notes could tell what is queued."""
    sql = "SELECT subject, at FROM exposures WHERE guild = ? AND mask = ? AND at != ?"
    return db.mapping(sql, EVERYWHERE, mask(db, player), ERASED)


def follow_grids(db: Db, contest: Contest) -> None:
    """Before a contest is deleted: what was noted of its puzzles passes to their grids."""
    db.change(
        """INSERT OR IGNORE INTO exposures
           SELECT x.mask, x.guild, e.fingerprint, x.at FROM puzzles p
           JOIN editions e ON e.id = p.edition
           JOIN exposures x ON x.guild = ? AND x.subject = 'puzzle:' || p.id
           WHERE p.contest = ?""",
        *(contest.guild, contest.id),
    )


def pass_on(db: Db, old: Puzzle, new: Puzzle) -> None:
    """A puzzle loaded in another's place may be the same one, touched up."""
    pass_between(db, old.contest.guild, old.sheet.fingerprint, new.sheet.fingerprint)


def pass_between(db: Db, guild: int, old: str, new: str) -> None:
    """From one fingerprint to another."""
    db.change(
        """INSERT OR IGNORE INTO exposures
           SELECT mask, ?1, ?2, at FROM exposures WHERE guild IN (?1, ?3) AND subject = ?4
           ORDER BY at""",
        *(guild, new, EVERYWHERE, old),
    )


def seen_elsewhere(db: Db, puzzle: Puzzle, player: int) -> bool:
    """Whether another server's setting of its grid is noted, as after a review or practice."""
    sql = """SELECT 1 FROM twin_grids CROSS JOIN editions e ON e.fingerprint = twin
             CROSS JOIN puzzles p ON p.id = e.puzzle CROSS JOIN contests c ON c.id = p.contest
             CROSS JOIN exposures x ON x.guild = c.guild AND x.subject = 'puzzle:' || p.id
             WHERE grid = ? AND c.guild != ? AND x.mask = ?"""
    return bool(db.value(sql, puzzle.sheet.fingerprint, puzzle.contest.guild, mask(db, player)))


_OF_PUZZLE = f"""
    FROM exposures WHERE guild IN (?1, {EVERYWHERE}) AND subject IN (
        SELECT twin FROM editions JOIN twin_grids ON grid = fingerprint WHERE puzzle = ?2
        UNION ALL SELECT 'puzzle:' || ?2)"""


def first_seen(db: Db, puzzle: Puzzle, player: int) -> int | None:
    sql = f"SELECT min(at) {_OF_PUZZLE} AND mask = ?3"
    at: int | None = db.value(sql, puzzle.contest.guild, puzzle.id, mask(db, player))
    return at


def all_seen(db: Db, puzzle: Puzzle, masks: Iterable[bytes] | None = None) -> dict[bytes, int]:
    """By mask: of these, or of all."""
    sql = f"SELECT mask, min(at) {_OF_PUZZLE}"
    if masks is not None:
        sql += " AND mask IN ({})".format(",".join(f"x'{one.hex()}'" for one in masks))
    return db.mapping(f"{sql} GROUP BY mask", puzzle.contest.guild, puzzle.id)
