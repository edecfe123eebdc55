"""One grid in two puzzles, of any servers. A player is ranked only where they saw it first."""

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import contests, exposure, likenesses, losses, rulings, writes
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def note_start(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    """Call this once a press is stored, and before it is judged."""
    twins = _started(db, puzzle, visit.player)
    elsewhere = exposure.seen_elsewhere(db, puzzle, visit.player)
    if not (twins or elsewhere) or _first_sight(db, puzzle, puzzle, visit.player) != visit.now:
        return
    if elsewhere:
        exposure.note_puzzle(db, puzzle, visit.player, visit.now)
    for twin, at in twins:
        # One that this server has published is `publicity`'s concern.
        if at < visit.now and (twin.public is None or twin.contest.guild != puzzle.contest.guild):
            exposure.note_puzzle(db, puzzle, visit.player, visit.now)
        elif at > visit.now and puzzle.public is None:  # This press was overtaken.
            expose(db, twin, visit.player, at)


def lost_sight(db: Db, visit: Visit, puzzle: Puzzle) -> int | None:
    """When a first press must count from, since a restore may have lost an earlier one.

    A round would be over by now, so it is unranked instead.
    """
    if not losses.first_since(db, puzzle.opens):
        return None
    shown = max(puzzle.opens, results.referee_for(db, puzzle).grid_since())
    lost, starts = losses.first_since(db, shown), results.record_of(db, puzzle, visit.player).starts
    if not lost or visit.now < lost or any(shown <= at < visit.now for at in starts):
        return None
    if puzzle.contest.is_round:
        exposure.note_grid(db, puzzle.contest.guild, puzzle.sheet.fingerprint, visit.player, lost)
        return None
    return lost


def before_entry(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    """For an unranked player, whose entries here would be free guesses for a rank there."""
    for twin, _ in _started(db, puzzle, visit.player):
        if _is_ranked_attempt(db, visit, twin):
            where = " in another server" * (twin.contest.guild != puzzle.contest.guild)
            raise RefusedError(
                f"Your ranked clock for this grid runs on {twin.path}{where}, so answer it there. "
                "This was not judged, and cost nothing."
            )
        expose(db, twin, visit.player, visit.now + 1)  # A ruling may yet revive that attempt.


def _is_ranked_attempt(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    result, contest = results.result_of(db, puzzle, visit.player), puzzle.contest
    if not result or result.ms is not None or result.unranked or puzzle.public is not None:
        return False
    if contest.is_round:
        return visit.now <= results.referee_for(db, puzzle).round_ends(result.started or 0)
    return not contest.is_closed(visit.now)


def expose(db: Db, puzzle: Puzzle, player: int, at: int) -> None:
    exposure.note_puzzle(db, puzzle, player, at)
    if results.rejudge(db, puzzle, player):
        writes.unsettle(db, puzzle.contest)


def _started(db: Db, puzzle: Puzzle, player: int) -> list[tuple[Puzzle, int]]:
    """The other puzzles that have shown the player this grid, and when."""
    twins = contests.started_twins(db, puzzle, player)
    sights = ((twin, _first_sight(db, twin, puzzle, player)) for twin in twins)
    return [(twin, at) for twin, at in sights if at is not None]


def _first_sight(db: Db, puzzle: Puzzle, grid_of: Puzzle, player: int) -> int | None:
    """The player's first Start on a puzzle since it was given that grid."""
    given = {contests.first_edition(db, puzzle.id): 0}
    for ruling in rulings.made(db, puzzle.contest.id):
        if ruling.puzzle == puzzle.id and isinstance(ruling.action, rulings.Replace):
            given[ruling.action.edition] = ruling.at
    grids = likenesses.twins_of(db, grid_of.sheet.fingerprint)
    since = [at for one, at in given.items() if contests.sheet_of(db, one).fingerprint in grids]
    starts = results.record_of(db, puzzle, player).starts
    return next((at for at in starts if since and at >= min(since)), None)
