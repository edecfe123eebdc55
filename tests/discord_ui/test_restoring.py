"""The database goes back in time, and the channel does not."""

import sqlite3
from contextlib import closing

import pytest

from bot.core.times import DAY, HOUR
from tests.core.made_up import KEY, contest, puzzle


@pytest.fixture
def snapshot(world):
    """Gives the function that rolls the database back, leaving no sign, as a disk's would."""

    def take():
        with closing(sqlite3.connect(world.config.database)) as live:
            live.backup(kept := sqlite3.connect(":memory:"))

        async def roll_back():
            with closing(kept), closing(sqlite3.connect(world.config.database)) as live:
                kept.backup(live)
            await world.restart()
            await world.catch_up()

        return roll_back

    return take


def open_now(world, slug, grid):
    return contest(slug, [grid], opens=world.now(), closes=world.now() + HOUR)


async def test_a_week_whose_answers_are_in_the_channel_does_not_run_again(world, club, snapshot):
    week = await club.store(contest())
    roll_back = snapshot()
    await world.go_to(week.opens)
    await world.go_to(week.closes)
    posts = len(club.posts)
    await roll_back()
    await world.go_to(week.closes + 8 * DAY)
    assert len(club.posts) == posts
    assert any("is held" in message for message in club.organiser.inbox)


async def test_a_lost_contest_is_known_by_its_grids_and_its_buttons_are_gone(world, club, snapshot):
    await club.store(open_now(world, "kept", puzzle("kept", "1,1")))
    await world.catch_up()
    roll_back = snapshot()
    lost = await club.store(open_now(world, "lost", puzzle()))
    await world.catch_up()
    await world.go_to(lost.closes)
    card, ann = club.post("Monday"), club.join("Ann")
    await roll_back()

    await club.store(open_now(world, "again", puzzle()))
    assert "no such puzzle" in await ann.press(card, "Start")
    assert "Practice" in await ann.press(club.post("Kept (Cave)"), "Start")
    assert "answer has been published" in await ann.solve("monday", KEY, 60)
    assert "is ranked" in await club.organiser.panel("Rank it", "Rank it", contest="again")
    assert "Points: 100" in await club.join("Ben").solve("monday", KEY, 60)
