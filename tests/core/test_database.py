import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.core.errors import RefusedError, StorageError
from bot.core.storage import database as module
from bot.core.storage.database import Database, Db, connect


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture(params=["write", "write_small"])
async def database(request, path, monkeypatch):
    """Both ways to write make the same promises."""
    monkeypatch.setattr(Database, "write", getattr(Database, request.param))
    monkeypatch.setattr(module, "LOCK_PATIENCE", 0.05)
    async with Database.open(path) as opened:
        yield opened


def add(db, guild, choices="{}"):
    return db.insert("servers", guild=guild, choices=choices)


def guilds(db):
    return db.column("SELECT guild FROM servers")


def together(database, *units):
    return asyncio.gather(*map(database.write, units), return_exceptions=True)


async def test_a_write_is_committed_and_synced_when_it_returns(database, path):
    await database.write(add, 1)
    with closing(connect(path)) as other:
        assert guilds(other) == [1]
    settings = "SELECT journal_mode || synchronous FROM pragma_journal_mode, pragma_synchronous"
    assert await database.write(lambda db: db.value(settings)) == "wal2"
    assert await database.write(lambda db: db.value("PRAGMA fullfsync"))


async def test_writes_that_wait_together_share_one_commit_and_keep_their_order(database):
    statements = []
    await database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()
    seen = await together(database, *(lambda db, n=n: add(db, n) and guilds(db) for n in (1, 2, 3)))
    assert seen == [[1], [1, 2], [1, 2, 3]]
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize(
    ("sql", "raised"),
    [
        ("SELECT 1", RefusedError),
        ("INSERT INTO servers VALUES (1, '')", sqlite3.IntegrityError),
        ("SELECT abs(-9223372036854775807 - 1)", StorageError),
    ],
)
async def test_a_unit_that_fails_is_rolled_back_alone(database, sql, raised):
    def failing(db):
        add(db, 2)
        db.execute(sql)
        raise RefusedError

    results = await together(database, lambda db: add(db, 1), failing, lambda db: add(db, 3))
    assert [type(result) for result in results] == [int, raised, int]
    assert await database.read(guilds) == [1, 3]


async def test_on_a_full_disk_only_what_is_stored_succeeds(database):
    await database.write(lambda db: db.value("PRAGMA max_page_count = 1"))
    units = [lambda db: add(db, 1), lambda db: add(db, 2, "x" * 10**6), lambda db: add(db, 3)]
    results = await together(database, *units)
    assert isinstance(results[1], StorageError)
    assert [n for n in results if not isinstance(n, StorageError)] == await database.read(guilds)
    assert await database.write(add, 4) == 4


async def test_a_commit_that_fails_fails_every_unit_in_it(database):
    def orphan(db):
        db.execute("PRAGMA defer_foreign_keys = ON")
        db.insert("testers", contest=9, player=9)

    results = await together(database, lambda db: add(db, 1), orphan)
    assert [type(result) for result in results] == [sqlite3.IntegrityError] * 2
    assert await database.read(guilds) == []
    assert await database.write(add, 2) == 2


async def test_a_lock_that_outlasts_our_patience_is_refused_while_reads_go_on(database, path):
    with closing(connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await database.write(add, 1)
        assert await database.read(guilds) == []
    assert await database.write(add, 1) == 1


async def test_a_read_sees_one_snapshot(database):
    begun, written = threading.Event(), threading.Event()

    def twice(db):
        first = guilds(db)
        begun.set()
        written.wait(30)
        return first, guilds(db)

    reading = asyncio.create_task(database.read(twice))
    await asyncio.to_thread(begun.wait, 30)
    await database.write(add, 1)
    written.set()
    assert await reading == ([], [])


async def test_closing_finishes_a_write_whose_caller_has_gone(path):
    async with Database.open(path) as database:
        writing = asyncio.create_task(database.write(add, 1))
        await asyncio.sleep(0)
        writing.cancel()
    with closing(connect(path)) as db:
        assert guilds(db) == [1]


async def test_a_file_that_is_no_database_is_refused_and_left_alone(path):
    path.write_text(text := "Shopping list\n" * 100)
    with pytest.raises(StorageError, match="Cannot open"):
        async with Database.open(path):
            pass
    assert path.read_text() == text


async def test_writes_and_reads_work_if_aiosqlite_drops_its_private_method(path, monkeypatch):
    assert hasattr(module.aiosqlite.Connection, module._HOP)
    monkeypatch.setattr(module, "_HOP", "_gone")
    async with Database.open(path) as opened:
        await asyncio.gather(*(opened.write(Db.insert, "absences", guild=n) for n in range(20)))
        assert await opened.read(Db.value, "SELECT count(*) FROM absences") == 20
        assert await opened.write(lambda db: threading.get_ident()) != threading.get_ident()
