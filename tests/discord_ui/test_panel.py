"""Organising from the panel alone."""

import pytest

from bot.authoring.proving import generating
from bot.authoring.reading.values import parse_coming
from bot.config import SETTING_READERS
from bot.core.record import contests, series
from bot.core.times import DAY, HOUR, MINUTE, WEEK
from bot.discord_ui.views.settings import PAGES
from tests.core.made_up import KEY, at, contest, puzzle, tiny_png
from tests.discord_ui.driver import Seen, Server, boxes_of
from tests.discord_ui.files import CAVE, CAVE_KEY, CAVE_LINK, contest_file

MONDAY = at("2026-01-05 18:00", "Europe/Berlin")


def posts_in(channel):
    return [Seen(m) for m in channel.history() if m.author.bot and not m.flags.ephemeral]


@pytest.fixture
async def invited(world, monkeypatch):
    monkeypatch.setattr(generating, "WEEK", [generating.Day(6, generating.Difficulty.EASY)] * 7)
    server = Server(world, "New")
    await world.env.settle()
    await world.bot.on_guild_join(world.bot.get_guild(server.id))
    return server


async def run_until(world, end):
    """With a stop at each day's opening."""
    while world.now() < end:
        for _ in ("today", "tomorrow"):
            await world.chores.fill_empty_weeks()
        await world.catch_up()
        await world.go_to(min(end, parse_coming("08:00", "Europe/Berlin", world.now())))


async def test_a_fortnight(world, invited):
    club, olga = invited, invited.organiser
    ann, sue = club.join("Ann"), club.join("Sue")
    daily, events = map(club.guild.create_text_channel, ("daily", "events"))
    await world.env.settle()

    # Three series, one of which comes with a round that has no file.
    offer = club.posts[-1]
    weekly = await olga.retype(offer, "Weekly contest", timezone="Europe/Berlin", autopilot="off")
    corrected = CAVE.replace(". . . . .", ". . . 3 .", 1)
    added = await olga.retype(
        weekly, "Add a puzzle", grid=CAVE, genre="cave", more="key: {rows: 2 4}"
    )
    await olga.retype(await olga.press(added, "Edit"), "Details", title="Grotto")
    form = await olga.panel("New…", "Daily puzzle")
    days = await olga.fill(form, channel=daily, time="8am")
    await olga.retype(
        await olga.press(days, "Settings"), "Autopilot", autopilot_genres="akari, tents"
    )
    form = await olga.panel("New…", "Timed round")
    window = {"opens": "Fri 12:00", "closes": "Sun 22:00", "limit": "30:00"}
    draft = await olga.fill(form, title="Winter Prix", channel=events, **window)
    await world.restart()
    for genre, points in ("hitori", "20"), ("cave", "30"):
        draft = await olga.retype(
            draft, "Generate", genre=genre, size="6", level="easy", points=points
        )
    assert draft.labels == ["Add a puzzle", "Generate", "Announce", "Edit", "All puzzles"]
    await world.catch_up()
    assert not posts_in(events)
    assert "50 points" in await olga.press(draft, "Announce")

    # A submission: one command and three taps.
    await sue.run("setter submit", link="https://example.org/mine", name="Kropki", answer="7")
    await olga.choose((await olga.panel("Submissions", "Kropki")).last, "main series")

    await run_until(world, at("2026-01-02 12:00", "Europe/Berlin"))
    *_, opening = posts_in(events)
    assert "Submit 2" in (await ann.follow(opening, "Begin", "Begin")).labels

    # A misprint.
    await run_until(world, MONDAY)
    await ann.press(club.post("Grotto"), "Start")
    form = await olga.panel("Week 1", "Grotto", "Correct the grid")
    assert boxes_of(form)["grid"].split() == CAVE.split()
    await olga.press(await olga.fill(form, grid=corrected, why="A lost 3"), "Confirm")
    await world.catch_up()
    assert "Changed: R2C4." in ann.inbox[-1]
    assert not [post for post in club.posts if "R2C4" in post]
    assert "Changed: R2C4." in await ann.run("start", puzzle="cave-1")
    assert "Rank: **1**" in await ann.run("answer", puzzle="cave-1", answer=CAVE_KEY)

    await run_until(world, at("2026-01-15 08:00", "Europe/Berlin"))
    assert "Ann" in club.post("Results · Week 1")
    assert "Kropki" in sue.inbox[-1]
    assert [post.embeds[-1].title for post in posts_in(daily)] == ["Akari", "Tents"] * 8


async def test_a_daily_puzzle_runs_two_taps_after_the_invitation(world, invited):
    offer = invited.posts[-1]
    assert "for organisers" in await invited.join("Ann").press(offer, "Daily puzzle")
    await invited.organiser.retype(offer, "Daily puzzle")
    await invited.organiser.set("daily", autopilot_genres="cave")
    await world.chores.fill_empty_weeks()
    await world.chores.warn_of_empty_weeks()
    await world.catch_up()
    assert "Start" in invited.posts[-1].labels
    assert not invited.organiser.inbox


async def test_a_draft_stays_unseen_however_long_it_waits(world, invited):
    olga, ann = invited.organiser, invited.join("Ann")
    posts = len(invited.posts)
    draft = await olga.retype(invited.posts[-1], "Timed round", title="Cup", closes="Sat 12:00")
    await olga.retype(draft, "Add a puzzle", grid=CAVE_LINK, more="key: {rows: 2 4}")
    await olga.retype(draft, "Scoring", verdicts="at-end")
    for now in (HOUR, WEEK):
        await world.go_to(world.now() + now)
        assert "no such puzzle" in await ann.run("start", puzzle="cave-1")
        assert "Cup" not in await ann.run("puzzles")
    assert len(invited.posts) == posts
    refusal = await olga.panel("Cup", "Announce")
    assert "new dates" in refusal
    moved = await olga.retype(refusal, "When", opens="now", closes="Sun 12:00")
    await world.go_to(world.now() + MINUTE)
    assert len(invited.posts) == posts
    await olga.press(moved, "Announce")
    await world.catch_up()
    assert len(invited.posts) == posts + 1
    grids = await ann.follow(invited.posts[-1], "Begin", "Begin")
    assert "**1:00:00** left" in grids
    assert "Correct" not in await ann.run("answer", answer=CAVE_KEY)
    await world.go_to(world.now() + WEEK)
    assert "Ann" in invited.post("Results")


async def test_an_open_puzzles_author_changes_at_once_and_its_standards_by_a_ruling(world, club):
    olga, ann = club.organiser, club.join("Ann")
    await world.go_to((await club.store(contest(puzzles=[puzzle(), puzzle("two")]))).opens)
    await ann.solve("two", KEY, 100)
    assert "By Ada" in await olga.retype(await olga.panel(puzzle="monday"), "Details", author="Ada")
    assert "Unranked" not in await olga.solve("monday", KEY, 60)
    screen = await olga.panel(puzzle="two")
    proposal = await olga.retype(screen, "Scoring", standards="1:00 2:00 3:00", why="Too soft")
    assert "130 points" in proposal
    await olga.press(proposal, "Confirm")
    assert "130 pts" in await ann.run("leaderboard", puzzle="two")


async def test_forms_take_files(world, club):
    olga = club.organiser
    loaded = await olga.retype(await olga.panel("Series: main"), "Load a file", file=contest_file())
    question = await olga.retype(loaded, "Add a puzzle", file=("p.png", tiny_png("")))
    words = {"name": "Maze", "rules": "Get out.", "instruction": "Give the exit.", "answer": "N"}
    words["example"] = "e.png", tiny_png("")
    assert "Maze 1" in await olga.retype(question, "Give its rules and answer", **words)
    await world.go_to(at("2026-01-05 18:00"))
    ann = club.join("Ann")
    assert "Maze 1" in await ann.run("puzzles")
    assert "example.png" in club.post("Maze").files
    assert "Give the exit." in await ann.run("start", puzzle="other-1")


async def test_a_text_file_does_for_a_link(world, club):
    olga, link = (
        club.organiser,
        ("link.txt", f"{CAVE_LINK[:20]}\r\n{CAVE_LINK[20:]}".encode("utf-16")),
    )
    assert "Sent in" in await club.join("Sue").run("setter submit", file=link)
    added = await olga.run("organise add", file=link)
    assert "Saved" in await olga.retype(await olga.press(added, "Edit"), "Grid", file=link)
    await world.wait(WEEK)
    assert "Confirm" in (await olga.propose("replace", puzzle="cave-1", file=link)).labels


async def test_a_press_on_what_has_gone_shows_what_there_is(club):
    await club.store(contest())
    stale = await club.organiser.panel(contest="week-1")
    await club.organiser.panel("Remove", "Remove", contest="week-1")
    refusal = await club.organiser.press(stale, "When")
    assert ("no such contest" in refusal, refusal.title) == (True, "Organising")


async def test_every_setting_is_on_one_page_and_saving_it_untouched_changes_nothing(world, club):
    assert sorted(name for page in PAGES.values() for name in page) == sorted(SETTING_READERS)
    olga = club.organiser
    await olga.configure("daily", autopilot_sizes="6 8", autopilot_genres="tapa")
    before = await world.database.read(series.all_of, club.id)
    for page in PAGES.values():
        first = next(iter(page))
        assert "Saved" in await olga.set("daily", **{first: lambda shown: shown})
    assert await world.database.read(series.all_of, club.id) == before
    await olga.set(points="7")
    assert "Points: **7**" in await olga.panel("Series: daily", "Settings")


async def test_a_full_server_fits_the_screens(world, club):
    olga, long = club.organiser, "*" * 100
    for n in range(series.MAX_SERIES - 1):
        await olga.configure(name := f"{n:02}" + "-s" * 15, slot="weekly")
        for week in range(2):
            await club.store(contest(f"c{n}-{week}", title=long, series=name))
    puzzles = [puzzle(f"p{n}", title=long) for n in range(200)]
    await club.store(contest("big", puzzles, release="daily"))
    await world.wait(5 * DAY)
    assert len((await olga.panel()).options) > 25
    assert "more" in await olga.panel(contest="big")
    assert "Earlier" in (await olga.panel(puzzle="p199")).labels
    assert len(await world.database.read(contests.unclosed, club.id, world.now())) == 23


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Fri 12:00", "2026-01-02 12:00"),
        ("thursday at 9am", "2026-01-08 09:00"),
        ("18:00", "2026-01-01 18:00"),
        ("Fri 2026-01-09 12:00", "2026-01-09 12:00"),
        ("Now", "2026-01-01 10:00"),
    ],
)
def test_a_day_alone_means_the_next(typed, meant):
    zone = "Europe/Berlin"
    assert parse_coming(typed, zone, at("2026-01-01 10:00", zone)) == at(meant, zone)
