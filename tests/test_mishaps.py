"""Things that have gone wrong in other people's contests, each tried on the real bot."""

import asyncio
import io
import re

import pytest
from PIL import Image, ImageChops

from bot.core.errors import RefusedError
from bot.core.judging import practice
from bot.core.playing import answering
from bot.core.record.lookup import Visit
from bot.core.times import DAY, HOUR, SECOND, WEEK, instant
from tests.core.made_up import KEY, at, contest, pictured, puzzle
from tests.discord_ui.conftest import club, workshop, world
from tests.discord_ui.files import CAVE, CAVE_KEY, CAVE_LINK

__all__ = ["club", "workshop", "world"]  # Fixtures.


async def open_week(club, puzzles=None, slug="week-1", **fields):
    now = club.world.now()
    opened = await club.store(contest(slug, puzzles, opens=now, closes=now + WEEK, **fields))
    await club.world.catch_up()
    return opened


async def proved(world, **fields):
    return await world.workshop.prove_puzzle({"id": "monday", "genre": "cave", **fields})


async def repair(club, command, **options):
    proposal = await club.organiser.propose(command, why="Fairness", **options)
    await club.organiser.press(proposal, "Confirm")
    await club.world.catch_up()


@pytest.fixture
async def week(club):
    return await open_week(club)


@pytest.fixture
def ann(club):
    return club.join("Ann")


@pytest.fixture
def ben(club):
    return club.join("Ben")


@pytest.fixture
async def crowd(club, week):
    """Twenty-three solvers, fastest first."""
    people = [club.join(f"Solver{n:02}") for n in range(1, 24)]
    for n, person in enumerate(people):
        await person.solve("monday", KEY, 40 + n)
    return people


async def test_twelve_may_be_typed_in_full_or_as_its_last_digit(world, club, ann, ben):
    wide = await proved(world, grid="12" + " ." * 11, key={"rows": "1", "kind": "unshaded"})
    await open_week(club, [wide])
    assert "Correct" in await ann.solve("monday", "12", 30)
    assert "Correct" in await ben.solve("monday", "2", 30)


async def test_the_card_works_an_example_before_start(world, club):
    made = await proved(world, grid=CAVE)
    await open_week(club, [made])
    card = await club.join("Ann").press(club.post("Cave"), "Rules")
    assert "so the key is" in card
    assert await card.files["example.png"].read() == made.pictures.example


async def test_the_row_above_is_wrong_and_a_claim_says_which_row_it_fits(world, club, ann):
    above = await proved(world, grid=CAVE, key={"rows": "1"})
    await open_week(club, [await proved(world, grid=CAVE, key={"rows": "2"})])
    verdict = await ann.solve("monday", above.sheet.key.canonical, 30)
    assert verdict.title.startswith("Wrong")
    assert "row 1" not in verdict
    await ann.press(verdict, "Claim")
    claim = await club.organiser.panel("Claims", "Ann")
    assert "fits row 1" in claim


async def test_a_long_key_is_never_cut(club, ann):
    key = "ABCDEFGHIJ" * 399
    await open_week(club, [pictured(f"{key}Z")])
    grid = await ann.run("start", puzzle="monday")
    form = await ann.press(grid, "Submit")
    assert "max_length" not in repr(form.modal)
    assert "Wrong" in await ann.fill(form, answer=f"{key}Y")
    assert "Correct" in await ann.fill(await ann.press(grid, "Submit"), answer=f"{key}Z")


async def test_the_arrows_move_with_the_lines_of_the_key(world):
    async def picture(row):
        made = await proved(world, grid=CAVE, key={"rows": str(row)})
        return Image.open(io.BytesIO(made.pictures.puzzle)).convert("L")

    top, *others = [await picture(row) for row in (1, 2, 3, 5)]
    # Each differs from the first picture as far down as its own arrow.
    second, third, fifth = (ImageChops.difference(top, other).getbbox()[3] for other in others)
    assert third > second
    assert fifth - third == pytest.approx(2 * (third - second), abs=2)


@pytest.mark.parametrize(
    ("command", "options", "told", "points"),
    [
        ("erratum", {"text": "R1C4 is a 4"}, "R1C4 is a 4", False),
        ("key", {"key": CAVE_KEY}, "Now: 1:00, 150 points", True),
        ("replace", {"grid": CAVE_LINK, "more": "key: {rows: 2 4}"}, "has been corrected", True),
        ("void", {}, "unranked", False),
    ],
)
async def test_a_misprint_found_late_can_be_mended(
    club, week, ann, ben, command, options, told, points
):
    await ann.solve("monday", CAVE_KEY, 60)
    await club.world.wait(12 * HOUR)
    await repair(club, command, puzzle="monday", **options)
    assert told in ann.inbox[-1]
    assert not ben.inbox
    assert ("150 pts" in await ben.run("leaderboard")) == points


async def test_a_wrong_stored_key_is_rejudged_both_ways(club, week, ann, ben):
    await ann.solve("monday", "1,1", 70)
    await ann.solve("monday", "1,2", 70)
    await ben.solve("monday", KEY, 30)
    await repair(club, "key", puzzle="monday", key="1,1", old="Was wrong")
    assert "Now: 1:10, 150 points" in ann.inbox[-1]
    assert "Now: unsolved, 1 wrong" in ben.inbox[-1]


async def test_an_accepted_entry_is_timed_when_it_was_sent(world, club, week, ann):
    await ann.solve("monday", "1,1", 70)
    await world.wait(2 * DAY)
    await repair(club, "accept", puzzle="monday", player=ann)
    assert "Ann · 150 pts · 1:10" in await club.organiser.run("leaderboard")


async def test_results_come_at_the_close_and_follow_a_ruling(world, club, week, ann):
    await ann.solve("monday", KEY, 70)
    await world.go_to(week.closes)
    assert instant(club.post("Results").message.created_at) - week.closes < 5 * SECOND
    await repair(club, "time", puzzle="monday", player=ann, time="9:00")
    assert "Ann · 115 pts · 9:00" in club.post("Results")


async def test_an_impossibly_fast_solve_is_flagged_in_private_and_stands(world, club, week, ann):
    posts = len(club.posts)
    assert "Rank: **1**" in await ann.solve("monday", KEY, 3)
    await world.catch_up()
    assert "unusually fast" in club.organiser.inbox[-1]
    assert "Ann: week-1/monday in 0:03" in await club.organiser.panel("Warnings")
    assert (len(club.posts), ann.inbox) == (posts, [])


async def test_with_a_hidden_leaderboard_no_view_changes_when_others_solve(club, ann, ben):
    await open_week(club, leaderboard="hidden")

    async def views():
        seen = [
            await ben.run("leaderboard", view=v) for v in ("week", "season", "all-time", "rating")
        ]
        seen += [await ben.run("leaderboard", puzzle="monday"), await ben.run("puzzles")]
        seen += [
            await ben.run("stats", player=ann),
            await club.organiser.panel("Export", contest="week-1"),
        ]
        return [repr(view) for view in (*seen, *club.posts)]

    before = await views()
    await ann.solve("monday", KEY, 70)
    await club.world.catch_up()
    assert await views() == before


async def test_an_unreleased_id_is_an_unknown_id(club, ann):
    await open_week(club, [puzzle(), puzzle("tuesday")], release="daily")
    await club.store(contest("week-2", [puzzle("secret")]))
    for command, options in (("start", {}), ("answer", {"answer": KEY}), ("leaderboard", {})):
        names = ("tuesday", "secret", "week-2/secret", "nothing")
        assert len({(await ann.run(command, puzzle=name, **options)).text for name in names}) == 1
        assert await ann.suggestions(command, "puzzle") == ["monday"]
    assert await ann.suggestions("leaderboard", "contest") == ["week-1"]


async def test_a_burst_of_clicks_is_one_penalty_and_one_solve(world, club, week, ann):
    await ann.run("start", puzzle="monday")
    now = world.now()
    for burst, typed in enumerate(("1,1", KEY), 1):
        clicks = [
            Visit(club.id, ann.id, now + burst * 20_000, burst * 10 + n // 2) for n in range(6)
        ]
        await asyncio.gather(
            *(world.database.write(answering.answer, c, "monday", typed) for c in clicks)
        )
    assert "Ann · 150 pts · 1:40 · 1 solved" in await club.organiser.run("leaderboard")


async def test_the_weekly_slot_keeps_its_hour_when_the_clocks_change(world, club):
    await world.wait(at("2026-03-20") - world.now())
    await club.organiser.configure(timezone="Europe/London")
    weeks = [await club.store(contest(slug)) for slug in ("winter", "summer")]
    assert [week.opens for week in weeks] == [at("2026-03-23 18:00"), at("2026-03-30 17:00")]


async def test_closed_direct_messages_stop_nobody_else_being_told(world, club, week, ann, ben):
    for player in (ann, ben):
        await player.run("start", puzzle="monday")
    closed = ann.actor.user.dm_channel.id
    world.fail("POST", f"/channels/{closed}/messages", status=403, code=50007)
    await repair(club, "erratum", puzzle="monday", text="R1C4 is a 4")
    assert (len(ann.inbox), len(ben.inbox)) == (0, 1)
    assert "R1C4 is a 4" in await ann.run("start", puzzle="monday")


async def test_only_a_practice_clock_pauses(world, week, ann):
    assert "Pause" not in (await ann.run("start", puzzle="monday")).labels
    with pytest.raises(RefusedError, match="runs on"):
        await world.database.write(practice.pause, Visit(week.guild, ann.id, world.now()), "monday")
    await world.go_to(week.closes)
    assert "Paused" in await ann.press(await ann.run("start", puzzle="monday"), "Pause")


def names_on(page):
    return [int(number) for number in re.findall(r"Solver(\d\d)", page.text)]


async def test_a_long_leaderboard_comes_in_pages(club, crowd):
    pages = [await club.organiser.run("leaderboard")]
    for _ in range(2):
        pages.append(await club.organiser.press(pages[-1], "Next"))
        assert len(names_on(pages[-1])) <= 10
    assert [number for page in pages for number in names_on(page)] == list(range(1, 24))


async def test_the_player_in_21st_place_sees_the_top_ten_and_their_neighbours(crowd):
    assert names_on(await crowd[20].run("leaderboard")) == [*range(1, 11), 20, 21, 22]


async def test_two_players_with_one_name_have_a_row_each(club, week):
    for seconds in (50, 200):
        await club.join("Alex").solve("monday", KEY, seconds)
    board = await club.organiser.run("leaderboard")
    assert re.findall(r"Alex · (\d+) pts", board.text) == ["150", "130"]


async def test_a_thread_takes_in_each_player_as_they_solve(world, club, ann, ben):
    await club.organiser.configure(threads=True)
    await open_week(club)
    await ann.solve("monday", KEY, 70)
    await ben.solve("monday", "1,1", 70)
    await world.catch_up()
    assert list(club.threads.values()) == [{ann.id}]
    await ben.run("answer", answer=KEY)
    await world.catch_up()
    assert list(club.threads.values()) == [{ann.id, ben.id}]


async def test_buttons_and_an_open_form_work_after_a_restart(world, club, week, ann, ben):
    form = await ann.press(await ann.press(club.post("Monday"), "Start"), "Submit")
    await world.restart()
    assert "Correct" in await ann.fill(form, answer=KEY)
    assert "puzzle.png" in (await ben.press(club.post("Monday"), "Start")).files


async def test_another_week_played_never_lowers_season_points(world, club, ann):
    await club.organiser.configure(season_best=2)
    points = []
    for n, worth in enumerate((100, 10, 2, 50)):
        opened = await open_week(club, [puzzle(points=worth, fingerprint=str(n))], f"week-{n}")
        await ann.solve("monday", KEY, 700)
        await world.go_to(opened.closes)
        points += re.findall(r"(\d+) pts", (await ann.run("leaderboard", view="season")).text)
    assert points == ["100", "110", "110", "150"]


@pytest.mark.parametrize("solvers", [0, 1, 2])
async def test_ratings_work_for_the_smallest_fields(world, club, week, solvers):
    for n in range(solvers):
        await club.join(f"Solver{n:02}").solve("monday", KEY, 60 + n)
    await world.go_to(week.closes)
    board = await club.organiser.run("leaderboard", view="rating")
    ratings = [int(number) for number in re.findall(r"Solver\d\d · (\d+)", board.text)]
    assert [rating > 1000 for rating in ratings] == [[], [False], [True, False]][solvers]
