"""The board's weight, and a stroke's cost on a 30x30 with every aid on.

Needs Chromium and `pip install playwright`.
"""

import asyncio
import shutil
import statistics
from dataclasses import replace
from itertools import product

from playwright.async_api import async_playwright

from benchmarks.loopback import boards, club
from benchmarks.loopback.host import hosting
from benchmarks.loopback.payloads import OWNER, now
from benchmarks.loopback.player import Player
from bot.core import grids
from genres import every_genre
from genres.kit.declaring.forms.pad import Aid
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing.playable import describe
from genres.kit.givens.clues import Number
from genres.kit.grid import Grid

SIDE = 30
_QUIET = [f"--disable-{name}" for name in ("background-networking", "component-update", "gpu")]
_WEIGHTS = """() => ["encodedBodySize", "decodedBodySize"].map((size) =>
    performance.getEntries().reduce((sum, entry) => sum + (entry[size] ?? 0), 0))"""
# A message that is posted from a frame's callback is handled once that frame has been painted.
_TIME_FRAMES = """() => {
    window.costs = [];
    addEventListener("pointermove", () => {
        const began = performance.now(), { port1, port2 } = new MessageChannel();
        port1.onmessage = () => costs.push(performance.now() - began);
        requestAnimationFrame(() => port2.postMessage(0));
    }, true);
}"""
_TO_SCREEN = """() => {
    const m = document.querySelector("#stage svg").getScreenCTM();
    return [m.a * 100, m.e, m.f];
}"""


async def main() -> None:
    grid = Grid(SIDE, SIDE)
    clues = {cell: Number(n % 19 + 2) for n, cell in enumerate(grid.cells[::7])}
    described = describe(Puzzle(every_genre()["cave"], grid, clues)) or {}
    described |= {"lines": "loop", "aids": [*Aid]}
    week = await club.sample_week()
    first = week.puzzles[0]
    sheet = replace(first.sheet, board=grids.pack(described))
    async with hosting() as host, async_playwright() as playwright:
        with host.editing() as db:
            club.schedule(db, replace(week, puzzles=(replace(first, sheet=sheet),)), "week", now())
        host.configure(web=boards.free_address())
        await host.start()
        link = boards.link_in(await Player(host.discord, OWNER).ask("start", puzzle=first.slug))
        path = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET)
        page = await browser.new_page(viewport={"width": 1200, "height": 800})
        await page.goto(link)
        await page.wait_for_selector("#stage svg")
        print(
            "The page is {:,} bytes as sent, and {:,} unpacked".format(
                *await page.evaluate(_WEIGHTS)
            )
        )
        scale, left, top = await page.evaluate(_TO_SCREEN)
        await page.evaluate(_TIME_FRAMES)
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for tool, row, col in product(range(2), range(SIDE), range(SIDE)):
            if tool and not row and not col:
                await page.keyboard.press("m")
            await page.mouse.move(left + (col + 0.5) * scale, top + (row + 0.5) * scale)
            if col in (0, SIDE - 1):
                await (page.mouse.up() if col else page.mouse.down())
        cuts = statistics.quantiles(await page.evaluate("costs"), n=100)
        shaded = await page.locator("#stage .kept").count()
        print(f"{shaded} marks, from a move to the end of its frame's painting:")
        print(f"  median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        (busy,) = (each["value"] for each in metrics if each["name"] == "TaskDuration")
        print(f"  the page's thread used {1000 * busy / (2 * SIDE**2):.1f} ms of CPU a move")


if __name__ == "__main__":
    asyncio.run(main())
