"""Rounds that score as the real ones do."""

from bot.core.times import DAY, MINUTE, SECOND
from tests.core.made_up import KEY, puzzle
from tests.discord_ui.test_rounds import timed


async def test_a_round_with_verdicts_at_the_end(world, club):
    puzzles = [puzzle("a", difficulty="2.5"), puzzle("b"), puzzle("c")]
    stored = await timed(world, club, puzzles, verdicts="at-end")
    ann = club.join("Ann")
    question = await ann.run("start", puzzle="a")
    assert "Your last entry for each puzzle counts" in question
    grids = await ann.press(question, "Begin (30:00)")
    assert "★★½" in grids
    await world.wait(MINUTE)
    form = await ann.press(grids, "Submit several")
    told = await ann.fill(form, answers=f"1: 1,1\n2: {KEY}")
    assert ("Recorded" in told, "1 to answer" in told, "point" in told) == (True, True, False)
    await world.wait(MINUTE)
    assert (await ann.run("answer", puzzle="a", answer=KEY)).title.startswith("Recorded")
    await ann.run("answer", puzzle="c", answer="1,1")
    assert "📝" in await ann.run("puzzles")
    assert "pts" not in await ann.run("leaderboard")

    await world.go_to(world.now() + 23 * MINUTE + SECOND)
    assert ann.inbox[-1].title.startswith("Time is short")
    await world.go_to(world.now() + 5 * MINUTE)
    assert "Your time is up. Verdicts come at the close." in ann.inbox[-1]
    await world.go_to(stored.closes)
    assert "Ann · 200 pts · 2:00" in club.post("Results")
    assert "with the organisers" in await ann.press(await ann.run("review", puzzle="c"), "Claim")


async def test_a_wrong_entry_costs_points_and_each_of_several_has_its_verdict(world, club):
    await timed(world, club, [puzzle("a"), puzzle("b"), puzzle("c")], wrong_costs=20)
    ann = club.join("Ann")
    question = await ann.run("start", puzzle="a")
    assert "takes 20% of the puzzle's points" in question
    await ann.press(question, "Begin (30:00)")
    told = await ann.tell_bot(f"1: 1,1\n2: {KEY}\n3: x")
    for words in ("now worth 80 of its 100", "Correct: 100 points", "Malformed", "2 to solve"):
        assert words in told
    assert "claim is with the organisers" in await ann.press(told, "Claim 1")
    assert "100 − 20 (20% a wrong entry) = 80" in await ann.run("answer", puzzle="a", answer=KEY)


async def test_an_organiser_sets_the_scoring_in_the_panel(world, club):
    stored = await timed(world, club, [puzzle("a"), puzzle("b")], DAY)
    olga = club.organiser
    screen = await olga.panel(contest="round")
    await olga.retype(screen, "Scoring", verdicts="at-end", best="1")
    await world.go_to(stored.opens)
    question = await club.join("Ann").run("start", puzzle="a")
    assert "Verdicts come at the close" in question
    assert "Your best puzzle counts" in question
