"""Leaderboards. Players rank by score, then by time; those equal in both share a rank."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.ranking import divisions, history, race_ratings, scorecards, teams
from bot.core.record import contests, lookup, series, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.series import Series
from bot.core.settings import MAIN, Settings, Slot
from bot.core.storage.database import Db, listed

PAGE = 10
EVERYONE, TEAMS = 0, -1
"""The groups that a contest's or a season's table can be of, besides divisions from 1."""
COUNTED = scorecards.COUNTED
KEPT = "coalesce(unranked, 'held_up') = 'held_up' AND ms IS NOT NULL"


class Scope(StrEnum):
    PUZZLE = auto()
    WEEK = auto()
    SEASON = auto()
    ALL_TIME = "all-time"
    RATING = auto()
    RACES = auto()


class Total(NamedTuple):
    score: int
    ms: int
    solves: int


@dataclass(frozen=True)
class Row:
    position: int
    """From 1, with no ties."""
    rank: int
    player: int
    name: str
    score: int
    ms: int
    count: int
    """Wrong entries on a puzzle; solves in a contest, or a team's scorers; otherwise weeks."""


@dataclass(frozen=True)
class Leaderboard:
    scope: Scope
    subject: int
    """The id of the puzzle or contest, or the season's number."""
    title: str
    rows: list[Row] = field(default_factory=list)
    """One page, then the asker's row and its neighbours if they are elsewhere."""
    players: int = 0
    page: int = 0
    hidden_until: int | None = None
    own: list[tuple[Puzzle, Result]] = field(default_factory=list)
    """The asker's own solves in the contest or puzzle, which are never secret from them."""
    series: str = ""
    """Of a season, or of all-time totals that are not the whole server's."""
    unit: str = "week"
    """What the rows of a season, of all time and of ratings count."""
    group: int = EVERYONE
    """With `TEAMS`, each row's player is a role."""
    groups: Sequence[int] = ()
    """All that there are, besides `EVERYONE`."""
    own_division: int = 0

    @property
    def pages(self) -> int:
        return max(1, -(-self.players // PAGE))

    @property
    def choices(self) -> list[tuple[int, str]]:
        """The groups to choose among, with their names, if there is more than one."""
        mine = {self.own_division: " (yours)"} if self.own_division else {}
        every = (EVERYONE, *self.groups) if self.groups else ()
        return [(group, group_name(group) + mine.get(group, "")) for group in every]


class _Split(NamedTuple):
    """The ways to divide a table."""

    whole: str
    draw: divisions.Draw
    by_team: str | None

    @property
    def tables(self) -> dict[int, str]:
        """Each group's query."""
        found = {n: self.draw.only(n, self.whole) for n in range(1, self.draw.count + 1)}
        return found | ({TEAMS: self.by_team} if self.by_team else {})


def group_name(group: int) -> str:
    return {EVERYONE: "Overall", TEAMS: "Teams"}.get(group, f"Division {group}")


def board(
    db: Db,
    visit: Visit,
    scope: Scope,
    which: int | str | None,
    page: int = 0,
    name: str | None = None,
    size: int = PAGE,
    group: int = EVERYONE,
) -> Leaderboard:
    """With no series' `name`, all time is of every series. Ratings always are."""
    guild = visit.server
    home = series.named(db, guild, name) if name else None
    unit = "week"
    contest, puzzles, split = None, [], None
    if scope is Scope.PUZZLE:
        puzzles = [lookup.puzzle_for(db, visit, which or "")]
        contest, subject, title = puzzles[0].contest, puzzles[0].id, puzzles[0].title
        sql = f"""SELECT player, points AS score, ms, wrong AS count FROM results
                  WHERE puzzle = {subject} AND {COUNTED}"""
    elif scope is Scope.WEEK:
        contest = lookup.contest_for(db, visit, which or _current(db, visit, home))
        puzzles = lookup.puzzles_in(db, visit, contest)
        subject, title, sql = contest.id, contest.title, _contest_sql(contest)
        split = _split_contest(db, contest)
    elif scope is Scope.SEASON:
        home = home or _leading(db, guild)
        subject, unit = int(which or contests.latest_season(db, guild, home.name)), _unit([home])
        best = _season_terms(db, home, subject).season_best
        title = _titled(home, f"Season {subject}: best {best} {unit}s")
        sql = _season_sql(_finishes(_contests_of(db, home, subject)), best)
        split = _split_season(db, home, subject, best)
    elif scope is Scope.RACES:
        subject, title, sql = 0, "Race rating", race_ratings.table_sql(guild)
    elif scope is Scope.ALL_TIME and home:
        subject, unit, title = 0, _unit([home]), f"{home.name} · All time"
        played = _contests_of(db, home)
        sql = _season_sql(_finishes(played), len(played))
    else:
        subject, title = 0, "All time" if scope is Scope.ALL_TIME else "Rating"
        home, unit = None, _unit(series.all_of(db, guild))
        columns = "points AS score, ms" if scope is Scope.ALL_TIME else "rating AS score, 0 AS ms"
        sql = f"SELECT player, {columns}, weeks AS count FROM careers"
        sql += f" WHERE guild = {guild} AND solves"

    own = [(p, r) for p in puzzles if (r := results.result_of(db, p, visit.player)) and r.solved]
    if contest and contest.is_hidden(visit.now):
        return Leaderboard(scope, subject, title, hidden_until=contest.closes, own=own)
    # A puzzle's table goes by time alone, since a server may set its bonuses in any order.
    weight = int(scope is not Scope.PUZZLE)
    groups = split.tables if split else {}
    group = group if group in groups else EVERYONE
    lines = _ranking(db, groups.get(group, sql), weight)
    page = max(0, min(page, (len(lines) - 1) // size))
    asker = f"{visit.player} "
    mine = next((n for n, line in enumerate(lines) if line.startswith(asker)), None)
    wanted = set(range(page * size, (page + 1) * size))
    if mine is not None and mine not in wanted:
        wanted |= {mine - 1, mine, mine + 1}
    rows = _rows(db, guild, lines, sorted(n for n in wanted if 0 <= n < len(lines)), weight)
    about = (home.name if home else "", unit, group, [*groups])
    division = split.draw.of(db, visit.player) if split else 0
    return Leaderboard(scope, subject, title, rows, len(lines), page, None, own, *about, division)


def in_full(
    db: Db, visit: Visit, scope: Scope, which: int, page: int, name: str, *, size: int, group: int
) -> tuple[Leaderboard, list[tuple[Puzzle, dict[int, Result]]]]:
    """A long page of `board` and, for a contest, its rows' ranked solves of each puzzle.

    In a round, a puzzle that only cost them penalties is there too, with no time.
    """
    found = board(db, visit, scope, which, page, name, size, group)
    if scope is not Scope.WEEK or found.group == TEAMS or not found.rows:
        return found, []
    players = listed(row.player for row in found.rows)
    contest = contests.contest_by_id(db, found.subject)
    sql = f"""SELECT * FROM results WHERE puzzle = ? AND player IN {players} AND ({COUNTED}
              OR ? AND wrong AND coalesce(unranked, '') NOT IN ('void', 'exposed'))"""

    def shown(puzzle: Puzzle) -> dict[int, Result]:
        rows = db.rows(sql, puzzle.id, contest.is_round)
        every = {row["player"]: results.from_row(row) for row in rows}
        return {who: own if own.counts else replace(own, ms=None) for who, own in every.items()}

    return found, [(puzzle, shown(puzzle)) for puzzle in lookup.puzzles_in(db, visit, contest)]


def table(db: Db, contest: Contest) -> list[Row]:
    """A contest's standings. The caller answers for `Contest.is_hidden`."""
    return ranked(db, contest.guild, totals(db, contest))


def leaders(db: Db, contest: Contest) -> tuple[list[Row], int]:
    """The first page of `table`, with all who tie for its places, and the count of all."""
    rows = db.rows(
        f"""SELECT player, score, ms, count, field FROM (
                SELECT *, count(*) OVER () AS field, rank() OVER (ORDER BY score DESC, ms) AS rank
                FROM ({_contest_sql(contest)})) WHERE rank <= {PAGE}"""
    )
    top = {player: Total(*total) for player, *total, _ in rows}
    return ranked(db, contest.guild, top), rows[0]["field"] if rows else 0


def winners(db: Db, contest: Contest) -> dict[int, list[Row]]:
    """The first three of each division and of the teams. The caller answers for `is_hidden`."""
    tables = {n: _ranking(db, sql) for n, sql in _split_contest(db, contest).tables.items()}
    return {n: _rows(db, contest.guild, its, range(len(its))[:3]) for n, its in tables.items()}


def tables(db: Db, contest: Contest, *, of_season: bool = False) -> dict[int, list[Row]]:
    """In full, by group. The season is the contest's, or else its series' latest."""
    split = _split_contest(db, contest)
    if of_season:
        home = series.of(db, contest.guild, contest.series)
        season = db.value("SELECT season FROM contests WHERE id = ?", contest.id)
        season = season or contests.latest_season(db, home.guild, home.name)
        split = _split_season(db, home, season, _season_terms(db, home, season).season_best)
    return {
        group: ranked(db, contest.guild, {who: Total(*total) for who, *total in db.rows(sql)})
        for group, sql in ({EVERYONE: split.whole} | split.tables).items()
    }


def totals(db: Db, contest: Contest, players: Iterable[int] | None = None) -> dict[int, Total]:
    """Of these players, or of all. Those with no ranked solve have none."""
    return {player: Total(*total) for player, *total in db.rows(_contest_sql(contest, players))}


def ranked(db: Db, guild: int, totals: Mapping[int, Total]) -> list[Row]:
    names = servers.names_of(db, guild, totals)
    order = sorted((-total.score, total.ms, player) for player, total in totals.items())
    ranks: dict[tuple[int, int], int] = {}
    return [
        Row(n, ranks.setdefault((score, ms), n), player, names[player], *totals[player])
        for n, (score, ms, player) in enumerate(order, 1)
    ]


def solves_in(db: Db, contest: Contest) -> dict[int, list[tuple[Puzzle, Result]]]:
    """Each player's ranked solves, in the contest's order."""
    found: dict[int, list[tuple[Puzzle, Result]]] = {}
    for puzzle in contests.puzzles_of(db, contest):
        for player, result in results.results_in(db, puzzle).items():
            if result.counts:
                found.setdefault(player, []).append((puzzle, result))
    return found


def place_on(db: Db, puzzle: Puzzle, ms: int) -> tuple[int, int]:
    """The rank that a time has on a puzzle, and the count of ranked solvers."""
    sql = f"SELECT count(*) FROM results WHERE puzzle = ?1 AND {COUNTED}"
    [(faster, rest)] = db.rows(f"SELECT ({sql} AND ms < ?2), ({sql} AND ms >= ?2)", puzzle.id, ms)
    return faster + 1, faster + rest


def times_on(db: Db, puzzle: Puzzle) -> Sequence[int]:
    sql = f"SELECT ms FROM results WHERE puzzle = ? AND {COUNTED} ORDER BY ms"
    return array("q", (ms for (ms,) in db.execute(sql, (puzzle.id,))))


def _contest_sql(contest: Contest, players: Iterable[int] | None = None) -> str:
    among = "" if players is None else f"AND player IN {listed(players)}"
    return f"""SELECT player, points AS score, ms, solves AS count
               FROM ({scorecards.totals_sql(contest, among)}) WHERE solves"""


def _current(db: Db, visit: Visit, home: Series | None) -> int | None:
    if not home:
        return None
    if found := contests.latest(db, home.guild, visit.now, home.name):
        return found.id
    raise RefusedError(f"No contest has opened in the series {home.name} yet.")


def _leading(db: Db, guild: int) -> Series:
    """The main series, unless only others have had a season."""
    sql = """SELECT series FROM contests WHERE guild = ? AND season IS NOT NULL
             ORDER BY series != ?, closes DESC LIMIT 1"""
    return series.of(db, guild, db.value(sql, guild, MAIN) or MAIN)


def _unit(among: Iterable[Series]) -> str:
    return "week" if all(one.settings.slot is Slot.WEEKLY for one in among) else "contest"


def _titled(home: Series, title: str) -> str:
    return title if home.is_main else f"{home.name} · {title}"


def _contests_of(db: Db, home: Series, season: int | None = None) -> list[int]:
    sql = "SELECT id FROM contests WHERE guild = ? AND series = ? AND season = coalesce(?, season)"
    return db.column(sql, home.guild, home.name, season)


def _season_terms(db: Db, home: Series, season: int) -> Settings:
    """A later change of the settings does not rescore a season that is over."""
    over = season != contests.latest_season(db, home.guild, home.name)
    last = contests.last_of_season(db, home.guild, home.name, season) if over else None
    return last.terms if last else home.settings


def _split_contest(db: Db, contest: Contest) -> _Split:
    home, sql = series.of(db, contest.guild, contest.series), _contest_sql(contest)
    season = db.value("SELECT season FROM contests WHERE id = ?", contest.id)
    totals = teams.totals_sql(f"SELECT {contest.id} AS contest, *, score AS points FROM ({sql})")
    by_team = f"SELECT player, points AS score, ms, scorers AS count FROM ({totals})"
    draw = divisions.drawn(db, home, season or history.open_season(db, home))
    return _Split(sql, draw, by_team if contest.terms.teams else None)


def _split_season(db: Db, home: Series, season: int, best: int) -> _Split:
    played = _contests_of(db, home, season)
    by_team = _season_sql(teams.totals_sql(_finishes(played)), best)
    has_teams = db.value(f"SELECT 1 FROM team_members WHERE contest IN {listed(played)}")
    draw = divisions.drawn(db, home, season)
    return _Split(_season_sql(_finishes(played), best), draw, by_team if has_teams else None)


def _finishes(played: Iterable[int]) -> str:
    return f"SELECT * FROM finishes WHERE solves AND contest IN {listed(played)}"


def _season_sql(finishes: str, best: int) -> str:
    return f"""SELECT player, sum(points) AS score, sum(ms) AS ms, count(*) AS count FROM (
                   SELECT player, points, ms,
                          row_number() OVER (PARTITION BY player ORDER BY points DESC, ms) AS nth
                   FROM ({finishes}))
               WHERE nth <= {best} GROUP BY player"""


def _ranking(db: Db, sql: str, weight: int = 1) -> list[str]:
    """Best first, as text: a page reads a few lines, and Python's time is the event loop's."""
    whole = f"""SELECT group_concat(printf('%d %d %d %d', player, score, ms, count))
                FROM ({sql} ORDER BY score * {weight} DESC, ms, player)"""
    text: str | None = db.value(whole)
    return text.split(",") if text else []


def _rows(
    db: Db, guild: int, lines: list[str], wanted: Sequence[int], weight: int = 1
) -> list[Row]:
    @cache
    def merit(line: str) -> tuple[int, int]:
        _, score, ms, _ = map(int, line.split())
        return -score * weight, ms

    rows = []
    for n in wanted:
        player, score, ms, count = map(int, lines[n].split())
        rank = 1 + bisect_left(lines, merit(lines[n]), key=merit)
        rows.append(Row(n + 1, rank, player, servers.name_of(db, guild, player), score, ms, count))
    return rows
