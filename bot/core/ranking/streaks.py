"""Streaks. They are worked out from `results` when asked for, so a ruling needs no step here.

A streak counts the chances that a player took, back to the first one missed. What gave them no
chance is passed over: a day with no puzzle, a void or withheld puzzle, one whose key was public,
one that they set or tested, and a day for most of which the bot was away.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from bot.core.judging import results
from bot.core.ranking import standings
from bot.core.record import contests, exposure, series
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.settings import MAIN, Release, Slot
from bot.core.storage.database import Db, listed
from bot.core.times import local

_CONTESTS_A_READ = 40


@dataclass(frozen=True)
class Streak:
    series: str
    length: int
    in_days: bool
    """Otherwise in contests."""


class _Chance(Enum):
    TAKEN = auto()
    MISSED = auto()
    UNJUDGED = auto()
    NONE = auto()  # or not over yet


class _Listing(NamedTuple):
    """As little of a puzzle as a day that was taken needs."""

    contest: int
    closes: int
    slot: str | None
    zone: str
    puzzle: int
    opens: int
    voided: bool
    started: int | None
    """Of the player's ranked solve."""

    def day(self) -> date:
        return local(self.opens, self.zone).date()


def of_player(db: Db, visit: Visit, player: int) -> list[Streak]:
    """By the day in each series whose puzzles come so, and by the contest in weekly ones."""
    found = []
    for one in series.all_of(db, visit.server):
        latest = next(contests.opened(db, one.guild, one.name, visit.now), None)
        daily = latest and is_daily(db, latest)
        if daily:
            found.append(Streak(one.name, of_days(db, visit, player, one.name), in_days=True))
        if latest and one.settings.slot is Slot.WEEKLY and (one.is_main or not daily):
            found.append(Streak(one.name, of_contests(db, visit, player, one.name), in_days=False))
    return found


def may_extend(puzzle: Puzzle) -> bool:
    """Reads nothing, so that a plain week's rush pays nothing for streaks."""
    contest, terms = puzzle.contest, puzzle.contest.terms
    by_the_day = terms.slot is Slot.DAILY or terms.release is Release.DAILY
    return by_the_day or puzzle.opens > contest.opens or contest.series != MAIN


def after_solve(db: Db, visit: Visit, puzzle: Puzzle) -> int:
    """The daily streak of the puzzle's series, wherever the answer was sent; 0 if it has none."""
    contest = puzzle.contest
    if not is_daily(db, contest):
        return 0
    return of_days(db, replace(visit, guild=contest.guild), visit.player, contest.series)


def is_daily(db: Db, contest: Contest) -> bool:
    return contest.terms.slot is Slot.DAILY or _spans_days(db, contest)


def deadlines(db: Db, contest: Contest) -> dict[int, int]:
    """When each of its days ends, with when that began. With one day, it is the whole contest."""
    openings = sorted(p.opens for p in contests.puzzles_of(db, contest) if not p.voided)
    days = groupby(openings, lambda opens: local(opens, contest.terms.timezone).date())
    begins = [min(day) for _, day in days]
    return {ends: begin for begin, ends in pairwise([*begins, contest.closes])}


def of_days(db: Db, visit: Visit, player: int, name: str) -> int:
    """Days in a row with a ranked solve of that day's puzzle, started before the next day's opened.

    A day is a date in the contest's own time zone. A contest's last day lasts until its close.
    """

    def chances() -> Iterator[tuple[object, _Chance]]:
        for listings in _calendar(db, visit, player, name):
            days = [(day, [*group]) for day, group in groupby(listings, _Listing.day)]
            if listings[0].slot != Slot.DAILY and len(days) < 2:
                continue
            ends = listings[0].closes
            for day, puzzles in reversed(days):
                for one in puzzles:
                    yield day, _chance_of_listing(db, visit, player, one, ends)
                if not all(one.voided for one in puzzles):
                    ends = min(ends, puzzles[0].opens)

    return _run(chances())


def of_contests(db: Db, visit: Visit, player: int, name: str) -> int:
    """Contests in a row with a ranked solve."""
    return _run(
        (contest.id, _chance(db, visit, player, puzzle, contest.closes))
        for contest in contests.opened(db, visit.server, name, visit.now)
        if not contest.is_standing
        for puzzle in contests.puzzles_of(db, contest)
    )


def _spans_days(db: Db, contest: Contest) -> bool:
    zone = contest.terms.timezone
    return len({local(p.opens, zone).date() for p in contests.puzzles_of(db, contest)}) > 1


def _calendar(db: Db, visit: Visit, player: int, name: str) -> Iterator[list[_Listing]]:
    """Each contest's puzzles as they open, and the latest contest first.

    Many come in one row of text, since in a rush each row would queue for the interpreter.
    """
    opened = contests.opened_ids(db, visit.server, name, visit.now)
    for first in range(0, len(opened), _CONTESTS_A_READ):
        sql = f"""
            SELECT json_group_array(json(line)) FROM (
                SELECT json_array(c.id, c.closes, json_extract(c.terms, '$.slot'),
                                  json_extract(c.terms, '$.timezone'), p.id, p.opens, p.voided,
                                  iif({standings.KEPT},
                                      coalesce(r.started, 0), NULL)) AS line
                FROM contests c JOIN puzzles p ON p.contest = c.id
                LEFT JOIN results r ON r.puzzle = p.id AND r.player = ?
                WHERE c.id IN {listed(opened[first : first + _CONTESTS_A_READ])}
                ORDER BY c.opens DESC, c.id DESC, p.opens, p.position)"""
        listings = map(_Listing._make, json.loads(db.value(sql, player)))
        yield from ([*group] for _, group in groupby(listings, attrgetter("contest")))


def _chance_of_listing(db: Db, visit: Visit, player: int, one: _Listing, ends: int) -> _Chance:
    may_be_secret = player != visit.player and visit.now < one.closes
    if one.started is not None and one.started < ends and not (one.voided or may_be_secret):
        return _Chance.TAKEN
    return _chance(db, visit, player, contests.puzzle_by_id(db, one.puzzle), ends)


def _chance(db: Db, visit: Visit, player: int, puzzle: Puzzle, ends: int) -> _Chance:
    is_secret = puzzle.contest.is_hidden(visit.now) and player != visit.player
    if puzzle.voided or is_secret:
        return _Chance.NONE
    if puzzle.id in results.answered(db, puzzle.contest, player):
        return _Chance.UNJUDGED
    result = results.result_of(db, puzzle, player)
    if result and result.is_kept and (result.started or 0) < ends:
        return _Chance.TAKEN
    if visit.now < ends or puzzle.opens >= ends:
        return _Chance.NONE
    public = puzzle.public is not None and puzzle.public < ends
    seen = exposure.first_seen(db, puzzle, player)
    # At 0, the note is what a deletion of the player's data left.
    excused = public or (seen and seen < ends) or _was_mostly_away(db, puzzle.opens, ends)
    return _Chance.NONE if excused else _Chance.MISSED


def _was_mostly_away(db: Db, opens: int, ends: int) -> bool:
    sql = (
        "SELECT total(min(ended, ?2) - max(began, ?1)) FROM outages WHERE ended > ?1 AND began < ?2"
    )
    return bool(2 * db.value(sql, opens, ends) >= ends - opens)


def _run(latest_first: Iterable[tuple[object, _Chance]]) -> int:
    length = 0
    for _, group in groupby(latest_first, key=lambda pair: pair[0]):
        chances = {chance for _, chance in group}
        if _Chance.TAKEN in chances:
            length += 1
        elif _Chance.MISSED in chances and _Chance.UNJUDGED not in chances:
            break
    return length
