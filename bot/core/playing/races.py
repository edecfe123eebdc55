"""A race: a lobby, a countdown, and one fresh puzzle on which every clock starts at the opening."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core.content import ProvedPuzzle, Standard
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.ranking import race_ratings
from bot.core.record import contests, conversations, games, servers, writes
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.games import Game
from bot.core.record.lookup import Visit
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import HOUR, MINUTE, SECOND

LOBBY = 15 * MINUTE
COUNTDOWN = 15 * SECOND
MOST_AT_ONCE = 10
"""In one server."""
MOST_RACERS = 500
_PATIENCE = 2 * MINUTE
"""For a host to start, and for an entrant to ask for the grid."""
_IN_FLIGHT = 5 * SECOND
"""An answer that was sent in time may take this long to reach us."""
_POSTING = 30 * SECOND
"""A lobby that has no post by then lost it to a crash."""
_SHORTEST, _LONGEST = 10 * MINUTE, HOUR
_OVER = "That race is over. Open another."


class ElsewhereError(RefusedError):
    def __init__(self, channel: int) -> None:
        super().__init__("Races are held in another channel.")
        self.channel = channel


class Phase(Enum):
    LOBBY = auto()
    LAPSED = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()


@dataclass(frozen=True)
class Racer:
    name: str
    place: int
    result: Result | None
    """None until they have seen the grid."""
    rating: tuple[int, int] | None
    """After the race, and its change."""


@dataclass(frozen=True)
class Race:
    """All of it is public but the puzzle's secrets."""

    game: Game
    phase: Phase
    racers: list[Racer]
    """Best first, and then as they joined."""


def lobby_in(db: Db, visit: Visit, channel: int) -> int | None:
    """The race that is gathering there. Refused if there is none, and none may be opened."""
    settings = servers.settings_of(db, visit.server)
    if not settings.races:
        raise RefusedError("Races are turned off in this server.")
    if settings.race_channel and settings.race_channel != channel:
        raise ElsewhereError(settings.race_channel)
    running = games.unclosed_races(db, visit.server, visit.now)
    for game in running:
        race = game.puzzle.contest
        is_posted = game.message or visit.now < race.closes - LOBBY + _POSTING
        if game.channel == channel and race.withheld and is_posted:
            return race.id
    if len(running) >= MOST_AT_ONCE:
        raise RefusedError(f"{MOST_AT_ONCE} races are on here. Join one, or wait for one to end.")
    return None


def open_lobby(db: Db, visit: Visit, stocked: Contest, channel: int) -> tuple[int, bool]:
    """The channel's lobby, and whether it is new: somebody may just have opened one."""
    if gathering := lobby_in(db, visit, channel):
        return gathering, False
    race = games.deal(db, visit, stocked, Origin.RACE, visit.now + LOBBY)
    games.place_post(db, race, channel)
    servers.remember_name(db, race.guild, visit.player, visit.name)
    return race.id, True


def join(db: Db, visit: Visit, which: int) -> ProvedPuzzle:
    """For its rules and example. A latecomer may join, on everybody's clock."""
    game = _unclosed(db, visit, which)
    race = game.puzzle.contest
    entered = games.entrants(db, race)
    if visit.player not in entered and len(entered) >= MOST_RACERS:
        raise RefusedError(f"That race is full at {MOST_RACERS} players.")
    games.enter(db, race, visit.player)
    servers.remember_name(db, race.guild, visit.player, visit.name)
    writes.unsettle(db, race)
    return results.as_ruled(db, game.puzzle)


def line_up(db: Db, visit: Visit, which: int) -> Puzzle:
    """Join a race that has been started."""
    puzzle = _unclosed(db, visit, which).puzzle
    if puzzle.contest.withheld:
        raise RefusedError("That race has not been started yet.")
    join(db, visit, which)
    return puzzle


def leave(db: Db, visit: Visit, which: int) -> None:
    race = _unclosed(db, visit, which).puzzle.contest
    if not race.withheld:
        raise RefusedError("That race has been started. It is not rated for you unless you play.")
    games.leave(db, race, visit.player)
    writes.unsettle(db, race)


def start(db: Db, visit: Visit, which: int) -> tuple[int, list[int]]:
    """Gives its opening, and the others to call to it. The host has been there longest."""
    puzzle = _unclosed(db, visit, which).puzzle
    race = puzzle.contest
    if not race.withheld:
        return race.opens, []
    entered = list(games.entrants(db, race))
    if visit.player not in entered:
        raise RefusedError("Join the race first.")
    if len(entered) < 2:
        raise RefusedError("A race needs two players. Wait for somebody to join.")
    if visit.player != entered[0] and visit.now < race.closes - LOBBY + _PATIENCE:
        raise RefusedError("For the first two minutes, only its host can start the race.")
    opens = visit.now + COUNTDOWN
    limit = min(max(2 * puzzle.sheet.standards.times[Standard.EXPERT], _SHORTEST), _LONGEST)
    writes.set_off(db, race, Span(opens, opens + limit))
    return opens, [player for player in entered if player != visit.player]


def cancel(db: Db, which: int) -> None:
    """One whose lobby could not be posted."""
    games.forget(db, contests.contest_by_id(db, which))


def look(db: Db, visit: Visit, which: int) -> Race:
    return standing(db, _ours(db, visit, which).id, visit.now)


def standing(db: Db, which: int, now: int) -> Race:
    race = contests.contest_by_id(db, which)
    game, entered = games.game_of(db, race), games.entrants(db, race)
    field, names = results.results_in(db, game.puzzle), servers.names_of(db, race.guild, entered)
    placed = race_ratings.places({who: field.get(who, Result(None)) for who in entered})
    racers = [Racer(names[who], nth, field.get(who), entered[who]) for who, nth in placed.items()]
    if race.withheld:
        return Race(game, Phase.LAPSED if game.ended else Phase.LOBBY, racers)
    live = Phase.COUNTDOWN if now < race.opens else Phase.RUNNING
    return Race(game, Phase.OVER if game.ended else live, racers)


def advance(db: Db, contest: Contest, now: int) -> None:
    """For any game that has woken: it has changed, or one of its times has come."""
    if now >= contest.closes + games.KEPT:
        games.forget(db, contest)
        return
    wake = None
    if contest.origin is Origin.RACE:
        games.note_change(db, contest)
        game = games.game_of(db, contest)
        wake = None if game.ended else _run(db, game.puzzle, now)
    writes.set_wake(db, contest, wake or contest.closes + games.KEPT)


def _run(db: Db, puzzle: Puzzle, now: int) -> int | None:
    """Gives when to look again, or None once it has ended."""
    race = puzzle.contest
    entered, field = games.entrants(db, race), results.results_in(db, puzzle)
    is_awaited = now < race.opens + _PATIENCE and not entered.keys() <= field.keys()
    if race.withheld:
        if entered and now < race.closes:
            return race.closes
    elif is_awaited or any(r.ms is None and not r.unranked for r in field.values()):
        times = (race.opens, race.opens + _PATIENCE, race.closes + _IN_FLIGHT)
        if coming := [at for at in times if at > now]:
            return coming[0]
        if conversations.hold_keys(db, race, now):
            return now + _IN_FLIGHT
    # A finish is stamped by Discord's clock, which may be a little ahead of ours.
    closes = max([now, *((result.solved or 0) + 1 for result in field.values())])
    writes.cut_short(db, race, min(closes, race.closes))
    writes.make_public(db, puzzle, closes)
    race_ratings.rate(db, race, field)
    games.end(db, race, now)
    return None


def _unclosed(db: Db, visit: Visit, which: int) -> Game:
    if (race := _ours(db, visit, which)).is_closed(visit.now):
        raise RefusedError(_OVER)
    return games.game_of(db, race)


def _ours(db: Db, visit: Visit, which: int) -> Contest:
    race = contests.find_contest(db, which)
    if not race or (race.origin, race.guild) != (Origin.RACE, visit.server):
        raise RefusedError(_OVER)
    return race
