"""SQLite for an event loop: whole units of work on aiosqlite's thread, committed in groups.

The core's functions are synchronous and take a `Db` first. None of them commits: `Database.write`
gives each one a transaction, and returns only once that is on disk.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.core import backups, schema
from bot.core.errors import StorageError
from bot.core.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")

LOCK_PATIENCE = 30.0
"""Seconds to wait for another program's write. An answer keeps its own timestamp meanwhile."""
READERS = 3
_FAULTS = (sqlite3.OperationalError, sqlite3.DatabaseError)
"""Of the storage: locked, full, unreadable or damaged. The other kinds are bugs."""


@dataclass(frozen=True)
class Presets:
    """The host's settings, which a server's own choices override."""

    defaults: Settings = field(default_factory=Settings)
    servers: Mapping[int, Settings] = field(default_factory=dict)


class Db(sqlite3.Connection):
    presets: Presets
    salt: bytes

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


def connect(path: Path, presets: Presets | None = None, backup_folder: Path | None = None) -> Db:
    """Open a database, creating or migrating it as needed."""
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
    # FULL syncs the log at every commit: a verdict must outlive a power cut.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")
    if not version:
        schema.migrate(db, path)
    elif version < len(schema.migrations()):
        with backups.sole_use(path):  # An older bot may still be running on it.
            folder = backups.folder_for(path, backup_folder)
            backups.copy(path, folder / f"{path.stem}-schema-{version}.db")
            schema.migrate(db, path)
    # Only now, or a migration that rebuilds a table would delete all that refers to it.
    db.execute("PRAGMA foreign_keys = ON")
    db.row_factory = sqlite3.Row
    db.salt = db.value("SELECT salt FROM installation")


class _Thread(aiosqlite.Connection):
    """Runs a whole function on aiosqlite's thread: one hop for a request, not one a statement."""

    def __init__(self, db: Db) -> None:
        super().__init__(lambda: db, iter_chunk_size=64)
        self.queued = 0

    async def run(self, work: Callable[[Any], T]) -> T:
        self.queued += 1
        try:
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.DatabaseError as error:
            if type(error) not in _FAULTS:
                raise
            raise _unusable(error) from error
        finally:
            self.queued -= 1
        return result


class Database:
    def __init__(self, writer: _Thread, readers: list[_Thread]) -> None:
        self._writer, self._readers = writer, readers
        self._waiting: list[tuple[Callable[[Db], Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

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
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: work(db, *args, **kwargs), outcome))
        if not self._committer or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await outcome

    async def _commit_waiting(self) -> None:
        """What arrives during one commit shares the next, and so shares its wait for the disk."""
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                results = await self._writer.run(partial(_commit, [work for work, _ in group]))
            except Exception as error:
                results = [error] * len(group)
            for (_, outcome), result in zip(group, results, strict=True):
                if outcome.cancelled():
                    continue
                if isinstance(result, Exception):
                    outcome.set_exception(result)
                else:
                    outcome.set_result(result)


def _commit(group: list[Callable[[Db], object]], db: Db) -> list[object]:
    """Each unit's result or exception. If the transaction itself is lost, this raises."""
    results: list[object] = []
    with db:
        db.execute("BEGIN IMMEDIATE")
        for work in group:
            try:
                with db.savepoint():
                    results.append(work(db))
            except Exception as error:
                if not db.in_transaction:
                    raise
                results.append(_unusable(error) if type(error) in _FAULTS else error)
    return results


def _unusable(error: Exception) -> StorageError:
    return StorageError(f"The database cannot be used just now ({error}).")
