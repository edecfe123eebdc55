import asyncio
import logging

import pytest

from bot.authoring import workers
from bot.authoring.workshop import Workshop
from tests.discord_ui.driver import simulated


@pytest.fixture(scope="session")
def workshop():
    """One set of worker processes for all the journeys, since starting them is the slow part."""
    shared = Workshop(workers=1)
    yield shared
    asyncio.run(shared.__aexit__())


@pytest.fixture
async def world(tmp_path, workshop, caplog, monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 1e9)  # Or each jump in time would stop a worker.
    async with simulated(tmp_path, workshop) as made:
        yield made
    # The bot turns a crash into a polite reply, so only the log shows it.
    crashes = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]
    assert not crashes, logging.Formatter().format(crashes[0])


@pytest.fixture
async def club(world):
    return await world.server()
