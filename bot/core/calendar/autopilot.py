"""Which weeks need generated puzzles, and storing them."""

from collections.abc import Sequence

from bot.core import slots
from bot.core.calendar import loading, schedule
from bot.core.calendar.calibration import calibrated
from bot.core.content import ProvedContest, ProvedPuzzle
from bot.core.record import contests, servers
from bot.core.record.contests import Origin
from bot.core.slots import Span
from bot.core.storage.database import Db
from bot.core.times import DAY, local

LEAD = DAY
"""How long before an empty week it is filled, and the least of a week that is worth filling.

No less than `slots.BRIEF`, or what is generated would leave its week empty.
"""


def wanting(db: Db, now: int) -> list[int]:
    """The servers that need a week now."""
    return [g for g, s in servers.set_up(db).items() if s.autopilot and _gap(db, g, now)]


def fill(db: Db, guild: int, puzzles: Sequence[ProvedPuzzle], now: int) -> None:
    """Does nothing if the gap was filled while the puzzles were being made."""
    settings = servers.settings_of(db, guild)
    if not settings.autopilot or not (gap := _gap(db, guild, now)):
        return
    day = local(gap.opens, settings.timezone)
    slug = f"auto-{day:%Y-%m-%d}"
    if contests.with_slug(db, guild, slug):
        slug += f"-{local(now, settings.timezone):%H%M%S}"
    contest = ProvedContest(
        slug=slug,
        title=f"Generated week of {day.day} {day:%B %Y}",
        digest=f"{slug} {now}",
        puzzles=tuple(calibrated(db, guild, puzzle, now) for puzzle in puzzles),
        # A coming week is undated, so that it follows a change of the weekly slot.
        opens=gap.opens if gap.opens <= now else None,
        closes=gap.closes if gap.opens <= now else None,
    )
    loading.load(db, guild, contest, now, origin=Origin.AUTOPILOT)


def _gap(db: Db, guild: int, now: int) -> Span | None:
    weeks = slots.weeks(servers.settings_of(db, guild), now)
    this, coming = next(weeks), next(weeks)
    taken = schedule.taken(db, guild, this.opens).values()
    room = slots.room_in(this if this.closes - now > LEAD else coming, taken)
    if not room or room.opens - now > LEAD:
        return None
    return room if room.opens > now else slots.room_in(Span(now, room.closes), taken)
