"""Practice and races in the real process."""

import json
from dataclasses import replace

import aiohttp

from benchmarks import races
from benchmarks.loopback import boards
from benchmarks.loopback.host import until
from tests.core import made_up
from tests.web.venue import example


async def test_a_race_of_200_loses_no_finish_to_a_kill(host):
    await races.race_with_a_kill(host, made_up.puzzle("cave"), 200)


async def test_practice_on_the_board_leads_to_another(host, ann):
    proved, marks = example("cave")
    sheet = replace(proved.sheet, difficulty="medium")
    races.stock_up(host, replace(proved, sheet=sheet), 1)
    host.configure(web=boards.free_address())
    await host.start()
    asked = await ann.command("practice")
    async with aiohttp.ClientSession() as session:
        tab = boards.Tab(boards.link_in(await asked.reply()), session)
        opened = json.loads(await tab.call("board"))
        assert (opened["status"]["notices"], [*opened["status"]["links"]]) == ([], ["Discord"])
        judged = json.loads(await tab.call("submit", grid=opened["grid"], marks=marks))
    assert "Your best time yet!" in judged["verdict"]["lines"]
    await until(lambda: len(asked.replies) == 2)
    assert asked.replies[1].button("Another").startswith("practice:cave:")
