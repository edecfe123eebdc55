"""Which slots need generated puzzles, and storing them."""

from collections.abc import Sequence

from bot.core import slots
from bot.core.calendar import loading, schedule
from bot.core.calendar.calibration import calibrated
from bot.core.content import ProvedContest, ProvedPuzzle
from bot.core.record import contests, series
from bot.core.record.contests import Origin
from bot.core.record.series import Series
from bot.core.settings import Slot
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import DAY, local

LEAD = DAY
"""How long before an empty slot it is filled."""


def wanting(db: Db, now: int) -> list[int]:
    """The servers that need a week's puzzles now, each once for every series that does."""
    return [one.guild for one in series.running(db) if _gap(db, one, now)]


def fill(db: Db, guild: int, puzzles: Sequence[ProvedPuzzle], now: int) -> None:
    """Fill one series' gap. Does nothing if that was done while the puzzles were being made."""
    for one in series.all_of(db, guild):
        if one.settings.channel and (gap := _gap(db, one, now)):
            if one.settings.slot is Slot.DAILY:
                for puzzle in puzzles:
                    _store(db, one, gap, [puzzle], now)
                    gap = schedule.next_empty_week(db, guild, now, one.name)
            else:
                _store(db, one, gap, puzzles, now)
            return


def _store(db: Db, home: Series, gap: Span, puzzles: Sequence[ProvedPuzzle], now: int) -> None:
    zone = home.settings.timezone
    day = local(gap.opens, zone)
    slug = f"auto-{day:%Y-%m-%d}" if home.is_main else f"{home.stem}-{day:%Y-%m-%d}"
    if contests.with_slug(db, home.guild, slug):
        slug += f"-{local(now, zone):%H%M%S}"
    what = "puzzle" if home.settings.slot is Slot.DAILY else "week"
    contest = ProvedContest(
        slug=slug,
        title=f"Generated {what} of {day.day} {day:%B %Y}",
        digest=f"{slug} {now}",
        series=home.name,
        puzzles=tuple(calibrated(db, home.guild, puzzle, now) for puzzle in puzzles),
        # One that is still to come is undated, so that it follows a change of the slot.
        opens=gap.opens if gap.opens <= now else None,
        closes=gap.closes if gap.opens <= now else None,
    )
    loading.load(db, home.guild, contest, now, origin=Origin.AUTOPILOT)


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
