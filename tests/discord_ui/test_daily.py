"""A quiet channel: one post a day, and one for a round."""

import re

import pytest

from bot.authoring.proving import steering
from bot.core.calendar import autopilot
from bot.core.errors import RefusedError
from bot.core.record import contests
from bot.core.times import DAY, MINUTE
from bot.discord_ui.board_links import BoardLinks
from bot.passes import Passes
from tests.core.made_up import KEY, contest, puzzle


@pytest.fixture
async def days(world, club):
    await club.organiser.configure(slot="daily")
    made = [
        contest(f"day-{n}", [puzzle("cave-1", title="", fingerprint=f"grid {n}")]) for n in range(3)
    ]
    stored = [await club.store(day) for day in made]
    await world.go_to(stored[0].opens)
    return stored


def titles(post):
    return [embed.title for embed in post.embeds]


async def test_todays_start_stands_under_yesterdays_results(world, club, days):
    ann = club.join("Ann")
    await ann.solve("cave-1", KEY, 60)
    for day in days:
        await world.go_to(day.closes)
    assert [titles(post) for post in club.posts] == [
        ["Cave 1"],
        ["Results · Day-0", "Cave 1"],
        ["Cave 1"],
        ["Answers · Day-2"],
    ]
    assert not [post for post in club.posts if KEY in post or set(post.files) - {"example.png"}]
    assert KEY in await ann.press(club.posts[1], "Last answer")
    [spent] = await world.database.read(contests.puzzles_of, days[0])
    assert spent.public == days[0].closes


async def test_a_correction_keeps_the_days_start(world, club, days):
    ann = club.join("Ann")
    await ann.solve("cave-1", KEY, 60)
    await world.go_to(days[0].closes)
    await club.organiser.rule("time", puzzle="day-0/cave-1", player=ann, time="4:00")
    _, today = club.posts
    assert "4:00" in today
    assert (await ann.press(today, "Start")).files


async def test_a_failed_day_is_posted_once_and_whole(world, club, days):
    await club.join("Ann").solve("cave-1", KEY, 60)
    world.fail("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await world.go_to(days[0].closes)
    await world.go_to(days[0].closes + MINUTE)
    assert [titles(post) for post in club.posts[1:]] == [["Results · Day-0", "Cave 1"]]


async def test_a_day_can_stay_open_and_each_cards_command_works(world, club, days):
    await club.organiser.configure(days_open=5)
    await world.go_to(days[2].opens)
    open_now = await world.database.read(contests.unclosed, club.id, world.now())
    assert [(c.opens, c.closes) for c in open_now] == [
        (d.opens, d.opens + 5 * DAY) for d in days[1:]
    ]
    ann = club.join("Ann")
    for post in club.posts[1:]:
        [named] = re.findall(r"/start ([\w/-]+)", post.text)
        assert "Rank: **1**" in await ann.solve(named, KEY, 60)
    await world.go_to(days[2].opens + 4 * DAY - MINUTE)
    assert len(club.posts) == 3


async def test_a_round_opens_with_one_post(world, club):
    window = {"opens": world.now(), "closes": world.now() + DAY, "limit": 30 * MINUTE}
    await club.store(contest("gp", [puzzle(f"p{n}") for n in range(9)], **window))
    await world.catch_up()
    [post] = club.posts
    assert list(post.files) == ["gp-instructions.pdf"]
    ann = club.join("Ann")
    assert "Rules" in await ann.choose(post, "P8")
    assert (await ann.press(await ann.press(post, "Begin"), "Begin (30:00)")).files


async def test_the_board_does_not_part_a_rounds_buttons(world, club):
    world.bot.board_links = BoardLinks(Passes("https://example.org", b"key"))
    window = {"opens": world.now(), "closes": world.now() + DAY, "limit": 30 * MINUTE}
    await club.store(contest("gp", [puzzle(f"p{n}", board="any") for n in range(9)], **window))
    ann = club.join("Ann")
    grids = await ann.follow(await ann.run("start", puzzle="p0"), "Begin")
    submits = [n for n, c in enumerate(grids.controls) if (c.custom_id or "").startswith("submit:")]
    assert (grids.labels[0], submits) == ("Solve here", [*range(1, 10)])


async def test_autopilot_is_steered_and_takes_genres_in_turn(world, club):
    await club.organiser.configure(
        slot="daily",
        autopilot=True,
        autopilot_genres="Sudoku, masyu, four winds",
        autopilot_sizes="6x6 9x9",
        autopilot_difficulty="easy easy easy medium hard hard easy",
    )
    ordered = []
    for n in range(5):
        [vacancy] = await world.database.read(autopilot.wanting, world.now())
        order = next(steering.orders(vacancy, *steering.days(vacancy), steering.rota(vacancy)))
        ordered.append((order.genre.name, order.grid.rows, order.difficulty.value))
        made = puzzle(order.genre.name, genre=order.genre.name, fingerprint=str(n))
        await world.database.write(autopilot.fill, vacancy, [made], world.now())
        await world.go_to(max(world.now(), vacancy.closes - DAY))
    assert ordered == [  # What is left of Wednesday's day, then Thursday to Sunday
        ("sudoku", 6, "medium"),
        ("masyu", 6, "medium"),
        ("four-winds", 9, "hard"),
        ("sudoku", 9, "hard"),
        ("masyu", 9, "easy"),
    ]
    [vacancy] = await world.database.read(autopilot.wanting, world.now())
    with pytest.raises(RefusedError, match="before"):
        await world.database.write(autopilot.fill, vacancy, [made], world.now())
