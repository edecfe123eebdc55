"""Each test runs in Chromium and in Firefox. Choose one with `-k`."""

import os
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import pytest_asyncio

from tests.browser.device import DESK, PHONE, device_for
from tests.browser.driver import launched
from tests.browser.solver import Solver
from tests.web.venue import ANN, open_venue


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def make(request):
    return request.param


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(make, tmp_path_factory):
    async with launched(make, tmp_path_factory.mktemp(make)) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def venue(tmp_path):
    async with open_venue(tmp_path / "test.db") as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, venue):
    """Opens a link on a new device. A script's error or a breach of the CSP fails the test."""
    async with AsyncExitStack() as devices:

        async def visit(link, touch=False):
            opening = device_for(browser, link, PHONE if touch else DESK)
            return Solver(await devices.enter_async_context(opening), touch, venue)

        browser.faults.clear()
        yield visit
        assert not browser.faults


@pytest.fixture
def play(venue, visit):
    async def play(proved, touch=False, **terms):
        (puzzle,) = await venue.open(proved, **terms)
        return await visit(await venue.start(ANN, puzzle, name="Ann"), touch)

    return play


@pytest.fixture
def album(tmp_path, make):
    """Where screenshots go: under the folder that SCREENSHOTS names, if it is set."""
    (folder := Path(os.environ.get("SCREENSHOTS", tmp_path)) / make).mkdir(
        parents=True, exist_ok=True
    )
    return folder
