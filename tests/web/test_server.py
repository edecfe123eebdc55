"""Passes, limits, saved work, replays and standings, as a page meets them."""

import asyncio
import gzip
import re
from urllib.parse import urlsplit

import pytest

from bot.authoring.problems import InputError
from bot.config import Web, load_config
from bot.core.calendar import timeline
from bot.core.errors import RefusedError
from bot.core.playing import answering, boards, privacy, races
from bot.core.record import games, saves
from bot.core.repairs import heartbeat
from bot.core.settings import Visibility
from bot.core.times import SECOND
from bot.passes import LIFETIME, Door, Pass, Passes
from bot.web import pages
from bot.web.calls import MOST_BYTES, Site
from bot.web.server import serving
from tests.core.made_up import KEY
from tests.web.venue import ANN, BEN, GUILD, example

CAVE, SOLUTION = example("cave")
GRID = CAVE.sheet.fingerprint


@pytest.fixture
async def cave(venue):
    return (await venue.open(CAVE))[0]


async def test_only_a_whole_fresh_pass_of_ours_opens_its_own_page(venue, cave, call):
    link = await venue.start(ANN, cave)
    foreign = Passes("", b"another key").link(Pass(Door.BOARD, GUILD, ANN, cave.id), venue.now())
    others = [venue.link(door, ANN, cave.id) for door in Door if door is not Door.BOARD]
    for bad in (link[:-1], link.partition("#")[0], link + "é", foreign, *others):
        assert (await call(bad, "board"))["code"] == 401
    assert (await call(link, "start", puzzle=cave.id))["code"] == 401
    assert (await call(link, "board"))["code"] == 200
    venue.wait(LIFETIME / SECOND)
    assert "expired" in (await call(link, "board"))["error"]


async def test_no_link_from_a_page_outlives_the_one_that_opened_it(venue, call):
    (cave,) = await venue.open(CAVE, limit=LIFETIME, closes=venue.now() + 2 * LIFETIME)
    link = await venue.start(ANN, cave)
    venue.wait(LIFETIME / SECOND - 1)
    status = (await call(link, "board"))["status"]
    onward = {"board": status["round"][0]["link"], "standings": status["links"]["Standings"]}
    for code in (200, 401):
        assert [(await call(to, page))["code"] for page, to in onward.items()] == [code] * 2
        venue.wait(1)


async def test_a_pass_shows_no_grid_that_start_has_not(venue, cave, call):
    link = venue.link(Door.BOARD, BEN, cave.id)
    for name in ("board", "save", "submit", "consent"):
        reply = await call(link, name, grid=GRID, after=0, moves=[], marks={}, given=True)
        assert "Start this puzzle first" in reply["error"]
    assert await venue.result(BEN, cave) is None


async def test_a_pass_does_not_show_a_corrected_grid_before_start_does(venue, cave, call):
    link = await venue.start(ANN, cave)
    await call(link, "save", grid=GRID, after=0, moves=[[1, {"12": "#"}]])
    venue.wait(5)
    await venue.replace(cave, example("masyu")[0])
    assert "corrected" in (await call(link, "board"))["error"]
    venue.wait(5)
    await venue.start(ANN, cave)
    assert (await call(link, "board"))["work"]["moves"] == []


async def test_two_devices_hear_of_each_other_and_a_retry_adds_nothing(venue, cave, call):
    link, first, second = await venue.start(ANN, cave), [1, {"12": "#"}], [2, {"p14": "○"}]
    await call(link, "save", grid=GRID, after=0, moves=[first])
    assert (await call(link, "save", grid=GRID, after=0, moves=[second]))["work"]["moves"] == [
        first
    ]
    await call(link, "save", grid=GRID, after=0, moves=[first])
    assert (await call(link, "board"))["work"]["moves"] == [first, second]
    assert (await call(await venue.start(BEN, cave), "board"))["work"]["moves"] == []


async def test_each_limit_has_a_clear_refusal_and_spares_submit(venue, cave, call, monkeypatch):
    link = await venue.start(ANN, cave)
    assert "256 kB" in (await call(link, "save", data=b" " * (MOST_BYTES + 1)))["error"]
    for body in (b"{", b"[" * 5000, b"\xff", b'{"grid": "", "after": 1e40, "moves": []}'):
        assert (await call(link, "save", data=body))["code"] == 400
    monkeypatch.setattr(saves, "MOST_BYTES", 1000)
    replies = [await call(link, "save", grid=GRID, after=0, moves=[[n, {}]]) for n in range(120)]
    assert list(dict.fromkeys(reply["code"] for reply in replies)) == [200, 413, 429]
    assert "try again in 1 s" in replies[-1]["error"]
    assert (await call(link, "submit", grid=GRID, marks=SOLUTION))["status"]["solved"]
    venue.wait(1)
    assert (await call(link, "save", grid=GRID, after=0, moves=[]))["code"] == 200


@pytest.mark.parametrize("name", ["board", "save"])
async def test_long_replies_use_up_a_players_allowance(venue, cave, call, name):
    link = await venue.start(ANN, cave)
    moves = [[n, {"12": "#" * 32, "13": "#" * 32}] for n in range(2000)]
    for _ in range(3):
        await venue.ask(ANN, saves.add, cave.id, GRID, 2**40, moves)
    burst = [call(link, name, grid=GRID, after=0, moves=[]) for _ in range(30)]
    codes = [reply["code"] for reply in await asyncio.gather(*burst)]
    assert 0 < codes.count(200) <= 12
    assert set(codes) == {200, 429}
    assert (await call(link, "submit", grid=GRID, marks=SOLUTION))["status"]["solved"]


async def test_a_replay_waits_for_the_close_and_for_the_winners_word(venue, cave, call):
    winner, began = await venue.start(ANN, cave, name="Ann"), venue.now()
    await venue.start(BEN, cave)
    venue.wait(30)
    await call(winner, "submit", grid=GRID, marks=SOLUTION)
    moves = [[began + 7000, {"12": "#"}], [began + 99_000, {"12": ""}]]
    await call(winner, "save", grid=GRID, after=0, moves=moves)
    replay = venue.link(Door.REPLAY, BEN, cave.id)
    await call(winner, "consent", given=True)
    assert "closed" in (await call(replay, "replay"))["error"]
    venue.close()
    [shown] = (await call(replay, "replay"))["recordings"]
    assert (shown["name"], shown["ms"], shown["moves"][0]) == ("Ann", 30_000, [7000, {"12": "#"}])
    assert [at for at, _ in shown["moves"]] == [7000, 30_000]
    await call(venue.link(Door.REPLAY, ANN, cave.id), "consent", given=False)
    assert not (await call(replay, "replay"))["recordings"]


async def test_any_finisher_of_a_race_can_be_watched_who_allows_it(venue, call):
    stocked = await venue.database.write(games.add_to_stock, "cave", CAVE)
    race, _ = await venue.ask(ANN, races.open_lobby, stocked, 1)
    await venue.ask(BEN, races.join, race)
    await venue.ask(ANN, races.start, race)
    venue.wait(20)
    puzzle = await venue.ask(ANN, races.line_up, race)
    for player in ANN, BEN:
        link = await venue.start(player, puzzle)
        await call(link, "save", grid=GRID, after=0, moves=[[venue.now(), {"12": "#"}]])
        await venue.ask(player, answering.answer, puzzle.id, KEY)
        venue.wait(5)

    async def watched(player):
        found = await call(venue.link(Door.REPLAY, player, puzzle.id), "replay")
        return [each["name"] for each in found.get("recordings", ())]

    await call(link, "consent", given=True)
    assert not await watched(ANN)
    await venue.database.write(timeline.tick, venue.now())
    assert [await watched(who) for who in (ANN, BEN, 99)] == [["You", "P3"], ["You"], ["P3"]]


async def test_a_replay_waits_for_what_an_outage_held_up(venue, cave, call):
    link, replay = await venue.start(BEN, cave), venue.link(Door.REPLAY, BEN, cave.id)
    await venue.database.write(heartbeat.beat, venue.now())
    venue.close()
    assert "still taking answers" in (await call(replay, "replay"))["error"]
    await call(link, "submit", grid=GRID, marks=SOLUTION)
    await venue.database.write(heartbeat.beat, venue.now())
    assert (await venue.result(BEN, cave)).is_kept


async def test_moves_are_exported_and_deleted_and_an_open_tab_adds_no_more(venue, cave, call):
    link = await venue.start(ANN, cave)
    await call(link, "save", grid=GRID, after=0, moves=[[1, {"12": "#"}]])
    await call(link, "consent", given=True)
    data = await venue.database.read(privacy.export, ANN)
    assert [row["moves"] for row in data["saves"]] == ['[[1,{"12":"#"}]]']
    assert len(data["replay_consents"]) == 1
    await venue.database.write(privacy.delete, ANN, venue.now())
    assert (await call(link, "save", grid=GRID, after=0, moves=[[2, {}]]))["code"] == 409
    data = await venue.database.read(privacy.export, ANN)
    assert data["saves"] == data["replay_consents"] == []


async def test_moves_are_forgotten_long_after_the_close_and_the_last_of_them(venue, cave, call):
    for player, seconds in (ANN, 0), (BEN, saves.KEPT / SECOND):
        venue.wait(seconds)
        await call(await venue.start(player, cave), "save", grid=GRID, after=0, moves=[[1, {}]])
    assert await venue.database.read(saves.stale, venue.now()) == []
    venue.close()
    await venue.database.write(saves.forget_stale, venue.now() + 1)
    kept = [await venue.database.read(saves.work_of, cave.id, p, GRID) for p in (ANN, BEN)]
    assert [len(work.moves) for work in kept] == [0, 1]


async def test_standings_are_hidden_as_in_discord_and_then_paged(venue, call, monkeypatch):
    (cave,) = await venue.open(CAVE, leaderboard=Visibility.HIDDEN)
    for player in range(2, 8):
        link = await venue.start(player, cave)
        venue.wait(player)
        await venue.ask(player, answering.answer, cave.id, KEY)
    link = (await call(link, "board"))["status"]["links"]["Standings"]
    for each in link, venue.link(Door.STANDINGS, ANN, cave.id, "puzzle"):
        table = await call(each, "standings")
        assert (table["rows"], table["players"]) == ([], 0)
        assert table["hiddenUntil"] == cave.contest.closes
    venue.close()
    monkeypatch.setattr(pages, "ROWS_A_PAGE", 4)
    table = await call(link, "standings", page=1)
    assert (table["pages"], table["columns"]) == (2, ["Points", "Time", "Cave"])
    rows = [(row["rank"], row["own"], row["cells"][2]) for row in table["rows"]]
    assert rows == [(5, False, "0:06"), (6, True, "0:07")]


@pytest.mark.parametrize("door", Door)
async def test_a_page_is_guarded_light_and_all_ours(venue, session, door):
    async def fetch(path):
        async with session.get(f"{venue.passes.url}/{path}", raise_for_status=True) as reply:
            assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            assert reply.headers["Referrer-Policy"] == "no-referrer"
            return await reply.text()

    page = await fetch(door)
    assert "too old for the board, which needs Safari or iOS 15.4" in page
    paths = re.findall(r'(?:src|href)="(static/[^"]+)"', page)
    texts = [await fetch(path) for path in paths]
    imported = {name for text in texts for name in re.findall(r'\n(?:im|\}).*from "(.+)";', text)}
    assert imported <= {"./" + path.rpartition("/")[2] for path in paths}, "it is not preloaded"
    assert sum(len(gzip.compress(text.encode())) for text in {page, *texts}) < 100_000


async def test_a_tester_is_offered_standings_once_there_are_any(venue, call):
    (cave,) = await venue.open(CAVE, opens=venue.now() + SECOND, testers=(ANN,))
    link = await venue.start(ANN, cave)
    assert "Standings" not in (await call(link, "board"))["status"]["links"]
    venue.wait(1)
    assert "Standings" in (await call(link, "board"))["status"]["links"]


async def test_no_pass_or_address_is_logged(venue, cave, call, session, caplog, monkeypatch):
    link = await venue.start(ANN, cave)
    token, url = link.partition("#")[2], urlsplit(link)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(f"POST /api/board HTTP/1.1\r\nAuthorization : Bearer {token}\r\n\r\n".encode())
    assert b"400" in await reader.readline()
    writer.close()
    assert not caplog.text
    monkeypatch.setattr(boards, "resume", None)
    await session.post(f"{venue.passes.url}/api/board", headers={"Authorization": token})
    assert "TypeError" in caplog.text
    assert token not in caplog.text
    assert url.hostname not in caplog.text


async def test_a_port_in_use_is_refused_in_words(venue):
    port = int(venue.passes.url.rpartition(":")[2])
    site = Site(venue.database, venue.passes, venue.now, venue.tutor)
    with pytest.raises(RefusedError, match=f"cannot listen on 127.0.0.1:{port}"):
        async with serving(site, "127.0.0.1", port):
            pass


def test_the_config_turns_it_on(tmp_path):
    (file := tmp_path / "config.yaml").write_text("workers: 1")
    assert load_config(file).web is None
    file.write_text('web: {listen: "[::1]:8080", url: "https://example.org/puzzles/"}')
    assert load_config(file).web == Web("::1", 8080, "https://example.org/puzzles")


@pytest.mark.parametrize(
    ("fields", "cure"),
    [
        ("listen: 8080", "needs `url`"),
        ("url: https://example.org", "needs `listen`"),
        ("listen: localhost, url: https://example.org", "127.0.0.1:8080"),
        ("listen: 99999, url: https://example.org", "127.0.0.1:8080"),
        ("listen: 8080, url: http://example.org", "use https"),
        ("listen: 8080, url: 'https://example.org/#a'", r"no \? or #"),
    ],
)
def test_a_bad_config_names_the_cure(tmp_path, fields, cure):
    (file := tmp_path / "config.yaml").write_text(f"web: {{{fields}}}")
    with pytest.raises(InputError, match=cure):
        load_config(file)
