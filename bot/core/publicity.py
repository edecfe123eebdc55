"""When each puzzle's key became public. `Referee` ranks nothing that a player decided after that.

Whatever shows a key or a solution to everyone calls `publish` first. It follows the grid, so it
outlives the contest and reaches every other setting of that grid in the server.
"""

from collections.abc import Iterable

from bot.core import contests, outbox
from bot.core.contests import Contest, Puzzle
from bot.core.database import Db

INSIST = "To rank it all the same, use /organise rank."


def publish(db: Db, guild: int, fingerprints: Iterable[str], at: int) -> list[Puzzle]:
    """Gives the puzzles that this is news for. If `at` is past, the caller rejudges them."""
    news = []
    for fingerprint in fingerprints:
        db.change("INSERT OR IGNORE INTO publications VALUES (?, ?)", guild, fingerprint)
        news += db.column(
            """UPDATE puzzles SET public = ?3
               WHERE contest IN (SELECT id FROM contests WHERE guild = ?1)
                   AND (SELECT fingerprint FROM editions WHERE id = edition) = ?2
                   AND (public IS NULL OR public > ?3)
               RETURNING id""",
            *(guild, fingerprint, at),
        )
    return [contests.puzzle_by_id(db, puzzle) for puzzle in news]


def publish_answers(db: Db, contest: Contest, at: int) -> list[Puzzle]:
    """All of a contest's keys, since the booklet in its first post of answers has them all."""
    grids = [puzzle.sheet.fingerprint for puzzle in contests.puzzles_of(db, contest)]
    news = publish(db, contest.guild, grids, at)
    for puzzle in news:
        if puzzle.contest.id != contest.id and not puzzle.contest.is_closed(at):
            text = (
                f"{puzzle.path} is practice from now on: {contest.slug} has the same grid, and its "
                f"answers are out. {INSIST}"
            )
            outbox.alert(db, contest.guild, f"public:{puzzle.id}:{contest.id}", text, at)
    return news


def recognise(db: Db, puzzle: Puzzle, now: int) -> None:
    """Call this when a puzzle is given a grid: its key may have been published before."""
    sql = "SELECT 1 FROM publications WHERE guild = ? AND fingerprint = ?"
    if db.value(sql, puzzle.contest.guild, puzzle.sheet.fingerprint):
        db.change("UPDATE puzzles SET public = ? WHERE id = ? AND public IS NULL", now, puzzle.id)


def is_public(db: Db, contest: Contest) -> bool:
    """Whether all its keys are, so that more time could give nobody a ranked solve."""
    return not db.value("SELECT 1 FROM puzzles WHERE contest = ? AND public IS NULL", contest.id)
