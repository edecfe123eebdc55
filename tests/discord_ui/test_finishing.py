"""After "Correct", and giving up."""

import discord
import pytest

from bot.core.playing import answering
from bot.core.record.lookup import Visit
from bot.core.times import WEEK
from tests.core.made_up import KEY, contest, puzzle
from tests.web.venue import example


async def open_week(world, club, **terms):
    dates = {"opens": world.now(), "closes": world.now() + WEEK}
    return await club.store(contest(puzzles=[puzzle(), puzzle("tuesday")], **dates, **terms))


@pytest.fixture
def ann(club):
    return club.join("Ann")


async def post(world, ann, seen):
    preview = await ann.press(seen, "Share")
    await ann.actor.click(preview.raw, label="Post here")
    await world.env.settle()
    return ann.server.posts[-1]


async def test_next_shows_the_rules_and_runs_no_clock(world, club, ann):
    await open_week(world, club)
    correct = await ann.solve("monday", KEY, 77)
    assert correct.labels == ["Next puzzle", "Share", "Rate"]
    rules = await ann.press(correct, "Next puzzle")
    assert (rules.title, list(rules.files)) == ("Tuesday (Cave)", ["example.png"])
    await world.wait(60_000)
    last = await ann.solve("tuesday", KEY, 30)
    assert "**0:30**" in last
    assert (await ann.press(last, "Next puzzle")).title == "Puzzles"


async def test_a_shared_result_has_no_entry_in_it(world, club, ann):
    await open_week(world, club)
    await ann.solve("monday", "3,3", 7)
    shared = await post(world, ann, await ann.solve("monday", KEY, 10))
    assert shared.text == (
        f"<@{ann.id}> 🧩 Monday (Cave) · Week-1\n✅ 1:17, Grandmaster · 1 wrong entry"
    )


async def test_with_a_hidden_leaderboard_a_solve_is_shared_just_as_giving_up_is(world, club, ann):
    week, ben = await open_week(world, club, leaderboard="hidden"), club.join("Ben")
    correct = await ann.solve("monday", KEY, 77)
    question = await ben.press(await ben.run("start", puzzle="monday"), "Give up")
    ended = await ben.press(question, "Give up")
    assert (await ann.press(correct, "Share")).text == (await ben.press(ended, "Share")).text
    assert "1:17" not in await post(world, ann, correct)
    await world.go_to(week.closes)
    assert "1:17" in await ann.press(correct, "Share")


async def test_who_cannot_write_in_the_channel_gets_only_the_text(world, club, ann):
    await open_week(world, club)
    correct = await ann.solve("monday", KEY, 77)
    channel = world.bot.get_channel(club.channel.id)
    muted = discord.PermissionOverwrite(send_messages=False)
    await channel.set_permissions(channel.guild.default_role, overwrite=muted)
    preview = await ann.press(correct, "Share")
    assert "1:17" in preview
    assert not preview.labels


async def test_a_rating_and_a_comment(world, club, ann):
    await open_week(world, club)
    correct = await ann.solve("monday", KEY, 77)
    rated = await ann.press(await ann.press(correct, "Rate"), "4 ★")
    await ann.fill(await ann.press(rated, "Comment"), text="A *lovely* opening")
    await world.restart()
    assert r"★★★★ A \*lovely\* opening" in await ann.press(correct, "Rate")


async def test_giving_up_asks_first_and_shows_no_key_until_the_close(world, club, ann):
    week, sent = await open_week(world, club), len(world.all_sent())
    grid = await ann.run("start", puzzle="monday")
    await ann.run("answer", answer="3,22")
    kept = await ann.press(await ann.press(grid, "Give up"), "Keep solving")
    assert "Unranked" not in kept
    await ann.press(await ann.press(kept, "Give up"), "Give up")
    again = await ann.run("start", puzzle="monday")
    assert "you gave up" in again
    assert "Give up" not in again.labels
    assert "That adds" not in await ann.run("answer", answer="4,22")
    assert "gave up" in await ann.run("puzzles")
    assert "once its contest has closed" in await ann.run("review", puzzle="monday")
    assert not any(KEY in body or "solution.png" in body for body in world.all_sent()[sent:])

    await world.go_to(week.closes)
    review = await ann.press(await ann.press(grid, "Rules"), "Review")
    for words in (KEY, "`3,22`", "`4,22`"):
        assert words in review
    assert "solution.png" in (await club.join("Ben").run("review", puzzle="monday")).files


async def test_a_grid_from_the_board_is_named_in_words(world, club):
    cave, solution = example("cave")
    week = await club.store(contest(puzzles=[cave], opens=world.now(), closes=world.now() + WEEK))
    ann = club.join("Ann")
    await ann.solve("cave", "1,1", 10)
    wrong = dict(list(solution.items())[::2])
    await world.database.write(
        answering.answer, Visit(club.id, ann.id, world.now(), 1), "cave", wrong
    )
    which = await club.organiser.panel("Accept an entry", puzzle="cave", player=ann)
    assert {option.label for option in which.options} == {"1,1", "A grid from the board"}
    await world.go_to(week.closes)
    assert "❌ Your grid at 0:10" in await ann.run("review", puzzle="cave")
