"""The contest folder: files dropped there are loaded without anybody giving a command."""

import asyncio
import logging
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.authoring.problems import InputError
from bot.authoring.reading.uploads import (
    CONTEST_SUFFIXES,
    IMAGE_SUFFIXES,
    MAX_UPLOAD_BYTES,
    upload_from_path,
)
from bot.authoring.workers import WorkerError
from bot.authoring.workshop import Workshop
from bot.core.calendar import loading
from bot.core.content import ProvedContest
from bot.core.errors import RefusedError
from bot.core.record import kept_genres, outbox, servers
from bot.core.storage.database import Database, Db
from bot.core.times import HOUR, SECOND, Now

STILL = 8 * SECOND
"""A file that has changed within this long may be only half there."""

log = logging.getLogger(__name__)


class Found(NamedTuple):
    path: Path
    digest: str
    """Of the file and the pictures that it names."""


@dataclass
class _Waiting:
    digest: str
    due: int
    failures: int = 0


class Watch:
    """When each file that is not yet loaded is to be tried."""

    def __init__(self, still: int = STILL) -> None:
        self._still = still
        self._files: dict[tuple[int, Path], _Waiting] = {}

    def due(self, untried: list[tuple[int, str, Found]], now: int) -> list[tuple[int, str, Found]]:
        """A file that is still changing holds back those after it, to keep the queue in order."""
        before, self._files = self._files, {}
        due, copying = [], set()
        for guild, zone, file in untried:
            waiting = before.get((guild, file.path))
            if not waiting or waiting.digest != file.digest:
                waiting = _Waiting(file.digest, now + self._still)
            self._files[guild, file.path] = waiting
            if now < waiting.due and not waiting.failures:
                copying.add(guild)
            elif now >= waiting.due and guild not in copying:
                due.append((guild, zone, file))
        return due

    def failed(self, guild: int, file: Found, now: int) -> int:
        """Put off the next try, for longer each time. Gives the count of failures."""
        waiting = self._files[guild, file.path]
        waiting.failures += 1
        waiting.due = now + min(STILL * 2**waiting.failures, HOUR)
        return waiting.failures


async def scan(
    folder: Path, database: Database, workshop: Workshop, now: Now, watch: Watch | None = None
) -> None:
    """Load what is new or changed; with no `watch`, at once. A version is refused only once."""
    watch = watch or Watch(still=0)
    found = await asyncio.to_thread(_contests_in, folder)
    for guild, zone, file in watch.due(await database.read(_untried, folder, found), now()):
        name = file.path.relative_to(folder).as_posix()
        try:
            upload = await asyncio.to_thread(upload_from_path, file.path)
            kept = await database.read(kept_genres.of, guild)
            proved = await workshop.prove_contest(upload, zone=zone, owner=guild, kept=kept)
        except WorkerError as error:
            log.warning("A worker failed on %s; it will be tried again: %s", name, error.reason)
            if watch.failed(guild, file, now()) > 1:
                text = (
                    f"{name} in the contest folder is not loaded yet, because one of my workers "
                    "keeps failing. The fault is ours, not the file's. I will keep trying; the "
                    "host's log has the reason."
                )
                await database.write(outbox.alert, guild, f"worker:{file.digest}", text, now())
        except InputError as error:
            # Only the places: the problems themselves can hold a key.
            lines = sorted({problem.line for problem in error.problems if problem.line})
            where = f" (see line {', '.join(map(str, lines[:10]))})" if lines else ""
            why = f"It has errors{where}. `gridmaster solve` or /organise load explains them."
            await database.write(_refuse, guild, name, file, why, now())
        else:
            # Proofs take time, in which another copy may have begun.
            if await asyncio.to_thread(_contest_at, file.path) == file:
                await database.write(_load, guild, name, file, proved, now())


def _load(db: Db, guild: int, name: str, file: Found, proved: ProvedContest, now: int) -> None:
    # A copied file whose id was not changed must not take the place of the first.
    own = servers.file_loaded(db, guild, name, proved.slug)
    try:
        with db.savepoint():
            loaded = loading.load(db, guild, proved, now, replacing=own)
    except RefusedError as error:
        _refuse(db, guild, name, file, str(error), now)
    else:
        servers.note_file(db, guild, name, file.digest, loaded.contest.id)
        log.info("%s for server %d: %s", name, guild, loaded.effect.name.lower())


def _refuse(db: Db, guild: int, name: str, file: Found, why: str, now: int) -> None:
    text = f"{name} in the contest folder was not loaded. {why}"
    log.warning("%s", text)
    servers.note_file(db, guild, name, file.digest)
    outbox.alert(db, guild, f"file:{name}:{file.digest}", text, now)


def _untried(
    db: Db, folder: Path, found: dict[int | None, list[Found]]
) -> list[tuple[int, str, Found]]:
    if not found:
        return []
    shared = servers.folder_readers(db)
    if None in found and not shared and servers.set_up(db):
        _warn_of_strays(folder)
    untried = []
    for guild in sorted(shared | {guild for guild in found if guild}):
        seen, zone = servers.seen_files(db, guild), servers.settings_of(db, guild).timezone
        untried += [
            (guild, zone, file)
            for file in found.get(None, []) * (guild in shared) + found.get(guild, [])
            if seen.get(file.path.relative_to(folder).as_posix()) != file.digest
        ]
    return untried


@cache
def _warn_of_strays(folder: Path) -> None:
    log.warning(
        "Several servers are set up, so the files at the top of %s go to none. Name the servers "
        "under `servers:` in config.yaml, or move the files to a subfolder named by a server's id.",
        folder,
    )


def _contests_in(folder: Path) -> dict[int | None, list[Found]]:
    """By the server whose subfolder holds them; None for the top."""
    found: dict[int | None, list[Found]] = {}
    places = [(int(p.name), p) for p in _entries(folder) if _is_server_folder(p)]
    for guild, place in [(None, folder), *places]:
        for path in _entries(place):
            if not _is_server_folder(path) and (contest := _contest_at(path)):
                found.setdefault(guild, []).append(contest)
    return found


def _contest_at(path: Path) -> Found | None:
    files = _entries(path) if path.is_dir() else [path]
    files = [file for file in files if file.suffix.lower() in (*CONTEST_SUFFIXES, ".zip")]
    return Found(path, _digest(files)) if files else None


def _is_server_folder(path: Path) -> bool:
    """Discord's ids are long, so a folder called 2027 or 01 is a contest."""
    return path.name.isdecimal() and 10**14 <= int(path.name) < 2**63 and path.is_dir()


def _entries(folder: Path) -> list[Path]:
    """In the order that they join the queue: week-2 before week-10."""
    paths = [path for path in folder.glob("*") if not path.name.startswith((".", "~"))]
    return sorted(paths, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(20), p.name.casefold()))


def _digest(files: list[Path]) -> str:
    whole = sha256()
    for file in files:
        digest, naming = _contents(file)
        whole.update(digest)
        near = sorted([*file.parent.glob("*.*"), *file.parent.glob("*/*.*")]) if naming else []
        for picture in near:
            if picture.suffix.lower() in IMAGE_SUFFIXES and _letters(picture.name) in naming:
                whole.update(_contents(picture)[0])
    return whole.hexdigest()[:24]


def _contents(path: Path) -> tuple[bytes, str]:
    """A file's digest and, for a contest file, the letters of the lines that name pictures."""
    try:
        stat = path.stat()
        return _read(path, stat.st_mtime_ns, stat.st_size) if path.is_file() else (b"", "")
    except OSError:
        return b"", ""  # Loading it reports why.


@lru_cache(maxsize=4096)
def _read(path: Path, *_version: int) -> tuple[bytes, str]:
    with path.open("rb") as file:
        data = file.read(MAX_UPLOAD_BYTES + 1)
    # Whatever the encoding, this keeps the ASCII.
    text = data.replace(b"\0", b"").decode("latin-1").lower()
    lines = text.split("\n") if path.suffix.lower() in CONTEST_SUFFIXES else []
    naming = " ".join(_letters(line) for line in lines if any(s in line for s in IMAGE_SUFFIXES))
    return sha256(data).digest(), naming


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9.]", "", text.lower())
