"""The host lets the bot down: its disk, its clock, its other programs and its workers."""

import asyncio
import os
import resource
import signal
from contextlib import suppress

from benchmarks.loopback import club
from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import OWNER
from benchmarks.loopback.player import Player
from bot.core.storage import backups
from bot.core.times import MINUTE
from bot.discord_ui import chores
from tests.core.made_up import KEY

LINK = "https://puzz.link/p?cave/5/5/i42k67775k55i"
A_YEAR_AHEAD_WHILE_A_FILE_IS_THERE = """
import os, time
true = time.time_ns
time.time_ns = lambda: true() + 365 * 86_400 * 10**9 * os.path.exists("ahead")
"""


async def test_a_full_disk_refuses_answers_until_there_is_room(host, opened, ann):
    bot = await host.start()
    await ann.ask("start", opened, puzzle="monday")
    room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    refusals = {(await ann.ask("answer", answer=entry)).title for entry in (KEY, "1,1")}
    assert refusals == {"Not recorded"}
    assert "No ranked solves" in (await ann.ask("leaderboard")).text

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
    assert "Correct" in (await ann.ask("answer", answer=KEY)).title
    assert host.rows("SELECT text FROM entries") == [(KEY,)]
    assert backups.check(host.database)


async def test_a_locked_database_delays_a_verdict_but_not_its_time(host, discord, opened, ann):
    await host.start()
    await ann.ask("start", opened, puzzle="monday")
    discord.faults.append(Fault("/callback$", takes_effect=True))  # The deferral's reply is lost.
    with host.editing():
        solve = await ann.command("answer", opened + MINUTE, answer=KEY)
        await until(lambda: solve.delay)
        assert "No ranked solves" in (await ann.ask("leaderboard")).text
        assert not solve.replies
    assert "Correct" in (await solve.reply()).title
    assert host.rows("SELECT ms FROM results") == [(MINUTE,)]


async def test_a_start_that_a_lock_holds_up_starts_no_clock(host, opened, ann):
    await host.start()
    with host.editing():
        press = await ann.command("start", puzzle="monday")
        await until(lambda: press.delay)
        await asyncio.sleep(2)  # With the wait before a deferral, that is too long to be fair.
    assert "your clock has not started" in (await press.reply()).text
    assert not host.rows("SELECT * FROM results")


async def test_sigterm_in_mid_write_finishes_it_and_says_so(host, opened, ann):
    bot = await host.start()
    await ann.ask("start", opened, puzzle="monday")
    with host.editing():
        solve = await ann.command("answer", answer=KEY)
        await until(lambda: solve.delay)
        os.kill(bot.pid, signal.SIGTERM)
        await until(lambda: "Stopping" in bot.log)
    assert await bot.ended() == 0
    assert "Correct" in solve.replies[0].title
    assert host.rows("SELECT count(ms) FROM results") == [(1,)]


async def test_a_clock_that_is_ahead_closes_nothing(host, discord, opened, ann):
    host.prelude = A_YEAR_AHEAD_WHILE_A_FILE_IS_THERE
    (ahead := host.folder / "ahead").touch()
    bot = await host.start()
    await host.caught_up()
    assert bot.log.count("The system clock is") == 1

    ahead.unlink()
    await until(lambda: host.rows("SELECT 1 FROM installation WHERE NOT clock_error AND heartbeat"))
    ahead.touch()
    await until(lambda: bot.log.count("The system clock is") == 2)
    assert "Your clock started" in (await ann.ask("start", puzzle="monday")).text
    assert [post.title for post in discord.posts()] == ["Week-1 is open", "Monday (Cave)"]
    assert not host.rows("SELECT 1 FROM outages WHERE ended - began > 60000")


async def test_a_hung_solver_is_stopped_and_holds_up_no_player(host, discord, opened, ann):
    host.configure(solver_timeout=1)
    await host.start()
    adding = await Player(discord, OWNER).command("organise add", **club.hard_puzzle())
    assert (await ann.ask("start", puzzle="monday")).files
    assert "1 s" in (await adding.reply()).text
    assert len(host.rows("SELECT * FROM puzzles")) == 1


async def test_a_crashed_solver_fails_only_its_own_job(host, discord):
    bot, owner = await host.start(), Player(discord, OWNER)
    adding = await owner.command("organise add", **club.hard_puzzle())

    def crash():
        for worker in bot.workers:
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)
        return adding.replies

    await until(lambda: len(bot.workers) == 2)  # One has read the puzzle; the other is to prove it.
    await until(crash, every=1)
    assert "died" in adding.replies[0].text
    await owner.ask("organise add", link=LINK)
    assert host.rows("SELECT genre_title FROM editions") == [("Cave",)]


async def test_workers_give_way_to_a_rush(host, discord):
    bot = await host.start()
    await Player(discord, OWNER).command("organise add", **club.hard_puzzle())
    await until(lambda: len(bot.workers) == 2)
    assert set(map(os.sched_getscheduler, bot.workers)) == {os.sched_getscheduler(0)}
    for number in club.members(10 * chores.RUSH):
        await Player(discord, number).command("help")
    await until(lambda: set(map(os.sched_getscheduler, bot.workers)) == {os.SCHED_IDLE})
