"""Which slots need generated puzzles, and storing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import slots
from bot.core.calendar import loading, schedule
from bot.core.content import ProvedContest, ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.ranking.calibration import calibrated
from bot.core.record import contests, series
from bot.core.record.contests import Origin
from bot.core.record.series import Series
from bot.core.settings import Slot
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import DAY, local

LEAD = DAY
"""How long before an empty slot it is filled."""


@dataclass(frozen=True)
class Vacancy:
    series: Series
    closes: int
    weekday: int | None
    """Of a daily series' puzzle; None for a whole week."""
    recent: tuple[str, ...]
    """The genres that the series has had, the latest last."""


def wanting(db: Db, now: int) -> list[Vacancy]:
    """The first of each series that has one."""
    return [vacancy for one in series.running(db) if (vacancy := _vacancy(db, one, now))]


def fill(db: Db, vacancy: Vacancy, puzzles: Sequence[ProvedPuzzle], now: int) -> None:
    """Does nothing if it was filled, or steered elsewhere, while the puzzles were being made."""
    home = series.of(db, vacancy.series.guild, vacancy.series.name)
    gap = _gap(db, home, now)
    if not gap or (home, gap.closes) != (vacancy.series, vacancy.closes):
        return
    settings, zone = home.settings, home.settings.timezone
    day = local(gap.opens, zone)
    # What is left of a day's slot may fall on the date of the next.
    began = (
        local(slots.days_later(gap.closes, -1, zone), zone) if settings.slot is Slot.DAILY else day
    )
    slug = f"{'auto' if home.is_main else home.stem}-{began:%Y-%m-%d}"
    if contests.with_slug(db, home.guild, slug):
        slug += f"-{local(now, zone):%H%M%S}"
    title = f"Generated week of {day.day} {day:%B %Y}"
    if settings.slot is Slot.DAILY:
        title = f"{day:%A}'s {puzzles[0].sheet.genre_title}, {day.day} {day:%b}"
    contest = ProvedContest(
        slug=slug,
        title=title,
        digest=f"{slug} {now}",
        series=home.name,
        puzzles=tuple(calibrated(db, home.guild, puzzle, now) for puzzle in puzzles),
    )
    if gap.opens <= now:  # One that is still to come is undated, to follow a change of the slot.
        closes = slots.days_later(gap.closes, settings.extra_days, zone)
        contest = replace(contest, opens=gap.opens, closes=closes)
    with db.savepoint():
        stored = loading.load(db, home.guild, contest, now, origin=Origin.AUTOPILOT).contest
        if loading.reused_grids(db, stored):
            raise RefusedError("The server has had one of those grids before.")


def _vacancy(db: Db, one: Series, now: int) -> Vacancy | None:
    if not (gap := _gap(db, one, now)):
        return None
    sql = """SELECT json_extract(e.sheet, '$.genre') FROM (
                 SELECT p.id, p.edition FROM contests c JOIN puzzles p ON p.contest = c.id
                 WHERE c.guild = ? AND c.series = ? ORDER BY p.id DESC LIMIT 200) p
             JOIN editions e ON e.id = p.edition ORDER BY p.id"""
    settings = one.settings
    weekday = local(gap.opens, settings.timezone).weekday() if settings.slot is Slot.DAILY else None
    return Vacancy(one, gap.closes, weekday, tuple(db.column(sql, one.guild, one.name)))


def _gap(db: Db, one: Series, now: int) -> Span | None:
    if not one.settings.autopilot or one.settings.slot is Slot.NONE:
        return None
    ahead = slots.weeks(one.settings, now)
    this, coming = next(ahead), next(ahead)
    taken = schedule.taken(db, one.guild, this.opens, one.name).values()
    for slot in (this, coming):
        room = slots.room_in(slot, taken)
        if room and room.opens - now <= LEAD and room.closes - now > slots.least_of(slot):
            return Span(max(room.opens, now), room.closes)
    return None
