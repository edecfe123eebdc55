"""The commands that work on the database."""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import app, context, run, store
from bot.config import Web
from bot.core.errors import StorageError
from bot.core.playing import starting
from bot.core.repairs import heartbeat
from bot.core.settings import Visibility
from bot.core.storage import backups, schema
from bot.core.storage.database import connect
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.authoring.files import AMBIGUOUS, UNIQUE, contest_of
from tests.core.club import ANN, BEN, OPENS, Club
from tests.fixtures.make_database import FOLDER

DATABASE = Path("data/gridmaster.db")


@pytest.fixture
def gridmaster(tmp_path, monkeypatch, capsys):
    """Gives the exit status and all that was printed, an hour into the contest."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GRIDMASTER_DB", raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", "a.secret")
    for module in (run, store):
        monkeypatch.setattr(module, "system_time", lambda: OPENS + HOUR)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["gridmaster", *line.split()])
        with pytest.raises(SystemExit) as ended:
            app.main()
        return ended.value.code, "".join(capsys.readouterr())

    return command


@pytest.fixture
def club(gridmaster):
    with closing(connect(DATABASE)) as db:
        yield Club(db)


def test_load_stores_once_and_replaces_only_when_asked(gridmaster, club):
    load, file = "load week.yaml --guild 10", Path("week.yaml")
    file.write_text(contest_of(UNIQUE))
    assert "Added: week, from Mon 2027-01-11 18:00" in gridmaster(load)[1]
    assert "Unchanged" in gridmaster(load)[1]
    file.write_text(contest_of(UNIQUE, header="id: week\ntitle: Renamed\n"))
    assert gridmaster(load)[0] == 2
    assert gridmaster(f"{load} --replace")[0] == 0
    assert club.contest("week").title == "Renamed"


def test_load_stores_nothing_of_a_contest_with_an_ambiguous_puzzle(gridmaster, club):
    Path("week.yaml").write_text(contest_of(UNIQUE, AMBIGUOUS))
    assert gridmaster("load week.yaml --guild 10")[0] == 1
    assert club.queue() == []


def test_check_reports_on_a_draft_and_prints_it_finished(gridmaster):
    Path("draft.yaml").write_text("genre: cave\ngrid: . . . . / . 3 . . / . . 4 . / . . . .")
    status, said = gridmaster("check draft.yaml --out pictures")
    assert (status, "several solutions" in said, len([*Path("pictures").iterdir()])) == (1, True, 1)
    status, said = gridmaster("check draft.yaml --finish")
    Path("done.yaml").write_text("\n".join(said.splitlines()[:6]))  # The rest is standard error.
    assert (status, gridmaster("solve done.yaml")[0]) == (0, 0)


def test_standings_come_as_a_table_json_or_csv(gridmaster, club):
    club.open()
    club.solve(ANN, 400)
    club.solve(BEN, 100)
    standings = "standings week-1 --guild 10"
    assert gridmaster(standings)[1].split()[:5] == ["1", f"P{BEN}", "150", "points", "1:40"]
    rows = map(json.loads, gridmaster(f"{standings} --json")[1].splitlines())
    assert [(row["player"], row["points"]) for row in rows] == [(str(BEN), 150), (str(ANN), 115)]
    assert len(gridmaster(f"{standings} --csv")[1].splitlines()) == 3


def test_the_teams_come_under_the_players(gridmaster, club):
    club.configure(teams=[7])
    club.open()
    club.do(starting.start, club.visit(ANN, roles={7: "Owls"}), "monday")
    club.solve(ANN, 100)
    _, teams = gridmaster("standings week-1 --guild 10")[1].split("\n\nTeams\n")
    assert teams.split()[:3] == ["1", "Owls", "150"]


def test_hidden_standings_have_to_be_asked_for(gridmaster, club):
    club.open(leaderboard=Visibility.HIDDEN)
    club.solve(ANN, 100)
    assert gridmaster("standings week-1 --guild 10")[0] == 2
    assert f"P{ANN}" in gridmaster("standings week-1 --guild 10 --reveal")[1]


def test_an_unknown_contest_is_answered_with_the_known_ones(gridmaster, club):
    club.open()
    status, said = gridmaster("standings week-2 --guild 10")
    assert (status, said) == (2, "Server 10 has no contest week-2. It has week-1.\n")


@pytest.mark.parametrize(
    "command", ["standings week-1 --guild 10", "backup", "restore old.db", "load a.yaml --guild 10"]
)
def test_a_database_that_is_missing_is_not_created(gridmaster, command):
    status, said = gridmaster(command)
    assert (status, "There is no database" in said) == (2, True)
    assert list(Path().iterdir()) == []


def test_a_backup_brings_back_a_lost_database(gridmaster):
    DATABASE.parent.mkdir()
    shutil.copy(FOLDER / "schema-1.db", DATABASE)
    standings = gridmaster("standings week-1 --guild 10")
    assert gridmaster("backup") == (0, f"{Path('data/backups/gridmaster-20270104-190000.db')}\n")
    assert gridmaster("backup --out safe.db")[0] == 0
    assert gridmaster("backup --out safe.db")[0] == 2
    shutil.rmtree(DATABASE.parent)
    assert gridmaster("restore safe.db")[0] == 0
    assert gridmaster("standings week-1 --guild 10") == standings
    assert f"P{ANN}" in standings[1]


def test_health_follows_the_heartbeat(gridmaster, club):
    assert gridmaster("health") == (1, "unhealthy: no heartbeat\n")
    heartbeat.beat(club.db, OPENS + HOUR - MINUTE)
    assert gridmaster("health") == (1, "unhealthy: last heartbeat 60 s ago\n")
    heartbeat.beat(club.db, OPENS + HOUR - DAY - SECOND, clock_error=DAY)
    assert gridmaster("health") == (0, "healthy: last heartbeat 1 s ago\n")


def test_doctor_passes_a_new_installation_and_creates_nothing(gridmaster):
    status, said = gridmaster("doctor")
    checks = ["config", "token:", "database:", "backups:", "queue:", "solver:"]
    assert [line.split()[:2] for line in said.splitlines()] == [["ok", name] for name in checks]
    assert (status, "secret" in said, list(Path().iterdir())) == (0, False, [])


def test_doctor_names_every_fault(gridmaster, club, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setattr(run, "_solver", lambda _: asyncio.sleep(0, "not tried"))
    club.now -= DAY
    club.open()
    backups.back_up(DATABASE, Path("data/backups"), 1, OPENS).write_text("rubble" * 100)
    status, said = gridmaster("doctor")
    failed = [line.split()[1] for line in said.splitlines() if line.startswith("FAIL")]
    assert (status, failed) == (1, ["token:", "backups:", "queue:"])


def test_a_database_is_not_upgraded_under_a_running_bot(gridmaster, club, monkeypatch):
    known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, "DROP TABLE seen_files;"])
    with backups.sole_use(DATABASE):
        status, said = gridmaster("standings week-1 --guild 10")
    assert (status, "Stop that one first" in said) == (2, True)
    assert backups.check(DATABASE) == len(known)


def test_a_path_that_cannot_be_is_named(gridmaster):
    Path("config.yaml").write_text("database: config.yaml/g.db")
    assert "is a file, not a folder" in gridmaster("doctor")[1]
    Path("config.yaml").write_text("database: ~nobody-at-all/g.db")
    status, said = gridmaster("doctor")
    assert (status, "write ~/" in said) == (2, True)


def test_load_makes_a_series_and_standings_know_it(gridmaster, club):
    Path("config.yaml").write_text("servers: {10: {channel: 5}}")
    Path("day.yaml").write_text(contest_of(UNIQUE, header="id: day\nseries: Daily\n"))
    status, said = gridmaster("load day.yaml --guild 10")
    assert status == 0
    assert "Tue 2027-01-05 18:00 to Wed 2027-01-06 18:00 (UTC), in the series daily" in said
    assert "no series daily, so I made it" in said
    assert "Unchanged" in gridmaster("load day.yaml --guild 10")[1]
    Path("gala.yaml").write_text(contest_of(UNIQUE, header="id: gala\nseries: daily\n"))
    assert gridmaster("load gala.yaml --guild 10 --series a/b")[0] == 2
    assert "in the series juniors" in gridmaster("load gala.yaml --guild 10 --series juniors")[1]

    club.open("first", series="daily", closes=OPENS + MINUTE)
    club.solve(ANN, 10)
    club.go_to(OPENS + HOUR)
    assert gridmaster("standings daily --guild 10") == gridmaster("standings first --guild 10")
    row = json.loads(gridmaster("standings daily --guild 10 --season --json")[1])
    assert (row["player"], row["points"], row["contests"]) == (str(ANN), 150, 1)


def test_load_creates_a_database_that_is_named_and_says_that_the_server_is_new(gridmaster):
    Path("week.yaml").write_text(contest_of(UNIQUE))
    status, said = gridmaster("--db new.db load week.yaml --guild 10")
    assert (status, "has no server 10" in said) == (0, True)


def test_doctor_fails_a_stale_backup(gridmaster, club, monkeypatch):
    monkeypatch.setattr(run, "_solver", lambda _: asyncio.sleep(0, "not tried"))
    backups.back_up(DATABASE, Path("data/backups"), 14, OPENS - 210 * DAY)
    assert "FAIL  backups: The newest is from 2026-06-08" in gridmaster("doctor")[1]
    gridmaster("backup")
    assert gridmaster("doctor")[0] == 0


def test_an_old_sqlite_is_refused_with_the_cure(gridmaster, monkeypatch):
    monkeypatch.setattr(run, "_solver", lambda _: asyncio.sleep(0, "not tried"))
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "FAIL  database: This Python uses SQLite 3.34.1" in gridmaster("doctor")[1]
    with pytest.raises(StorageError, match=r"3\.35 or later. Run it with Docker"):
        connect(DATABASE)


def test_a_title_that_cannot_be_printed_is_reported(gridmaster):
    Path("a.yaml").write_text(contest_of(f"{UNIQUE}title: لغز\n", header="id: a\ntitle: أسبوع\n"))
    said = gridmaster("booklet a.yaml --out a.pdf")[1]
    assert "boxes for some of `title`" in said
    assert "boxes for some of the contest's title" in said


def test_a_domain_name_turns_on_the_board(gridmaster, monkeypatch):
    monkeypatch.setenv("GRIDMASTER_DOMAIN", "puzzles.example.org")
    web = context.config_of(SimpleNamespace(obj=None)).web
    assert web == Web("0.0.0.0", 8080, "https://puzzles.example.org")
    monkeypatch.setenv("GRIDMASTER_DOMAIN", "https://puzzles.example.org/")
    assert "give the name alone" in gridmaster("doctor")[1]
