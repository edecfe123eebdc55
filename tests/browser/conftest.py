"""Real Chromium: the one on the PATH, or the one that GRIDMASTER_CHROMIUM names."""

import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.solver import Solver
from tests.web.venue import open_venue

QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")
DESK = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    names = (os.environ.get("GRIDMASTER_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.fail("Install Chromium, or name it in GRIDMASTER_CHROMIUM.")
    async with async_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET]
        yield await playwright.chromium.launch(executable_path=path, args=flags)


@pytest_asyncio.fixture(loop_scope="session")
async def venue(tmp_path):
    async with open_venue(tmp_path / "test.db") as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens a link on a new device. A script's error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    async def visit(link, touch=False, **options):
        contexts.append(await browser.new_context(**(PHONE if touch else DESK) | options))
        page = await contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        await page.goto(link)
        return Solver(page, await contexts[-1].new_cdp_session(page), touch)

    yield visit
    for context in contexts:
        await context.close()
    assert not faults
