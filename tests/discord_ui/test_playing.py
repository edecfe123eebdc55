"""A player's journeys, through real discord.py."""

import pytest

from bot.core.times import DAY, MINUTE, SECOND, WEEK
from tests.core.made_up import KEY, contest, puzzle

TUESDAY_KEY = "13,4"


@pytest.fixture
async def week(world, club):
    puzzles = [
        puzzle(author="Ada", opus="7", theme="Stairs"),
        puzzle("tuesday", TUESDAY_KEY),
        puzzle("sunday", "5,5", opens=world.now() + 6 * DAY),
    ]
    stored = await club.store(
        contest(puzzles=puzzles, opens=world.now(), closes=world.now() + WEEK)
    )
    await world.catch_up()
    return stored


@pytest.fixture
def ann(club, week):
    return club.join("Ann")


async def test_the_card_tells_all_but_the_grid(club, ann):
    card = club.post("Monday")
    for words in ("By Ada", "Opus 7", "Theme: Stairs", "||2:00||", "on the same clock"):
        assert words in card
    assert card.labels[:2] == ["Rules", "Start"]
    rules = await ann.press(card, "Rules")
    for words in ("Shade some", "rows A and B", "adds 1:00"):
        assert words in rules
    assert list(card.files) == list(rules.files) == ["example.png"]
    assert "Start that puzzle first" in await ann.run("answer", answer=KEY, puzzle="monday")
    assert "puzzle.png" in (await ann.press(rules, "Start")).files


async def test_start_submit_and_verdict(world, club, ann):
    grid = await ann.press(club.post("Monday"), "Start")
    assert (await grid.files["puzzle.png"].read()).endswith(b"grid of monday 21,22")
    await world.wait(90 * SECOND)
    wrong = await ann.fill(await ann.press(grid, "Submit"), answer="21,11")
    assert wrong.title.startswith("Wrong")
    await world.wait(30 * SECOND)
    right = await ann.fill(await ann.press(wrong, "Submit"), answer="||21, 22||")
    for words in ("**3:00**", "1 wrong entry", "**Master**", "**1** of 1"):
        assert words in right
    assert "1:00 faster would have been Grandmaster (2:00)" in right
    assert "100 + 30 (30% for Master) = 130" in right


async def test_buttons_forms_and_the_clock_survive_a_restart(world, club, ann):
    grid = await ann.press(club.post("Monday"), "Start")
    form = await ann.press(grid, "Submit")
    await world.wait(MINUTE)
    await world.restart()
    await ann.press(club.post("Monday"), "Start")
    await world.wait(MINUTE)
    assert "**2:00**" in await ann.fill(form, answer=KEY)


async def test_two_players_can_have_the_form_open(club, ann):
    players = [ann, club.join("Ben")]
    forms = [await p.press(await p.run("start", puzzle="monday"), "Submit") for p in players]
    for player, form in zip(players, forms, strict=True):
        assert "Correct" in await player.fill(form, answer=KEY)


async def test_without_start_right_and_wrong_get_the_same_words(ann):
    right = await ann.run("answer", answer=KEY, puzzle="monday")
    wrong = await ann.run("answer", answer="1,1", puzzle="monday")
    assert right.text == wrong.text
    assert "Start that puzzle first" in right


async def test_a_direct_message_is_an_answer(world, ann):
    assert "no puzzle running" in await ann.tell_bot(KEY)
    await ann.run("start", puzzle="monday")
    assert "Malformed" in await ann.tell_bot("thanks!")
    wrong = await ann.tell_bot("1,1")
    assert "with the organisers" in await ann.press(wrong, "Claim")
    await world.wait(45 * SECOND)
    assert "**1:45**" in await ann.tell_bot(KEY)


async def test_an_unclear_answer_keeps_its_time_while_we_ask(world, ann):
    await ann.run("start", puzzle="monday")
    await ann.run("start", puzzle="tuesday")
    await world.wait(MINUTE)
    question = await ann.tell_bot(TUESDAY_KEY)
    await world.wait(MINUTE // 2)
    assert "**1:00**" in await ann.choose(question, "Tuesday")
    assert "Correct" in await ann.run("answer", answer=KEY)


async def test_a_direct_message_can_name_its_puzzle(ann):
    await ann.run("start", puzzle="monday")
    await ann.run("start", puzzle="tuesday")
    assert "Correct · Tuesday" in await ann.tell_bot(f"Tuesday: {TUESDAY_KEY}")


async def test_a_command_sent_as_text_is_read_as_its_answer(ann):
    await ann.run("start", puzzle="monday")
    assert "Correct" in await ann.tell_bot(f"/answer answer: {KEY}")


async def test_a_wrong_entry_after_the_close_is_not_told_of_a_penalty(world, week, ann):
    await ann.run("start", puzzle="monday")
    await world.go_to(week.closes)
    assert "has closed" in await ann.run("answer", answer="3,3")


async def test_a_public_answer_is_removed_and_not_judged(world, club, ann):
    await ann.run("start", puzzle="monday")
    await ann.say(f"{world.bot.user.mention} {KEY}")
    assert not any(KEY in message.content for message in club.channel.history())
    assert "Send answers privately" in club.posts[-1]
    assert "No ranked solves" in await ann.run("leaderboard")


async def test_a_public_answer_that_cannot_be_removed(world, club, ann):
    world.fail("DELETE", "/channels/*/messages/*", status=403, code=50013)
    await ann.say(f"{world.bot.user.mention} {KEY}")
    assert "Please delete it" in club.posts[-1]


async def test_other_talk_is_left_alone(club, ann):
    before = len(club.posts)
    await ann.say("12,3 was hard")
    assert len(club.posts) == before


async def test_an_unreleased_puzzle_is_as_unknown_as_any(ann):
    for command in ("start", "review", "leaderboard"):
        unreleased = await ann.run(command, puzzle="sunday")
        assert unreleased.text == (await ann.run(command, puzzle="nonsense")).text
    assert await ann.suggestions("start", "puzzle") == ["monday", "tuesday"]
    assert "Sunday" not in await ann.run("puzzles")


async def test_a_refused_start_does_not_run_the_clock(world, ann):
    world.fail("POST", "/interactions/*", status=404, code=10062)
    await ann.actor.slash(ann.server.channel, "start", puzzle="monday")
    await world.wait(DAY)
    assert "**0:30**" in await ann.solve("monday", KEY, 30)


async def test_a_start_that_may_have_been_seen_keeps_its_clock(world, ann):
    world.fail("POST", "/interactions/*", status=503)
    await ann.actor.slash(ann.server.channel, "start", puzzle="monday")
    await world.wait(MINUTE)
    assert "**1:30**" in await ann.solve("monday", KEY, 30)


async def test_guessing_brings_a_wait(world, ann):
    await ann.run("start", puzzle="monday")
    for guess in ("1,1", "1,2", "1,3"):
        verdict = await ann.run("answer", answer=guess)
    assert "answer again" in verdict
    assert "Please wait" in await ann.run("answer", answer=KEY)
    await world.wait(30 * SECOND)
    assert "**3:30**" in await ann.run("answer", answer=KEY)


async def test_the_leaderboard_has_pages_and_the_own_row(club, week):
    players = [club.join(f"P{n:02}") for n in range(1, 23)]
    for n, player in enumerate(players):
        await player.solve("monday", KEY, 700 + n)
    first = await players[20].run("leaderboard")
    shown = [f"P{n:02}" for n in range(1, 23) if f"P{n:02}" in first]
    assert shown == [f"P{n:02}" for n in (*range(1, 11), 20, 21, 22)]
    assert "**P21 (you)**" in first
    second = await players[20].press(first, "Next")
    assert "P11" in second
    assert "P01" not in second


async def test_a_hidden_leaderboard_is_hidden_everywhere(world, club):
    dates = {"opens": world.now(), "closes": world.now() + WEEK}
    await club.store(contest(leaderboard="hidden", **dates))
    ann, ben = club.join("Ann"), club.join("Ben")
    assert "Rank:" not in await ann.solve("monday", KEY, 77)
    views = [await ben.run("leaderboard", view=view) for view in ("week", "season", "all-time")]
    views += [await ben.run("leaderboard", puzzle="monday"), await ben.run("puzzles")]
    views += [
        await ben.run("stats", player=ann),
        await club.organiser.panel("Export", contest="week-1"),
    ]
    for view in views:
        assert "1:17" not in view
        assert "1 solve" not in view
        assert not view.files
    assert "1:17" in await ann.run("leaderboard")
    await world.go_to(dates["closes"])
    assert "1:17" in await ben.run("leaderboard")


async def test_review_and_practice_after_the_close(world, club, week, ann):
    await ann.run("start", puzzle="monday")
    assert "row 1" not in await ann.run("answer", answer="3,22")
    assert "once its contest has closed" in await ann.run("review", puzzle="monday")
    await world.go_to(week.closes)
    review = await ann.choose(club.post("Answers"), "Monday")
    assert "fits row 1" in review
    grid = await ann.press(review, "Practise")
    await world.wait(20 * SECOND)
    paused = await ann.press(grid, "Pause")
    assert not paused.files
    await world.wait(DAY)
    await ann.press(paused, "Resume")
    await world.wait(5 * SECOND)
    verdict = await ann.tell_bot(KEY)
    assert "**0:25**" in verdict
    assert "Unranked" in verdict


async def test_statistics_have_a_chart_with_alt_text(world, club, week, ann):
    await ann.solve("monday", KEY, 60)
    await club.join("Ben").solve("monday", KEY, 400)
    await world.go_to(week.closes)
    stats = await ann.run("stats")
    assert "Grandmaster 1" in stats
    assert "Cave: 1:00" in stats
    assert stats.files["rating.png"].description


async def test_rules_and_help(ann):
    rules = await ann.run("rules", genre="Winddraughts")
    assert "John Bulten" in rules
    assert "example.png" in rules.files
    assert "did you mean" in await ann.run("rules", genre="cvae")
    assert "Start" in await ann.run("help")


async def test_deleting_ones_data_buys_no_second_try(club, ann):
    await ann.solve("monday", KEY, 900)
    page = await ann.run("privacy")
    assert (
        KEY.encode() in await (await ann.press(page, "Export my data")).files["my-data.json"].read()
    )
    await ann.press(await ann.press(page, "Delete my data"), "Delete everything")
    assert "Ann" not in await club.organiser.run("leaderboard")
    assert "Unranked" in await ann.solve("monday", KEY, 5)
    assert "Rank: **1**" in await ann.solve("tuesday", TUESDAY_KEY, 50)


async def test_a_key_sent_twice_is_not_charged_to_another_puzzle(world, ann):
    await ann.run("start", puzzle="tuesday")
    await ann.solve("monday", KEY, 60)
    await world.wait(SECOND)
    assert "Already solved" in await ann.choose(await ann.tell_bot("21 22"), "Monday")
    verdict = await ann.tell_bot(TUESDAY_KEY)
    assert "no penalties" in verdict
    assert verdict.labels == ["Share", "Rate"]  # The others need a server.


async def test_a_key_just_too_late_is_not_charged_to_another_contest(world, club, week, ann):
    dates = {"opens": world.now(), "closes": week.closes + DAY}
    await club.store(contest("other", [puzzle("extra", "1,1")], **dates))
    await ann.run("start", puzzle="monday")
    await ann.run("start", puzzle="extra")
    await world.go_to(week.closes + 5 * SECOND)
    assert "Which puzzle" in await ann.tell_bot(KEY)


@pytest.mark.parametrize(
    ("words", "removed"),
    [
        *((text, True) for text in ("21 22", "||21||", "monday: 3", "is it 21, 22?", "625314")),
        *((text, False) for text in ("when does week 2 open?", "gg, 3rd!", "thanks")),
    ],
)
async def test_only_what_looks_like_a_key_is_removed(world, club, ann, words, removed):
    await ann.run("start", puzzle="monday")
    await ann.say(f"{world.bot.user.mention} {words}")
    assert any(m.author.id == ann.id for m in club.channel.history()) is not removed
