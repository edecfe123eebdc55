"""SQLite for an event loop: whole units of work on aiosqlite's thread, committed in groups.

The core's functions are synchronous and take a `Db` first. None of them commits: `Database.write`
gives each one a transaction, and returns only once that is on disk.
"""

import asyncio
import sqlite3
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from bot.core.errors import StorageError
from bot.core.settings import Settings
from bot.core.storage import backups, schema, turns
from bot.core.storage.turns import Notes, UnfinishedError

P = ParamSpec("P")
T = TypeVar("T")

LOCK_PATIENCE = 30.0
"""Seconds to wait for another program's write. An answer keeps its own timestamp meanwhile."""
READERS = 3
_PRAGMAS = (
    "fullfsync = ON",  # On macOS, a plain sync stops at the drive's cache.
    "synchronous = FULL",  # Sync at every commit: a verdict must outlive a power cut.
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_HOP = "_execute"
_MOST_CACHED = 256
_ROWS_A_STATEMENT = 500
_FAULTS = (sqlite3.OperationalError, sqlite3.DatabaseError)
"""Of the storage: locked, full, unreadable or damaged. The other kinds are bugs."""


@dataclass(frozen=True)
class Presets:
    """The host's settings, which a server's own choices override."""

    defaults: Settings = field(default_factory=Settings)
    servers: Mapping[int, Settings] = field(default_factory=dict)
    series: Mapping[int, Mapping[str, Mapping[str, object]]] = field(default_factory=dict)
    """By server and name, what each further series has of its own."""


class Db(sqlite3.Connection):
    presets: Presets
    salt: bytes
    notes: Notes | None = None
    """Of the write that is running, if it may take turns."""

    @cached_property
    def _cache(self) -> dict[Hashable, tuple[object, Any]]:
        return {}

    def cached(self, name: Hashable, version: object, make: Callable[[], T]) -> T:
        """What `make` gives, made again only when `version` differs. Callers must not change it."""
        entry = self._cache.pop(name, None)
        if entry is None or entry[0] != version:
            entry = (version, make())
        self._cache[name] = entry
        if len(self._cache) > _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return cast(T, entry[1])

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, parameters)]

    def rows(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return self.execute(sql, parameters).fetchall()

    def mapping(self, sql: str, *parameters: object) -> dict[Any, Any]:
        return {row[0]: row[1] for row in self.execute(sql, parameters)}

    def change(self, sql: str, *parameters: object) -> int:
        """The count of rows changed."""
        return self.execute(sql, parameters).rowcount

    def insert(self, table: str, **columns: object) -> int:
        """The new row's id."""
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.execute(sql, tuple(columns.values())).lastrowid or 0

    def change_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run `sql`, in which `{rows}` is a table of these: `column1`, `column2` and so on.

        `executemany` is slower, and would queue for the interpreter after every row.
        """
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            batch = rows[start : start + _ROWS_A_STATEMENT]
            marks = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
            self.execute(sql.format(rows=f"VALUES {marks}"), list(chain.from_iterable(batch)))

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """Undo the block's changes if it raises, or in any case if not `keep`."""
        self.execute("SAVEPOINT work")
        try:
            yield
        except BaseException:
            keep = False
            raise
        finally:
            # On a full disk SQLite has rolled the whole transaction back by itself.
            if self.in_transaction:
                if not keep:
                    self.execute("ROLLBACK TO work")
                self.execute("RELEASE work")


def listed(numbers: Iterable[int]) -> str:
    """For the right-hand side of an `IN`, where parameters would be too many."""
    return f"({','.join(f'{number:d}' for number in numbers)})"


def connect(path: Path, presets: Presets | None = None, backup_folder: Path | None = None) -> Db:
    """Open a database, creating or migrating it as needed."""
    schema.refuse_old_sqlite()
    db = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(
            path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False, factory=Db
        )
        _prepare(db, path, backup_folder)
    except (OSError, sqlite3.Error, StorageError) as error:
        if db:
            db.close()
        if isinstance(error, StorageError):
            raise
        raise StorageError(
            f"Cannot open the database {path}: {error}. Check the path, its permissions and the "
            "free space, or restore a backup."
        ) from error
    db.presets = presets or Presets()
    return db


def _prepare(db: Db, path: Path, backup_folder: Path | None) -> None:
    version = schema.version_of(db, path)
    for pragma in _PRAGMAS:
        db.execute(f"PRAGMA {pragma}")
    if not version:
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db, path)
    elif version < len(schema.migrations()):
        with backups.sole_use(path):  # An older bot may still be running on it.
            folder = backups.folder_for(path, backup_folder)
            backups.copy(path, folder / f"{path.stem}-schema-{version}.db")
            schema.migrate(db, path)
    backups.note_if_restored(db)
    # Only now, or a migration that rebuilds a table would delete all that refers to it.
    db.execute("PRAGMA foreign_keys = ON")
    db.row_factory = sqlite3.Row
    db.salt = db.value("SELECT salt FROM installation")


class _Thread(aiosqlite.Connection):
    """Runs a whole function on aiosqlite's thread: one hop for a request, not one a statement."""

    def __init__(self, db: Db) -> None:
        super().__init__(lambda: db, iter_chunk_size=64)
        self.db, self.queued = db, 0
        # `_execute` is private to aiosqlite. Without it, a thread of our own does the same.
        own = partial(asyncio.get_running_loop().run_in_executor, ThreadPoolExecutor(1))
        self._hop: Callable[..., Awaitable[Any]] = getattr(self, _HOP, own)

    async def run(self, work: Callable[[Any], T]) -> T:
        self.queued += 1
        try:
            result: T = await self._hop(work, self.db)
        except sqlite3.DatabaseError as error:
            raise _explained(error) from None
        finally:
            self.queued -= 1
        return result


@dataclass(frozen=True)
class _Unit:
    """One caller's part of a transaction."""

    work: Callable[[Db], object]
    small: bool
    outcome: asyncio.Future[Any]
    long: bool = False
    """It is known to be, so nobody's commit is made to wait for it."""

    def attempt(self, db: Db) -> object:
        try:
            with db.savepoint():
                return self.work(db)
        except Exception as error:
            if not db.in_transaction:
                raise _explained(error) from None
            return _explained(error)

    def finish(self, result: object) -> None:
        if self.outcome.cancelled():
            return
        if isinstance(result, Exception):
            self.outcome.set_exception(result)
        else:
            self.outcome.set_result(result)


class Database:
    def __init__(self, writer: _Thread, readers: list[_Thread]) -> None:
        self._writer, self._readers = writer, readers
        self._waiting: list[_Unit] = []
        self._committer: asyncio.Task[None] | None = None
        self._between_turns: set[Notes] = set()

    @classmethod
    @asynccontextmanager
    async def open(
        cls, path: Path, presets: Presets | None = None, backup_folder: Path | None = None
    ) -> AsyncIterator["Database"]:
        async with AsyncExitStack() as stack:
            threads = []
            for _ in range(1 + READERS):
                # Opened here, as aiosqlite's thread would outlive the loop after a refusal.
                db = await asyncio.to_thread(connect, path, presets, backup_folder)
                threads.append(_Thread(db))
                await stack.enter_async_context(threads[-1])
            database = cls(threads[0], threads[1:])
            await threads[0].run(database._watch)
            try:
                yield database
            finally:
                if database._committer:
                    await database._committer

    async def read(
        self, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` on one snapshot, beside the writer."""

        def on_snapshot(db: Db) -> T:
            db.execute("BEGIN")
            try:
                return work(db, *args, **kwargs)
            finally:
                db.rollback()

        return await min(self._readers, key=lambda reader: reader.queued).run(on_snapshot)

    async def write(
        self, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work`, all or nothing, and return once its changes are durable."""
        return await self.write_in_turns(lambda db: work(db, *args, **kwargs))

    async def write_in_turns(
        self, work: Callable[[Db], T], on_delay: Callable[[], object] = lambda: None
    ) -> T:
        """`write`, with a call whenever `work` needs another turn: see `turns`."""
        notes = Notes()
        turn = partial(self._turn, work, notes)
        try:
            while True:
                try:
                    resumed = notes in self._between_turns
                    result: T = await self._enqueue(turn, small=False, long=resumed)
                except UnfinishedError:
                    on_delay()
                else:
                    return result
        finally:
            self._between_turns.discard(notes)

    async def write_small(
        self, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write`, for work on a few rows, which runs on the event loop itself.

        On another thread, each of its statements would queue for the interpreter, and in a rush
        that costs more than the statements do. The waits for the lock and the disk stay there.
        """
        result: T = await self._enqueue(lambda db: work(db, *args, **kwargs), small=True)
        return result

    def _turn(self, work: Callable[[Db], T], notes: Notes, db: Db) -> T:
        self._between_turns.discard(notes)
        db.notes, notes.data_version = notes, db.value("PRAGMA data_version")
        try:
            return work(db)
        except UnfinishedError:
            self._between_turns.add(notes)
            raise
        finally:
            db.notes = None

    def _watch(self, db: Db) -> None:
        def touch(at: int) -> None:
            for notes in tuple(self._between_turns):
                notes.latest = max(notes.latest, at)

        db.create_function("touch", 1, touch)
        for trigger in turns.WATCHES:
            db.execute(trigger)

    def _enqueue(
        self, work: Callable[[Db], object], *, small: bool, long: bool = False
    ) -> asyncio.Future[Any]:
        unit = _Unit(work, small, asyncio.get_running_loop().create_future(), long)
        self._waiting.append(unit)
        if not self._committer or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return unit.outcome

    async def _commit_waiting(self) -> None:
        """What arrives during one commit shares the next, and so shares its wait for the disk."""
        while self._waiting:
            size = next((n for n, unit in enumerate(self._waiting) if n and unit.long), None)
            group = self._waiting[:size]
            del self._waiting[:size]
            try:
                results = await self._commit(group)
            except Exception as error:
                results = [error] * len(group)
            for unit, result in zip(group, results, strict=True):
                unit.finish(result)

    async def _commit(self, group: list[_Unit]) -> list[object]:
        """Each unit's result or exception. If the transaction itself is lost, this raises."""
        writer = self._writer
        await writer.run(lambda db: db.execute("BEGIN IMMEDIATE"))
        try:
            results = [
                unit.attempt(writer.db) if unit.small else await writer.run(unit.attempt)
                for unit in group
            ]
            await writer.run(Db.commit)
        except BaseException:
            await writer.run(Db.rollback)
            raise
        return results


def _explained(error: Exception) -> Exception:
    if type(error) in _FAULTS:
        return StorageError(f"The database cannot be used just now ({error}).")
    return error
