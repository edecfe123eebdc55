"""One player in one contest, for an organiser who may have to rule on them."""

from dataclasses import dataclass

from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.record import contests, rulings, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Dossier:
    player: int
    name: str
    disqualified: bool
    shown: bool
    """While the leaderboard is hidden, so are the results: organisers may be playing too."""
    results: list[tuple[Puzzle, Result]]


def of(db: Db, visit: Visit, contest: Contest, player: int) -> Dossier:
    shown = not contest.is_hidden(visit.now)
    puzzles = contests.puzzles_of(db, contest) if shown else []
    return Dossier(
        player,
        servers.name_of(db, contest.guild, player),
        (contest.id, player) in rulings.disqualified(rulings.in_force(db, contest.id)),
        shown,
        [(p, result) for p in puzzles if (result := results.result_of(db, p, player))],
    )
