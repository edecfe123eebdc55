"""A contest's results as data."""

import csv
import io
import re
from functools import lru_cache
from typing import Any

from bot.core.errors import RefusedError
from bot.core.judging.referee import Result
from bot.core.ranking import scorecards, standings, teams
from bot.core.ranking.standings import EVERYONE, TEAMS, Row
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db

_GROUP_FIELDS = ("division", "division_rank", "team", "team_rank", "team_points")


def tables_of(
    db: Db, contest: Contest, now: int, *, reveal: bool = False, of_season: bool = False
) -> dict[int, list[Row]]:
    if contest.is_sealed and not of_season:
        raise RefusedError(f"Nothing in {contest.slug} is judged until it closes.")
    if contest.is_hidden(now) and not (reveal or of_season):
        raise RefusedError(f"The leaderboard of {contest.slug} is hidden until it closes.")
    return standings.tables(db, contest, of_season=of_season)


def results_of(db: Db, contest: Contest, now: int, *, reveal: bool = False) -> list[dict[str, Any]]:
    """Best first. Ids are text, since JSON readers round numbers of that size."""
    tables = tables_of(db, contest, now, reveal=reveal)
    groups = _groups(tables, teams.members(db, contest))
    solves, entries = standings.solves_in(db, contest), _entries(db, contest)
    bonuses = scorecards.bonuses(db, contest) if contest.is_round else {}
    counted = set(
        map(tuple, db.rows(f"SELECT puzzle, player FROM ({scorecards.counted_sql(contest)})"))
    )

    def solve(puzzle: Puzzle, player: int, result: Result) -> dict[str, Any]:
        found = {"puzzle": puzzle.slug, "ms": result.ms, "wrong": result.wrong}
        scored = {"points": result.points, "counts": (puzzle.id, player) in counted}
        is_plain = not (contest.terms.wrong_costs or contest.terms.best)
        return found | {"standard": result.standard} | ({} if is_plain else scored)

    return [
        _line(row)
        | groups.get(row.player, {})
        | {
            **({"time_bonus": bonuses[row.player]} if bonuses else {}),
            "solves": [solve(p, row.player, result) for p, result in solves[row.player]],
            "entries": entries.get(row.player, []),
        }
        for row in tables[EVERYONE]
    ]


def season_of(db: Db, contest: Contest) -> list[dict[str, Any]]:
    """Without teams, which a player may change from one contest to the next."""
    tables = standings.tables(db, contest, of_season=True)
    groups = _groups(tables, {})
    return [
        _line(row) | groups.get(row.player, {}) | {"contests": row.count}
        for row in tables[EVERYONE]
    ]


def _groups(tables: dict[int, list[Row]], roles: dict[int, int]) -> dict[int, dict[str, Any]]:
    """By player, their division and team, if they have them."""
    found: dict[int, dict[str, Any]] = {
        row.player: {"division": division, "division_rank": row.rank}
        for division in tables.keys() - {EVERYONE, TEAMS}
        for row in tables[division]
    }
    by_role = {row.player: row for row in tables.get(TEAMS, ())}
    for player, role in roles.items():
        if team := by_role.get(role):
            its = {"team": team.name, "team_rank": team.rank, "team_points": team.score}
            found[player] = found.get(player, {}) | its
    return found


def _entries(db: Db, contest: Contest) -> dict[int, list[dict[str, Any]]]:
    """Each player's, oldest first. Without their text, which would tell the key."""
    found: dict[int, list[dict[str, Any]]] = {}
    for player, slug, at, ms, correct in db.rows(
        """SELECT player, slug, strftime('%Y-%m-%dT%H:%M:%fZ', at / 1000.0, 'unixepoch'),
                  iif(at >= started, at - started, NULL), at IS solved
           FROM puzzles p JOIN results r ON r.puzzle = p.id JOIN entries USING (puzzle, player)
           WHERE contest = ? AND at <= coalesce(solved, at) ORDER BY at, event""",
        contest.id,
    ):
        entry = {"puzzle": slug, "at": at, "ms": ms, "correct": bool(correct)}
        found.setdefault(player, []).append(entry)
    return found


def as_csv(results: list[dict[str, Any]]) -> bytes:
    """One row a solve. Seconds, since a spreadsheet reads 4:45 as a time of day."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    totals = ["rank", "player", "name", "points", "total_seconds"]
    each = ["puzzle", "seconds", "wrong", "standard", "time_bonus", "entries"]
    scored = any("counts" in solve for row in results for solve in row["solves"])
    groups = [name for name in _GROUP_FIELDS if any(name in row for row in results)]
    more = ["other_entries", *["solve_points", "counts"] * scored, *groups]
    writer.writerow([*totals, *each, *more])
    for row in results:
        sent: dict[str, list[str]] = {}
        for entry in row.get("entries", ()):
            sent.setdefault(entry["puzzle"], []).append(entry["at"])
        solved = {solve["puzzle"] for solve in row["solves"]}
        others = " ".join(
            f"{slug}@{at}" for slug in sent if slug not in solved for at in sent[slug]
        )
        cells = (row.get(name, "") for name in groups)
        grouped = [_inert(cell) if isinstance(cell, str) else cell for cell in cells]
        for solve in row["solves"]:
            writer.writerow(
                [
                    *(row["rank"], row["player"], _inert(row["name"]), row["points"]),
                    *(row["ms"] / 1000, _inert(solve["puzzle"]), solve["ms"] / 1000),
                    *(solve["wrong"], solve["standard"] or ""),
                    *(row.get("time_bonus", ""), " ".join(sent.get(solve["puzzle"], ()))),
                    _inert(others),
                    *([solve["points"], int(solve["counts"])] if scored else []),
                    *grouped,
                ]
            )
    # The mark makes Excel read it as UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _line(row: Row) -> dict[str, Any]:
    who = {"rank": row.rank, "player": str(row.player), "name": row.name}
    return who | {"points": row.score, "ms": row.ms}


@lru_cache  # A name or an id comes in row after row.
def _inert(text: str) -> str:
    """An apostrophe keeps a cell from being run as a formula.

    Where the comma is the decimal mark, a spreadsheet begins a new cell after each semicolon.
    """
    cells, is_formula = re.split(r"(?<=[;\t\r\n])", text), False
    for number, cell in reversed(list(enumerate(cells))):
        # Blanks and quotes are skipped, even into the next cell.
        if first := re.search(r'[^\s"]', cell):
            is_formula = first[0] in "-=+@＝＋－＠"
        cells[number] = "'" * is_formula + cell
    return "".join(cells)
