"""A genre of the cookbook, from its file through Discord and the board to the leaderboard."""

import json
from pathlib import Path

import aiohttp

from benchmarks.loopback import boards
from benchmarks.loopback.payloads import GUILD
from bot.authoring.proving.freezing import thawed
from genres.kit.drawing.playable import entered
from tests.process.test_board import links_in
from tests.process.test_first_contest import printed

COOKBOOK = (Path(__file__).parents[2] / "docs/cookbook.yaml").read_text(encoding="utf-8")
CONTEST = """
id: hybrids
opens: 2020-01-01 00:00
closes: 2100-01-01 00:00
puzzles:
  - id: starry
    genre: slitherlink-star-battle
    stars: 1
    grid: |
      . . . 3 3 . .
      2 . . . . . 2
      . 2 0 . 2 . 2
      . . . . . 2 3
      . 3 . . . 0 .
      . . . 3 . 2 .
      . 2 1 . . . 1
"""


async def test_a_hybrid_of_two_layers_is_played_like_any_other_puzzle(host, ann):
    (host.folder / "week.yaml").write_text(COOKBOOK + CONTEST, encoding="utf-8")
    host.configure(web=boards.free_address())
    await host.start()
    await printed(host, "load", "week.yaml", "--guild", str(GUILD))
    [(source,)] = host.rows("SELECT sheet ->> '$.source' FROM editions")
    solved = thawed(source)

    grid = await ann.ask("start", puzzle="starry")
    async with aiohttp.ClientSession() as session:
        await (tab := boards.Tab(links_in(grid)["Solve here"], session)).open()
        await tab.call("submit", grid=tab.grid, marks=entered(solved.puzzle, solved.solution))
    assert "(you)" in (await ann.ask("leaderboard")).text
    row = json.loads(await printed(host, "standings", "hybrids", "--guild", str(GUILD), "--json"))
    assert (row["rank"], row["solves"][0]["wrong"]) == (1, 0)
