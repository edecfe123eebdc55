"""Changing what has not opened: a contest's heading, and the puzzles that are still to come."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.core.calendar import days, loading, publicity, schedule
from bot.core.content import ProvedContest, ProvedPuzzle, Sheet
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import contests, exposure, insiders, lookup, series, submissions, writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Lineup:
    contest: Contest
    opened: list[Puzzle]
    to_come: list[Puzzle]
    days: dict[int, int]
    """How many puzzles each remaining day has. Empty if they all open together."""
    own_terms: Mapping[str, object] | None
    """The settings that it overrides; None once they are fixed."""
    missed: bool


def lineup(db: Db, visit: Visit, which: int) -> Lineup:
    contest = lookup.contest_for(db, visit, which)
    puzzles = days.in_order(db, contest)
    to_come = [puzzle for puzzle in puzzles if days.is_to_come(db, puzzle, visit.now)]
    left = days.to_come(contest, visit.now) if days.is_daily(db, contest) else []
    return Lineup(
        contest,
        [puzzle for puzzle in puzzles if puzzle not in to_come],
        to_come,
        days.load_of(left, puzzles),
        None if days.has_opened(db, contest, visit.now) else contests.own_terms(db, contest),
        schedule.was_missed(db, contest, visit.now),
    )


def editable(db: Db, visit: Visit, which: int | str) -> Puzzle:
    puzzle = lookup.puzzle_for(db, visit, which)
    days.check_to_come(db, puzzle, visit.now)
    return puzzle


def shift(db: Db, visit: Visit, which: int, step: int) -> Puzzle:
    """Change places and days with the puzzle before it, for -1, or after it, for 1."""
    puzzle = editable(db, visit, which)
    order = lineup(db, visit, puzzle.contest.id).to_come
    if 0 <= (place := order.index(puzzle) + step) < len(order):
        writes.swap_places(db, puzzle, order[place])
    return contests.puzzle_by_id(db, puzzle.id)


def put_on(db: Db, visit: Visit, which: int, opens: int) -> Puzzle:
    days.set_opening(db, editable(db, visit, which), opens, visit.now)
    return contests.puzzle_by_id(db, which)


def reword(db: Db, visit: Visit, which: int, sheet: Sheet) -> None:
    """Its title and the like at any time; what it is worth only until it opens."""
    puzzle = lookup.puzzle_for(db, visit, which)
    was = puzzle.sheet
    if (sheet.fingerprint, sheet.key) != (was.fingerprint, was.key):
        raise RefusedError(f"{puzzle.path} has been corrected meanwhile. Try again.")
    if (sheet.points, sheet.standards) != (was.points, was.standards):
        days.check_to_come(db, puzzle, visit.now)
    writes.set_sheet(db, puzzle.edition, sheet)
    writes.note_edit(db, puzzle.contest)
    if days.is_to_come(db, puzzle, visit.now):  # Testers may have played it.
        results.rejudge(db, contests.puzzle_by_id(db, which))


def change(db: Db, visit: Visit, which: int, proved: ProvedPuzzle) -> Puzzle:
    """Testers' times stay, unless the grid or the key is another."""
    old = editable(db, visit, which)
    if proved.slug.casefold() != old.slug.casefold():
        loading.check_free(db, old.contest, proved.slug)
    was, sheet = results.as_ruled(db, old).sheet, proved.sheet
    if (was.fingerprint, was.key) == (sheet.fingerprint, sheet.key):
        kept = replace(
            sheet,
            difficulty=was.difficulty if was.is_generated else sheet.difficulty,
            estimate=was.estimate,
        )
        kept = replace(kept, link_text=sheet.link_text or was.link_text)
        if was.standards.times == sheet.standards.times:
            kept = replace(kept, standards=was.standards)
        writes.rewrite_puzzle(db, old, replace(proved, sheet=kept))
        new = contests.puzzle_by_id(db, old.id)
        results.rejudge(db, new)
    else:
        new = _set_afresh(db, visit, old, proved)
    if proved.opens not in (None, new.opens):
        return put_on(db, visit, new.id, proved.opens or 0)
    return new


def amend(db: Db, visit: Visit, which: int, heading: ProvedContest, *, terms: bool) -> Contest:
    """Take the title and introduction and, with `terms`, all else but the puzzles."""
    contest = lookup.contest_for(db, visit, which)
    writes.set_heading(db, contest, heading.title or contest.slug, heading.intro)
    if terms:
        _amend_terms(db, visit, schedule.queued(db, visit, contest.slug), heading)
    return contests.contest_by_id(db, contest.id)


def _amend_terms(db: Db, visit: Visit, contest: Contest, heading: ProvedContest) -> None:
    slug = heading.slug or contest.slug
    if (other := contests.with_slug(db, contest.guild, slug)) and other.id != contest.id:
        raise RefusedError(f"Another contest has the id {slug}. Choose a new one.")
    name = series.named(db, contest.guild, heading.series or contest.series).name
    writes.redefine(db, contest, slug, loading.own_terms(heading))
    writes.set_series(db, contest, name)
    if (
        name != contest.series
        and contest.place is not None
        and not (heading.opens or heading.closes)
    ):
        schedule.check_slot(series.of(db, contest.guild, name))
        writes.set_place(db, contest, schedule.last_place(db, contest.guild))
    if heading.opens or heading.closes:
        schedule.reschedule(db, visit, slug, heading.opens or contest.opens, heading.closes)
    schedule.arrange(db, contest.guild, visit.now)
    for tester in heading.testers:
        loading.add_tester(db, replace(visit, player=tester), contest)
    for puzzle in contests.puzzles_of(db, contest):  # Testers may have played under the old terms.
        results.rejudge(db, puzzle)


def _set_afresh(db: Db, visit: Visit, old: Puzzle, proved: ProvedPuzzle) -> Puzzle:
    """Under a new number, so that no Start or entry for the old grid counts for this one."""
    people, sent = insiders.of_puzzle(db, old), submissions.became(db, old.id)
    new = contests.puzzle_by_id(db, writes.supplant_puzzle(db, old, proved))
    exposure.pass_on(db, old, new)
    publicity.recognise(db, new, visit.now)
    for player, role in people.items():
        loading.admit(db, replace(visit, player=player), new, role)
    if sent:
        submissions.accept(db, sent, new.id)
        submissions.revise(db, sent, proved)
    for player in {visit.player, *insiders.testers(db, new)}:
        results.let_in(db, replace(visit, player=player), [new.sheet.fingerprint])
    return contests.puzzle_by_id(db, new.id)
