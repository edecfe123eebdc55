"""Starting a puzzle: showing its grid, and the presses that its clock runs from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from bot.core.errors import RefusedError
from bot.core.judging import practice, results, twins
from bot.core.judging.referee import Result
from bot.core.playing.deadlines import is_in_grace, round_ends, scorecard_of
from bot.core.ranking import teams
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import (
    contests,
    games,
    lookup,
    outbox,
    servers,
    writes,
)
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

_LEAVE_RACE_CLOCK = """
    DELETE FROM starts WHERE (puzzle, player, event) = (?1, ?2, 0) AND NOT EXISTS (
        SELECT 1 FROM starts WHERE (puzzle, player) = (?1, ?2) AND event != 0 AND NOT withdrawn)"""
"""Event 0 dates a racer's clock from the opening. It goes with their last press."""


@dataclass(frozen=True)
class Started:
    puzzle: Puzzle
    picture: bytes
    errata: list[str]
    result: Result
    practice_ms: int | None = None
    """The time on a practice clock. None while the contest is open."""
    stored: bool = False
    """This press went into the record, so `withdraw` applies if the grid cannot be shown."""
    round_ends: int | None = None
    """The last instant that counts, when one puzzle of a round is shown alone."""
    answered: bool = False
    """An entry waits for its verdict."""
    best: int | None = None
    """As in a `Verdict`."""


def start(db: Db, visit: Visit, which: int | str) -> Started:
    """Show a puzzle. The clock runs from the first press, whatever presses follow."""
    return show(db, visit, lookup.puzzle_for(db, visit, which))


def show(db: Db, visit: Visit, puzzle: Puzzle) -> Started:
    """`start`, once the puzzle has been looked up."""
    if puzzle.contest.is_closed(visit.now) and not is_in_grace(db, visit, puzzle):
        shown = (puzzle, contests.picture_of(db, puzzle), results.referee_for(db, puzzle).errata)
        ms = practice.begin(db, visit, puzzle)
        return Started(
            *shown, Result(None), practice_ms=ms, best=games.practice_best(db, visit.player, puzzle)
        )
    if puzzle.contest.is_round and not has_started(db, visit, puzzle):
        raise RefusedError("That puzzle is in a timed round. Begin the round first.")
    [started] = start_clock(db, visit, [puzzle])
    ends = round_ends(db, puzzle, visit.player)
    return started if ends is None else replace(started, round_ends=ends)


def has_started(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """By then: a press that was overtaken must not move a round's Begin back."""
    sql = "SELECT 1 FROM starts WHERE puzzle = ? AND player = ? AND at <= ? AND NOT withdrawn"
    return bool(db.value(sql, puzzle.id, visit.player, visit.now))


def start_clock(db: Db, visit: Visit, puzzles: Sequence[Puzzle]) -> list[Started]:
    """One press, for puzzles of one contest that has not closed."""
    if early := [puzzle.sheet.fingerprint for puzzle in puzzles if visit.now < puzzle.opens]:
        results.show_to_organiser(db, visit, early)
    if visit.name and visit.guild is not None:
        servers.remember_name(db, visit.guild, visit.player, visit.name)
    teams.enlist(db, visit, puzzles[0].contest)
    answered = results.answered(db, puzzles[0].contest, visit.player)
    started = [_press(db, visit, puzzle, puzzle.id in answered) for puzzle in puzzles]
    results.save_each(db, visit.player, ((each.puzzle, each.result) for each in started))
    writes.unsettle(db, puzzles[0].contest)  # A press made in time can reach us after the close.
    return started


def withdraw(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    """Take back a press whose grid was certainly never shown."""
    puzzles = _on_one_clock(db, puzzle)
    for record in (results.record_of(db, each, visit.player) for each in puzzles):
        others = [at for at in record.starts if at != visit.now]
        if record.entries and record.entries[0].at < min(others, default=inf):
            return  # An answer was judged on the strength of this press alone.
    sql = "UPDATE starts SET withdrawn = 1 WHERE puzzle = ? AND player = ? AND event = ?"
    for each in puzzles:
        db.change(sql, each.id, visit.player, visit.event)
        if each.contest.origin is Origin.RACE and not record.entries:
            db.change(_LEAVE_RACE_CLOCK, each.id, visit.player)
        results.rejudge(db, each, visit.player)
    writes.unsettle(db, puzzle.contest)


def shown_late(db: Db, visit: Visit, puzzle: Puzzle, delay: int) -> None:
    """Count a press from when its grid arrived, so that the bot's slow line costs nobody time."""
    puzzles, shown = _on_one_clock(db, puzzle), visit.now + delay
    for each in puzzles:
        entries = results.record_of(db, each, visit.player).entries
        replaced = results.referee_for(db, each).grid_since(shown) > visit.now
        if replaced or any(visit.now <= entry.at <= shown for entry in entries):
            return  # The press has to stay before these, or they would be judged differently.
    sql = "UPDATE starts SET at = ? WHERE puzzle = ? AND player = ? AND event = ?"
    for each in puzzles:
        db.change(sql, shown, each.id, visit.player, visit.event)
        results.rejudge(db, each, visit.player)
    writes.unsettle(db, puzzle.contest)
    if card := scorecard_of(db, puzzle, visit.player):
        set_bells(db, visit, puzzle, card)


def set_bells(db: Db, visit: Visit, puzzle: Puzzle, card: Scorecard) -> None:
    """Owe a round's warning and its end. Each is worded when it is sent, if it is still wanted."""
    for key, at in (("warning", card.warns), (card.ends, card.ends + 1)):
        if at > visit.now >= puzzle.opens:
            outbox.owe(db, puzzle.contest, outbox.Kind.BELL, key, at, player=visit.player)


def _press(db: Db, visit: Visit, puzzle: Puzzle, answered: bool) -> Started:
    sql = "INSERT OR IGNORE INTO starts (puzzle, player, event, at) VALUES (?, ?, ?, ?)"
    stored = db.change(sql, puzzle.id, visit.player, visit.event, visit.now)
    twins.note_start(db, visit, puzzle)
    if lost := twins.lost_sight(db, visit, puzzle):
        db.change(sql, puzzle.id, visit.player, -lost, lost)
    if puzzle.contest.origin is Origin.RACE:
        db.change(sql, puzzle.id, visit.player, 0, puzzle.opens)
    record = results.record_of(db, puzzle, visit.player)
    if not record.starts:
        raise RefusedError("That press came too late to show the grid. Start again.")
    referee = results.referee_for(db, puzzle)
    shown = (puzzle, contests.picture_of(db, puzzle), referee.errata)
    return Started(
        *shown, referee.result(visit.player, record), stored=bool(stored), answered=answered
    )


def _on_one_clock(db: Db, puzzle: Puzzle) -> list[Puzzle]:
    """As they stand now."""
    puzzle = contests.puzzle_by_id(db, puzzle.id)
    return contests.puzzles_of(db, puzzle.contest) if puzzle.contest.is_round else [puzzle]
