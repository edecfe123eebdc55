"""A grid that is slow to upload neither loses the Start nor runs the clock unseen."""

from dataclasses import replace

import pytest

from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import GUILD, now
from bot.core.calendar import loading
from bot.core.content import Pictures
from bot.core.times import DAY, HOUR, SECOND
from tests.core import made_up

UPLOAD = "PATCH .*@original$"


@pytest.fixture
async def pressed(host):
    """An instant at which a puzzle with a picture of 200 kB is open."""
    opens, picture = now() - HOUR, Pictures(made_up.tiny_png("x" * 200_000))
    puzzles = [replace(made_up.puzzle(), pictures=picture)]
    with host.editing() as db:
        week = made_up.contest(puzzles=puzzles, opens=opens, closes=opens + 30 * DAY)
        loading.load(db, GUILD, week, opens)
    await host.start()
    return opens


async def test_the_clock_starts_when_a_slow_grid_arrives(host, discord, pressed, ann):
    discord.faults.append(Fault(UPLOAD, delay=3.1))
    assert (await ann.ask("start", pressed, puzzle="monday")).files
    await until(lambda: host.rows("SELECT 1 FROM results WHERE started > ?", pressed + 3 * SECOND))


async def test_a_grid_that_never_arrives_starts_no_clock(host, discord, pressed, ann):
    discord.faults.append(Fault(UPLOAD, times=2))
    assert "did not get through" in (await ann.ask("start", pressed, puzzle="monday")).text
    assert host.rows("SELECT withdrawn FROM starts") == [(1,)]


async def test_a_grid_that_arrived_unconfirmed_keeps_its_clock(host, discord, pressed, ann):
    discord.faults += [Fault(UPLOAD, takes_effect=True), Fault(UPLOAD, 404)]
    await ann.ask("start", pressed, puzzle="monday")
    await until(lambda: "may not have been delivered" in host.runs[-1].log)
    assert await host.runs[-1].stop() == 0
    assert host.rows("SELECT at, withdrawn FROM starts") == [(pressed, 0)]


async def test_a_deferral_overtakes_a_small_grid_that_stalls(host, discord, opened, ann):
    await host.start()
    discord.faults.append(Fault("/callback$", delay=3.1))
    press = await ann.command("start", opened, puzzle="monday")
    assert (await press.reply()).files
    await until(lambda: host.rows("SELECT 1 FROM results WHERE started > ?", opened + 3 * SECOND))
    assert (len(press.replies), press.refusals) == (1, 1)
