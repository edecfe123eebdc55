"""When each puzzle's key became public. `Referee` ranks nothing that a player decided after that.

Whatever shows a key or a solution to everyone calls `publish` first. It follows the grid, so it
outlives the contest and reaches every other setting of that grid in the server.
"""

from collections.abc import Iterable

from bot.core.calendar import schedule
from bot.core.content import Portrait
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.ranking import rejudging
from bot.core.record import contests, conversations, likenesses, lookup, outbox, writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

INSIST = "An organiser can rank it all the same."


def publish(db: Db, guild: int, fingerprints: Iterable[str], at: int) -> list[Puzzle]:
    """Gives the puzzles that this is news for. If `at` is past, the caller rejudges them."""
    news: list[int] = []
    for fingerprint in fingerprints:
        db.change("INSERT OR IGNORE INTO publications VALUES (?, ?)", guild, fingerprint)
        news += writes.make_grid_public(db, guild, fingerprint, at)
    return [contests.puzzle_by_id(db, puzzle) for puzzle in news]


def publish_answers(db: Db, contest: Contest, at: int) -> list[Puzzle]:
    """All of a contest's keys, since the booklet in its first post of answers has them all."""
    reveal(db, contest, at)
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


def reveal(db: Db, contest: Contest, at: int) -> None:
    """Judge the entries whose verdicts waited for the close."""
    if contest.is_sealed:
        writes.reveal(db, contest, at)
        rejudging.begin(db, rejudging.Job(contest.id), at)


def recognise(db: Db, puzzle: Puzzle, now: int) -> None:
    """Call this when a puzzle is given a grid: its key may have been published before."""
    guild, grid = puzzle.contest.guild, puzzle.sheet.fingerprint
    if puzzle.public is not None and puzzle.contest.is_closed(now):
        publish(db, guild, [grid], now)  # The post of its answers is about to be edited.
        return
    if _was_answered(db, puzzle, now):
        writes.make_public(db, puzzle, now)


def recognise_stored(db: Db, portraits: Iterable[Portrait], now: int) -> None:
    """Of grids stored without one. What has opened, or was insisted on, keeps its ranks."""
    sql = """SELECT p.id FROM contests c JOIN puzzles p ON p.contest = c.id
             WHERE c.closes > ?1 AND p.opens > ?1"""
    queued = (contests.puzzle_by_id(db, number) for number in db.column(sql, now))
    new = [puzzle for puzzle in queued if not _was_answered(db, puzzle, now)]
    for portrait in portraits:
        likenesses.remember(db, portrait)
    for puzzle in new:
        recognise(db, puzzle, now)


def _was_answered(db: Db, puzzle: Puzzle, now: int) -> bool:
    sql = """SELECT 1 FROM twin_grids JOIN publications ON fingerprint = twin
             WHERE guild = ? AND grid = ?"""
    posted = db.value(sql, puzzle.contest.guild, puzzle.sheet.fingerprint)
    # Even if its answers could not be posted, anybody can review a closed contest.
    past = contests.closed_twins(db, puzzle, now)
    return bool(posted) or any(not schedule.was_missed(db, other.contest, now) for other in past)


def insist(db: Db, visit: Visit, which: int | str) -> Contest:
    """Rank a contest although its grids have had their answers published with another."""
    contest = lookup.contest_for(db, visit, which)
    if were_posted(db, contest) or (contest.is_closed(visit.now) and not contest.withheld):
        raise RefusedError(
            f"{contest.slug} has had its close, so no new solve of it can rank. "
            "Load it again under another id, or set a player's time."
        )
    writes.make_secret(db, contest)
    for puzzle in contests.puzzles_of(db, contest):
        results.rejudge(db, puzzle)
    return contest


def is_spent(db: Db, puzzle: Puzzle, now: int) -> bool:
    """The one rule for hints: whether no help with this grid can go towards anybody's rank.

    A close is not enough, since a contest can be reopened until its keys are public.
    """
    contest = puzzle.contest
    if puzzle.public is None or now < max(puzzle.public, contest.closes) or contest.withheld:
        return False
    if conversations.hold_keys(db, contest, now):
        return False
    # Any edition, since a ruling can be undone; and any server, since a player can be in two.
    sql = """SELECT 1 FROM editions own JOIN twin_grids ON grid = own.fingerprint
             JOIN editions e ON e.fingerprint = twin
             JOIN puzzles p ON p.id = e.puzzle JOIN contests c ON c.id = p.contest
             WHERE own.puzzle = ? AND c.closes > ?"""
    return not db.value(sql, puzzle.id, now)


def were_posted(db: Db, contest: Contest) -> bool:
    """Whether Discord may have a post of this contest's own answers."""
    sql = "SELECT 1 FROM posts WHERE contest = ? AND kind = 'answers' AND tried IS NOT NULL"
    return bool(db.value(sql, contest.id))


def is_public(db: Db, contest: Contest) -> bool:
    """Whether all its keys are, so that more time could give nobody a ranked solve."""
    return not db.value("SELECT 1 FROM puzzles WHERE contest = ? AND public IS NULL", contest.id)
