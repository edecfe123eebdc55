"""Series, as organisers and players meet them."""

from bot.core.ranking import recap
from bot.core.record import contests
from bot.core.times import DAY, MINUTE, SECOND, WEEK
from tests.core.made_up import KEY, contest, puzzle
from tests.discord_ui.driver import Seen
from tests.discord_ui.files import CAVE_LINK, contest_file


def posts_in(channel):
    return [Seen(m) for m in channel.history() if m.author.bot and not m.flags.ephemeral]


def titled(channel, words):
    return [post for post in posts_in(channel) if words in post.title]


async def test_a_daily_series_a_week_and_a_round_run_together_through_restarts(world, club):
    olga, ann, ben = club.organiser, club.join("Ann"), club.join("Ben")
    daily, events = map(club.guild.create_text_channel, ("daily", "events"))
    role = club.guild.create_role("Daily", mentionable=True)
    week = await club.store(contest("week", [puzzle("mon"), puzzle("tue")]))
    await world.go_to(week.opens - MINUTE)
    await olga.configure("daily", channel=daily, ping_role=role)
    await olga.configure("events", channel=events)
    for day in range(4):
        await club.store(contest(f"day-{day}", [puzzle(f"d{day}")], series="daily"))
    window = {"opens": week.opens + DAY, "closes": week.opens + 3 * DAY}
    terms = {"series": "events", "limit": 30 * MINUTE, "time_bonus": 10}
    set_of_two = [puzzle("a", points=20), puzzle("b", points=30)]
    await club.store(contest("gp", set_of_two, **window | terms))
    following = await club.store(contest("next-week", [puzzle("wed")]))
    assert following.opens == week.opens + WEEK

    await world.go_to(week.opens)
    [opening] = posts_in(daily)
    assert opening.message.content == f"<@&{role.id}>"
    await ann.press(opening, "Ping me")
    assert "Daily" in ann.roles
    assert "Streak: **1 day**" in await ann.solve("d0", KEY, 60)
    await ben.solve("d0", KEY, 200)
    await ben.run("start", puzzle="mon")

    await world.wait(DAY)
    await world.restart()
    await world.catch_up()
    await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    await ann.run("start", puzzle="d1")
    await world.wait(MINUTE + 10 * SECOND)
    await world.restart()
    assert "Streak: **2 days**" in await ann.tell_bot(f"d1: {KEY}")
    await ann.run("answer", puzzle="a", answer=KEY)
    assert "**330 points**" in await ann.run("answer", puzzle="b", answer=KEY)
    assert "Streak" not in await ben.run("answer", puzzle="mon", answer=KEY)

    await world.go_to(week.opens + 2 * DAY)
    await world.chores.warn_of_empty_weeks()
    await world.restart()
    await world.catch_up()
    assert sum("series daily for the day" in message for message in olga.inbox) == 1
    await ann.solve("d2", KEY, 60)
    assert "Daily streak in daily: 3 days in a row" in await ann.run("stats")
    assert "Daily streak in daily: 0 days in a row" in await ben.run("stats")

    for day in (3, 4, 7):
        await world.go_to(week.opens + day * DAY)
        await world.restart()
    await world.catch_up()
    expected = {
        daily: [f"Results · Day-{day}" for day in range(3)],
        events: ["Results · Gp"],
        club.channel: ["Results · Week"],
    }
    for channel, results in expected.items():
        assert [post.title for post in titled(channel, "Results")] == results
    assert [p.title for p in titled(club.channel, "is open")] == [
        "Week is open",
        "Next-Week is open",
    ]
    assert "Ann · 330 pts" in titled(events, "Results")[0]
    assert "gp-instructions.pdf" in posts_in(events)[0].files
    season = await ben.press(titled(daily, "Results")[0], "Season")
    assert "daily · Season 1" in season.title
    assert "Ann · 450 pts · 3 contests" in season
    main = await ben.run("leaderboard", view="season")
    assert ("Ben" in main, "Ann" in main) == (True, False)
    assert "330 pts" in await ben.run("leaderboard", series="events")


async def test_an_organiser_runs_a_daily_series_from_a_phone(world, club):
    olga, ann = club.organiser, club.join("Ann")
    made = await olga.fill(await olga.panel("New…", "Daily puzzle"), time="08:00", autopilot="off")
    assert "Every day at 08:00" in made
    assert await ann.suggestions("leaderboard", "series") == ["main", "daily"]
    assert "Choose from: main, daily" in await ann.run("leaderboard", series="dialy")
    assert "daily-1/cave-1" in await olga.run("organise add", link=CAVE_LINK, series="daily")
    assert "Points: **10**" in await olga.set("daily", points="10")
    assert "Points: **100**" in await olga.panel("Series: main", "Settings")
    assert "Needs puzzles for" in await olga.panel()
    assert "has contests" in await olga.follow(made, "Remove", "Remove")
    await olga.retype(await olga.panel(contest="daily-1"), "When", series="main")
    assert "daily ·" not in await olga.panel("Series: daily", "Remove", "Remove")


async def test_a_file_makes_the_series_that_it_names(club):
    loaded = await club.organiser.run("organise load", file=contest_file(top="series: daily"))
    assert "no series daily, so I made it" in loaded
    assert "week-1 · daily" in loaded


async def test_the_daily_sample_gives_a_puzzle_a_day(world, club):
    loaded = await club.organiser.run("organise load", sample=True, series="daily")
    [stored] = await world.database.read(contests.unclosed, club.id, world.now())
    puzzles = await world.database.read(recap.answers, stored.id)
    assert [p.opens - stored.opens for p, _ in puzzles] == [day * DAY for day in range(5)]
    assert len(loaded.options) == 5
