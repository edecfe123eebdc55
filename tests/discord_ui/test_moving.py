"""The bot is removed from a server, or its channel is moved."""

import pytest

from bot.core.record import servers
from tests.core.made_up import KEY, contest
from tests.discord_ui.test_repairs import rule


@pytest.fixture
async def week(club):
    return await club.store(contest())


async def gateway(world, event, server):
    await getattr(world.bot, f"on_{event}")(world.bot.get_guild(server.id))
    await world.catch_up()


@pytest.mark.parametrize("comeback", ["guild_join", "guild_available"])
async def test_invited_again_the_bot_carries_on_in_its_channel(world, club, week, comeback):
    await gateway(world, "guild_remove", club)
    await world.go_to(week.opens)
    assert not club.posts
    assert not await world.database.read(servers.set_up)
    await gateway(world, comeback, club)
    assert club.post("is open")


@pytest.fixture
async def ann(world, club, week):
    """She won the week. Then the contest moved, and the old channel was closed to the bot."""
    await world.go_to(week.opens)
    player = club.join("Ann")
    await player.solve("monday", KEY, 400)
    await world.go_to(week.closes)
    old, club.channel = club.channel, club.guild.create_text_channel("new")
    await club.organiser.configure(channel=club.channel)
    world.fail("PATCH", f"/channels/{old.id}/messages/*", status=403, code=50001, times=None)
    return player


async def delete_data(world, player):
    asking = await player.press(await player.run("privacy"), "Delete my data")
    await player.press(asking, "Delete everything")
    await world.catch_up()


async def test_a_deletion_posts_nothing_in_the_new_channel(world, club, ann):
    await delete_data(world, ann)
    assert not club.posts


async def test_results_posted_anew_are_edited_from_then_on(world, club, ann):
    await rule(club, "time", puzzle="monday", player=ann, time="3:00")
    await rule(club, "time", puzzle="monday", player=ann, time="3:30")
    assert "3:30" in club.post("Results")
    await delete_data(world, ann)
    assert "Ann" not in club.post("Results")
