"""Discord drops, repeats, refuses and forgets."""

from benchmarks.loopback.faults import Fault
from benchmarks.loopback.host import until
from benchmarks.loopback.payloads import now
from benchmarks.loopback.player import Player
from bot.core.times import MINUTE
from tests.core.made_up import KEY

POST, CALLBACK = "POST .*/messages$", "/callback$"


def started(host, player):
    return host.rows("SELECT started FROM results WHERE player = ?", player.id)


async def test_replayed_events_count_once_and_at_their_own_time(host, discord, opened, ann):
    await host.start()
    await ann.ask("start", opened, puzzle="monday")
    miss = await ann.command("answer", opened + MINUTE, answer="1,1")
    await miss.reply()

    discord.gateway.overlap = 2
    await discord.gateway.drop()
    solve = await ann.command("answer", opened + 3 * MINUTE, answer=KEY)
    assert "Correct" in (await solve.reply()).title
    assert discord.gateway.resumes == 1
    assert (len(miss.replies), miss.refusals) == (1, 0)
    assert host.rows("SELECT ms, wrong FROM results") == [(4 * MINUTE, 1)]


async def test_an_expired_token_undoes_a_start_but_not_an_answer(host, opened, ann):
    await host.start()
    unseen = await ann.command("start", opened, puzzle="monday")
    unseen.expired = True
    await until(lambda: host.rows("SELECT 1 FROM starts WHERE withdrawn"))
    await ann.ask("start", opened + MINUTE, puzzle="monday")

    unheard = await ann.command("answer", opened + 3 * MINUTE, answer=KEY)
    unheard.expired = True
    await until(lambda: unheard.refusals)
    again = await ann.ask("answer", puzzle="monday", answer=KEY)
    assert "Already solved" in again.title
    assert "2:00" in again.text


async def test_a_failed_reply_is_sent_again_and_shown_once(host, discord, opened):
    await host.start()
    faults = [Fault(CALLBACK, status) for status in (429, 500, 503, None)]
    faults += [Fault(CALLBACK, status, takes_effect=True) for status in (500, None)]
    for number, fault in enumerate(faults, 1):
        discord.faults.append(fault)
        player = Player(discord, number)
        press = await player.command("start", opened, puzzle="monday")
        await press.reply()
        if fault.takes_effect:
            await until(lambda press=press: press.refusals)
        await player.ask("start", puzzle="monday")
        assert not fault.times
        assert len(press.replies) == 1
        assert started(host, player) == [(opened,)]


async def test_a_grid_that_may_have_been_seen_keeps_its_clock(host, discord, opened, ann):
    bot = await host.start()
    discord.faults += [Fault(CALLBACK, takes_effect=True), Fault(CALLBACK, 404)]
    await ann.ask("start", opened, puzzle="monday")
    await until(lambda: "may not have been delivered" in bot.log)
    assert await bot.stop() == 0
    assert started(host, ann) == [(opened,)]


async def test_posts_come_once_and_in_order_through_429_500_and_503(host, discord, opened):
    discord.faults += [Fault(POST, status) for status in (429, 500, 503)]
    # Without a history to look in, the nonce alone has to stop a double.
    discord.faults += [Fault(POST, takes_effect=True), Fault("GET .*/messages$", 405, times=-1)]
    await host.start()
    await host.caught_up()
    assert [post.title for post in discord.posts()] == ["Week-1 is open", "Monday (Cave)"]


async def test_a_post_whose_nonce_is_forgotten_is_found_in_the_channel(host, discord, opened):
    blind = Fault("GET .*/messages$", 503, times=-1)
    discord.faults += [Fault(POST, takes_effect=True), blind]
    await host.start()
    await until(discord.posts)
    discord.nonces.clear()
    blind.times = 0
    await host.caught_up()
    assert [post.title for post in discord.posts()] == ["Week-1 is open", "Monday (Cave)"]


async def test_a_verdict_by_direct_message_outlasts_a_lost_reply(host, discord, opened, ann):
    await host.start()
    await host.caught_up()
    await ann.ask("start", now() - MINUTE, puzzle="monday")
    discord.faults.append(Fault(POST, 503))
    await ann.write(KEY)
    await until(lambda: discord.posts(ann.id))
    assert "Correct" in discord.posts(ann.id)[0].title
