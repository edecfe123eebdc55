"""Hints, the walkthrough and the setter's solving path, with the real engine."""

import asyncio

import pytest

from bot.authoring import tutor, workshop
from bot.authoring.reading.uploads import Upload
from bot.core.errors import RefusedError
from bot.core.record import walkthroughs
from bot.core.record.lookup import Visit
from tests.discord_ui.files import CAVE_KEY, CAVE_LINK, contest_file


@pytest.fixture
async def past(world, club):
    week = await club.store(await world.workshop.prove_contest(Upload(*contest_file()), zone="UTC"))
    await world.go_to(week.opens)
    assert "Hint" not in (await club.join("Ben").run("start", puzzle="monday")).labels
    await world.go_to(week.closes)
    return club.join("Ann")


async def test_where_then_why_then_the_cells(world, past):
    ann, grid = past, await past.run("start", puzzle="monday")
    assert "still working" in await ann.press(grid, "Hint")
    await world.chores.explain_puzzles()
    await world.restart()
    where = await ann.press(grid, "Hint")
    first = where.embeds[0].description
    assert where.title.startswith("Hint · step 1 of")
    assert "step.png" in where.files
    why = await ann.press(where, "Why?")
    assert why.embeds[0].description.startswith(f"{first} ")
    assert "Next hint" in (await ann.press(why, "Show me")).labels
    again = await ann.press(grid, "Hint")
    assert again.title.startswith("Hint · step 2 of")
    assert "Give a step" in await ann.fill(await ann.press(again, "Go to…"), place="R9C9")
    there = await ann.fill(await ann.press(again, "Go to…"), place="r4 c4")
    assert "R4C4" in await ann.press(await ann.press(there, "Why?"), "Show me")
    solved = await ann.run("answer", answer=CAVE_KEY)
    assert "Solved with hints" in solved


async def test_the_walkthrough_is_paged_from_a_review(world, past):
    await world.chores.explain_puzzles()
    page = await past.press(await past.run("review", puzzle="monday"), "Walkthrough")
    count, pictures = int(page.title.split()[-1]), {await page.files["step.png"].read()}
    for number in range(2, count + 1):
        page = await past.press(page, "Next")
        assert page.title == f"Walkthrough · step {number} of {count}"
        pictures.add(await page.files["step.png"].read())
    assert len(pictures) == count > 1
    assert [control.label for control in page.controls if control.disabled] == ["Next"]


async def test_running_out_of_time_harms_nothing(world, past, monkeypatch, caplog):
    monkeypatch.setattr(workshop, "_BACKGROUND_SECONDS", 0.001)
    monkeypatch.setattr(tutor.hinting, "work_out", never_ends)
    await world.chores.explain_puzzles()
    await world.chores.explain_puzzles()
    assert caplog.text.count("was not made") == tutor.walkthroughs.TRIES
    assert "too much for me" in await past.press(await past.run("start", puzzle="monday"), "Hint")
    solved = await past.run("answer", answer=CAVE_KEY)
    assert "Correct" in solved
    assert "hints" not in solved


def never_ends(_source):
    while True:
        pass


async def test_nobody_hogs_the_workers(world, club, past, monkeypatch):
    await world.chores.explain_puzzles()
    monkeypatch.setattr(tutor, "MOST_WAITING", 2)
    asked = (
        world.bot.tutor.page(Visit(club.id, player, world.now()), 1, 0, png=False)
        for player in (1, 1, 1, 2, 3, 4)
    )
    replies = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(isinstance(reply, RefusedError) for reply in replies) == 4


@pytest.mark.parametrize("command", ["organise add", "setter submit"])
async def test_the_solving_path_follows_the_proof(world, club, command):
    olga = club.organiser
    proof = await olga.run(command, link=CAVE_LINK)
    assert not any("Break-in" in message for message in proof.all)
    sent = len(world.all_sent())
    await world.chores.explain_puzzles()
    [later] = world.all_sent()[sent:]
    assert "Hardest" in later
    assert '"flags": 64' in later  # Private.
    if command == "organise add":
        [slug] = await olga.suggestions("organise panel", "puzzle")
        preview = await olga.panel("Preview", puzzle=slug)
    else:
        preview = await olga.panel("Submissions", "Cave")
    assert any("Solving path: Break-in" in message for message in preview.all)


async def test_a_solving_path_too_long_for_the_preview_follows_it_whole(world, club):
    await club.organiser.run("organise add", link=CAVE_LINK)
    wanted = await world.database.read(walkthroughs.next_wanted)
    summary = ["Never needed: " + "the 3 at R10C10, " * 70 + "and the last."]
    await world.database.write(walkthroughs.keep, wanted, b"steps", summary)
    assert summary[0] in (await club.organiser.panel("Preview", puzzle="cave-1")).last
