"""Each series' queue: which contest runs when."""

import json
from collections.abc import Mapping, Sequence

from bot.core import slots
from bot.core.errors import RefusedError
from bot.core.ranking import divisions, history
from bot.core.record import contests, exposure, lookup, outbox, series, servers, writes
from bot.core.record.contests import Contest, Origin
from bot.core.record.lookup import Visit
from bot.core.record.series import Series
from bot.core.settings import MAIN, SERVER_WIDE, Release, Settings, Slot
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import DAY, WEEK


def configure(
    db: Db, guild: int, choices: Mapping[str, object], now: int, name: str | None = None
) -> Settings:
    """Change the settings of a series, by default the main one. Unopened contests follow them."""
    found = series.named(db, guild, name)
    before = {one.name: one.settings for one in series.all_of(db, guild)}
    wanted = servers.overridden(found.settings, choices)
    if "season_best" not in choices and wanted.season_best > wanted.season_weeks:
        choices = {**choices, "season_best": wanted.season_weeks}
    clashes = set(servers.overridden(found.settings, choices).clashes())
    with db.savepoint():
        series.choose(db, guild, found.name, choices)
        for one in series.all_of(db, guild):  # The others may take a setting from this one.
            new = set(one.settings.clashes()) | (clashes if one.name == found.name else set())
            for field, cure in new - set(before[one.name].clashes()):
                raise RefusedError(f"{field}: {cure}.")
    if any(choice.startswith("autopilot") for choice in choices):
        drop_generated(db, found, now)
    arrange(db, guild, now)
    divisions.draw(db, guild, now)
    outbox.retry_now(db, guild)
    return series.of(db, guild, found.name).settings


def set_up_series(db: Db, visit: Visit, name: str, choices: Mapping[str, object]) -> Series:
    """Change a series, which is made if the server has none of that name."""
    if name not in series.names(db, visit.server):
        implied = Slot.WEEKLY if choices.keys() & {"weekday", "time", "autopilot"} else Slot.NONE
        series.create(db, visit.server, name, series.slot_suggested_by(name) or implied)
    return Series(visit.server, name, configure(db, visit.server, choices, visit.now, name))


def start_series(db: Db, visit: Visit, name: str, choices: Mapping[str, object]) -> Series:
    """The first sets the server up too, and the main series rests until it is wanted."""
    guild = visit.server
    shared = {field: value for field, value in choices.items() if field in SERVER_WIDE}
    if not servers.settings_of(db, guild).channel:
        shared |= {"channel": choices.get("channel"), "contact": visit.player}
        if name != MAIN and not any(
            c.series == MAIN for c in contests.unclosed(db, guild, visit.now)
        ):
            shared["slot"] = Slot.NONE
    configure(db, guild, shared, visit.now)
    return set_up_series(
        db, visit, name, {f: v for f, v in choices.items() if f not in SERVER_WIDE}
    )


def arrange(db: Db, guild: int, now: int) -> None:
    """In each series, give the undated contests, in their order, the free slots."""
    unopened = contests.unopened(db, guild, now)
    for name in {contest.series for contest in unopened}:
        settings = series.of(db, guild, name).settings
        for contest in unopened:
            if contest.series == name and contest.place is None:
                fix_terms(db, contest, settings)
        queue = contests.waiting(db, guild, now, name)
        if settings.slot is Slot.NONE:
            for contest in queue:  # It keeps the dates that it had.
                writes.set_place(db, contest, None)
        else:
            fixed = taken(db, guild, now, name)
            for contest in queue:
                del fixed[contest.id]
            free = slots.free_weeks(settings, now, fixed.values())
            lengths = (_slots_needed(db, contest, settings) for contest in queue)
            for contest, span in zip(queue, slots.share_out(free, lengths), strict=True):
                closes = slots.days_later(span.closes, settings.extra_days, settings.timezone)
                _set_span(db, contest, Span(span.opens, closes))
        for contest in queue:
            fix_terms(db, contests.contest_by_id(db, contest.id), settings)


def arrange_all(db: Db, now: int) -> None:
    """At start-up, so that what is queued follows any change to the host's settings."""
    sql = f"SELECT DISTINCT guild FROM contests WHERE opens > ? AND {contests.NO_GAME}"
    for guild in db.column(sql, now):
        arrange(db, guild, now)


def taken(db: Db, guild: int, since: int, name: str = MAIN) -> dict[int, Span]:
    """By contest, in one series. An extension is left out, so that it never puts off the next.

    In a daily series a contest takes the days up to its last puzzle's, however long it stays open.
    """
    rows = db.rows(
        """SELECT id, opens, min(closes, planned_close),
                  coalesce((SELECT max(opens) FROM puzzles WHERE contest = c.id), opens)
           FROM contests c WHERE guild = ? AND series = ? AND closes > ?""",
        *(guild, name, since),
    )
    settings = series.of(db, guild, name).settings
    spans = {}
    for contest, opens, closes, last in rows:
        daily = settings.slot is Slot.DAILY
        ends = min(closes, slots.days_later(last, 1, settings.timezone)) if daily else closes
        spans[contest] = Span(opens, ends)
    return spans


def last_place(db: Db, guild: int) -> int:
    return int(db.value("SELECT max(place) FROM contests WHERE guild = ?", guild) or 0) + 1


def fix_terms(db: Db, contest: Contest, settings: Settings) -> None:
    """Write down the settings that the contest runs under, and when each puzzle opens."""
    span = Span(contest.opens, contest.closes)
    puzzles = db.rows(
        "SELECT id, delay FROM puzzles WHERE contest = ? ORDER BY position", contest.id
    )
    choices = _choices(db, contest)
    if settings.slot is Slot.DAILY and len(puzzles) >= slots.days_in(span) - settings.extra_days:
        choices.setdefault("release", Release.DAILY)
    terms = servers.overridden(settings, choices)
    writes.set_terms(db, contest, terms)
    for position, (puzzle, delay) in enumerate(puzzles):
        opens = span.opens
        if terms.limit:
            pass  # A round's puzzles open together.
        elif delay is not None:
            opens += delay if span.opens + delay < span.closes else 0
        elif terms.release is Release.DAILY:
            opens = slots.daily_opening(span, position, len(puzzles), terms.timezone)
        writes.set_opening(db, puzzle, opens)


def move(db: Db, visit: Visit, which: str, position: int, into: str | None = None) -> None:
    """Put a contest at a position, from 1, in a series' queue. It gives up any dates."""
    contest = queued(db, visit, which)
    home = series.named(db, contest.guild, into or contest.series)
    check_slot(home)
    writes.set_series(db, contest, home.name)
    queue = contests.waiting(db, contest.guild, visit.now, home.name)
    order = [other for other in queue if other.id != contest.id]
    order.insert(max(0, position - 1), contest)
    for place, other in enumerate(order, 1):
        writes.set_place(db, other, place)
    arrange(db, contest.guild, visit.now)


def reschedule(
    db: Db, visit: Visit, which: str, opens: int, closes: int | None, into: str | None = None
) -> Contest:
    """Give a contest dates of its own, and perhaps a series. With no close, it keeps its length."""
    contest = lookup.contest_for(db, visit, which)
    if not was_missed(db, contest, visit.now):
        queued(db, visit, which)
    opens = max(opens, visit.now)
    span = Span(opens, closes) if closes else _moved(contest, opens)
    if span.closes <= span.opens:
        raise RefusedError("The close must be after the opening, and in the future.")
    home = series.named(db, contest.guild, into or contest.series)
    writes.set_series(db, contest, home.name)
    writes.set_place(db, contest, None)
    _set_span(db, contest, span)
    fix_terms(db, contests.contest_by_id(db, contest.id), home.settings)
    arrange(db, contest.guild, visit.now)
    return contests.contest_by_id(db, contest.id)


def was_missed(db: Db, contest: Contest, now: int) -> bool:
    """Whether it came and went unannounced and unplayed, so that its puzzles are still fresh."""
    announced = """SELECT 1 FROM posts WHERE contest = ? AND kind = 'opening'
                   AND (state = 'sent' OR NOT failures)"""
    # One from the queue is better run whole next week than for its last few hours.
    least = DAY / 2 if contest.place is not None else 0
    # And a round is better run another day than with half of its time.
    least = max(least, min(contest.terms.limit, contest.closes - contest.opens) / 2)
    over = contest.is_closed(now) or contest.closes - now < least
    return over and not db.value(announced, contest.id) and not has_been_played(db, contest)


def put_back(db: Db, contest: Contest, now: int) -> None:
    """Return a missed contest to the head of its series' queue."""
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
            "Move its close to now, or void its puzzles."
        )
    return contest


def delete(db: Db, contest: Contest) -> None:
    history.reopen(db, contest)
    exposure.follow_grids(db, contest)
    writes.delete_contest(db, contest)


def drop_generated(db: Db, home: Series, now: int) -> None:
    """Those that have not opened. Autopilot fills any gap again."""
    for contest in contests.waiting(db, home.guild, now, home.name):
        if contest.origin is Origin.AUTOPILOT:
            delete(db, contest)


def has_been_played(db: Db, contest: Contest) -> bool:
    """By anyone but testers and organisers."""
    sql = """SELECT 1 FROM results r JOIN puzzles p ON p.id = r.puzzle
             WHERE p.contest = ? AND r.unranked IS NOT 'exposed'
                 AND coalesce(r.started, p.opens) >= p.opens"""
    return bool(db.value(sql, contest.id))


def queued(db: Db, visit: Visit, which: str) -> Contest:
    contest = lookup.contest_for(db, visit, which)
    if contest not in contests.unopened(db, contest.guild, visit.now):
        raise RefusedError(f"{contest.slug} has already opened. A ruling can move its close.")
    return contest


def check_slot(home: Series) -> None:
    """Call this before a contest joins a series' queue."""
    if home.settings.slot is Slot.NONE:
        raise RefusedError(
            f"The series {home.name} has no slot, so its contests need dates. Give this one "
            "an opening and a close, or give the series a slot."
        )


def next_empty_week(db: Db, guild: int, now: int, name: str = MAIN) -> Span:
    """In a daily series, the next empty day."""
    spans = taken(db, guild, now, name).values()
    return next(slots.free_weeks(series.of(db, guild, name).settings, now, spans))


def days_needed(choices: Mapping[str, object], delays: Sequence[int | None]) -> int:
    """In a daily series, for a contest with no close: a day for each puzzle."""
    together = choices.get("release") == Release.TOGETHER or choices.get("limit")
    last = max((round(delay / DAY) + 1 for delay in delays if delay), default=1)
    return max(last, 1 if together else delays.count(None))


def _slots_needed(db: Db, contest: Contest, settings: Settings) -> int:
    if settings.slot is not Slot.DAILY:
        return 1
    delays = db.column("SELECT delay FROM puzzles WHERE contest = ?", contest.id)
    return days_needed(_choices(db, contest), delays)


def _choices(db: Db, contest: Contest) -> dict[str, object]:
    return dict(json.loads(db.value("SELECT choices FROM contests WHERE id = ?", contest.id)))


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
