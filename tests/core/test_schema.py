import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import StorageError
from bot.core.judging import results
from bot.core.playing.verdict import Outcome
from bot.core.record import contests, rulings
from bot.core.storage import backups, schema
from bot.core.storage.database import connect
from bot.core.times import DAY, HOUR, SECOND
from tests.core.club import ANN, BEN, CAT, CLOSES, DAN, Club
from tests.fixtures.make_database import FOLDER

KNOWN = schema.migrations()
LATEST = len(KNOWN)
KEPT = sorted(int(file.stem.removeprefix("schema-")) for file in FOLDER.glob("schema-*.db"))


def test_a_database_of_each_release_is_kept():
    """At a release, run `python -m tests.fixtures.make_database`, and add its version here."""
    assert KEPT == [1, 8]


@pytest.fixture
def path(tmp_path):
    """At today's schema, with no backup beside it."""
    connect(path := shutil.copy(FOLDER / "schema-1.db", tmp_path / "club.db")).close()
    shutil.rmtree(tmp_path / "backups", ignore_errors=True)
    return path


@pytest.fixture
def next_version(monkeypatch):
    return lambda script: monkeypatch.setattr(schema, "migrations", lambda: [*KNOWN, script])


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def every_puzzle(db):
    return [contests.puzzle_by_id(db, p) for p in db.column("SELECT id FROM puzzles")]


def row_counts(path):
    ours = "type = 'table' AND name NOT LIKE 'sqlite%'"
    tables = query(path, f"SELECT name FROM sqlite_master WHERE {ours}")
    return {table: query(path, f"SELECT count(*) FROM {table}")[0][0] for (table,) in tables}


@pytest.mark.parametrize("version", KEPT)
def test_a_database_of_each_version_opens_whole_and_plays_on(tmp_path, version):
    path = shutil.copy(FOLDER / f"schema-{version}.db", tmp_path / "club.db")
    before = row_counts(path)
    assert all(before.values())
    with closing(connect(path)) as db:
        assert before.items() <= row_counts(path).items()
        assert not any(results.rejudge(db, p) for p in every_puzzle(db))
        assert (
            len({type(ruling.action) for ruling in rulings.newest(db, Club(db).guild, 999, 0)})
            >= 12
        )

        club = Club(db, now=CLOSES + DAY)
        scores = [(ANN, 150), (BEN, 130), (DAN, 100)]
        assert club.scores("week", "week-1") == club.scores("all-time") == scores
        assert club.answer(CAT, which="first", event=-1).outcome is Outcome.CORRECT
    assert backups.check(path) == LATEST


def test_real_weeks_from_the_first_release_open_whole_and_play_on(tmp_path):
    """Written by d8895d6: a closed week, a ruling, twelve wrong entries and a running clock."""
    path = shutil.copy(FOLDER / "first-release.db", tmp_path / "club.db")
    before = row_counts(path)
    with closing(connect(path)) as db:
        assert before.items() <= row_counts(path).items()
        assert not any(results.rejudge(db, p) for p in every_puzzle(db))
        club = Club(db, now=CLOSES + HOUR + 100 * SECOND)
        assert club.scores("week", "week-1") == [(ANN, 250), (BEN, 100), (CAT, 100)]
        assert club.result(CAT, "week-1/cave").wrong == 12
        result = club.answer(DAN, "111,11", "islands", event=-1).result
        assert (result.ms, result.counts) == (100 * SECOND, True)


def test_a_stored_overtime_and_credit_keep_their_results(tmp_path):
    """Written by 2c43965, with a reopening too. These are the tables that it showed."""
    path = shutil.copy(FOLDER / "overtime-and-credit.db", tmp_path / "club.db")
    tables = {
        ("week", "round"): [(BEN, 200, 2480), (ANN, 200, 2770), (CAT, 100, 600)],
        ("week", "week"): [(ANN, 150, 90), (CAT, 150, 100), (DAN, 100, 85850)],
        ("all-time",): [(ANN, 350, 2860), (CAT, 250, 700), (BEN, 200, 2480), (DAN, 100, 85850)],
        ("rating",): [(ANN, 1180, 0), (BEN, 1130, 0), (CAT, 964, 0), (DAN, 876, 0)],
    }
    with closing(connect(path)) as db:
        club = Club(db, now=CLOSES)
        for _ in ("as stored", "replayed"):
            for view, rows in tables.items():
                assert [(r.player, r.score, r.ms / SECOND) for r in club.board(*view).rows] == rows
            assert not any(results.rejudge(db, p) for p in every_puzzle(db))
            db.change("UPDATE contests SET settled = 0")
            club.go_to(CLOSES)


@pytest.mark.parametrize("version", KEPT)
def test_a_released_migration_is_never_edited(tmp_path, monkeypatch, version):
    path = shutil.copy(FOLDER / f"schema-{version}.db", tmp_path / "club.db")
    monkeypatch.setattr(schema, "migrations", lambda: KNOWN[:version])
    connect(new := tmp_path / "new.db").close()
    layout = "SELECT sql FROM sqlite_master ORDER BY name"
    assert query(new, layout) == query(path, layout)


def test_a_newer_database_is_refused_and_left_alone(path):
    query(path, f"PRAGMA user_version = {LATEST + 1}")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer Gridmaster"):
        connect(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    query(path := tmp_path / "notes.db", "CREATE TABLE notes (text)")
    with pytest.raises(StorageError, match="not a Gridmaster database"):
        connect(path)


def test_a_backup_comes_before_a_migration(path, next_version):
    before = row_counts(path)
    next_version("DROP TABLE seen_files;")
    connect(path).close()
    backup = path.parent / "backups" / f"club-schema-{LATEST}.db"
    assert (backups.check(backup), row_counts(backup)) == (LATEST, before)
    assert (backups.check(path), "seen_files" in row_counts(path)) == (LATEST + 1, False)


def test_without_a_backup_there_is_no_migration(path, next_version):
    next_version("DROP TABLE seen_files;")
    (path.parent / "backups").touch()
    with pytest.raises(StorageError, match="Cannot copy"):
        connect(path)
    assert backups.check(path) == LATEST


@pytest.mark.parametrize("mistake", ["SELECT nonsense;", "DELETE FROM contests;"])
def test_a_migration_that_fails_or_orphans_rows_changes_nothing(path, next_version, mistake):
    before = row_counts(path)
    next_version(f"DROP TABLE seen_files;\n{mistake}")
    with pytest.raises(StorageError):
        connect(path)
    assert (backups.check(path), row_counts(path)) == (LATEST, before)
