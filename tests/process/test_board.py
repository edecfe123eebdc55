"""From Start in Discord, through the board and a kill, back to Discord."""

import json

import aiohttp

from benchmarks.loopback import boards
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import GUILD, now
from bot.core.calendar import loading
from bot.core.times import DAY, HOUR
from tests.core import made_up
from tests.web.venue import example


def links_in(reply):
    items = (item for row in reply.body.get("components", []) for item in row["components"])
    return {item["label"]: item["url"] for item in items if "url" in item}


def store(host, *puzzles, **fields):
    dates = {"opens": now() - HOUR, "closes": now() + DAY}
    with host.editing() as db:
        loading.load(db, GUILD, made_up.contest(puzzles=puzzles, **dates, **fields), now() - HOUR)


async def test_a_link_and_its_work_outlive_a_kill_and_the_verdict_reaches_discord(host, ann):
    proved, marks = example("cave")
    store(host, proved, made_up.puzzle("old"))
    host.configure(web=boards.free_address())
    bot = await host.start()
    assert links_in(await ann.ask("start", puzzle="old")) == {}
    link = links_in(await ann.ask("start", puzzle="cave"))["Solve here"]
    move = [now(), {str(min(marks)): "#"}]
    async with aiohttp.ClientSession() as session:
        await (tab := boards.Tab(link, session)).open()
        await tab.call("save", grid=tab.grid, after=0, moves=[move])
    await bot.kill()

    await host.start()
    pressed = await ann.command("start", puzzle="cave")
    await pressed.reply()
    async with aiohttp.ClientSession() as session:
        tab.session = session
        assert json.loads(await tab.call("board"))["work"]["moves"] == [move]
        await tab.call("submit", grid=tab.grid, marks=marks)
    await until(lambda: len(pressed.replies) == 2)
    assert pressed.replies[1].title == "Correct · Cave"
    standings = await ann.ask("leaderboard")
    assert "(you)" in standings.text
    assert "/standings#" in links_in(standings)["Full standings"]
    assert all(link.partition("#")[2] not in run.log for run in host.runs)


async def test_a_round_has_its_link_only_after_begin(host, ann):
    store(host, example("cave")[0], example("masyu")[0], limit=HOUR)
    host.configure(web=boards.free_address())
    await host.start()
    question = await ann.ask("start", puzzle="cave")
    assert links_in(question) == {}
    grids = await (await ann.press(question, "Begin (1:00:00)")).reply()
    async with aiohttp.ClientSession() as session:
        opened = json.loads(await boards.Tab(links_in(grids)["Solve here"], session).call("board"))
    assert [each["title"] for each in opened["status"]["round"]] == ["Cave", "Masyu"]


async def test_play_serves_the_sample_with_no_set_up(host):
    run = await host.spawn("play", "--web")
    await until(lambda: ("/lobby#" in run.log and run.log.endswith("\n")) or not run.is_alive)
    async with aiohttp.ClientSession() as session:
        lobby = boards.Tab(run.log.split()[-1].replace("/lobby#", "/board#"), session)
        puzzles = json.loads(await lobby.call("lobby"))["puzzles"]
        link = json.loads(await lobby.call("start", puzzle=puzzles[0]["id"]))["link"]
        board = boards.Tab(lobby.link.partition("board#")[0] + link, session)
        assert json.loads(await board.call("board"))["status"]["since"]
    assert all(puzzle["playable"] for puzzle in puzzles)
