"""The one guard before a proof: nobody has the bot solve a grid that is being played for ranks.

It is asked before anything is worked out, and is given the clues alone. So a refusal tells
nothing of a solution, nor of whether an `answer` was right.
"""

from collections.abc import Set

from bot.core.content import Portrait
from bot.core.judging import results, twins
from bot.core.record import contests, exposure, insiders, likenesses
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

_IN_PART = 0.01
"""The share of a puzzle that a grid only overlaps: less than that of any that it resembles."""


def secrets(db: Db, visit: Visit) -> list[tuple[int, str]]:
    """For `overlapping`, which is too slow to run while the database waits."""
    return likenesses.secret_views(db, visit.now)


def admits(db: Db, visit: Visit, portrait: Portrait, overlapped: Set[int], failed: bool) -> bool:
    """Whoever is admitted has seen the grid, and is unranked on all that resembles it.

    A puzzle that is yet to open refuses nobody, as that would tell what is in the queue.
    """
    shares = dict.fromkeys(likenesses.still_secret(db, overlapped, visit.now), _IN_PART)
    shares |= sorted(likenesses.resembling(db, portrait, visit.now))  # Each at its greatest.
    alike = [(contests.puzzle_by_id(db, number), share) for number, share in shares.items()]
    trusted = {puzzle.id for puzzle, _ in alike if _is_trusted(db, visit, puzzle)}
    live = [share for p, share in alike if p.id not in trusted and p.opens <= visit.now]
    own = [(p, share) for p, share in alike if p.id in trusted and share > _IN_PART]
    # A puzzle of their own excuses its twins, but not a grid that is pasted into or beside it.
    is_unchanged = any(p.sheet.fingerprint == portrait.fingerprint for p, _ in own)
    is_pasted = _IN_PART in live and not is_unchanged
    if is_pasted or max(live, default=0) > max((share for _, share in own), default=0):
        return False
    # An edit of a puzzle's words proves it again, and shows nothing unless that has `failed`.
    stored = (puzzle.sheet.fingerprint for puzzle, _ in alike if _organises(visit, puzzle))
    if not failed and portrait.fingerprint in stored:
        return True
    likenesses.remember_draft(db, portrait, visit.now)
    results.show_to_organiser(db, visit, [portrait.fingerprint])
    for puzzle, _ in alike:
        twins.expose(db, puzzle, visit.player, visit.now)
    return True


def forget_drafts(db: Db, now: int) -> None:
    """By age alone, so that no flood of checks can push out the note of a grid."""
    for fingerprint in likenesses.stale_drafts(db, now):
        exposure.forget_draft(db, fingerprint)
        likenesses.forget(db, fingerprint)


def _is_trusted(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """With its key: they can preview it, or they loaded, set or tested it."""
    inside = {*insiders.testers(db, puzzle), *insiders.of_puzzle(db, puzzle)}
    return _organises(visit, puzzle) or visit.player in inside


def _organises(visit: Visit, puzzle: Puzzle) -> bool:
    return visit.organising and visit.guild == puzzle.contest.guild
