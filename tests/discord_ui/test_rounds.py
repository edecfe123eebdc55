from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.made_up import KEY, contest, puzzle


async def timed(world, club, puzzles, opens_in=0, **more):
    opens = world.now() + opens_in
    terms = {"limit": 30 * MINUTE, "time_bonus": 10, "opens": opens, "closes": opens + DAY}
    return await club.store(contest("round", puzzles, **terms, **more))


async def test_a_round_from_its_instructions_to_its_results(world, club):
    stored = await timed(world, club, [puzzle("a", points=20), puzzle("b", points=30)], DAY)
    await world.catch_up()
    [booklet] = club.posts
    assert list(booklet.files) == ["round-instructions.pdf"]
    assert "50 points" in booklet
    await world.go_to(stored.opens)

    ann = club.join("Ann")
    question = await ann.press(club.post("is open"), "Begin")
    assert not question.files
    await world.wait(5 * MINUTE)
    grids = await ann.press(question, "Begin (30:00)")
    assert list(grids.files) == ["round.pdf", "puzzle-1.png", "puzzle-2.png"]
    await world.wait(10 * MINUTE)
    await world.restart()
    assert "**20:00** left" in await ann.press(grids, "Time left")
    assert "Wrong" in await ann.run("answer", puzzle="a", answer="1,1")
    assert "1 to solve" in await ann.fill(await ann.press(grids, "Submit 2"), answer=KEY)
    assert "puzzle.png" in (await ann.choose(grids, "1. A")).files
    assert (await ann.run("start", puzzle="b")).files.keys() == grids.files.keys()
    await world.wait(4 * MINUTE)
    assert "**200 points**, with a time bonus of 150" in await ann.tell_bot(f"a: {KEY}")
    await world.go_to(stored.closes)
    assert "Ann · 200 pts · 15:00" in club.post("Results")


async def test_a_late_player_is_warned_and_a_late_answer_does_not_count(world, club):
    stored = await timed(world, club, [puzzle("a"), puzzle("b")])
    ann, ben = club.join("Ann"), club.join("Ben")
    grids = await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    assert list(grids.last.files) == ["round.pdf"]  # It had not been printed yet.
    assert "started" in await ann.run("puzzles")
    await world.go_to(stored.closes - 10 * MINUTE)
    assert (await ann.run("puzzles")).text.count("time is up") == 2
    assert "Time is up" in await ann.run("answer", puzzle="a", answer=KEY)
    assert "No ranked solves" in await ann.run("leaderboard")
    assert "Begin (the close cuts 30:00 to 10:00)" in (await ben.run("start", puzzle="a")).labels


async def test_a_long_round_keeps_within_discords_limits(world, club):
    puzzles = [puzzle(f"p{n}", instruction="Long. " * (150 * (n > 20) + 1)) for n in range(30)]
    await timed(world, club, puzzles)
    await world.chores.print_rounds()
    ann = club.join("Ann")
    grids = await ann.press(await ann.run("start", puzzle="p7"), "Begin (30:00)")
    assert len({name for page in grids.all for name in page.files}) == 31
    assert all(len(page.embeds) <= 10 for page in grids.all)
    which = await ann.run("answer", answer=KEY)
    assert len(which.options) == 30


async def test_an_edited_round_gets_one_new_booklet_when_the_edits_are_done(world, club):
    await timed(world, club, [puzzle("a"), puzzle("b"), puzzle("c")], DAY)
    await world.catch_up()
    olga = club.organiser

    async def booklets_after(*bonuses):
        before = len(club.posts)
        for new in bonuses:
            days = await olga.panel(contest="round")
            await olga.retype(days, "Scoring", time_bonus=str(new))
            await world.go_to(world.now() + MINUTE)
        await world.go_to(world.now() + HOUR)
        return club.posts[before:]

    [revised] = await booklets_after(20, 30)
    assert "30 points more" in revised
    assert "replaces the earlier" in revised
    assert await booklets_after(40, 30) == []
    [as_at_first] = await booklets_after(10)
    assert "10 points more" in as_at_first


async def test_an_answer_sent_in_time_and_placed_after_the_limit_is_told_that_it_counts(
    world, club
):
    await timed(world, club, [puzzle("a"), puzzle("b")])
    ann = club.join("Ann")
    await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    await world.wait(30 * MINUTE - 2 * SECOND)
    wrong, right = [await ann.run("answer", answer=typed) for typed in ("1,1", KEY)]
    await world.wait(5 * SECOND)
    assert "Wrong" in await ann.choose(wrong, "B")
    assert "Correct" in await ann.choose(right, "A")


async def test_a_puzzle_tested_early_does_not_end_its_testers_round(world, club):
    stored = await timed(world, club, [puzzle("a"), puzzle("b")], DAY)
    tess = club.join("Tess")
    await club.organiser.panel("Make a tester", contest="round", puzzle="a", player=tess)
    await tess.press(await tess.run("start", puzzle="a"), "Begin (30:00)")
    await world.go_to(stored.opens)
    grids = await tess.press(await tess.run("start", puzzle="b"), "Begin (30:00)")
    await world.wait(10 * MINUTE)
    assert "**20:00** left" in await tess.press(grids, "Time left")
    assert "**20:00** left" in await tess.run("answer", puzzle="a", answer=KEY)


async def test_solves_of_a_round_that_ran_out_in_an_outage_are_kept(world, club):
    await timed(world, club, [puzzle("a"), puzzle("b")])
    ann = club.join("Ann")
    await world.come_back()
    grids = await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    await world.stay_up_until(world.now() + 20 * MINUTE)
    world.miss(ann, f"a: {KEY}")  # The first that she ever wrote to the bot.
    await world.wait(15 * MINUTE)
    await world.come_back()
    until = f"<t:{(world.now() + 15 * MINUTE) // SECOND}"
    assert until in ann.inbox[-1]
    assert until in club.posts[-1]
    await world.chores.read_backlog()
    assert "**20:00**" in ann.inbox[-1]
    assert "send what you have solved" in await ann.press(grids, "Time left")
    assert "Kept, without points" in await ann.run("answer", puzzle="b", answer=KEY)
    assert "· 100 pts · 20:00 · 1 solved" in await ann.run("leaderboard")


async def test_giving_up_one_puzzle_leads_to_the_next_grid_on_the_same_clock(world, club):
    await timed(world, club, [puzzle("a"), puzzle("b")])
    ann = club.join("Ann")
    grids = await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    ends = (world.now() + 30 * MINUTE) // SECOND
    await world.wait(5 * MINUTE)
    question = await ann.press(await ann.choose(grids, "1. A"), "Give up")
    following = await ann.press(await ann.press(question, "Give up"), "Next puzzle")
    assert "puzzle.png" in following.files
    assert f"End of your round: <t:{ends}:R>" in following
    verdict = await ann.fill(await ann.press(following, "Submit"), answer=KEY)
    assert "Round finished in **5:00**: **100 points**." in verdict


async def test_a_setter_is_told_that_a_rounds_times_include_other_puzzles(world, club):
    stored = await timed(world, club, [puzzle("a"), puzzle("b")], DAY)
    sue, ann = club.join("Sue"), club.join("Ann")
    await club.organiser.panel("Name as setter", contest="round", puzzle="a", player=sue)
    await world.go_to(stored.opens)
    await ann.press(await ann.run("start", puzzle="a"), "Begin (30:00)")
    await ann.run("answer", puzzle="a", answer=KEY)
    await world.go_to(stored.closes)
    assert "include other puzzles" in sue.inbox[-1]
