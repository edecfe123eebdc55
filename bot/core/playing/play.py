"""Starting a puzzle and answering it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from bot.core import drawings, grids
from bot.core.answers import MAX_LENGTH, MalformedError, divides_further, read_entry, same_entry
from bot.core.content import Standard
from bot.core.errors import RefusedError
from bot.core.judging import guesses, practice, results, twins
from bot.core.judging.referee import Entry, Record, Referee, Result
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking import rewards, scorecards, standings, teams
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import (
    contests,
    games,
    hinted,
    insiders,
    lookup,
    outages,
    outbox,
    servers,
    writes,
)
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import HOUR, SECOND, clock_text

_RESERVE = 3
_MOST_UNJUDGED = 100
"""Entries on one puzzle, where no wait limits them."""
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
        return Started(*shown, Result(None), practice_ms=ms, best=_best(db, visit, puzzle))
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


def round_ends(db: Db, puzzle: Puzzle, player: int) -> int | None:
    """The last instant that counts, if the puzzle is in a round that the player has begun."""
    began = _round_began(db, puzzle, player)
    return None if began is None else results.referee_for(db, puzzle).round_ends(began)


def is_in_grace(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """Whether their time is up, but an outage lets them still send what it may have held up."""
    ends = round_ends(db, puzzle, visit.player)
    due = puzzle.contest.closes if ends is None else ends + 1
    if puzzle.public is not None or not outages.is_in_grace(db, due, visit.now):
        return False
    result = results.result_of(db, puzzle, visit.player)
    return bool(result and result.ms is None and not result.unranked)


def time_is_up(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    ends = round_ends(db, puzzle, visit.player)
    return puzzle.contest.is_closed(visit.now) or (ends is not None and visit.now > ends)


def scorecard_of(db: Db, puzzle: Puzzle, player: int) -> Scorecard | None:
    began = _round_began(db, puzzle, player)
    return None if began is None else scorecard_since(db, puzzle, player, began)


def scorecard_since(db: Db, puzzle: Puzzle, player: int, began: int) -> Scorecard:
    referee = results.referee_for(db, puzzle)
    ends = referee.round_ends(began)
    return scorecards.scorecard(db, puzzle.contest, player, ends, referee.grace_ends(ends + 1))


def answer(db: Db, visit: Visit, which: int | str, typed: str | grids.Marks) -> Verdict:
    """A typed key, or a whole grid from the board."""
    puzzle = lookup.puzzle_to_answer(db, visit, which)
    verdict = _judge(db, visit, puzzle, typed)
    card = None if verdict.practice else scorecard_of(db, puzzle, visit.player)
    claimable = None if puzzle.contest.is_game else verdict.event  # No organiser rules on a game.
    return replace(verdict, event=claimable, scorecard=card, at=visit.now)


def place_of(db: Db, visit: Visit, puzzle: Puzzle, result: Result) -> tuple[int, int] | None:
    shown = result.counts and not (puzzle.contest.is_hidden(visit.now) or puzzle.contest.is_round)
    return standings.place_on(db, puzzle, result.ms or 0) if shown else None


def is_suspiciously_fast(puzzle: Puzzle, ms: int) -> bool:
    return ms < puzzle.sheet.standards.times.get(Standard.GRANDMASTER, 20 * SECOND) // 4


def _round_began(db: Db, puzzle: Puzzle, player: int) -> int | None:
    result = results.result_of(db, puzzle, player) if puzzle.contest.is_round else None
    if not result or result.started is None:
        return None
    began = result.started
    if began < puzzle.opens:  # They tested this one, and may have begun the rest since.
        sql = """SELECT max(started) FROM results
                 WHERE player = ? AND puzzle IN (SELECT id FROM puzzles WHERE contest = ?)"""
        began = db.value(sql, player, puzzle.contest.id)
    return began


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


def _judge(db: Db, visit: Visit, puzzle: Puzzle, typed: str | grids.Marks) -> Verdict:
    referee = results.referee_for(db, puzzle)
    record = results.record_of(db, puzzle, visit.player)
    if puzzle.opens <= visit.now and puzzle.contest.was_sealed(visit.decided):
        return _record(db, visit, referee, record, typed)
    before = referee.result(visit.player, record)
    on_clock = referee.has_grid(record, visit.now)
    solved = before.solved is not None and before.solved <= visit.now
    closed = puzzle.contest.is_closed(visit.now)
    practising = closed and (
        solved or not on_clock or practice.on_clock(db, visit, puzzle) is not None
    )
    if record.exposed is not None and not solved:  # Even if the contest has been reopened since.
        practising = practising or hinted.has_been(db, visit, puzzle)

    known = next((e for e in record.entries if e.event == visit.event), None)
    if known and not (before.solved and before.solved < known.at):
        return _verdict(db, visit, referee, record, before, known)
    if solved and (known or not practising):  # Delivered twice, it is not practice now.
        if on_clock and not known:
            _keep_in_reserve(db, visit, referee, record, before, typed)
        return Verdict(Outcome.ALREADY_SOLVED, puzzle, before)
    if not on_clock and not closed:
        raise _not_started(visit, record)
    try:
        entry = _entry(db, visit, referee, record, typed)
    except MalformedError as error:
        return Verdict(Outcome.MALFORMED, puzzle, before, str(error))
    if practising:
        return _practise(db, visit, referee, entry.text)
    if record.exposed is not None:
        twins.before_entry(db, visit, puzzle)
    return _enter(db, visit, referee, record, before, entry)


def _record(
    db: Db, visit: Visit, referee: Referee, record: Record, typed: str | grids.Marks
) -> Verdict:
    """Take an entry whose verdict waits for the close. Nothing here may depend on the key."""
    puzzle, player = referee.puzzle, visit.player
    result, held_up = referee.result(player, record), is_in_grace(db, visit, puzzle)
    if not (entry := next((e for e in record.entries if e.event == visit.event), None)):
        if puzzle.contest.is_closed(visit.now) and not held_up:
            raise RefusedError("That contest has closed, and its verdicts are not out yet.")
        if not referee.has_grid(record, visit.now):
            raise _not_started(visit, record)
        if len(record.entries) >= _MOST_UNJUDGED:
            raise RefusedError("No more entries are taken on this puzzle. Your last one counts.")
        try:
            entry = _entry(db, visit, referee, record, typed)
        except MalformedError as error:
            return Verdict(Outcome.MALFORMED, puzzle, result, str(error))
        db.insert("entries", puzzle=puzzle.id, player=player, **entry._asdict())
        if results.rejudge(db, puzzle, player):  # It was sent in time, but is read after the close.
            results.standings_changed(db, puzzle.contest, f"entry {visit.event}", visit.now)
    return Verdict(Outcome.RECORDED, puzzle, result, entry.text, held_up=held_up)


def _not_started(visit: Visit, record: Record) -> RefusedError:
    if record.starts and record.starts[0] <= visit.now:
        return RefusedError("This puzzle has been corrected. Start it again to see the new grid.")
    return RefusedError("Start that puzzle first. Your answer was not judged.")


def _entry(
    db: Db, visit: Visit, referee: Referee, record: Record, typed: str | grids.Marks
) -> Entry:
    """Raises MalformedError, having kept what was typed: the stated shape may be the mistake."""
    puzzle = referee.puzzle
    if not isinstance(typed, str):
        text = drawings.read_grid(grids.layout_of(puzzle.sheet.board), typed)
        return Entry(visit.now, visit.event, text, visit.decided)
    entry = Entry(visit.now, visit.event, typed, visit.decided)
    try:
        return entry._replace(text=read_entry(referee.key.shape, typed))
    except MalformedError:
        in_time = not puzzle.contest.is_closed(visit.now) or is_in_grace(db, visit, puzzle)
        is_new = all(e.text != typed and e.event != visit.event for e in record.misfits)
        has_room = len(record.misfits) < _MOST_UNJUDGED and len(typed) <= MAX_LENGTH
        if in_time and is_new and has_room:
            db.insert("misfits", puzzle=puzzle.id, player=visit.player, **entry._asdict())
        raise


def _enter(
    db: Db, visit: Visit, referee: Referee, record: Record, before: Result, entry: Entry
) -> Verdict:
    puzzle, player = referee.puzzle, visit.player
    # By timestamp, not by arrival: a delayed entry is judged as of when it was sent.
    charged = referee.charged(player, [e for e in record.entries if e < entry])
    allowed = guesses.allowed_from(db, referee, player, record, charged)
    same = next((e for e in charged if same_entry(e.text, entry.text)), None)
    if visit.now < allowed and not (same and same.text == entry.text):
        if puzzle.contest.is_closed(visit.now) and not is_in_grace(db, visit, puzzle):
            # Judged, but off the record: an extension must not rank a run of quick guesses.
            return _practise(db, visit, referee, entry.text)
        return Verdict(Outcome.TOO_SOON, puzzle, before, entry.text, next_try=allowed)
    # Free text spaced in a new way can be right where it was wrong.
    if same and not referee.is_right(player, entry):
        if divides_further(entry.text, same.text):  # Free, but the next division is another entry.
            db.insert("entries", puzzle=puzzle.id, player=player, **entry._asdict())
            results.rejudge(db, puzzle, player)
        wait = _wait(db, visit, referee, record, charged)
        return Verdict(Outcome.REPEATED, puzzle, before, entry.text, same.event, wait)

    db.insert("entries", puzzle=puzzle.id, player=player, **entry._asdict())
    record.entries = sorted([*record.entries, entry])
    after = referee.result(player, record)
    results.save(db, puzzle, player, after)
    if after.ms is not None and after != before:
        _on_solve(db, visit, puzzle, after)
    elif puzzle.contest.is_round and after.wrong != before.wrong:
        results.standings_changed(db, puzzle.contest, f"entry {visit.event}", visit.now)
    return _verdict(db, visit, referee, record, after, entry)


def _keep_in_reserve(
    db: Db, visit: Visit, referee: Referee, record: Record, result: Result, typed: str | grids.Marks
) -> None:
    """An entry after a solve is not judged, but counts if a ruling takes that solve away."""
    with suppress(MalformedError):
        entry = _entry(db, visit, referee, record, typed)
        kept = sum(e.at > (result.solved or 0) for e in record.entries)
        if kept < _RESERVE and all(e.text != entry.text for e in record.entries):
            db.insert("entries", puzzle=referee.puzzle.id, player=visit.player, **entry._asdict())
            results.rejudge(db, referee.puzzle, visit.player)


def _verdict(
    db: Db, visit: Visit, referee: Referee, record: Record, result: Result, entry: Entry
) -> Verdict:
    puzzle = referee.puzzle
    if not referee.is_right(visit.player, entry):
        wait = _wait(db, visit, referee, record, referee.charged(visit.player, record.entries))
        return Verdict(Outcome.WRONG, puzzle, result, entry.text, entry.event, wait)
    rank = place_of(db, visit, puzzle, result)
    in_grace = result.counts and referee.grace_ends(entry.at)
    held_up = bool(in_grace and outages.held_up(db, puzzle.contest, [visit.player]))
    return Verdict(Outcome.CORRECT, puzzle, result, entry.text, rank=rank, held_up=held_up)


def _wait(db: Db, visit: Visit, referee: Referee, record: Record, charged: list[Entry]) -> int:
    """Until when a player is told to wait. After the close, nobody has to."""
    puzzle = referee.puzzle
    if puzzle.contest.is_closed(visit.now) and not is_in_grace(db, visit, puzzle):
        return 0
    return guesses.allowed_from(db, referee, visit.player, record, charged)


def _on_solve(db: Db, visit: Visit, puzzle: Puzzle, result: Result) -> None:
    contest = puzzle.contest
    rewards.open_thread(db, puzzle, visit.player, visit.now)
    if contest.is_game:
        writes.unsettle(db, contest)
        return
    if not result.counts:
        insiders.pass_on_test(db, puzzle, visit.player, visit.now)
        return
    # An answer sent in time can reach us after the results are out.
    results.standings_changed(db, contest, f"entry {visit.event}", visit.now)
    if is_suspiciously_fast(puzzle, result.ms or 0):
        text = (
            f"{puzzle.path} was solved in {clock_text(result.ms or 0)}, which is unusually fast. "
            "Nothing was done about it."
        )
        outbox.alert(db, contest.guild, f"fast:{puzzle.id}:{visit.now // HOUR}", text, visit.now)


def _practise(db: Db, visit: Visit, referee: Referee, text: str) -> Verdict:
    puzzle = referee.puzzle
    results.show_after_close(db, visit, puzzle)
    if not referee.key.matches(text):
        return Verdict(Outcome.WRONG, puzzle, Result(None), text, practice=True)
    ms = practice.on_clock(db, visit, puzzle)
    practice.finish(db, visit, puzzle)
    helped = hinted.has_been(db, visit, puzzle)
    result = practice.result(puzzle, visit.now, ms, helped)
    best = _best(db, visit, puzzle)
    is_fresh = puzzle.contest.origin is Origin.PRACTICE and games.end(db, puzzle.contest, visit.now)
    if is_fresh and ms and not helped:
        games.note_time(db, visit.player, puzzle.sheet, ms)
        best = min(ms, best or ms)
    return Verdict(Outcome.CORRECT, puzzle, result, text, practice=True, hinted=helped, best=best)


def _best(db: Db, visit: Visit, puzzle: Puzzle) -> int | None:
    is_solo = puzzle.contest.origin is Origin.PRACTICE
    return games.best_time(db, visit.player, puzzle.sheet) if is_solo else None
