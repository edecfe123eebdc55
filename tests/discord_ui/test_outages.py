"""The bot goes away, and comes back."""

import pytest

from bot.core.record import outages
from bot.core.times import HOUR, MINUTE, SECOND
from tests.core.made_up import KEY, contest, puzzle


@pytest.fixture
async def week(world, club):
    await world.come_back()
    puzzles = [puzzle(), puzzle("tuesday", key="3,3")]
    stored = await club.store(
        contest(puzzles=puzzles, opens=world.now(), closes=world.now() + HOUR)
    )
    await world.catch_up()
    return stored


@pytest.fixture
async def ann(world, club, week):
    """She has written to the bot before, and starts ten minutes before the close."""
    player = club.join("Ann")
    await player.tell_bot("help")
    await world.stay_up_until(week.closes - 10 * MINUTE)
    await player.run("start", puzzle="monday")
    return player


def refuse_history(world, person, status):
    channel = world.env.backend.get_dm_channel(person.id).id
    world.fail("GET", f"/channels/{channel}/messages", status=status)


def titles(messages):
    return [message.title for message in messages]


async def test_missed_answers_count_once_from_when_they_were_sent(world, club, week, ann):
    for text in ("1,1", KEY):
        await world.wait(2 * MINUTE)
        world.miss(ann, text)
    await world.wait(16 * MINUTE)
    await world.come_back()

    assert titles(ann.inbox)[1:3] == ["Wrong · Monday (Cave)", "Correct · Monday (Cave)"]
    assert "**5:00**" in ann.inbox[2]
    assert "I was away" in ann.inbox[2]
    assert "away for 20:00" in ann.inbox[3]
    assert "Ann" in club.post("Results")
    await world.come_back()
    assert len(ann.inbox) == 4


async def test_after_a_short_absence_the_keys_follow_what_was_missed(world, club, week, ann):
    await world.stay_up_until(week.closes - 10 * SECOND)
    world.miss(ann, KEY)
    await world.wait(20 * SECOND)
    refuse_history(world, ann, 429)
    with pytest.raises(Exception, match="429"):
        await world.come_back()
    await world.catch_up()
    assert not [title for title in titles(club.posts) if "Results" in title]

    await world.chores.read_backlog()
    await world.stay_up_until(world.now() + SECOND)
    assert "9:50" in club.post("Results")


async def test_an_edited_message_counts_from_its_edit(world, ann):
    edit = world.miss(ann, "1,1")
    await world.wait(3 * MINUTE)
    edit(KEY)
    await world.wait(MINUTE)
    await world.come_back()
    assert "**3:00**, no penalties" in ann.inbox[1]


async def test_a_missed_answer_keeps_its_time_through_the_question_of_which_puzzle(world, ann):
    await ann.run("start", puzzle="tuesday")
    await world.wait(MINUTE)
    world.miss(ann, KEY)
    await world.wait(5 * MINUTE)
    await world.come_back()
    await world.wait(3 * MINUTE)
    assert "**1:00**" in await ann.choose(ann.inbox[1], "Monday")


async def test_the_first_press_after_an_outage_finds_its_grace(world, club, week, ann):
    await world.wait(20 * MINUTE)
    assert "Kept, without points" in await ann.run("answer", puzzle="monday", answer=KEY)


async def test_a_cut_connection_counts_however_soon_it_resumes(world, club, week, ann):
    await world.bot.presence.beat()
    await world.bot.on_disconnect()
    await world.wait(SECOND)
    await world.bot.on_resumed()
    await world.bot.presence.beat()
    assert await world.database.read(outages.last_return) == world.now()


async def test_a_conversation_that_discord_refuses_holds_nothing_up(world, club, week, ann):
    await world.stay_up_until(week.closes - SECOND)
    await world.wait(2 * SECOND)
    refuse_history(world, ann, 403)
    await world.come_back()
    await world.stay_up_until(world.now() + outages.SHORTEST_GRACE + 1)
    assert club.post("Results")
