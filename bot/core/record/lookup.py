"""Finding contests and puzzles for someone. What they may not see is, to them, not there."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.core.errors import RefusedError
from bot.core.record import contests
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.storage.database import Db

_UNKNOWN_PUZZLE = "There is no such puzzle here. Pick one from the list as you type."
_GONE = "There is no such puzzle here now. It may have been removed, or have expired."
_UNKNOWN_CONTEST = "There is no such contest here. Pick one from the list as you type."


@dataclass(frozen=True)
class Visit:
    """Who asks, where and when."""

    guild: int | None
    """None in a direct message."""
    player: int
    now: int
    event: int = 0
    """The id of the press or message, so that one delivered twice counts once."""
    name: str = ""
    organising: bool = False
    """Set only after the front end has checked the right. Shows what is not released."""
    decided: int = 0
    """The latest that `now` has been, so that a visit moved back in time still knows its age."""
    roles: Mapping[int, str] = field(default_factory=dict)
    """The member's, with their names, where the front end knows them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "decided", max(self.decided, self.now))

    @property
    def server(self) -> int:
        if self.guild is None:
            raise RefusedError("Use that command in the server that runs the contest.")
        return self.guild


def puzzle_for(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """By its number, from a button, or by what was typed: `id` or `contest/id`."""
    return _only(_likeliest(db, visit, which), which)


def puzzle_to_answer(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """Of several with one id, the one that the player is solving."""
    likely = _likeliest(db, visit, which)
    if len(likely) > 1:
        sql = "SELECT 1 FROM results WHERE puzzle = ? AND player = ? AND ms IS NULL"
        likely = [p for p in likely if db.value(sql, p.id, visit.player)] or likely
    return _only(likely, which)


def past_puzzle(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """Last week's, where this week has a puzzle with the same id."""
    past = _named_in_past(db, visit, which) if isinstance(which, str) else []
    return puzzle_for(db, visit, past[0].id if past else which)


def contest_for(db: Db, visit: Visit, which: int | str | None = None) -> Contest:
    """By number or id. With neither, the latest week that is open, or else that has closed."""
    if which is None:
        if found := contests.latest(db, visit.server, visit.now):
            return found
        raise RefusedError("No contest has opened here yet.")
    guild = visit.server
    if isinstance(which, int):
        found = contests.find_contest(db, which)
    else:
        found = contests.with_slug(db, guild, which.strip())
    if (
        found
        and found.guild == guild
        and not found.is_game
        and _is_shown(visit, found, found.opens)
    ):
        return found
    raise RefusedError(_UNKNOWN_CONTEST)


def puzzles_in(db: Db, visit: Visit, contest: Contest) -> list[Puzzle]:
    return [p for p in contests.puzzles_of(db, contest) if _may_see(db, visit, p)]


def current_puzzles(db: Db, visit: Visit) -> list[Puzzle]:
    """What is open to this player, with what they may test early."""
    unclosed = contests.unclosed(db, visit.server, visit.now)
    unclosed.sort(key=lambda contest: (contest.opens > visit.now, contest.closes))
    return [puzzle for contest in unclosed for puzzle in puzzles_in(db, visit, contest)]


def suggest_puzzles(db: Db, visit: Visit, typed: str, limit: int) -> list[tuple[str, Puzzle]]:
    """Puzzles that match, each with the shortest text that names it: current ones, then past."""
    wanted = typed.strip().casefold()
    current = current_puzzles(db, visit)
    slugs = [puzzle.slug.casefold() for puzzle in current]
    named = [
        (p.slug if slugs.count(p.slug.casefold()) == 1 else p.path, p)
        for p in current
        if wanted in f"{p.path} {p.title} {p.sheet.genre_title}".casefold()
    ]
    past = contests.past_matching(db, visit.server, visit.now, wanted, limit)
    return (named + [(puzzle.path, puzzle) for puzzle in past])[:limit]


def suggest_contests(db: Db, visit: Visit, typed: str, limit: int) -> list[Contest]:
    wanted = typed.strip().lower()
    return contests.matching(db, visit.server, visit.now, wanted, limit, every=visit.organising)


def _likeliest(db: Db, visit: Visit, which: int | str) -> list[Puzzle]:
    named = (
        [contests.find_puzzle(db, which)] if isinstance(which, int) else _named(db, visit, which)
    )
    found = [puzzle for puzzle in named if puzzle and _may_see(db, visit, puzzle)]
    live = [p for p in found if p.opens <= visit.now < p.contest.closes]
    return live or [p for p in found if not p.contest.is_closed(visit.now)] or found[:1]


def _only(puzzles: list[Puzzle], which: int | str) -> Puzzle:
    if not puzzles:
        raise RefusedError(_GONE if isinstance(which, int) else _UNKNOWN_PUZZLE)
    if len(puzzles) > 1:
        paths = ", ".join(puzzle.path for puzzle in puzzles[:10])
        raise RefusedError(f"Several puzzles have that id. Say which: {paths}.")
    return puzzles[0]


def _named(db: Db, visit: Visit, typed: str) -> list[Puzzle]:
    if visit.guild is None:
        return contests.played_named(db, typed, visit.player)
    found = contests.unclosed_named(db, typed, visit.guild, visit.now)
    if any(puzzle.opens <= visit.now for puzzle in found):
        return found
    return found + _named_in_past(db, visit, typed)


def _named_in_past(db: Db, visit: Visit, typed: str) -> list[Puzzle]:
    return contests.last_named(db, typed, visit.guild, visit.now, every=visit.organising)


def _is_shown(visit: Visit, contest: Contest, opens: int) -> bool:
    # A close can be brought forward to before a daily puzzle's opening.
    return visit.organising or (min(opens, contest.closes) <= visit.now and not contest.withheld)


def _may_see(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    if (game := puzzle.contest).is_game:
        is_out = not game.withheld and game.opens <= visit.now and not visit.organising
        sql = "SELECT 1 FROM entrants WHERE contest = ? AND player = ?"
        is_theirs = db.value(sql, game.id, visit.player) or (
            game.origin is Origin.RACE and puzzle.public is not None and visit.guild
        )
        return bool(is_out and is_theirs) and visit.guild in (None, game.guild)
    if visit.guild is None:
        sql = """SELECT 1 FROM results WHERE puzzle = ?1 AND player = ?2
                 UNION SELECT 1 FROM practice WHERE puzzle = ?1 AND player = ?2"""
        return bool(db.value(sql, puzzle.id, visit.player))
    if visit.guild != puzzle.contest.guild:
        return False
    if _is_shown(visit, puzzle.contest, puzzle.opens):
        return True
    sql = """SELECT 1 FROM testers WHERE contest = ?1 AND player = ?3
             UNION SELECT 1 FROM insiders WHERE puzzle = ?2 AND player = ?3"""
    return bool(db.value(sql, puzzle.contest.id, puzzle.id, visit.player))
