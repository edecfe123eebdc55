"""A server's series. Each has its own channel, slot, queue, defaults, season and roles.

The main series has the server's settings. Any other has those too, but for `_AFRESH` and for what
the host and the organisers chose for it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.record import contests, lookup, servers
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Kind, Post
from bot.core.settings import AWARD_ROLES, MAIN, Settings, Slot
from bot.core.storage.database import Db

MAX_SERIES = 12
"""In one server, with the main one."""

_AFRESH = {"slot": Slot.WEEKLY, "autopilot": False, **dict.fromkeys(("ping_role", *AWARD_ROLES))}
_DAILY_SEASON = {"season_weeks": 28, "season_best": 20}


@dataclass(frozen=True)
class Series:
    guild: int
    name: str
    settings: Settings

    @property
    def is_main(self) -> bool:
        return self.name == MAIN

    @property
    def stem(self) -> str:
        """For the ids that the bot makes up, which have a number or a date to fit in."""
        return self.name[:16].rstrip(".-")


def series_name(typed: str) -> str:
    """`Grand Prix` and `grand_prix` are both `grand-prix`."""
    return "-".join(typed.casefold().replace("_", " ").split())


def names(db: Db, guild: int) -> list[str]:
    """The main series first. One that has left the host's config lives on in its contests."""
    sql = """SELECT name FROM series WHERE guild = ?1
             UNION SELECT series FROM contests WHERE guild = ?1 AND series != ?2"""
    return [MAIN, *sorted({*db.column(sql, guild, MAIN), *db.presets.series.get(guild, ())})]


def all_of(db: Db, guild: int) -> list[Series]:
    return [of(db, guild, name) for name in names(db, guild)]


def of(db: Db, guild: int, name: str) -> Series:
    """By a name that is known to be good, such as a contest's."""
    settings = servers.settings_of(db, guild)
    if name == MAIN:
        return Series(guild, name, settings)
    own = {**db.presets.series.get(guild, {}).get(name, {}), **_choices(db, guild, name)}
    if servers.is_absent(db, guild):
        own["channel"] = None
    return Series(guild, name, beside(settings, name, own))


def of_post(db: Db, post: Post) -> Series:
    """What is not about a contest belongs to the main series."""
    contest = contests.find_contest(db, post.contest or 0)
    return of(db, post.guild, contest.series if contest else MAIN)


def beside(main: Settings, name: str, own: Mapping[str, object]) -> Settings:
    """The settings of a series that is not the main one."""
    slot = own.get("slot") or slot_suggested_by(name) or Slot.WEEKLY
    season = _DAILY_SEASON if slot == Slot.DAILY else {}
    found = servers.overridden(main, {**_AFRESH, "slot": slot, **season, **own})
    return servers.overridden(found, {"season_best": min(found.season_best, found.season_weeks)})


def slot_suggested_by(name: str) -> Slot | None:
    return next((slot for slot in (Slot.DAILY, Slot.WEEKLY) if slot in name), None)


def named(db: Db, guild: int, typed: str | None) -> Series:
    """By what somebody typed. With no name, the main series."""
    name, known = series_name(typed or MAIN), names(db, guild)
    if name not in known:
        raise RefusedError(f"There is no such series here. Choose from: {', '.join(known)}.")
    return of(db, guild, name)


def contest_or_latest(db: Db, visit: Visit, typed: str) -> Contest:
    """By its id; failing that, the latest of the series with that name."""
    guild = visit.server
    if not contests.with_slug(db, guild, typed.strip()) and (
        latest := contests.latest(db, guild, visit.now, series_name(typed))
    ):
        return latest
    return lookup.contest_for(db, visit, typed)


def posted_in(db: Db, visit: Visit, channel: int | None) -> str | None:
    """The series that has this channel to itself, if the server has several."""
    every = all_of(db, visit.server)
    there = [one.name for one in every if one.settings.channel == channel]
    return there[0] if len(there) == 1 < len(every) else None


def role_to_ping(db: Db, post: Post) -> int | None:
    """Once when puzzles open, however many they are, and once on a contest's last day."""
    settings = of_post(db, post).settings
    if post.kind is Kind.CARD:
        sql = """SELECT min(o.id) FROM posts o JOIN contests c ON c.id = o.contest
                 WHERE c.id = ? AND o.kind = 'card' AND o.due = ? AND o.due > c.opens"""
        return settings.ping_role if db.value(sql, post.contest, post.due) == post.id else None
    return {Kind.OPENING: settings.ping_role, Kind.REMINDER: settings.reminder_role}.get(post.kind)


def running(db: Db) -> list[Series]:
    """Of every server, those that have a channel to post in."""
    guilds = {*db.presets.servers, *db.column("SELECT guild FROM servers")}
    guilds.update(db.column("SELECT guild FROM series"))
    return [one for guild in sorted(guilds) for one in all_of(db, guild) if one.settings.channel]


def create(db: Db, guild: int, name: str, slot: Slot) -> Series:
    """It copies the main series' day and time, so that a change there does not move it."""
    if len(names(db, guild)) >= MAX_SERIES:
        raise RefusedError(f"A server can have {MAX_SERIES} series. Use one that it has.")
    main = servers.settings_of(db, guild)
    choose(db, guild, name, {"slot": slot, "weekday": main.weekday, "time": main.time})
    return of(db, guild, name)


def choose(db: Db, guild: int, name: str, choices: Mapping[str, object]) -> None:
    if name == MAIN:
        servers.choose(db, guild, choices)
    else:
        merged = json.dumps({**_choices(db, guild, name), **choices})
        db.change("REPLACE INTO series VALUES (?, ?, ?)", guild, name, merged)


def remove(db: Db, visit: Visit, typed: str) -> None:
    found = named(db, visit.server, typed)
    where = (found.guild, found.name)
    if found.is_main or found.name in db.presets.series.get(found.guild, ()):
        why = "Every server has that series" if found.is_main else "The host's config names it"
    elif db.value("SELECT 1 FROM contests WHERE guild = ? AND series = ?", *where):
        why = "It has contests, which stay in the record"
    else:
        db.change("DELETE FROM series WHERE guild = ? AND name = ?", *where)
        return
    raise RefusedError(f"{why}. To rest it, set its slot to none.")


def _choices(db: Db, guild: int, name: str) -> dict[str, object]:
    sql = "SELECT choices FROM series WHERE guild = ? AND name = ?"
    return dict(json.loads(db.value(sql, guild, name) or "{}"))
