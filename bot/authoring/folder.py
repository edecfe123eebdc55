"""The contest folder: files dropped there are loaded without anybody giving a command."""

import asyncio
import logging
from functools import lru_cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from bot.authoring.lanes import WorkerError
from bot.authoring.problems import InputError
from bot.authoring.uploads import CONTEST_SUFFIXES, IMAGE_SUFFIXES, upload_from_path
from bot.authoring.workshop import Workshop
from bot.core import loading, outbox, servers
from bot.core.content import ProvedContest
from bot.core.database import Database, Db
from bot.core.errors import RefusedError
from bot.core.times import Now

log = logging.getLogger(__name__)


class Found(NamedTuple):
    path: Path
    digest: str
    with_images: str
    """A refused file is tried again when the pictures beside it change, too."""


async def scan(folder: Path, database: Database, workshop: Workshop, now: Now) -> None:
    """Load what is new or changed. Each version of a file is tried once."""
    found = await asyncio.to_thread(_contests_in, folder)
    for guild, zone, file in await database.read(_untried, folder, found):
        name = file.path.relative_to(folder).as_posix()
        try:
            upload = await asyncio.to_thread(upload_from_path, file.path)
            proved = await workshop.prove_contest(upload, zone=zone, owner=guild)
        except WorkerError:
            log.warning("A worker failed on %s; it will be tried again", name)
        except InputError as error:
            # Only the places: the problems themselves can hold a key.
            lines = sorted({problem.line for problem in error.problems if problem.line})
            where = f" (see line {', '.join(map(str, lines[:10]))})" if lines else ""
            why = f"It has errors{where}. `gridmaster solve` or /organise load explains them."
            await database.write(_refuse, guild, name, file, why, now())
        else:
            await database.write(_load, guild, name, file, proved, now())


def _load(db: Db, guild: int, name: str, file: Found, proved: ProvedContest, now: int) -> None:
    try:
        with db.savepoint():
            loaded = loading.load(db, guild, proved, now, replacing=True)
    except RefusedError as error:
        _refuse(db, guild, name, file, str(error), now)
    else:
        servers.note_file(db, guild, name, file.digest)
        log.info("%s for server %d: %s", name, guild, loaded.effect.name.lower())


def _refuse(db: Db, guild: int, name: str, file: Found, why: str, now: int) -> None:
    text = f"{name} in the contest folder was not loaded. {why}"
    log.warning("%s", text)
    servers.note_file(db, guild, name, file.with_images)
    outbox.alert(db, guild, f"file:{name}:{file.digest}", text, now)


def _untried(
    db: Db, folder: Path, found: dict[int | None, list[Found]]
) -> list[tuple[int, str, Found]]:
    if not found:
        return []
    # Files at the top go to the servers that the host names, or else to all that are set up.
    shared = set(db.presets.servers or servers.set_up(db))
    untried = []
    for guild in sorted(shared | {guild for guild in found if guild}):
        seen, zone = servers.seen_files(db, guild), servers.settings_of(db, guild).timezone
        untried += [
            (guild, zone, file)
            for file in found.get(None, []) * (guild in shared) + found.get(guild, [])
            if seen.get(file.path.relative_to(folder).as_posix()) not in file[1:]
        ]
    return untried


def _contests_in(folder: Path) -> dict[int | None, list[Found]]:
    """By the server whose subfolder holds them; None for the top."""
    found: dict[int | None, list[Found]] = {}
    places = [(int(p.name), p) for p in _entries(folder) if _is_server_folder(p)]
    for guild, place in [(None, folder), *places]:
        entries = [path for path in _entries(place) if not _is_server_folder(path)]
        images = _digest([path for path in entries if path.suffix.lower() in IMAGE_SUFFIXES])
        for path in entries:
            files = _entries(path) if path.is_dir() else [path]
            if any(file.suffix.lower() in (*CONTEST_SUFFIXES, ".zip") for file in files):
                digest = _digest(files)
                found.setdefault(guild, []).append(Found(path, digest, digest + images))
    return found


def _is_server_folder(path: Path) -> bool:
    """Discord's ids are long, so a folder called 2027 or 01 is a contest."""
    return path.name.isdecimal() and 15 <= len(path.name) <= 19 and path.is_dir()


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if not path.name.startswith((".", "~")))


def _digest(paths: list[Path]) -> str:
    files = [(path, path.stat()) for path in paths if path.is_file()]
    parts = [_content(path, stat.st_mtime_ns, stat.st_size) for path, stat in files]
    return sha256(b"".join(parts)).hexdigest()[:24]


@lru_cache(maxsize=4096)
def _content(path: Path, *_version: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").digest()
    except OSError:
        return b""  # Loading it reports why.
