from dataclasses import fields, replace
from pathlib import Path

import pytest

from bot.authoring.problems import InputError
from bot.config import SETTING_READERS, Config, load_config
from bot.core.settings import Settings, Visibility

SHIPPED = Path(__file__).parent.parent / "config.yaml"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, encoding="utf-8"):
        Path("config.yaml").write_text(text, encoding)
        return load_config(None)

    return load


def test_no_file_an_empty_one_and_the_shipped_one_give_the_defaults(load):
    assert load_config(None) == load("# nothing\n") == load(SHIPPED.read_text()) == Config()


def test_every_setting_can_be_given_and_is_shown_in_the_shipped_file():
    a_contests_own = {"limit", "time_bonus"}
    assert set(SETTING_READERS) == {field.name for field in fields(Settings)} - a_contests_own
    assert [name for name in SETTING_READERS if f" {name}:" not in SHIPPED.read_text()] == []


def test_a_server_starts_from_the_defaults(load):
    config = load(
        "servers: {10: {channel: '<#20>', Weekday: fri, threads: ON}, 11: }\r\n"
        "defaults:\r\n\tpenalty: 0:30\r\n\ttime: 6 pm\r\n\tmaster-bonus: 25%\r\n"
        "\tleaderboard: Hidden\r\n",
        "utf-16",
    )
    defaults = Settings(penalty=30_000, master_bonus=25, leaderboard=Visibility.HIDDEN)
    assert config.defaults == defaults
    assert config.servers == {
        10: replace(defaults, channel=20, weekday=4, threads=True),
        11: defaults,
    }


def test_paths_start_from_the_file(tmp_path):
    (path := tmp_path / "club.yaml").write_text("database: a.db\ncontest_folder:\n")
    config = load_config(path)
    assert (config.database, config.contest_folder) == (tmp_path / "a.db", None)


def test_the_hosts_own_settings(load):
    config = load(
        "solver_timeout: 90\nworkers: 3\nbackups: {every: 6h}\nshard_count: 4\nshard_ids: 0, 1"
    )
    assert (config.solver_timeout, config.workers, config.backups.every) == (90, 3, 21_600_000)
    assert (config.shard_count, config.shard_ids) == (4, [0, 1])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("databse: x", "did you mean `database`"),
        ("penalty: 1:00", "indent it under `defaults:`"),
        ("defaults: {channel: 5}", "move it to one under `servers:`"),
        ("defaults: {penalty: 60}", "minutes or seconds"),
        ("defaults: {season_weeks: 4, season_best: 5}", "only 4 weeks"),
        ("defaults: {first_wait: 2h}", "longer than `longest_wait`"),
        ("servers: {GUILD_ID: {channel: 5}}", "not a Discord id"),
        ("servers: {5: 6}", "should be fields such as `channel"),
        ("servers: {5: {}, 5: {}}", "given twice"),
        ("shard_ids: [0]", "needs `shard_count`"),
        ("{shard_count: 2, shard_ids: [2]}", "from 0 to 1"),
    ],
)
def test_mistakes_are_named(load, text, why):
    with pytest.raises(InputError, match=rf"^config.yaml, line 1: .*{why}.*$"):
        load(text)


@pytest.mark.parametrize("text", ["token: hunter2", "DISCORD_TOKEN=hunter2", "token:hunter2"])
def test_a_token_is_refused_and_not_repeated(load, text):
    with pytest.raises(InputError, match=r"DISCORD_TOKEN=… in \.env") as refusal:
        load(text)
    assert "hunter2" not in str(refusal.value)


def test_a_named_file_must_be_there(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load_config(tmp_path / "missing.yaml")


def test_a_series_holds_only_what_differs(load):
    config = load("servers: {5: {channel: 6, series: {Grand Prix: {slot: none}, daily: }}}")
    assert config.series == {5: {"grand-prix": {"slot": "none"}, "daily": {}}}


@pytest.mark.parametrize(
    ("series", "why"),
    [
        ("daily: {timezone: UTC}", "whole server's"),
        ("daily: {slot: hourly}", "`slot`"),
        ("daily: {chanel: 1}", "channel"),
        ("daily: {ping_role: 7}", "gives this role to players"),
        ("main: {}", "put these above"),
        ("a/b: {}", "cannot be an id"),
    ],
)
def test_a_mistake_in_a_series_is_named(load, series, why):
    with pytest.raises(InputError, match=why):
        load(f"servers: {{5: {{organiser_role: 7, series: {{{series}}}}}}}")
