"""Word of one's own result, and of a streak in danger."""

import pytest

from bot.core.calendar import timeline
from bot.core.playing import privacy
from bot.core.times import HOUR, MINUTE, WEEK
from tests.core.made_up import KEY, contest

ASK, STOP = "Send me my results", "Stop these messages"


async def subscriber(club, name):
    person = club.join(name)
    await person.press(await person.run("stats"), ASK)
    return person


async def open_week(world, club):
    week = await club.store(contest(opens=world.now(), closes=world.now() + WEEK))
    await world.catch_up()
    return week


@pytest.mark.parametrize("terms", [{"leaderboard": "hidden"}, {"verdicts": "at-end"}])
async def test_the_result_comes_once_at_the_close_to_those_who_asked(world, club, terms):
    await club.organiser.configure(**terms)
    week = await open_week(world, club)
    ann, ben, cat, idle = [await subscriber(club, name) for name in ("Ann", "Ben", "Cat", "Idle")]
    dan = club.join("Dan")
    for person, key, seconds in [(ann, KEY, 60), (ben, KEY, 400), (cat, "1,1", 9), (dan, KEY, 200)]:
        await person.solve("monday", key, seconds)
    await world.go_to(week.closes - MINUTE)
    assert not ann.inbox
    await world.go_to(week.closes)
    await world.restart()
    await world.go_to(week.closes + HOUR)
    [won], [third], [unsolved] = ann.inbox, ben.inbox, cat.inbox
    assert "**1** of 3 🏆 · 150 points" in won
    assert "Monday: 1:00, Grandmaster" in won
    rating = int((await ann.run("stats")).text.split("Rating: **")[1][:4])
    assert f"Rating: **{rating}** (+{rating - 1000})" in won
    assert "**3** of 3 · 115 points" in third
    assert "No ranked solve" in unsolved
    assert not dan.inbox + idle.inbox


async def test_the_result_waits_for_the_ratings(world, club):
    week = await open_week(world, club)
    ann = await subscriber(club, "Ann")
    await ann.solve("monday", KEY, 60)
    await world.wait(week.closes - world.now())
    await world.database.write(timeline.tick, world.now())
    await world.chores.postman.set_out()
    await world.chores.postman.finish()
    assert not ann.inbox
    await world.go_to(week.closes + MINUTE)
    assert "**1** of 1" in ann.inbox[0]


async def test_a_streak_in_danger_brings_one_warning_and_a_press_stops_all(world, club):
    await club.organiser.configure(slot="daily")
    days = [await club.store(contest(f"day-{n}")) for n in range(3)]
    people = [await subscriber(club, name) for name in ("Ann", "Ben", "Cat", "Dan", "Eve")]
    ann, ben, _, dan, eve = people
    for day, solvers in zip(days, [[ann, ben, dan, eve], people, [ben]], strict=True):
        await world.go_to(day.opens)
        for person in solvers:
            await person.solve(f"{day.slug}/monday", KEY, 60)
    await dan.press(dan.inbox[-1], STOP)
    await eve.run("start", puzzle="day-2/monday")
    await eve.press(await eve.run("giveup", puzzle="day-2/monday"), "Give up")
    for before in (3 * HOUR, HOUR, 0):
        await world.go_to(days[2].closes - before)
    warned = [[m for m in person.inbox if "Keep your streak" in m] for person in people]
    assert [len(each) for each in warned] == [1, 0, 0, 0, 0]
    assert "2 days in a row" in warned[0][0]


async def test_where_verdicts_wait_only_whoever_has_no_entry_in_is_warned(world, club):
    await club.organiser.configure(slot="daily", verdicts="at-end")
    days = [await club.store(contest(f"day-{n}")) for n in range(3)]
    people = [await subscriber(club, name) for name in ("Right", "Wrong", "Away")]
    for day, keys in zip(days, [[KEY] * 3, [KEY] * 3, [KEY, "1,1"]], strict=True):
        await world.go_to(day.opens)
        for person, key in zip(people, keys, strict=False):
            await person.solve(f"{day.slug}/monday", key, 60)
    await world.go_to(days[2].closes - HOUR)
    assert [sum("2 days in a row" in m for m in person.inbox) for person in people] == [0, 0, 1]


async def test_closed_direct_messages_trouble_nobody(world, club):
    week = await open_week(world, club)
    ann = await subscriber(club, "Ann")
    await ann.solve("monday", KEY, 60)
    world.fail("POST", "/users/@me/channels", status=403, code=50007)
    await world.go_to(week.closes)
    await world.go_to(week.closes + HOUR)
    assert not ann.inbox + club.organiser.inbox


async def test_export_and_deletion_cover_it(world, club):
    ann = await subscriber(club, "Ann")
    assert (await world.database.read(privacy.export, ann.id))["subscribers"]
    await world.database.write(privacy.delete, ann.id, world.now())
    assert not (await world.database.read(privacy.export, ann.id))["subscribers"]
