"""An organiser puts things right."""

import pytest

from bot.core.times import DAY, HOUR, MINUTE
from tests.core.made_up import KEY, contest, puzzle
from tests.discord_ui.files import CAVE, CAVE_KEY, CAVE_LINK, contest_file

MIRRORED = "\n".join(" ".join(reversed(row.split())) for row in CAVE.splitlines())
WHY = {"why": "A test"}


@pytest.fixture
async def week(world, club):
    stored = await club.store(contest(puzzles=[puzzle(), puzzle("tuesday", "1,1")]))
    await world.go_to(stored.opens)
    return stored


@pytest.fixture
def ann(club, week):
    return club.join("Ann")


async def rule(club, command, **options):
    return await club.organiser.rule(command, **options)


async def test_a_claim_is_diagnosed_accepted_at_its_own_time_and_undone(world, club, ann):
    olga = club.organiser
    await ann.press(await ann.solve("monday", "3,22", 100), "Claim")
    await world.go_to(world.now() + HOUR)
    assert "A claim on" in olga.inbox[-1]

    claim = await olga.panel("Claims", "Ann")
    assert "fits row 1, above the marked row" in claim
    proposal = await olga.press(claim, "Accept")
    assert "not ranked → #1, 150 pts" in proposal
    assert "No ranked solves" in await ann.run("leaderboard")
    done = await olga.press(proposal, "Confirm")
    await world.catch_up()
    assert "Now: 1:40, 150 points" in ann.inbox[-1]
    assert "Claims (1)" not in (await olga.panel()).labels

    await olga.press(await olga.fill(await olga.press(done, "Undo"), why="A slip"), "Confirm")
    assert "No ranked solves" in await ann.run("leaderboard")
    log = await olga.panel("Rulings")
    for words in ("(undone)", "A slip", "Olga"):
        assert words in log


async def test_a_rejected_claim_gives_the_player_no_hint(world, club, ann):
    olga = club.organiser
    await ann.press(await ann.solve("monday", "3,22", 100), "Claim")
    claim = await olga.panel("Claims", "Ann")
    await olga.press(await olga.press(claim, "Reject"), "Confirm")
    await world.catch_up()
    assert "The verdict stands" in ann.inbox[-1]
    assert "row" not in ann.inbox[-1]
    assert "Unranked" in await olga.solve("monday", KEY, 60)


async def test_cancel_changes_nothing(club, ann):
    await ann.solve("monday", KEY, 100)
    proposal = await club.organiser.propose("void", puzzle="monday", **WHY)
    await club.organiser.press(proposal, "Cancel")
    assert "150 pts" in await ann.run("leaderboard")
    assert "None yet" in await club.organiser.panel("Rulings")


async def test_accept_asks_which_of_several_entries(club, ann):
    await ann.solve("monday", "1,2", 50)
    await ann.solve("monday", "1,3", 50)
    proposal = await club.organiser.propose("accept", puzzle="monday", player=ann, entry="1,3")
    assert "2:40, 130 points" in proposal
    assert "A test" in proposal


async def test_a_ruling_after_the_close_corrects_the_results_post(world, club, week, ann):
    await ann.solve("monday", KEY, 100)
    await club.join("Ben").solve("monday", "22,21", 200)
    await world.go_to(week.closes)
    assert "Ben" not in club.post("Results")
    await rule(club, "key", puzzle="monday", key="22 21", old="Was wrong")
    results = club.post("Results")
    assert "Ben" in results
    assert "Ann" not in results
    assert "Corrected" in results


async def test_a_new_key_after_the_close_is_edited_into_the_answers_post(world, club, week):
    await world.go_to(week.closes)
    assert KEY in club.post("Answers")
    await rule(club, "key", puzzle="monday", key="22 21", old="Was wrong")
    assert "22,21" in club.post("Answers")
    assert KEY not in club.post("Answers")


async def test_an_erratum_reaches_only_those_who_started(club, ann):
    ben = club.join("Ben")
    await ann.run("start", puzzle="monday")
    assert "R1C1 is a 4" in await club.organiser.propose(
        "erratum", puzzle="monday", text="R1C1 is a 4"
    )
    await rule(club, "erratum", puzzle="monday", text="R1C1 is a 4")
    assert "R1C1 is a 4" in ann.inbox[-1]
    assert "erratum" in club.posts[-1]
    assert not any("R1C1" in post for post in club.posts)
    assert "R1C1 is a 4" in await ben.run("start", puzzle="monday")


@pytest.mark.parametrize("source", [{"grid": CAVE_LINK}, {"grid": CAVE}, {"file": contest_file()}])
async def test_replace_a_misprint(world, club, source):
    olga, ann = club.organiser, club.join("Ann")
    misprint = contest_file(grid=MIRRORED, top="opens: 2026-01-01 00:00")
    await olga.run("organise load", file=misprint)
    await ann.solve("monday", "1,2", 600)
    await world.wait(MINUTE)
    restart = "Restart, for those who have not solved it"
    proposal = await olga.propose("replace", puzzle="monday", clocks=restart, **source)
    assert "Changed: R1C1, R1C2, R1C4" in proposal
    await olga.press(proposal, "Confirm")
    await world.catch_up()
    assert "has been corrected" in await ann.run("answer", answer=CAVE_KEY)
    assert "**0:50**, no penalties" in await ann.solve("monday", CAVE_KEY, 50)


async def test_extend_moves_the_results(world, club, week, ann):
    await rule(club, "extend", closes="2026-01-13 18:00")
    assert "The close has moved" in club.posts[-1]
    await world.go_to(week.closes)
    assert "Rank" in await ann.solve("monday", KEY, 60)
    assert not any("Results" in post for post in club.posts)
    await world.go_to(week.closes + DAY)
    assert "Ann" in club.post("Results")


async def test_set_a_time_disqualify_and_reinstate(club, ann):
    await ann.solve("monday", KEY, 900)
    await rule(club, "time", puzzle="monday", player=ann, time="4:00")
    await rule(club, "disqualify", player=ann)
    assert "No ranked solves" in await club.organiser.run("leaderboard")
    await rule(club, "reinstate", player=ann)
    assert "130 pts · 4:00" in await club.organiser.run("leaderboard")


async def test_a_replacement_keeps_the_keys_lines_and_a_new_key_gets_a_new_card(world, club):
    name, text = contest_file(top="opens: 2026-01-01 00:00")
    text = text.replace(b"rows: [2, 4]", b"columns: [2, 5], kind: shaded")
    await club.organiser.run("organise load", file=(name, text))
    await world.catch_up()
    await rule(club, "replace", puzzle="monday", grid=CAVE_LINK)
    ann = club.join("Ann")
    assert "A (column 2) and B (column 5)" in await ann.press(club.post("Small start"), "Rules")
    await rule(
        club,
        "replace",
        puzzle="monday",
        grid=CAVE_LINK,
        more="genre: cave\nkey: {rows: [1, 4], kind: shaded}",
    )
    _, card = (post for post in club.posts if "Start" in post.labels)
    rules = await ann.press(card, "Rules")
    assert "A (row 1) and B (row 4), give the length of each run of shaded" in rules


async def test_replacing_with_the_same_puzzle_keeps_an_added_key(world, club):
    await club.organiser.run("organise load", file=contest_file(top="opens: 2026-01-01 00:00"))
    await rule(club, "key", puzzle="monday", key="3,3")
    await club.join("Ann").solve("monday", "3,3", 60)
    assert "No result changes" in await rule(club, "replace", puzzle="monday", grid=CAVE_LINK)


async def test_results_that_cannot_be_edited_are_posted_again(world, club, week, ann):
    await ann.solve("monday", KEY, 400)
    await world.go_to(week.closes)
    world.fail("PATCH", f"/channels/{club.channel.id}/messages/*", status=403, code=50001)
    await rule(club, "time", puzzle="monday", player=ann, time="3:00")
    assert "Corrected" in club.posts[-1]


async def test_boxes_that_a_replacing_file_would_override_are_refused(club):
    await club.organiser.run("organise load", file=contest_file(top="opens: 2026-01-01 00:00"))
    options = {"puzzle": "monday", "file": contest_file(), "more": "key: {rows: 1 5}", **WHY}
    assert "brings its own" in await club.organiser.propose("replace", **options)


async def test_confirm_shows_what_changed_and_asks_again(world, club):
    week = await club.store(contest())
    await world.go_to(week.opens)
    await world.go_to(week.closes - MINUTE)
    olga = club.organiser
    shown = await olga.propose("extend", closes="2030-01-01 18:00", why="A test")
    await world.go_to(week.closes)
    again = await olga.press(shown, "Confirm")
    assert "Since the preview: The contest has closed.\nThe answers have been published." in again
    assert "extra time is practice" in again
    assert "in force" in await olga.press(again, "Confirm")
    assert "Unranked" in await club.join("Ann").solve("monday", KEY, 60)
