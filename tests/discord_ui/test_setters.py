"""A member sends a puzzle in, and hears how it went."""

import io
import json
from zipfile import ZipFile

from bot.authoring import allowance
from bot.core.ranking import standings
from bot.core.record import contests
from bot.core.times import DAY, MINUTE, SECOND
from bot.discord_ui import message
from tests.core.made_up import KEY, contest, puzzle
from tests.discord_ui.files import AMBIGUOUS, CAVE_KEY, CAVE_LINK


async def send_in(sue, title="Grotto"):
    return await sue.run("setter submit", link=CAVE_LINK, title=title, more="key: {rows: [2, 4]}")


async def examine(olga, title="Grotto"):
    return (await olga.panel("Submissions", title)).last


async def say(person, verdict, comment):
    rating = await person.press(verdict, "Rate")
    rated = await person.press(rating, rating.labels[3])
    await person.fill(await person.press(rated, "Comment"), text=comment)


async def test_from_submission_to_report(world, club):
    olga, sue, tess, ann = club.organiser, *map(club.join, ("Sue", "Tess", "Ann"))
    week = await club.store(contest(puzzles=[puzzle(genre="tapa")]))
    sent = await send_in(sue)
    assert "exactly one solution" in sent.more[0]
    assert CAVE_KEY in sent.more[0]
    await world.catch_up()
    assert "has sent in a puzzle" in olga.inbox[-1]

    opened = await examine(olga)
    await world.restart()
    assert "week-1/cave-1" in await olga.choose(opened, "week-1")
    await olga.panel("Make a tester", contest="week-1", puzzle="cave-1", player=tess)
    await world.catch_up()
    assert "accepted" in sue.inbox[-1]
    assert "organisers" not in sue.inbox[-1].title
    assert "asked to test" in tess.inbox[-1]
    for who, shown in ((tess, ["cave-1"]), (sue, ["cave-1"]), (ann, [])):
        assert await who.suggestions("start", "puzzle") == shown
    assert "no such puzzle" in await tess.run("start", puzzle="monday")

    await tess.solve("cave-1", "1,1", 40)
    await world.wait(60 * SECOND)
    await say(tess, await tess.run("answer", answer=CAVE_KEY), "Tight **corner**")
    await world.go_to(world.now() + 5 * MINUTE)
    assert "Tess: 1:40, 1 wrong" in sue.inbox[-1]
    assert r"Tight \*\*corner" in sue.inbox[-1]
    assert "Master 1:40" in await olga.panel(puzzle="cave-1")

    await world.go_to(week.opens)
    assert "By Sue" in club.post("Grotto")
    for who in (sue, olga):
        assert "Unranked" in await who.solve("cave-1", CAVE_KEY, 5)
    for who in (sue, olga, tess):
        assert "Unranked" not in await who.solve("monday", KEY, 200)
    await say(ann, await ann.solve("cave-1", CAVE_KEY, 75), "Lovely")
    early = await sue.choose(await sue.run("setter puzzles"), "Grotto")
    assert "Lovely" not in early
    assert "1:15" not in early
    await world.go_to(week.closes)
    for words in ("1 started", "Best **1:15**", "**4.0** of 5", "Lovely"):
        assert words in sue.inbox[-1]
    assert "Ann" not in sue.inbox[-1]


async def test_a_broken_puzzle_brings_private_evidence_and_goes_no_further(world, club):
    sue = club.join("Sue")
    question = await sue.fill(await sue.run("setter submit"), grid=AMBIGUOUS)
    refusal = await sue.retype(question, "Name the genre", genre="cave")
    assert list(refusal.files) == ["puzzle.png"]
    assert "Submissions (1)" not in (await club.organiser.panel()).labels


async def test_declined_with_a_word_and_accepted_into_a_series(world, club):
    olga, sue = club.organiser, club.join("Sue")
    await olga.configure("daily")
    await send_in(sue)
    opened = await examine(olga)
    await olga.fill(await olga.press(await examine(olga), "Decline"), word="Too easy")
    assert "not waiting" in await olga.choose(opened, "daily")
    await world.catch_up()
    assert "Too easy" in sue.inbox[-1]
    assert "Too easy" in await sue.run("setter puzzles")

    await send_in(sue)
    added = await olga.choose(await examine(olga), "daily")
    [day] = await world.database.read(contests.unclosed, club.id, world.now())
    assert day.series == "daily"
    await olga.follow(added, "Remove", "Remove")
    assert "Grotto · waiting" in await sue.run("setter puzzles")


async def test_each_member_has_limits(world, club, monkeypatch):
    monkeypatch.setattr(allowance, "PROOFS_A_DAY", 2)
    sue = club.join("Sue")
    await club.organiser.configure(submissions=1)
    sent = await send_in(sue)
    assert "the limit" in await send_in(sue)
    assert "Sent in" in await send_in(club.join("Sid"))
    await sue.press(sent, "Withdraw")
    await sue.run("setter submit", link="nonsense")
    assert "2 tries in a day" in await send_in(sue)
    await world.wait(DAY)
    assert "Sent in" in await send_in(sue)
    await club.organiser.configure(submissions=0)
    assert "takes no submissions" in await send_in(club.join("Sal"))


async def test_a_setters_data_is_exported_and_deleted(world, club):
    sue = club.join("Sue")
    await send_in(sue)
    await club.organiser.choose(await examine(club.organiser), "main")
    await sue.run("setter submit", link="https://example.org/mine", name="Kropki", answer="7")
    export = await sue.press(await sue.run("privacy"), "Export my data")
    data = json.loads(await export.files["my-data.json"].read())
    assert [sent["stage"] for sent in data["submissions"]] == ["accepted", "waiting"]
    assert [row["role"] for row in data["insiders"]] == ["setter"]
    asking = await sue.press(await sue.run("privacy"), "Delete my data")
    await sue.press(asking, "Delete everything")
    dump = await world.database.read(lambda db: "\n".join(db.iterdump()))
    assert str(sue.id) not in dump
    assert "example.org/mine" not in dump
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    await world.go_to(week.opens)
    assert "Unranked" in await sue.solve("cave-1", CAVE_KEY, 5)


async def test_a_tester_of_one_puzzle_in_a_round_sees_no_other_and_is_ranked_on_them(world, club):
    tess = club.join("Tess")
    made = contest(puzzles=[puzzle("one"), puzzle("two")], limit=30 * MINUTE, time_bonus=10)
    week = await club.store(made)
    await club.organiser.panel("Make a tester", contest="week-1", puzzle="one", player=tess)

    async def begin():
        asking = await tess.run("start", puzzle="one")
        return await tess.press(asking, next(x for x in asking.labels if x.startswith("Begin")))

    shown = [await file.read() for seen in (await begin()).all for file in seen.files.values()]
    picture, booklet = shown
    assert picture == made.puzzles[0].pictures.puzzle
    assert b"/Count 2" in booklet  # Its contents, and one puzzle.
    await tess.run("answer", puzzle="one", answer=KEY)
    await world.go_to(week.opens)
    await begin()
    await world.wait(MINUTE)
    await tess.run("answer", puzzle="two", answer=KEY)
    [row] = await world.database.read(standings.table, week)
    assert (row.score, row.ms // SECOND) == (100, 60)


async def test_a_large_export_is_zipped(club, monkeypatch):
    monkeypatch.setattr(message, "_PLAIN_BYTES", 100)
    sue = club.join("Sue")
    export = await sue.press(await sue.run("privacy"), "Export my data")
    archive = ZipFile(io.BytesIO(await export.files["my-data.json.zip"].read()))
    assert json.loads(archive.read("my-data.json"))["player"] == str(sue.id)
