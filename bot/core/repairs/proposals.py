"""Repairs. Each is proposed with its effect, then confirmed, and can be undone the same way."""

from dataclasses import dataclass, replace

from bot.core.answers import MalformedError, read_entry
from bot.core.calendar import publicity, timeline
from bot.core.content import ProvedPuzzle, Standards
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.results import Change
from bot.core.ranking import history, rejudging
from bot.core.ranking.rejudging import Job
from bot.core.record import contests, lookup, outbox, rulings, servers, writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Kind
from bot.core.record.rulings import Action, Ruling, State
from bot.core.repairs import forecast, notices, previews
from bot.core.repairs.forecast import Move
from bot.core.repairs.previews import Preview
from bot.core.storage.database import Db
from bot.core.times import HOUR

PROPOSAL_LASTS = HOUR
_TELLS_THE_KEY = (rulings.Accept, rulings.AddKey, rulings.Replace)
_ALTERS_THE_ANSWERS = (rulings.AddKey, rulings.Replace, rulings.Void)


@dataclass(frozen=True)
class Effect:
    ruling: Ruling
    summary: str
    changes: list[Change]
    """The first few."""
    changed: int
    """How many results change."""
    moves: list[Move]
    """Rows of the standings that differ, before and after: at the top, or of those in `changes`."""
    names: dict[int, str]
    """Of the players in `changes`."""
    warning: str = ""
    news: tuple[str, ...] = ()
    """What has changed since the organiser last saw it. Plain, but for instants from `when`."""

    @property
    def is_undo(self) -> bool:
        return isinstance(self.ruling.action, rulings.Undo)


class ChangedError(RefusedError):
    """A proposal no longer does what its preview said. `preview_again` shows what it does now."""


def propose(
    db: Db,
    visit: Visit,
    subject: Contest | Puzzle,
    action: Action,
    why: str,
    player: int | None = None,
) -> Effect:
    """Work out what a ruling would do, and keep it for `confirm`. No result changes."""
    puzzle = subject if isinstance(subject, Puzzle) else None
    contest = subject.contest if isinstance(subject, Puzzle) else subject
    lookup.contest_for(db, visit, contest.id)
    if puzzle and isinstance(action, rulings.AddKey):
        action = replace(action, key=_well_formed(puzzle, action.key))
    if puzzle and isinstance(action, _TELLS_THE_KEY):
        # The effect shows whose entries a key fits.
        results.show_to_organiser(db, visit, [puzzle.sheet.fingerprint])
    number = rulings.propose(
        db,
        contest.id,
        puzzle.id if puzzle else None,
        action,
        player=player,
        organiser=visit.player,
        why=why,
        at=visit.now,
    )
    return preview_again(db, visit, number)


def preview_again(db: Db, visit: Visit, proposal: int) -> Effect:
    """What a proposal would do now. From here on, that is what `confirm` agrees to."""
    visit = _after_all_others(db, visit)
    ruling = _proposal(db, visit, proposal)
    with db.savepoint(keep=False):
        effect, preview, old, _ = _enact_and_compare(db, visit, ruling)
    previews.keep(db, ruling, replace(preview, repeated=old is not None))
    return effect


def propose_replacement(
    db: Db,
    visit: Visit,
    puzzle: Puzzle,
    proved: ProvedPuzzle,
    restart_clocks: bool,
    why: str,
    text: str = "",
) -> Effect:
    """The corrected puzzle keeps whatever of the old heading it does not give itself."""
    heading = ("title", "author", "opus", "theme", "note", "points", "standards")
    stars = ["difficulty"] * (not puzzle.sheet.is_generated)
    unset = [
        name
        for name in (*heading, *stars)
        if getattr(proved.sheet, name) in ("", None, Standards())
    ]
    sheet = replace(proved.sheet, **{name: getattr(puzzle.sheet, name) for name in unset})
    edition = writes.add_edition(db, puzzle.id, replace(proved, sheet=sheet))
    results.show_to_organiser(db, visit, [sheet.fingerprint])
    return propose(db, visit, puzzle, rulings.Replace(edition, restart_clocks, text), why)


def propose_undo(db: Db, visit: Visit, ruling: int, why: str) -> Effect:
    old = rulings.ruling_by_id(db, visit.server, ruling)
    subject = (
        contests.puzzle_by_id(db, old.puzzle)
        if old.puzzle
        else contests.contest_by_id(db, old.contest)
    )
    return propose(db, visit, subject, rulings.Undo(old.id), why, old.player)


def confirm(db: Db, visit: Visit, proposal: int) -> Effect:
    visit = _after_all_others(db, visit)
    ruling = _proposal(db, visit, proposal)
    before = contests.contest_by_id(db, ruling.contest)
    effect, preview, shown, job = _enact_and_compare(db, visit, ruling)
    if not (shown and preview.is_covered_by(shown)):
        raise ChangedError("Things have changed since that preview. Propose it again.")
    previews.forget(db, ruling)
    closed = preview.closed
    contest = contests.contest_by_id(db, ruling.contest)
    if contest.closes != before.closes:
        _follow_close(db, before, contest)
    if visit.name:
        servers.remember_name(db, visit.server, visit.player, visit.name)  # For the log.
    public, private = notices.news(db, contest, effect.ruling, visit.now)
    if public:
        outbox.owe(db, contest, Kind.NEWS, ruling.id, visit.now, text=public)
    rejudging.begin(db, replace(job, word=private), visit.now, ruling.player)
    # Results posted before a reopening have missed whatever changed since.
    missed = effect.is_undo and not closed and contest.is_closed(visit.now)
    # A round's bonus can turn on a puzzle on which nobody has a result.
    rescored = contest.is_round and isinstance(rulings.at_stake(db, ruling), rulings.Void)
    if missed or rescored:
        results.standings_changed(db, contest, f"ruling {ruling.id}", visit.now)
    if closed and ruling.puzzle and isinstance(rulings.at_stake(db, ruling), _ALTERS_THE_ANSWERS):
        timeline.revise_answers(db, contest, ruling.puzzle, f"ruling {ruling.id}", visit.now)
    return effect


def cancel(db: Db, visit: Visit, proposal: int) -> None:
    ruling = rulings.ruling_by_id(db, visit.server, proposal)
    if ruling.state is not State.PROPOSED:
        raise RefusedError("That ruling has been made already. It can be undone.")
    rulings.withdraw(db, ruling)
    if isinstance(ruling.action, rulings.Replace):
        writes.delete_edition(db, ruling.action.edition)


def log(db: Db, guild: int, limit: int, offset: int = 0) -> list[tuple[Ruling, str]]:
    """Newest first, each with its summary."""
    found = rulings.newest(db, guild, limit, offset)
    return [(ruling, notices.summary(db, ruling)) for ruling in found]


def _after_all_others(db: Db, visit: Visit) -> Visit:
    """A ruling dates from its last turn: until then, players met the contest as it was."""
    return replace(visit, now=max(visit.now, db.notes.latest + 1)) if db.notes else visit


def _proposal(db: Db, visit: Visit, number: int) -> Ruling:
    ruling = rulings.ruling_by_id(db, visit.server, number)
    if ruling.state is not State.PROPOSED:
        raise RefusedError("That ruling has been made already.")
    if ruling.organiser != visit.player or visit.now - ruling.at > PROPOSAL_LASTS:
        raise RefusedError("That proposal has lapsed. Propose it again.")
    if isinstance(ruling.action, rulings.Deadline) and ruling.at <= ruling.action.closes:
        # "Now" is when it is confirmed, or solves made while the organiser read would be lost.
        return replace(ruling, action=rulings.Deadline(max(ruling.action.closes, visit.now)))
    return ruling


def _enact_and_compare(
    db: Db, visit: Visit, ruling: Ruling
) -> tuple[Effect, Preview, Preview | None, Job]:
    """Put a ruling in force. Gives its effect, previews of it now and last, and the work left."""
    standing = previews.of_contest(db, ruling, visit.now)
    before = contests.contest_by_id(db, ruling.contest)
    basis = (rulings.stamp(db, before.id), contests.puzzles_of(db, before))
    ruling, contest = _enact(db, visit, before, ruling)
    since = _first_affected(rulings.at_stake(db, ruling), min(before.closes, contest.closes))
    job = Job(contest.id, ruling.puzzle, ruling.id, since=since)
    found = forecast.of(db, job, contest, basis, ruling.player)

    warning = _warning(db, ruling, before, contest)
    preview, old = standing.with_effect(warning, found), previews.last(db, ruling)
    effect = Effect(
        *(ruling, notices.summary(db, ruling), found.changes, found.changed),
        found.moves(db, contest.guild),
        servers.names_of(db, contest.guild, {change.player for change in found.changes}),
        # The count is no part of the preview: in a rush it grows with every solve.
        f"{warning} {_cost(found.solves_lost)}".strip(),
        tuple(preview.news_since(old) if old else ()),
    )
    return effect, preview, old, job


def _enact(db: Db, visit: Visit, before: Contest, ruling: Ruling) -> tuple[Ruling, Contest]:
    _check(db, visit, before, ruling)
    ruling = replace(ruling, state=State.ACTIVE, at=visit.now)
    rulings.put_in_force(db, ruling)
    contest = _derive(db, before, visit.now)
    if ruling.puzzle and isinstance(rulings.at_stake(db, ruling), rulings.Replace):
        publicity.recognise(db, contests.puzzle_by_id(db, ruling.puzzle), visit.now)
    return ruling, contest


def _first_affected(action: Action, earlier_close: int) -> int:
    """Whoever had solved before this instant is untouched."""
    return earlier_close - 1 if isinstance(action, rulings.Deadline) else 0


def _cost(lost: int) -> str:
    return f"This takes away {lost} ranked solve{'s' * (lost > 1)}." if lost else ""


def _warning(db: Db, ruling: Ruling, before: Contest, after: Contest) -> str:
    if before.is_closed(ruling.at) and not after.is_closed(ruling.at):
        if publicity.is_public(db, after):
            return (
                "This reopens a contest whose answers are public, so the extra time is practice: "
                "nothing sent since they were posted ranks. To rank a player, set their time."
            )
        return (
            "This reopens the contest before its answers are public. Whoever has practised or "
            "reviewed a puzzle since the close is unranked on it."
        )
    if after.is_closed(ruling.at) and not before.is_closed(ruling.at):
        return "This closes the contest now, and makes its solutions public."
    replacing = isinstance(ruling.action, rulings.Replace) and not after.is_closed(ruling.at)
    if replacing and contests.puzzle_by_id(db, ruling.puzzle or 0).public is not None:
        return "This puzzle's answer has been published, so no new solve of it will rank."
    undone = rulings.at_stake(db, ruling) if isinstance(ruling.action, rulings.Undo) else None
    if isinstance(undone, rulings.Replace):
        return (
            "Answers to the replacement will be judged against the earlier grid. To keep those "
            "solves, replace the puzzle again instead."
        )
    return ""


def _check(db: Db, visit: Visit, contest: Contest, ruling: Ruling) -> None:
    standing = rulings.in_force(db, contest.id)
    alike = [r.action for r in standing if (r.puzzle, r.player) == (ruling.puzzle, ruling.player)]
    banned = (contest.id, ruling.player) in rulings.disqualified(standing)
    match ruling.action:
        case rulings.Undo(target):
            if not any(r.id == target and not isinstance(r.action, rulings.Undo) for r in standing):
                raise RefusedError("Only a ruling in force can be undone.")
        case rulings.Deadline(closes):
            if contest.opens > visit.now:
                raise RefusedError("That contest has not opened. Give it new dates instead.")
            if closes < ruling.at:
                raise RefusedError("The new close must not be in the past.")
        case rulings.SetTime() if contests.puzzle_by_id(db, ruling.puzzle or 0).opens > visit.now:
            raise RefusedError("That puzzle has not opened, so nobody can have a time on it.")
        case rulings.Replace(restart_clocks=True) if contest.is_round:
            raise RefusedError(
                "A round has one clock, which cannot restart for one puzzle. "
                "Replace it without restarting clocks, or void it."
            )
        case rulings.Disqualify() if banned:
            raise RefusedError("That player is disqualified from this contest already.")
        case rulings.Reinstate() if not banned:
            raise RefusedError("That player is not disqualified from this contest.")
        case rulings.Void() | rulings.Accept() | rulings.Reject() | rulings.Credit():
            if ruling.action in alike:
                raise RefusedError("That ruling is in force already.")


def _derive(db: Db, contest: Contest, now: int) -> Contest:
    """Set the columns that follow from the rulings in force."""
    closes = contest.planned_close
    writes.reset_puzzles(db, contest)
    for ruling in rulings.in_force(db, contest.id):
        match ruling.action:
            case rulings.Deadline(at):
                closes = at
            case rulings.Overtime(closes=at):
                closes = max(closes, at)
            case rulings.Void() if ruling.puzzle:
                writes.void(db, ruling.puzzle)
            case rulings.Replace(edition) if ruling.puzzle:
                writes.set_edition(db, ruling.puzzle, edition)
    if closes != contest.closes:
        writes.move_close(db, contest, closes)
    elif not contest.is_closed(now):
        writes.set_wake(db, contest, 0)
    return contests.contest_by_id(db, contest.id)


def _follow_close(db: Db, before: Contest, after: Contest) -> None:
    """Take back what was built on the old close."""
    history.unsettle(db, after)
    outbox.cancel(db, before, Kind.REMINDER, Kind.RESULTS, Kind.ANSWERS, Kind.ROLES)
    outbox.move_threads(db, before, after.closes)


def _well_formed(puzzle: Puzzle, key: str) -> str:
    try:
        return read_entry(replace(puzzle.sheet.key.shape, outline=None), key)
    except MalformedError as error:
        raise RefusedError(f"No player could enter that key. {error}") from error
