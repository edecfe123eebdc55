"""The queue: which contest runs when."""

import json
from collections.abc import Mapping

from bot.core import slots
from bot.core.errors import RefusedError
from bot.core.ranking import history
from bot.core.record import contests, exposure, lookup, outbox, servers, writes
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.settings import Release, Settings
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import DAY, WEEK


def configure(db: Db, guild: int, choices: Mapping[str, object], now: int) -> Settings:
    """Change a server's settings. Contests that have not opened follow them."""
    before = servers.settings_of(db, guild)
    wanted = servers.overridden(before, choices)
    if "season_best" not in choices and wanted.season_best > wanted.season_weeks:
        choices = {**choices, "season_best": wanted.season_weeks}
    for name, cure in set(servers.overridden(before, choices).clashes()) - set(before.clashes()):
        raise RefusedError(f"{name}: {cure}.")
    servers.choose(db, guild, choices)
    arrange(db, guild, now)
    outbox.retry_now(db, guild)
    return servers.settings_of(db, guild)


def arrange(db: Db, guild: int, now: int) -> None:
    """Give the undated contests, in their order, the free weekly slots."""
    settings = servers.settings_of(db, guild)
    queue = contests.waiting(db, guild, now)
    fixed = taken(db, guild, now)
    for contest in queue:
        del fixed[contest.id]
    for contest, week in zip(queue, slots.free_weeks(settings, now, fixed.values()), strict=False):
        _set_span(db, contest, week)
    for contest in contests.unopened(db, guild, now):
        fix_terms(db, contest, settings)


def arrange_all(db: Db, now: int) -> None:
    """At start-up, so that what is queued follows any change to the host's settings."""
    for guild in db.column("SELECT DISTINCT guild FROM contests WHERE opens > ?", now):
        arrange(db, guild, now)


def taken(db: Db, guild: int, since: int) -> dict[int, Span]:
    """By contest. An extension is left out, so that it never puts off the next week."""
    sql = (
        "SELECT id, opens, min(closes, planned_close) FROM contests WHERE guild = ? AND closes > ?"
    )
    return {contest: Span(*span) for contest, *span in db.rows(sql, guild, since)}


def last_place(db: Db, guild: int) -> int:
    return int(db.value("SELECT max(place) FROM contests WHERE guild = ?", guild) or 0) + 1


def fix_terms(db: Db, contest: Contest, settings: Settings) -> None:
    """Write down the settings that the contest runs under, and when each puzzle opens."""
    choices = json.loads(db.value("SELECT choices FROM contests WHERE id = ?", contest.id))
    terms = servers.overridden(settings, choices)
    writes.set_terms(db, contest, terms)
    span = Span(contest.opens, contest.closes)
    puzzles = db.rows(
        "SELECT id, delay FROM puzzles WHERE contest = ? ORDER BY position", contest.id
    )
    for position, (puzzle, delay) in enumerate(puzzles):
        opens = span.opens
        if delay is not None:
            opens += delay if span.opens + delay < span.closes else 0
        elif terms.release is Release.DAILY:
            opens = slots.daily_opening(span, position, len(puzzles), terms.timezone)
        writes.set_opening(db, puzzle, opens)


def move(db: Db, visit: Visit, which: str, position: int) -> None:
    """Put a contest at a position in the weekly queue, from 1. It gives up any dates of its own."""
    contest = queued(db, visit, which)
    order = [c for c in contests.waiting(db, contest.guild, visit.now) if c.id != contest.id]
    order.insert(max(0, position - 1), contest)
    for place, other in enumerate(order, 1):
        writes.set_place(db, other, place)
    arrange(db, contest.guild, visit.now)


def reschedule(db: Db, visit: Visit, which: str, opens: int, closes: int | None) -> Contest:
    """Give a contest dates of its own. With no close, it keeps its length."""
    contest = lookup.contest_for(db, visit, which)
    if not was_missed(db, contest, visit.now):
        queued(db, visit, which)
    opens = max(opens, visit.now)
    span = Span(opens, closes) if closes else _moved(contest, opens)
    if span.closes <= span.opens:
        raise RefusedError("The close must be after the opening, and in the future.")
    writes.set_place(db, contest, None)
    _set_span(db, contest, span)
    fix_terms(db, contests.contest_by_id(db, contest.id), servers.settings_of(db, contest.guild))
    arrange(db, contest.guild, visit.now)
    return contests.contest_by_id(db, contest.id)


def was_missed(db: Db, contest: Contest, now: int) -> bool:
    """Whether it came and went unannounced and unplayed, so that its puzzles are still fresh."""
    announced = """SELECT 1 FROM posts WHERE contest = ? AND kind = 'opening'
                   AND (state = 'sent' OR NOT failures)"""
    # One from the queue is better run whole next week than for its last few hours.
    over = contest.is_closed(now) or (contest.place is not None and contest.closes - now < DAY / 2)
    return over and not db.value(announced, contest.id) and not has_been_played(db, contest)


def put_back(db: Db, contest: Contest, now: int) -> None:
    """Return a missed contest to the head of the weekly queue."""
    # Below zero, and in their old order if several were missed.
    writes.set_place(db, contest, contest.opens - now)
    _set_span(db, contest, _moved(contest, now + WEEK))  # Until `arrange` finds its slot.
    arrange(db, contest.guild, now)


def remove(db: Db, visit: Visit, which: int | str) -> Contest:
    contest = removable(db, visit, which)
    delete(db, contest)
    arrange(db, contest.guild, visit.now)
    return contest


def removable(db: Db, visit: Visit, which: int | str) -> Contest:
    contest = lookup.contest_for(db, visit, which)
    if has_been_played(db, contest) and not contest.is_standing:
        raise RefusedError(
            f"Players have started {contest.slug}, so it stays in the record. "
            "End it with /organise repair extend, or void its puzzles."
        )
    return contest


def delete(db: Db, contest: Contest) -> None:
    history.reopen(db, contest)
    exposure.follow_grids(db, contest)
    writes.delete_contest(db, contest)


def has_been_played(db: Db, contest: Contest) -> bool:
    """By anyone but testers and organisers."""
    sql = """SELECT 1 FROM results r JOIN puzzles p ON p.id = r.puzzle
             WHERE p.contest = ? AND r.unranked IS NOT 'exposed'
                 AND coalesce(r.started, p.opens) >= p.opens"""
    return bool(db.value(sql, contest.id))


def queued(db: Db, visit: Visit, which: str) -> Contest:
    contest = lookup.contest_for(db, visit, which)
    if contest not in contests.unopened(db, contest.guild, visit.now):
        raise RefusedError(
            f"{contest.slug} has already opened. To move its close, use /organise repair extend."
        )
    return contest


def next_empty_week(db: Db, guild: int, now: int) -> Span:
    spans = taken(db, guild, now).values()
    return next(slots.free_weeks(servers.settings_of(db, guild), now, spans))


def _moved(contest: Contest, opens: int) -> Span:
    return Span(opens, slots.shifted(contest.closes, contest.opens, opens, contest.terms.timezone))


def _set_span(db: Db, contest: Contest, span: Span) -> None:
    """Puzzles with openings of their own keep their day and time of day within the contest."""
    if span == (contest.opens, contest.closes):
        return
    writes.set_span(db, contest, span)
    outbox.forget_unsent(db, contest)
    sql = "SELECT id, delay FROM puzzles WHERE contest = ? AND delay > 0"
    for puzzle, delay in db.rows(sql, contest.id):
        at = slots.shifted(contest.opens + delay, contest.opens, span.opens, contest.terms.timezone)
        writes.set_delay(db, puzzle, max(0, at - span.opens))
