"""What the other pages ask: replays, standings, and the lobby that stands in for Discord."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.core.errors import RefusedError
from bot.core.judging.referee import Result
from bot.core.playing import deadlines, progress, replays, rounds
from bot.core.ranking import standings
from bot.core.ranking.standings import Leaderboard, Row, Scope
from bot.core.record import lookup
from bot.core.times import clock_text
from bot.passes import Door
from bot.web import words
from bot.web.board import drawing
from bot.web.calls import Call, Json

ROWS_A_PAGE = 200
_Number = Annotated[int, Field(ge=0, lt=2**53)]


class _Page(BaseModel):
    page: _Number = 0
    group: int = standings.EVERYONE


class _Start(BaseModel):
    puzzle: _Number


async def replay(call: Call) -> Json:
    found = await call.site.database.write(replays.replays, call.visit, call.granted.subject)
    may_share = found.has_own and found.is_among_fastest
    return {
        "title": words.title(found.puzzle),
        "drawing": drawing(found.puzzle.sheet),
        "recordings": [vars(each) for each in found.recordings],
        "notices": words.replay_notices(found),
        "consent": words.consent(found.puzzle, found.consents) if may_share else None,
        "links": call.way_back,
    }


async def table(call: Call) -> Json:
    granted, asked = call.granted, call.parsed(_Page)
    which = Scope(granted.scope), granted.subject, asked.page, granted.series
    board, solves = await call.site.database.read(
        standings.in_full, call.visit, *which, size=ROWS_A_PAGE, group=asked.group
    )
    return {
        "title": board.title,
        "links": call.way_back,
        "hiddenUntil": board.hidden_until,
        "players": board.players,
        "who": "Team" if board.group == standings.TEAMS else "Player",
        "group": board.group,
        "groups": board.choices,
        "page": board.page,
        "pages": -(-board.players // ROWS_A_PAGE),
        "columns": [*_figures(board, Row(0, 0, 0, "", 0, 0, 0)), *(p.title for p, _ in solves)],
        "rows": [
            {
                "rank": row.rank,
                "position": row.position,
                "name": row.name,
                "own": row.player == granted.player,
                "cells": [
                    *_figures(board, row).values(),
                    *(_solve(found.get(row.player)) for _, found in solves),
                ],
            }
            for row in board.rows
        ],
    }


async def lobby(call: Call) -> Json:
    listed = await call.site.database.read(progress.listing, call.visit, call.granted.subject)
    contest = await call.site.database.read(lookup.contest_for, call.visit, call.granted.subject)
    read, player = call.site.database.read, call.visit.player
    card = await read(deadlines.scorecard_of, listed[0].puzzle, player) if listed else None
    limit = f"All the puzzles share one clock, with a limit of {clock_text(contest.terms.limit)}."
    clock = limit if contest.is_round else "Start begins a puzzle's clock."
    return {
        "title": contest.title,
        "terms": " ".join([clock, *contest.terms.scoring]),
        "ends": card.ends if card and card.unsolved else None,
        "standings": call.link(Door.STANDINGS, contest.id, Scope.WEEK),
        "puzzles": [
            {
                "id": each.puzzle.id,
                "title": words.title(each.puzzle),
                "byline": words.byline(each.puzzle),
                "rules": each.puzzle.sheet.rules,
                "playable": bool(each.puzzle.sheet.board),
                "started": each.result is not None,
                "solved": _solve(each.result) if each.result and each.result.ms is not None else "",
            }
            for each in listed
        ],
    }


async def start(call: Call) -> Json:
    database, which = call.site.database, call.parsed(_Start).puzzle
    puzzle = await database.read(lookup.puzzle_for, call.visit, which)
    if puzzle.contest.id != call.granted.subject:
        raise RefusedError("That puzzle is in another contest.")
    if isinstance(await database.write(rounds.start, call.visit, which), rounds.Invitation):
        await database.write(rounds.begin, call.visit, which)
    return {"link": call.link(Door.BOARD, which)}


def _figures(board: Leaderboard, row: Row) -> dict[str, str]:
    """By their columns' headings."""
    score, time, count = str(row.score), clock_text(row.ms), str(row.count)
    played = {f"{board.unit.title()}s": count}
    return {
        Scope.PUZZLE: {"Time": time, "Wrong": count, "Points": score},
        Scope.WEEK: {"Points": score, "Time": time},
        Scope.RATING: {"Rating": score, **played},
        Scope.RACES: {"Rating": score},
    }.get(board.scope, {"Points": score, **played})


def _solve(result: Result | None) -> str:
    if not result:
        return ""
    time = "–" if result.ms is None else clock_text(result.ms)
    return time + f" ({result.wrong} wrong)" * bool(result.wrong)
