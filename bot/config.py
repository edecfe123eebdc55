"""The host's settings, from `config.yaml`. Secrets come only from the environment."""

import re
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bot.authoring import limits
from bot.authoring.files import read_file
from bot.authoring.problems import InputError, Problem
from bot.authoring.reading import values
from bot.authoring.reading.catalogue import parse_genres
from bot.authoring.reading.document import read_document
from bot.authoring.reading.section import Place, Section
from bot.authoring.reading.values import Reader, duration, one_of, whole_number
from bot.authoring.reading.web_links import parse_web_link
from bot.core.record import series
from bot.core.settings import (
    MAIN,
    ROLES,
    SERVER_WIDE,
    Release,
    Settings,
    Slot,
    Verdicts,
    Visibility,
)
from bot.core.storage.database import Database, Presets
from bot.core.times import DAY, SECOND

DEFAULT_PATH = Path("config.yaml")

_NO_TOKEN = (
    "the token does not belong in this file, which gets shared and committed; "
    "remove it, and put DISCORD_TOKEN=… in .env or the environment"
)
_OF_ONE_SERVER = (
    "channel",
    "organiser_role",
    "organiser_channel",
    "race_channel",
    "contact",
    "teams",
    *ROLES,
)
_BONUSES = ("grandmaster_bonus", "master_bonus", "expert_bonus")
_LONGEST_LIST = 200
_SHARDS = 10_000
_LONGEST_URL = 200
"""With a pass, it must fit in the 512 characters of a button's link."""
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PER_CENT = whole_number(0, 1000)
SETTING_READERS: Mapping[str, Reader[Any]] = {
    **dict.fromkeys(_OF_ONE_SERVER, values.parse_discord_id),
    "threads": values.parse_flag,
    "autopilot": values.parse_flag,
    "autopilot_genres": parse_genres,
    "autopilot_sizes": values.over_a_week(values.parse_square),
    "autopilot_difficulty": values.over_a_week(one_of(values.DIFFICULTIES)),
    "races": values.parse_flag,
    "submissions": whole_number(0, 25),
    "timezone": values.parse_zone,
    "slot": one_of(Slot),
    "weekday": values.parse_weekday,
    "time": values.parse_time_of_day,
    "days_open": whole_number(1, 28),
    "leaderboard": one_of(Visibility),
    "release": one_of(Release),
    "season_weeks": whole_number(1, 520),
    "season_best": whole_number(1, 520),
    "divisions": whole_number(1, 5),
    "teams": lambda text: tuple(map(values.parse_discord_id, values.items_in(text))),
    "team_best": whole_number(1, 100),
    "points": whole_number(0, 1_000_000),
    **dict.fromkeys(_BONUSES, lambda text: _PER_CENT(text.strip().removesuffix("%"))),
    "penalty": duration("0", "24h"),
    "max_wrong": values.parse_max_wrong,
    "verdicts": one_of(Verdicts),
    "wrong_costs": values.parse_share,
    "best": values.parse_best,
    "wait_after": whole_number(1, 100),
    "first_wait": duration("0", "24h"),
    "wait_growth": values.number(1, 100),
    "longest_wait": duration("0", "7d"),
}


@dataclass(frozen=True)
class Backups:
    folder: Path | None = None
    """None: beside the database."""
    every: int = DAY
    keep: int = 14


@dataclass(frozen=True)
class Web:
    host: str
    port: int
    url: str
    """Where players reach that port. It has no `/` at its end."""


@dataclass(frozen=True, kw_only=True)
class Config:
    database: Path = Path("data/gridmaster.db")
    contest_folder: Path | None = Path("data/contests")
    defaults: Settings = field(default_factory=Settings)
    servers: dict[int, Settings] = field(default_factory=dict)
    """With the defaults merged in."""
    series: dict[int, dict[str, dict[str, Any]]] = field(default_factory=dict)
    """By server and name, what each further series has of its own."""
    solver_timeout: float = limits.SOLVER_SECONDS
    solver_memory_mb: int = limits.SOLVER_MEMORY_MB
    workers: int | None = None
    """None: one for each core."""
    stock: bool = True
    """Whether idle workers make puzzles ahead for practice and races."""
    backups: Backups = Backups()
    web: Web | None = None
    """None: there is no board."""
    shard_count: int | None = None
    shard_ids: list[int] | None = None

    def open_database(self) -> AbstractAsyncContextManager[Database]:
        presets = Presets(self.defaults, self.servers, self.series)
        return Database.open(self.database, presets, self.backups.folder)


def load_config(path: Path | None) -> Config:
    """With no path, ./config.yaml if it is there, or else the defaults. Raises InputError."""
    if path is None and not DEFAULT_PATH.exists():
        return Config()
    path = path or DEFAULT_PATH
    place = Place(str(path))
    root = read_document(read_file(path, limits.FILE_BYTES), str(path))
    if isinstance(root.value, str) and "token" in root.value.lower():  # A .env, by mistake.
        raise InputError([Problem(_NO_TOKEN, str(path), root.line)])
    section = Section(root, place, "the config")
    for name in ("token", "discord_token", "bot_token"):
        section.forbid(name, _NO_TOKEN)
    for name in SETTING_READERS:
        home = "a server under `servers:`" if name in _OF_ONE_SERVER else "`defaults:`"
        section.forbid(name, f"`{name}` is a server's setting; indent it under {home}")

    def location(text: str) -> Path:
        """Relative to the config file, wherever the command is run."""
        if "\0" in text:
            raise ValueError("this is not a path")
        try:
            return path.parent / Path(text.strip().replace("\\", "/")).expanduser()
        except RuntimeError:
            raise ValueError("there is no such user's home; for your own, write ~/") from None

    defaults = _defaults(section.section("defaults"))
    timeout = section.take("solver_timeout", _solver_timeout)
    found = _given(
        database=section.take("database", location),
        contest_folder=section.take("contest_folder", location),
        defaults=defaults,
        **_servers(section.section("servers"), defaults),
        solver_timeout=timeout,
        solver_memory_mb=section.take("solver_memory_mb", whole_number(256, 1_000_000)),
        workers=section.take("workers", whole_number(1, 256)),
        stock=section.take("stock", values.parse_flag),
        backups=_backups(section.section("backups"), location),
        web=_web(section.section("web")),
        **_shards(section),
    )
    if "contest_folder" in section.names and "contest_folder" not in section:
        found["contest_folder"] = None
    section.close()
    place.refuse_if_any()
    return Config(**found)


def _given(**found: Any) -> dict[str, Any]:
    return {name: value for name, value in found.items() if value is not None}


def _solver_timeout(text: str) -> float:
    # A bare number is seconds, as it is for `solve --timeout`.
    bare = values.tidy(text).replace(".", "", 1).isdigit()
    return values.number(0.01, 86_400)(text) if bare else duration("1s", "24h")(text) / SECOND


def _setting(section: Section, name: str) -> Any:
    read = SETTING_READERS[name]
    if isinstance(getattr(Settings, name), tuple):
        return sum(section.take_all(name, read, _LONGEST_LIST), ()) or None
    return section.take(name, read)


def _settings(section: Section, base: Settings) -> Settings:
    found = {name: _setting(section, name) for name in SETTING_READERS}
    settings = replace(base, **_given(**found))
    if "season_best" not in section:
        settings = replace(settings, season_best=min(settings.season_best, settings.season_weeks))
    for clash in set(settings.clashes()) - set(base.clashes()):
        section.note(*clash)
    return settings


def _defaults(section: Section) -> Settings:
    for name in _OF_ONE_SERVER:
        section.forbid(name, f"`{name}` differs between servers; move it to one under `servers:`")
    defaults = _settings(section, Settings())
    section.close()
    return defaults


def _servers(section: Section, defaults: Settings) -> dict[str, Any]:
    servers, further = {}, {}
    for name in section.names:
        server = section.section(name)
        settings = _settings(server, defaults)
        found = _series(server.section("series"), settings)
        server.close()
        try:
            guild = values.parse_discord_id(name)
        except ValueError as error:
            section.note(name, f"`servers`: {error}")
            continue
        servers[guild] = settings
        if found:
            further[guild] = found
    section.close()
    return {"servers": servers, "series": further}


def _series(section: Section, main: Settings) -> dict[str, dict[str, Any]]:
    found = {}
    for typed in section.names:
        own = section.section(typed)
        for field_name in SERVER_WIDE:
            own.forbid(field_name, f"`{field_name}` is the whole server's; move it above `series:`")
        chosen = _given(**{n: _setting(own, n) for n in SETTING_READERS if n not in SERVER_WIDE})
        own.close()
        try:
            name = values.parse_series(typed)
        except ValueError as error:
            section.note(typed, f"`series`: {error}")
            continue
        if name == MAIN:
            section.note(typed, "the main series has the server's settings; put these above")
        for clash in set(series.beside(main, name, chosen).clashes()) - set(main.clashes()):
            own.note(*clash)
        found[name] = chosen
    if len(found) >= series.MAX_SERIES:
        section.note("series", f"a server can have {series.MAX_SERIES} series; keep fewer")
    section.close()
    return found


def _backups(section: Section, location: Reader[Path]) -> Backups:
    found = _given(
        folder=section.take("folder", location),
        every=section.take("every", duration("1s", "52w")),
        keep=section.take("keep", whole_number(1, 10_000)),
    )
    section.close()
    return Backups(**found)


def _web(section: Section) -> Web | None:
    listen, url = section.take("listen", parse_listen), section.take("url", _public_url)
    for given, missing in ("listen", "url"), ("url", "listen"):
        if given in section and missing not in section:
            section.note(given, f"`web` needs `{missing}` too; give both, or neither")
    section.close()
    return Web(*listen, url) if listen and url else None


def web_for(domain: str) -> Web:
    """In a container, where only the proxy beside it can reach the port."""
    if not re.fullmatch(r"[A-Za-z0-9.-]{1,190}", domain):
        raise InputError("GRIDMASTER_DOMAIN: give the name alone, such as puzzles.example.org")
    return Web("0.0.0.0", 8080, f"https://{domain}")


def parse_listen(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not (port.isdecimal() and len(port) <= 5 and int(port) < 2**16) or "/" in host:
        raise ValueError("write an address and a port, such as 127.0.0.1:8080")
    return host.strip("[]") or "127.0.0.1", int(port)


def _public_url(text: str) -> str:
    url = text.strip().rstrip("/")
    if len(url) > _LONGEST_URL or "?" in url or "#" in url:
        raise ValueError(f"give an address of at most {_LONGEST_URL} characters, with no ? or #")
    if not url.startswith("http://"):
        return parse_web_link(url)
    if urlsplit(url).hostname not in _LOOPBACK:
        raise ValueError("over http, anyone on the way could play as your players; use https")
    return url


def _shards(section: Section) -> dict[str, Any]:
    count = section.take("shard_count", whole_number(1, _SHARDS))
    ids = section.take_all(
        "shard_ids", whole_number(0, (count or _SHARDS) - 1), _SHARDS, split=True
    )
    if ids and "shard_count" not in section:
        section.note("shard_ids", "`shard_ids` needs `shard_count`, the total over all processes")
    return {"shard_count": count, "shard_ids": sorted(set(ids)) or None}
