"""What the bot posts by itself, and the roles and threads that it gives."""

import pytest

from bot.core.times import DAY, MINUTE
from tests.core.made_up import KEY, contest, puzzle


@pytest.fixture
async def week(club):
    return await club.store(contest(puzzles=[puzzle(), puzzle("tuesday", "1,1")]))


def titles(server):
    return [post.title for post in server.posts]


async def test_a_weeks_posts(world, club, week):
    await world.go_to(week.opens - 1)
    assert not club.posts
    await world.go_to(week.opens)
    await club.join("Ann").solve("monday", KEY, 100)
    await world.go_to(week.closes - DAY)
    await world.restart()
    await world.go_to(week.closes)
    await world.go_to(week.closes + DAY)
    assert titles(club) == [
        *("Week-1 is open", "Monday (Cave)", "Tuesday (Cave)"),
        *("Last day of Week-1", "Results · Week-1", "Answers · Week-1"),
    ]
    results, answers = club.posts[-2:]
    assert "Grandmaster times: Ann" in results
    assert results.files["times.png"].description
    assert f"||`{KEY}`||" in answers
    assert list(answers.files) == [
        "week-1-answers.pdf",
        "SPOILER_monday.png",
        "SPOILER_tuesday.png",
    ]
    assert (await answers.files["week-1-answers.pdf"].read()).startswith(b"%PDF")


async def test_many_puzzles_take_several_answer_posts(world, club):
    many = await club.store(contest(puzzles=[puzzle(f"p{n}") for n in range(20)]))
    await world.go_to(many.opens)
    await world.go_to(many.closes)
    assert [len(post.files) for post in club.posts if "Answers" in post.title] == [10, 9, 2]


async def test_a_refusing_channel_is_reported_and_holds_up_nobody_else(world, club, week):
    other = await world.server("Elsewhere")
    await other.store(contest())
    world.fail("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await world.go_to(week.opens)
    await world.catch_up()
    assert (len(club.posts), len(other.posts)) == (0, 2)
    assert "cannot post" in club.organiser.inbox[-1]
    assert "cannot post" in await club.organiser.panel("Warnings")
    await world.go_to(world.now() + MINUTE)
    assert titles(club) == ["Week-1 is open", "Monday (Cave)", "Tuesday (Cave)"]


async def test_the_reminder_pings_only_its_opt_in_role(world, club, week):
    role = club.guild.create_role("Reminded", mentionable=True)
    await club.organiser.set(reminder_role=role)
    await world.go_to(week.opens)
    ann = club.join("Ann")
    await ann.press(club.post("is open"), "Remind me")
    assert ann.roles == ["Reminded"]
    await world.go_to(week.closes - DAY)
    assert [pinged.name for pinged in club.post("Last day").message.role_mentions] == ["Reminded"]
    await ann.run("remind")
    assert ann.roles == []


async def test_roles_follow_the_last_week(world, club, week):
    roles = {name: club.guild.create_role(name) for name in ("winner", "grandmaster", "master")}
    await club.organiser.set(**{f"{name}_role": role for name, role in roles.items()})
    second = await club.store(contest("week-2"))
    ann, ben = club.join("Ann"), club.join("Ben")
    await world.go_to(week.opens)
    await ann.solve("monday", KEY, 100)
    await ben.solve("monday", KEY, 200)
    await world.go_to(week.closes)
    assert (ann.roles, ben.roles) == (["grandmaster", "winner"], ["master"])
    await ben.solve("monday", KEY, 900)
    await world.go_to(second.closes)
    assert (ann.roles, ben.roles) == ([], ["winner"])


@pytest.mark.parametrize("leaderboard", ["live", "hidden"])
async def test_a_thread_opens_to_solvers_when_the_leaderboard_does(world, club, week, leaderboard):
    await club.organiser.configure(threads=True, leaderboard=leaderboard)
    await world.go_to(week.opens)
    ann, ben, cat = (club.join(name) for name in ("Ann", "Ben", "Cat"))
    for player, key in ((ann, KEY), (ben, "1,2"), (cat, KEY)):
        await player.solve("monday", key, 100)
    await world.catch_up()
    if leaderboard == "hidden":
        assert not club.threads
        await world.go_to(week.closes)
    assert club.threads == {"Solved: week-1/monday": {ann.id, cat.id}}


async def test_a_week_that_could_never_be_posted_is_kept_for_later(world, club, week):
    await club.organiser.configure(channel=club.guild.create_text_channel("gone"))
    gone = club.guild.channels["gone"]
    world.fail("POST", f"/channels/{gone.id}/messages", status=404, code=10003, times=None)
    await world.go_to(week.opens)
    await world.go_to(week.closes + MINUTE)
    await club.organiser.configure(channel=club.channel)
    await world.go_to(week.closes + 7 * DAY)
    assert titles(club) == ["Week-1 is open", "Monday (Cave)", "Tuesday (Cave)"]
