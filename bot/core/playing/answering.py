"""Answering a puzzle: what goes into the record, and the verdict."""

from contextlib import suppress
from dataclasses import replace

from bot.core import drawings, grids
from bot.core.answers import MAX_LENGTH, MalformedError, divides_further, read_entry, same_entry
from bot.core.content import Standard
from bot.core.errors import RefusedError
from bot.core.judging import guesses, practice, results, twins
from bot.core.judging.referee import Entry, Record, Referee, Result
from bot.core.playing.deadlines import is_in_grace, scorecard_of
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking import rewards, standings
from bot.core.record import (
    games,
    hinted,
    insiders,
    lookup,
    outages,
    outbox,
    writes,
)
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import HOUR, SECOND, clock_text

_RESERVE = 3
_MOST_UNJUDGED = 100
"""Entries on one puzzle, where no wait limits them."""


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
    typed = typed.encode(errors="replace").decode()  # SQLite cannot hold a lone surrogate.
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
    best = games.practice_best(db, visit.player, puzzle)
    is_fresh = puzzle.contest.origin is Origin.PRACTICE and games.end(db, puzzle.contest, visit.now)
    if is_fresh and ms and not helped:
        games.note_time(db, visit.player, puzzle.sheet, ms)
        best = min(ms, best or ms)
    return Verdict(Outcome.CORRECT, puzzle, result, text, practice=True, hinted=helped, best=best)
