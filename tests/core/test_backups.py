import os
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.core.calendar.restoring import restore
from bot.core.errors import StorageError
from bot.core.storage import backups
from bot.core.storage.database import connect
from bot.core.times import DAY, WEEK
from tests.core.made_up import at

NOW = at("2027-01-04 18:00")


@pytest.fixture
def path(tmp_path):
    add(made := tmp_path / "club [1].db", 1)
    return made


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


def add(path, guild):
    with closing(connect(path)) as db:
        db.insert("servers", guild=guild, choices="{}")


def guilds(path):
    with closing(connect(path)) as db:
        return db.column("SELECT guild FROM servers")


def test_a_copy_in_mid_write_is_one_file_with_all_that_was_committed(path, folder):
    with closing(connect(path)) as live:
        live.insert("servers", guild=2, choices="{}")
        live.execute("BEGIN IMMEDIATE")
        live.insert("servers", guild=3, choices="{}")
        made = backups.back_up(path, folder, 1, NOW)
    assert list(folder.iterdir()) == [made]
    assert guilds(made) == [1, 2]


def test_only_the_newest_are_kept_and_other_files_are_left(path, folder):
    backups.copy(path, other := folder / f"{path.stem}-schema-1.db")
    (abandoned := folder / "old.db.77.partial").touch()
    os.utime(abandoned, (0, 0))
    made = [backups.back_up(path, folder, 2, NOW + day * DAY) for day in range(4)]
    assert set(folder.iterdir()) == {*made[2:], other}
    assert backups.last_taken(path, folder, NOW + WEEK) == NOW + 3 * DAY


def test_a_backup_dated_in_the_future_displaces_none(path, folder):
    backups.back_up(path, folder, 1, NOW + 52 * WEEK)
    assert backups.last_taken(path, folder, NOW) is None
    assert backups.back_up(path, folder, 1, NOW).exists()


def test_a_backup_that_would_fill_the_disk_is_not_made_and_deletes_none(path, folder, monkeypatch):
    old = backups.back_up(path, folder, 1, NOW)
    monkeypatch.setattr(backups, "HEADROOM", 2**62)
    with pytest.raises(StorageError, match="too full"):
        backups.back_up(path, folder, 1, NOW + DAY)
    assert list(folder.iterdir()) == [old]


def test_a_restore_keeps_what_it_replaces(path, folder):
    made = backups.back_up(path, folder, 1, NOW)
    add(path, 2)
    first, second = (restore(made, path, NOW).replaced for _ in range(2))
    assert first != second
    assert guilds(first) == [1, 2]


def test_a_restore_mends_a_damaged_database_and_ignores_its_log(path, folder):
    made = backups.back_up(path, folder, 1, NOW)
    log = path.with_name(f"{path.name}-wal")
    with closing(connect(path)) as db:
        db.insert("servers", guild=2, choices="{}")
        frames = log.read_bytes()
    log.write_bytes(frames)
    path.write_bytes(b"rubble")
    restore(made, path, NOW)
    assert guilds(path) == [1]


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_backup_that_was_cut_short_is_not_restored(path, folder, share):
    made = backups.back_up(path, folder, 1, NOW)
    os.truncate(made, int(share * made.stat().st_size))
    with pytest.raises(StorageError, match=r"empty|damaged"):
        restore(made, path, NOW)
    assert guilds(path) == [1]


def test_nothing_is_restored_under_a_running_bot(path, folder):
    made = backups.back_up(path, folder, 1, NOW)
    with backups.sole_use(path), pytest.raises(StorageError, match="Another Gridmaster"):
        restore(made, path, NOW)


def test_a_damaged_database_displaces_no_sound_backup(path, folder):
    sound = backups.back_up(path, folder, 1, NOW)
    with path.open("r+b") as file:
        file.seek(5 * 4096)
        file.write(b"damage" * 5000)
    with pytest.raises(StorageError, match=r"\]\.db is damaged"):
        backups.back_up(path, folder, 1, NOW + DAY)
    assert list(folder.iterdir()) == [sound]


def test_a_folder_is_not_replaced_by_a_backup(path, folder):
    with pytest.raises(StorageError, match="is a folder"):
        restore(backups.back_up(path, folder, 1, NOW), folder, NOW)
    assert folder.is_dir()


def test_with_little_room_the_newest_are_kept(path, folder, monkeypatch):
    room = 4 * path.stat().st_size + backups.HEADROOM

    def usage(_):
        return SimpleNamespace(free=room - sum(file.stat().st_size for file in folder.iterdir()))

    monkeypatch.setattr(backups.shutil, "disk_usage", usage)
    made = [backups.back_up(path, folder, 14, NOW + day * DAY) for day in range(7)]
    assert backups.dated(path, folder) == made[-4:]
