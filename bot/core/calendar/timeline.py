"""`tick`: what is owed by now. It can be repeated, and catches up after any gap."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from bot.core.calendar import publicity, schedule
from bot.core.playing import races, rounds, subscriptions, unaddressed
from bot.core.ranking import divisions, history, rejudging, streaks
from bot.core.record import contests, conversations, insiders, outbox, series, writes
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.outbox import Kind, Post, when
from bot.core.record.series import Series
from bot.core.settings import Slot, Verdicts
from bot.core.storage.database import Db
from bot.core.times import DAY, HOUR, MINUTE, SECOND

ANSWERS_A_POST = 9
"""A message takes ten files, and one is the booklet."""
WARNING = 3 * DAY
INSTRUCTIONS_AHEAD = 7 * DAY
_CLOSING = (Kind.RESULTS, Kind.ANSWERS)
_A_DAYS_POST = (Kind.OPENING, Kind.CARD, *_CLOSING)
_BATCH = 100
_SETTLING = 10 * MINUTE
"""Edits this close together make one new instruction booklet."""


def tick(db: Db, now: int) -> bool:
    """Do a bounded piece of the work, so that answers get their turn. True if there is more."""
    unaddressed.expire(db, now)
    waking = contests.waking(db, now, _BATCH)
    for contest in waking:
        if contest.is_game:
            races.advance(db, contest, now)
        elif contest.origin is Origin.DRAFT:
            writes.set_wake(db, contest, None)
        elif schedule.was_missed(db, contest, now):
            _keep_fresh(db, contest, now)
        elif contest.is_closed(now) and _close_waits(db, contest, now):
            writes.set_wake(db, contest, now + SECOND)
        else:
            _announce(db, contest, now)
    if rejudging.advance(db, now) or waking:
        return True
    if settled := history.settle_next(db, now):
        divisions.draw(db, settled.guild, now)
    return bool(settled)


def has_work(db: Db, now: int) -> bool:
    sql = """SELECT 1 FROM contests WHERE wake <= ?1
             UNION ALL SELECT 1 FROM contests WHERE NOT settled AND closes <= ?1
             UNION ALL SELECT 1 FROM rejudgings UNION ALL SELECT 1 FROM settlements
             UNION ALL SELECT 1 FROM held_answers WHERE max(at, asked_late) <= ?2"""
    return bool(db.value(sql, now, now - unaddressed.HELD_FOR))


def is_stale(contest: Contest, kind: Kind, now: int) -> bool:
    """Whether a post would now mislead, or give away a contest that has been reopened."""
    if kind is Kind.INSTRUCTIONS:
        return contest.is_closed(now) or not contest.is_round
    if kind is Kind.PLACING:
        return not contest.closes <= now < contest.closes + outbox.PRIVATE_PATIENCE
    if kind in (Kind.OPENING, Kind.CARD, Kind.LAPSE):
        return contest.is_closed(now)
    if kind is Kind.REMINDER:
        return not contest.closes - DAY <= now < contest.closes - HOUR
    if kind in (Kind.RESULTS, Kind.ANSWERS, Kind.ROLES, *outbox.EDITS):
        return not contest.is_closed(now)
    return False


def still_owed(db: Db, post: Post, now: int) -> bool:
    if post.contest is None:
        return True
    found = contests.find_contest(db, post.contest)
    if found and post.kind is Kind.BELL:
        return rounds.at_bell(db, post, now) is not None
    if not found or is_stale(found, post.kind, now):
        return False
    return post.kind not in subscriptions.KINDS or subscriptions.is_wanted(db, post, found, now)


def bundle(db: Db, post: Post, now: int) -> list[Post]:
    """A post, and those that share its message, so that a day or a round opens with one."""
    contest = contests.find_contest(db, post.contest or 0)
    if not contest or post.seems_hopeless or not still_owed(db, post, now):
        return [post]
    shared = (Kind.OPENING, Kind.INSTRUCTIONS) if contest.is_round else _A_DAYS_POST
    if post.kind not in shared or not (contest.is_round or contest.is_in_daily):
        return [post]
    taken = {post.kind: post}
    # One contest may open in it, and one close.
    about = {post.kind in _CLOSING: post.contest}
    for other in outbox.companions(db, post, contest.series, now):
        if other.kind in shared and still_owed(db, other, now):
            its = contests.contest_by_id(db, other.contest or 0)
            alike = its.id == contest.id or its.is_in_daily
            if alike and about.setdefault(other.kind in _CLOSING, its.id) == its.id:
                taken.setdefault(other.kind, other)
    return list(taken.values())


def begin_post(db: Db, posts: Sequence[Post], channel: int, now: int) -> bool:
    """The last check before a message is sent: a deadline may have moved while it was drawn."""
    if not (all(still_owed(db, p, now) for p in posts) and outbox.begin(db, posts, channel, now)):
        return False
    for post in posts:
        if post.contest and post.kind in (Kind.ANSWERS, Kind.REVISION):
            publicity.publish_answers(db, contests.contest_by_id(db, post.contest), now)
    return True


def revise_answers(db: Db, contest: Contest, puzzle: int, cause: str, now: int) -> None:
    """Edit the post with this puzzle's answer, and the first one, which has the booklet."""
    puzzles = contests.puzzles_of(db, contest)
    nth = [p.id for p in puzzles].index(puzzle)
    for first in sorted({0, nth - nth % ANSWERS_A_POST}):
        outbox.owe(db, puzzles[first], Kind.REVISION, cause, now)


def empty_weeks(db: Db, now: int) -> dict[int, int]:
    """By server, the opening of a slot that is near and that nothing will fill."""
    return {one.guild: at for one in series.running(db) if (at := _runs_dry(db, one, now))}


def warn_of_empty_weeks(db: Db, empty: dict[int, int], now: int) -> None:
    for one in (one for guild in empty for one in series.all_of(db, guild)):
        if not (opens := _runs_dry(db, one, now)):
            continue
        key, what = f"empty:{opens}", "week"
        if one.settings.slot is Slot.DAILY:
            # Once ahead and once on the last day, and not on every day that it then stays dry.
            sql = "SELECT max(opens) FROM contests WHERE guild = ? AND series = ? AND opens < ?"
            last = db.value(sql, one.guild, one.name, opens)
            key, what = f"dry:{last}:{opens - now <= DAY}", "day"
        where = "" if one.is_main else f" in the series {one.name}"
        text = (
            f"Nothing is queued{where} for the {what} that opens {when(opens)}. "
            "Add puzzles, or turn on autopilot."
        )
        outbox.alert(db, one.guild, key if one.is_main else f"{key}:{one.name}", text, now)


def _close_waits(db: Db, contest: Contest, now: int) -> bool:
    """For answers that an outage held up, and then for every entry to be judged."""
    if conversations.hold_keys(db, contest, now):
        return True
    publicity.reveal(db, contest, now)
    return rejudging.is_under_way(db, contest)


def _runs_dry(db: Db, one: Series, now: int) -> int | None:
    if one.settings.autopilot or one.settings.slot is Slot.NONE:
        return None
    opens = schedule.next_empty_week(db, one.guild, now, one.name).opens
    return opens if opens - now <= WARNING else None


def _announce(db: Db, contest: Contest, now: int) -> None:
    events = list(_events(db, contest))
    for at, kind, about, key in events:
        if is_stale(contest, kind, now):
            continue
        if kind is Kind.INSTRUCTIONS:
            _instruct(db, contest, key, at, now)
        elif at <= now and kind in subscriptions.KINDS:
            subscriptions.owe(db, contest, kind, key, at)
        elif at <= now:
            outbox.owe(db, about, kind, key, at)
    for puzzle in contests.puzzles_of(db, contest) if contest.is_closed(now) else ():
        insiders.owe_report(db, puzzle, f"close {contest.closes}", now)
    divisions.draw(db, contest.guild, now)
    wake = min((at for at, *_ in events if at > now), default=None)
    writes.set_wake(db, contest, wake)


def _instruct(db: Db, contest: Contest, said: object, first: int, now: int) -> None:
    """The last booklet in the channel must be true, so one that was posted is put right early."""
    outbox.cancel(db, contest, Kind.INSTRUCTIONS)
    posted = outbox.keys_owed(db, contest, Kind.INSTRUCTIONS)
    key = f"{len(posted)} {said}"
    if not posted and first <= now:
        outbox.owe(db, contest, Kind.INSTRUCTIONS, key, now)  # One loaded late is not overdue.
    elif posted and not posted[-1].endswith(f" {said}"):
        due = max(now, min(now + _SETTLING, contest.opens))
        text = "This replaces the earlier instructions."
        outbox.owe(db, contest, Kind.INSTRUCTIONS, key, due, text=text)


def _keep_fresh(db: Db, contest: Contest, now: int) -> None:
    """Posting the answers would waste puzzles that nobody had the chance to play."""
    if contest.origin is Origin.AUTOPILOT:
        schedule.delete(db, contest)  # Another is made when one is wanted.
        return
    slot = series.of(db, contest.guild, contest.series).settings.slot
    if contest.place is None or slot is Slot.NONE:
        writes.withhold(db, contest)
        cure = "Nothing was posted. Give it new dates."
    else:
        schedule.put_back(db, contest, now)
        cure = f"It is back at the head of the {slot} queue."
    text = f"The bot was away, or could not post, for all or nearly all of {contest.slug}. {cure}"
    outbox.alert(db, contest.guild, f"missed:{contest.id}:{contest.closes}", text, now)


def _card_key(puzzle: Puzzle) -> int:
    """A replacement that changes the rules or the key's instruction gets a new card."""
    return crc32("\n".join([*puzzle.sheet.rules, puzzle.sheet.instruction]).encode())


def _booklet_key(contest: Contest, puzzles: list[Puzzle]) -> int:
    """Of all that a player would plan their round by."""
    terms = contest.terms
    each = [(_card_key(p), p.points, p.sheet.size, p.sheet.note) for p in puzzles]
    said = (contest.opens, contest.planned_close, terms.limit, terms.time_bonus, terms.penalty)
    later = (terms.verdicts, terms.wrong_costs, terms.best)
    is_plain = later == (Verdicts.INSTANT, 0, 0)  # Then a stored key still fits.
    return crc32(repr((said if is_plain else said + later, each)).encode())


def _events(db: Db, contest: Contest) -> Iterator[tuple[int, Kind, Contest | Puzzle, object]]:
    puzzles = contests.puzzles_of(db, contest)
    closes = contest.closes
    if contest.is_round:
        key = _booklet_key(contest, puzzles)
        yield contest.opens - INSTRUCTIONS_AHEAD, Kind.INSTRUCTIONS, contest, key
    yield contest.opens, Kind.OPENING, contest, ""
    for puzzle in puzzles:
        if not puzzle.voided and not contest.is_round:
            yield puzzle.opens, Kind.CARD, puzzle, _card_key(puzzle)
    if closes - contest.opens >= 2 * DAY and not contest.is_in_daily:
        yield closes - DAY, Kind.REMINDER, contest, closes
    for ends, begins in streaks.deadlines(db, contest).items():
        yield ends - min(DAY, (ends - begins) // 8), Kind.LAPSE, contest, ends
    yield closes, Kind.RESULTS, contest, closes
    yield closes, Kind.PLACING, contest, closes
    for first in puzzles[::ANSWERS_A_POST]:
        yield closes, Kind.ANSWERS, first, closes
    yield closes, Kind.ROLES, contest, closes
