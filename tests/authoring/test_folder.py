import json
from dataclasses import replace

import pytest

from bot.authoring import folder
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.workers import WorkerError
from bot.core.calendar import schedule
from bot.core.record import contests, outbox
from bot.core.record.lookup import Visit
from bot.core.settings import Settings
from bot.core.storage.database import Database, Presets
from bot.core.times import MINUTE
from tests.core.club import OPENS
from tests.core.made_up import contest, tiny_png

HOME, AWAY = 10**17 + 1, 10**17 + 2


class Reader:
    """Reads files for real, in this process, and skips the proofs."""

    def __init__(self):
        self.tried, self.broken = [], False

    async def prove_contest(self, upload, *, zone, owner, kept):
        self.tried.append(upload.name)
        if self.broken:
            raise WorkerError("it died")
        draft = read_contest(upload, zone)
        return replace(contest(draft.slug), title=draft.title, digest=draft.digest)


class Host:
    def __init__(self, root, database):
        self.root, self.database, self.reader = root, database, Reader()
        self.watch, self.now = None, OPENS

    def write(self, name, slug, title="A week", **puzzle):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        puzzles = [puzzle or {"genre": "cave", "grid": "3 .\n. ."}]
        path.write_text(json.dumps({"id": slug, "title": title, "puzzles": puzzles}, indent=1))

    async def set_up(self, guild):
        await self.database.write(schedule.configure, guild, {"channel": 1}, OPENS)

    async def scan(self, guild=HOME):
        await folder.scan(self.root, self.database, self.reader, lambda: self.now, self.watch)
        return [c.slug for c in await self.database.read(contests.unclosed, guild, OPENS)]

    async def alerts(self):
        return [post.text for post in await self.database.read(outbox.recent_alerts, HOME, OPENS)]


@pytest.fixture
async def host(tmp_path, request):
    presets = Presets(servers=dict.fromkeys(getattr(request, "param", ()), Settings(channel=1)))
    async with Database.open(tmp_path / "bot.db", presets) as database:
        made = Host(tmp_path / "contests", database)
        await made.set_up(HOME)
        yield made


async def test_files_and_folders_are_queued_in_natural_order_and_tried_once(host):
    assert await host.scan() == []
    for name in ("week-10.yaml", "Week-2.yml", "week-3/contest.yaml", ".week.yaml", "notes.txt"):
        host.write(name, name.lower().strip(".").split(".")[0].split("/")[0])
    assert await host.scan() == await host.scan() == ["week-2", "week-3", "week-10"]
    assert len(host.reader.tried) == 3


async def test_an_edit_replaces_a_queued_contest_and_a_removal_lasts(host):
    host.write("a.yaml", "a")
    await host.scan()
    host.write("a.yaml", "a", "A better title")
    await host.scan()
    visit = Visit(HOME, 1, OPENS, organising=True)
    assert (await host.database.write(schedule.remove, visit, "a")).title == "A better title"
    assert await host.scan() == []


async def test_a_bad_file_is_reported_once_without_its_words_and_holds_up_no_other(host, caplog):
    host.write("a.yaml", "a", genre="cave", grid="3 .\n. .", SECRET="x")
    host.write("b.yaml", "b")
    assert await host.scan() == await host.scan() == ["b"]
    [alert] = await host.alerts()
    assert "a.yaml" in alert
    assert "line 8" in alert
    assert "secret" not in (alert + caplog.text).lower()


async def test_a_contest_follows_the_pictures_that_it_names(host):
    host.write("a.yaml", "a", genre="other", rules="Look.", answer="X", image="art/My Grid.png")
    assert await host.scan() == []
    (host.root / "art").mkdir()
    for name, words in [("My Grid.png", "first"), ("else.png", "x"), ("My Grid.png", "corrected")]:
        (host.root / "art" / name).write_bytes(tiny_png(words))
        assert await host.scan() == ["a"]
    assert len(host.reader.tried) == 3


async def test_a_dead_worker_is_not_the_file_s_fault(host):
    host.write("a.yaml", "a")
    host.reader.broken = True
    assert await host.scan() == await host.alerts() == []
    host.reader.broken = False
    assert await host.scan() == ["a"]


async def test_a_worker_that_keeps_dying_is_reported_once_as_ours_and_tried_less_often(host):
    host.write("a.yaml", "a")
    host.watch, host.reader.broken = folder.Watch(), True
    for _ in range(20):
        await host.scan()
        host.now += folder.STILL
    assert len(host.reader.tried) == 4
    [alert] = await host.alerts()
    assert "fault is ours" in alert
    host.reader.broken = False
    host.now += 5 * MINUTE
    assert await host.scan() == ["a"]


async def test_a_file_is_left_until_it_is_still_and_keeps_its_place(host):
    host.watch = folder.Watch()
    host.write("b.yaml", "b")
    for title in ("A", "A w", "A week"):
        host.write("a.yaml", "a", title)
        assert await host.scan() == []
        host.now += folder.STILL
    assert await host.scan() == ["a", "b"]
    assert len(host.reader.tried) == 2


async def test_a_file_that_changes_while_it_is_proved_is_not_loaded(host, monkeypatch):
    async def prove_slowly(upload, **_):
        host.write("a.yaml", "a", "The whole week")
        return contest("a")

    host.write("a.yaml", "a")
    monkeypatch.setattr(host.reader, "prove_contest", prove_slowly)
    assert await host.scan() == []


async def test_a_server_that_joins_later_gets_only_its_own_subfolder(host):
    host.write("a.yaml", "a")
    await host.scan()
    await host.set_up(AWAY)
    host.write("b.yaml", "b")
    host.write(f"{AWAY}/c.yaml", "c")
    assert (await host.scan(), await host.scan(AWAY)) == (["a", "b"], ["c"])


async def test_with_several_servers_and_none_named_nothing_is_guessed(host, caplog):
    await host.set_up(AWAY)
    host.write("a.yaml", "a")
    assert await host.scan() == await host.scan(AWAY) == []
    assert caplog.text.count("Name the servers") == 1


@pytest.mark.parametrize("host", [[AWAY]], indirect=True)
async def test_the_top_of_the_folder_is_for_the_servers_that_the_host_names(host):
    host.write("a.yaml", "a")
    assert (await host.scan(), await host.scan(AWAY)) == ([], ["a"])


async def test_a_copy_with_the_same_id_does_not_replace_the_first(host):
    host.write("a.yaml", "a")
    host.write("b.yaml", "a", "Another week")
    await host.scan()
    [kept] = await host.database.read(contests.unclosed, HOME, OPENS)
    assert kept.title == "A week"
    assert "b.yaml" in (await host.alerts())[0]
