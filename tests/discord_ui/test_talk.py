"""With a puzzle whose key is any text, talk must not be taken for an answer."""

import pytest

from bot.core.times import WEEK
from tests.core.made_up import contest, pictured


@pytest.fixture
async def ann(world, club):
    await club.store(
        contest(puzzles=[pictured("HELP")], opens=world.now(), closes=world.now() + WEEK)
    )
    await world.catch_up()
    ann = club.join("Ann")
    await ann.run("start", puzzle="monday")
    return ann


async def test_a_greeting_costs_nothing_and_help_can_be_a_key(ann):
    assert "Is that your answer" in await ann.tell_bot("good morning")
    asked = await ann.tell_bot("help")
    assert "How to play" in asked
    verdict = await ann.press(asked, "Send as answer")
    assert verdict.title.startswith("Correct")
    assert "no penalties" in verdict


async def test_a_typed_command_needs_no_press(ann):
    assert (await ann.tell_bot("/answer help")).title.startswith("Correct")


async def test_talk_to_the_bot_in_a_channel_stays(world, club, ann):
    await ann.say(f"{world.bot.user.mention} good morning")
    assert any(message.author.id == ann.id for message in club.channel.history())
