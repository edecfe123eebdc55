"""From a file to the standings, with nothing but the command line and Discord."""

import json
import re

from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import BOT, GUILD, now
from bot.core.times import MINUTE, SECOND

CONTEST = """
id: week-1
title: First week
opens: 2020-01-01 00:00
closes: 2100-01-01 00:00
puzzles:
  - id: monday
    genre: cave
    grid: |
      . . . 4 2
      . . . . .
      6 7 7 7 5
      . . . . .
      5 5 . . .
    key: {rows: [2, 4]}
    standards: {grandmaster: 4:45, master: 8:00, expert: 16:00}
"""


async def printed(host, *words):
    run = await host.spawn(*words)
    assert await run.ended() == 0, run.log
    return run.log


async def test_a_kill_between_start_and_the_answer_keeps_the_clock(host, discord, ann):
    discord.faults.append(Fault("GET .*/messages$", 404, times=-1))  # It needs no history.
    (host.folder / "week.yaml").write_text(CONTEST)
    bot = await host.start()
    await printed(host, "load", "week.yaml", "--guild", str(GUILD))
    await until(lambda: len(discord.posts()) == 2)
    opening, card = discord.posts()
    assert opening.title == "First week is open"
    assert f"oauth2/authorize?client_id={BOT}" in bot.log

    began = now()
    grid = await (await ann.press(card, "Start", began)).reply()
    assert grid.files == ["puzzle.png"]
    form = await (await ann.press(grid, "Submit")).reply()
    assert "Wrong" in (await ann.ask("answer", began + MINUTE, answer="1,1")).title
    await host.caught_up()
    await bot.kill()

    bot = await host.start()
    await (await ann.press(card, "Start", began + 2 * MINUTE)).reply()
    [(key,)] = host.rows("SELECT sheet ->> '$.key.accepted[0]' FROM editions")
    verdict = await (await ann.fill_in(form, began + 200 * SECOND, answer=key)).reply()
    assert "Correct" in verdict.title
    assert await bot.stop() == 0

    row = json.loads(await printed(host, "standings", "week-1", "--guild", str(GUILD), "--json"))
    assert (row["rank"], row["player"], row["points"]) == (1, str(ann.id), 150)
    assert row["solves"] == [
        {"puzzle": "monday", "ms": 260 * SECOND, "wrong": 1, "standard": "grandmaster"}
    ]
    assert len(discord.posts()) == 2
    # A short key can stand by chance in a line's time, as in 18:00:05,412.
    assert not any(key in re.sub(r"\d\d:\d\d,\d{3}", "", run.log) for run in host.runs)
