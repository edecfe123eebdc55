"""Getting on to Discord, or saying why not."""

from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import OWNER, now, nth_guild
from benchmarks.loopback.player import Player
from bot.core.calendar import loading
from bot.core.record import outbox
from bot.core.times import DAY
from tests.core import made_up


async def test_a_missing_token_is_explained(host, discord):
    run = await host.spawn("run", DISCORD_TOKEN="")
    assert await run.ended() == 2
    assert "DISCORD_TOKEN=" in run.log
    assert not discord.requests


async def test_a_bad_token_is_tried_once(host, discord):
    run = await host.spawn("run", DISCORD_TOKEN="mistyped")
    assert await run.ended() == 2
    assert "Reset Token" in run.log
    assert "mistyped" not in run.log
    assert discord.requests == ["GET /users/@me"]


async def test_a_token_that_is_reset_later_stops_the_bot(host, discord):
    discord.gateway.refusal = 4004
    run = await host.spawn("run")
    assert await run.ended() == 2
    assert "Check DISCORD_TOKEN" in run.log


async def test_a_discord_that_is_down_is_waited_for(host, discord, opened, ann):
    discord.faults += [Fault(request, 503) for request in ("users/@me", "commands", "gateway")]
    await host.start()
    assert (await ann.ask("start", puzzle="monday")).files


async def test_a_second_bot_is_turned_away_and_the_first_is_healthy(host, opened, ann):
    await host.start()
    await until(lambda: host.rows("SELECT 1 FROM installation WHERE heartbeat"))
    second, health = await host.spawn("run"), await host.spawn("health")
    assert await second.ended() == 2
    assert "Another Gridmaster is running" in second.log
    assert await health.ended() == 0
    assert (await ann.ask("start", puzzle="monday")).files


async def test_an_alert_that_waited_for_the_start_reaches_the_owner(host, discord):
    with host.editing() as db:
        outbox.alert(db, discord.guilds[0], "key", "Look here.", now())
    await host.start()
    await until(lambda: any("Look here." in post.text for post in discord.posts(OWNER)))


async def test_two_processes_split_the_shards_and_their_servers(host, discord):
    discord.guilds += [nth_guild(1), nth_guild(2)]
    # Discord asks for five seconds between shards; this one does not mind.
    host.prelude = (
        "import asyncio, discord\n"
        "discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)"
    )
    week = made_up.contest(opens=now(), closes=now() + 30 * DAY)
    for name, shards in (("a", [0, 2]), ("b", [1])):
        host.database = host.folder / f"{name}.db"
        host.configure(shard_count=3, shard_ids=shards, database=host.database.name)
        with host.editing() as db:
            for guild in discord.guilds:
                if (guild >> 22) % 3 in shards:
                    loading.load(db, guild, week, now())
        await host.spawn("run")
        await until(lambda: host.rows("SELECT 1 FROM installation WHERE heartbeat"))
        await host.caught_up()
    for guild in discord.guilds:
        assert (await Player(discord, 101, guild).ask("start", puzzle="monday")).files
        assert len(discord.posts(guild)) == 2
