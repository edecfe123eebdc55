import sys

import pytest

from benchmarks.loopback.host import hosting
from benchmarks.loopback.payloads import GUILD, now
from benchmarks.loopback.player import Player
from benchmarks.loopback.server import TOKEN
from bot.core.calendar import loading
from bot.core.times import DAY, HOUR
from tests.core import made_up

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


@pytest.fixture
async def host():
    """Its Discord waits for ever, as the machine may be busy. Tests expire tokens by hand."""
    async with hosting(patience=3600) as made:
        yield made
    for run in made.runs:
        for secret in (TOKEN, "interaction-secret", made_up.KEY):
            assert secret not in run.log
        # discord.py logs one for each failed connection to the gateway.
        assert run.log.count("Traceback") == run.log.count("Attempting a reconnect"), run.log


@pytest.fixture
def discord(host):
    return host.discord


@pytest.fixture
def opened(host):
    """The instant, an hour ago, at which a contest of one puzzle opened."""
    opens = now() - HOUR
    with host.editing() as db:
        loading.load(db, GUILD, made_up.contest(opens=opens, closes=opens + 30 * DAY), opens)
    return opens


@pytest.fixture
def ann(discord):
    return Player(discord, 101)


@pytest.fixture
def bob(discord):
    return Player(discord, 102)
