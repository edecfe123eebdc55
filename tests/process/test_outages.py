"""The process or its gateway is away over a close."""

import asyncio

from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import now
from bot.core.times import MINUTE, SECOND
from tests.core.made_up import KEY


async def playing(host, ann, opened):
    """A running bot, which Ann has written to since she started."""
    bot = await host.start()
    await host.caught_up()
    await ann.ask("start", opened, puzzle="monday")
    await ann.write("1,1", opened + MINUTE)
    await until(lambda: host.discord.posts(ann.id))
    return bot


def backdate(host, last_beat, closes):
    with host.editing() as db:
        db.change("UPDATE installation SET heartbeat = ?", last_beat)
        db.change("UPDATE contests SET closes = ?1, planned_close = ?1, wake = ?1", closes)


def has_closed(discord):
    return any("Results" in post.title for post in discord.posts())


async def test_a_process_killed_over_the_close_reads_what_it_missed(host, discord, opened, ann):
    await (await playing(host, ann, opened)).kill()
    backdate(host, opened + 2 * MINUTE, opened + 30 * MINUTE)
    await ann.write(KEY, opened + 4 * MINUTE)

    await host.start()
    await until(lambda: has_closed(discord))
    assert host.rows("SELECT ms, unranked FROM results") == [(5 * MINUTE, None)]
    assert host.rows("SELECT began FROM outages") == [(opened + 2 * MINUTE,)]


async def test_nothing_closes_while_the_gateway_is_lost(host, discord, opened, ann):
    bot = await playing(host, ann, opened)
    discord.faults.append(unreachable := Fault("GET /gateway", 503, times=-1))
    await discord.gateway.drop()
    await until(lambda: "Attempting a reconnect" in bot.log)
    backdate(host, now() - MINUTE, now())
    await ann.write(KEY, now() - SECOND)
    await asyncio.sleep(1.5)  # Three ticks.
    assert not has_closed(discord)

    unreachable.times = 0
    await until(lambda: has_closed(discord))
    await until(lambda: not host.rows("SELECT 1 FROM conversations WHERE missed_to"))
    assert await bot.stop() == 0
    # The resumed session and the history both had her answer.
    verdicts = [post.title.split()[0] for post in discord.posts(ann.id) if "·" in post.title]
    assert verdicts == ["Wrong", "Correct"]


async def test_a_quick_restart_reads_before_it_posts_the_results(host, discord, opened, ann):
    await (await playing(host, ann, opened)).kill()
    closes = now()
    backdate(host, closes - SECOND, closes)
    await ann.write(KEY, closes - 1)
    discord.faults.append(Fault("GET .*/messages$", 429, times=5))

    await host.start()
    await until(lambda: has_closed(discord))
    assert host.rows("SELECT count(*) FROM results WHERE unranked IS NULL AND ms") == [(1,)]
    assert not host.rows("SELECT 1 FROM posts WHERE kind = 'correction'")
