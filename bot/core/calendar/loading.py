"""Storing proved contests and puzzles."""

import json
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from itertools import count

from bot.core.calendar import days, publicity, schedule
from bot.core.content import MAX_PUZZLES, OwnTerms, ProvedContest, ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import contests, exposure, insiders, lookup, outbox, series, writes
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.insiders import Role
from bot.core.record.lookup import Visit
from bot.core.record.series import Series
from bot.core.settings import MAIN, Slot
from bot.core.slots import Span, days_later
from bot.core.storage import json_columns
from bot.core.storage.database import Db
from bot.core.times import WEEK

DESK_WEEK = 7
"""How many puzzles added in chat make a week, before the next one is begun."""
MAX_QUEUED = 104
"""In one series."""


class LoadEffect(Enum):
    ADDED = auto()
    REPLACED = auto()
    UNCHANGED = auto()


@dataclass(frozen=True)
class Loaded:
    contest: Contest
    effect: LoadEffect
    news: str = ""
    """For whoever loaded it, if its series had to be made."""


def load(
    db: Db,
    guild: int,
    proved: ProvedContest,
    now: int,
    *,
    loader: int | None = None,
    replacing: bool = False,
    origin: Origin = Origin.FILE,
    ranked: bool = False,
) -> Loaded:
    """Store a contest. Its loader has seen it, and so becomes a tester of it.

    A puzzle whose key has been published is practice, unless `ranked` insists.
    """
    old = contests.with_slug(db, guild, proved.slug)
    testers = [*proved.testers, *([loader] if loader else [])]
    if old and db.value("SELECT digest FROM contests WHERE id = ?", old.id) == proved.digest:
        loaded = Loaded(old, LoadEffect.UNCHANGED)
    else:
        if old:
            _check_replaceable(db, old, now, replacing)
            testers += _testers(db, old)
        earlier = {p.slug.casefold(): p for p in contests.puzzles_of(db, old)} if old else {}
        news = _found_series(db, guild, proved)
        contest = _store(db, guild, proved, now, origin, old)
        if news and not loader:
            outbox.alert(db, guild, f"series:{contest.id}", news, now)
        for puzzle in contests.puzzles_of(db, contest):
            publicity.recognise(db, puzzle, now)
            if was := earlier.get(puzzle.slug.casefold()):
                exposure.pass_on(db, was, puzzle)
        loaded = Loaded(contest, LoadEffect.REPLACED if old else LoadEffect.ADDED, news)
    for tester in testers:
        add_tester(db, Visit(guild, tester, now), loaded.contest)
    if ranked:
        publicity.insist(db, Visit(guild, 0, now, organising=True), loaded.contest.id)
    elif not loader and not loaded.contest.is_closed(now):
        _report_practice(db, loaded.contest, now)
    return loaded


def add_puzzle(
    db: Db,
    visit: Visit,
    proved: ProvedPuzzle,
    which: str | None,
    into: str | None = None,
    *,
    slug: str = "",
    opens: int | None = None,
) -> Puzzle:
    """`place_puzzle`, for an organiser's own."""
    puzzle = place_puzzle(db, visit, proved, which, into, slug=slug, opens=opens)
    admit(db, visit, puzzle, Role.TESTER)
    return puzzle


def place_puzzle(
    db: Db,
    visit: Visit,
    proved: ProvedPuzzle,
    which: str | None,
    into: str | None = None,
    *,
    slug: str = "",
    opens: int | None = None,
) -> Puzzle:
    """In the named contest, which is created if need be, or in the week being put together."""
    contest = _desk_contest(db, visit, which, into)
    if days.has_opened(db, contest, visit.now) and (not opens or contest.is_closed(visit.now)):
        opens = days.emptiest(db, contest, visit.now)
    others = contests.puzzles_of(db, contest)
    if len(others) >= MAX_PUZZLES:
        raise RefusedError(
            f"{contest.slug} is full at {MAX_PUZZLES} puzzles. Name another contest."
        )
    slugs, genre = {other.slug.casefold() for other in others}, proved.sheet.genre
    slug = slug or next(name for n in count(1) if (name := f"{genre}-{n}") not in slugs)
    check_free(db, contest, slug)
    position = max((other.position for other in others), default=0) + 1
    number = writes.add_puzzle(db, contest, replace(proved, slug=slug, opens=None), position)
    writes.note_edit(db, contest)
    publicity.recognise(db, contests.puzzle_by_id(db, number), visit.now)
    schedule.arrange(db, contest.guild, visit.now)
    if opens:
        days.set_opening(db, contests.puzzle_by_id(db, number), opens, visit.now)
    for tester in _testers(db, contest):  # Each can open every grid in it.
        add_tester(db, replace(visit, player=tester), contest)
    return contests.puzzle_by_id(db, number)


def check_free(db: Db, contest: Contest, slug: str) -> None:
    if any(p.slug.casefold() == slug.casefold() for p in contests.puzzles_of(db, contest)):
        raise RefusedError(f"{contest.slug} has a puzzle with the id {slug}. Choose another.")


def remove_puzzle(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """One that has not opened. A contest left empty goes too, unless it is a draft."""
    puzzle = lookup.puzzle_for(db, visit, which)
    days.check_to_come(db, puzzle, visit.now)
    writes.delete_puzzle(db, puzzle)
    if not contests.puzzles_of(db, puzzle.contest) and puzzle.contest.origin is not Origin.DRAFT:
        schedule.delete(db, puzzle.contest)
    schedule.arrange(db, puzzle.contest.guild, visit.now)
    return puzzle


def reused_grids(db: Db, contest: Contest) -> dict[str, str]:
    """By puzzle id, a warning if its key is public or another contest has the same grid."""
    found = db.mapping(
        """SELECT mine.slug, c.slug || '/' || other.slug
           FROM puzzles mine JOIN editions e ON e.id = mine.edition
           JOIN contests c ON c.guild = ?1 AND c.id != ?2 JOIN puzzles other ON other.contest = c.id
           JOIN editions same ON same.puzzle = other.id
               AND same.fingerprint IN (SELECT twin FROM twin_grids WHERE grid = e.fingerprint)
           WHERE mine.contest = ?2""",
        *(contest.guild, contest.id),
    )
    known = {s: f"This grid is also {path}; players may know it." for s, path in found.items()}
    practice = f"Its answer has been published, so it is practice. {publicity.INSIST}"
    for slug in _public(db, contest):
        known[slug] = f"This grid is also {found[slug]}. {practice}" if slug in found else practice
    return known


def add_tester(db: Db, tester: Visit, contest: Contest) -> None:
    """A tester may play before the opening, and is unranked on the whole contest."""
    db.change("INSERT OR IGNORE INTO testers VALUES (?, ?)", contest.id, tester.player)
    seen = [puzzle.sheet.fingerprint for puzzle in contests.puzzles_of(db, contest)]
    results.let_in(db, tester, seen)


def admit(db: Db, member: Visit, puzzle: Puzzle, role: Role) -> None:
    """Like `add_tester`, for one puzzle alone."""
    insiders.admit(db, puzzle, member.player, role)
    results.let_in(db, member, [puzzle.sheet.fingerprint])


def own_terms(proved: ProvedContest) -> dict[str, object]:
    names = (field.name for field in fields(OwnTerms))
    return {name: value for name in names if (value := getattr(proved, name)) is not None}


def name_tester(db: Db, visit: Visit, which: str, player: int) -> Contest:
    contest = lookup.contest_for(db, visit, which)
    if days.has_opened(db, contest, visit.now):
        raise RefusedError(f"{contest.slug} has already opened. Choose a puzzle that is to come.")
    add_tester(db, replace(visit, player=player), contest)
    return contest


def preview(db: Db, visit: Visit, which: int | str) -> tuple[Puzzle, ProvedPuzzle]:
    puzzle = lookup.puzzle_for(db, visit, which)
    results.show_to_organiser(db, visit, [puzzle.sheet.fingerprint])
    return puzzle, results.as_ruled(db, puzzle)


def _testers(db: Db, contest: Contest) -> list[int]:
    return db.column("SELECT player FROM testers WHERE contest = ?", contest.id)


def _public(db: Db, contest: Contest) -> list[str]:
    return [p.slug for p in contests.puzzles_of(db, contest) if p.public is not None]


def _report_practice(db: Db, contest: Contest, now: int) -> None:
    """For a contest that was loaded on the host, where no organiser read the warnings."""
    if public := _public(db, contest):
        text = (
            f"{contest.slug} has puzzles whose answers have been published, so they are practice: "
            f"{', '.join(public)}. {publicity.INSIST}"
        )
        outbox.alert(db, contest.guild, f"public:{contest.id}", text, now)


def _found_series(db: Db, guild: int, proved: ProvedContest) -> str:
    """Make the series that a contest names, if the server lacks it, and say so."""
    name = proved.series or MAIN
    if name in series.names(db, guild):
        return ""
    dated = proved.opens is not None or proved.closes is not None
    slot = series.slot_suggested_by(name) or (Slot.NONE if dated else Slot.WEEKLY)
    series.create(db, guild, name, slot)
    return (
        f"This server had no series {name}, so I made it, with "
        f"{'no' if slot is Slot.NONE else f'a {slot}'} slot and the main series' channel and "
        "settings."
    )


def _check_replaceable(db: Db, old: Contest, now: int, replacing: bool) -> None:
    if old.opens <= now and schedule.has_been_played(db, old):
        raise RefusedError(
            f"A different contest with the id {old.slug} has already been played. Give the new one "
            "another id, or correct its puzzles one by one."
        )
    if not replacing:
        raise RefusedError(
            f"A different contest with the id {old.slug} is already loaded. "
            "Load it again as a replacement, or give it another id."
        )


def _store(
    db: Db, guild: int, proved: ProvedContest, now: int, origin: Origin, old: Contest | None
) -> Contest:
    home = series.of(db, guild, proved.series or MAIN)
    settings = home.settings
    _make_room(db, home, now, origin, old)
    own = own_terms(proved)
    place, opens, closes = None, proved.opens, proved.closes
    inherits = old and old.series == home.name and not old.is_closed(now)
    if opens is None and closes is None and old and inherits:
        place, opens, closes = old.place, old.opens, old.closes
    elif opens is None and closes is None:
        schedule.check_slot(home)
        place, opens = schedule.last_place(db, guild), now + WEEK  # until `arrange` finds its slot
    opens = min(now, (closes or 0) - 1) if opens is None else opens
    delays = [None if puzzle.opens is None else puzzle.opens - opens for puzzle in proved.puzzles]
    length = schedule.days_needed(own, delays) if settings.slot is Slot.DAILY else 7
    closes = closes or days_later(
        opens, length + settings.extra_days, proved.timezone or settings.timezone
    )
    number = writes.add_contest(
        db,
        Span(opens, closes),
        guild=guild,
        series=home.name,
        slug=proved.slug,
        title=proved.title,
        intro=proved.intro,
        digest=proved.digest,
        origin=origin,
        withheld=origin is Origin.DRAFT,
        choices=json.dumps(own),
        terms=json_columns.dump(settings),
        place=place,
        # One that is already over goes to the archive quietly: the date may be a slip.
        wake=0 if closes > now else None,
        revealed=None if closes > now else closes,
    )
    contest = contests.contest_by_id(db, number)
    for position, puzzle in enumerate(proved.puzzles):
        writes.add_puzzle(db, contest, puzzle, position)
    schedule.fix_terms(db, contest, settings)
    schedule.arrange(db, guild, now)
    return contests.contest_by_id(db, number)


def _make_room(db: Db, home: Series, now: int, origin: Origin, old: Contest | None) -> None:
    if old:
        schedule.delete(db, old)
    if origin is Origin.AUTOPILOT:
        return
    if sum(c.series == home.name for c in contests.unclosed(db, home.guild, now)) >= MAX_QUEUED:
        raise RefusedError(f"{MAX_QUEUED} contests are queued already. Remove one first.")
    schedule.drop_generated(db, home, now)  # A setter's contest comes first.


def _desk_contest(db: Db, visit: Visit, which: str | None, name: str | None) -> Contest:
    guild = visit.server
    home = series.named(db, guild, name)
    slugs = db.column("SELECT lower(slug) FROM contests WHERE guild = ?", guild)
    if which and which.lower() in slugs:
        return lookup.contest_for(db, visit, which)
    full = 1 if home.settings.slot is Slot.DAILY else DESK_WEEK
    for contest in [] if which else contests.waiting(db, guild, visit.now, home.name):
        if contest.origin is Origin.DESK and len(contests.puzzles_of(db, contest)) < full:
            return contest
    stem = "week" if home.is_main and full > 1 else home.stem
    had = db.value("SELECT count(*) FROM contests WHERE guild = ? AND series = ?", guild, home.name)
    number = next(n for n in count(had + 1) if f"{stem}-{n}" not in slugs)
    slug, title = (which, which) if which else (f"{stem}-{number}", f"{stem.title()} {number}")
    empty = ProvedContest(slug=slug, title=title, digest="", puzzles=(), series=home.name)
    return _store(db, guild, empty, visit.now, Origin.DESK, None)
