"""A link's words are put before the setter, and never before players."""

import pytest

from bot.core.times import WEEK
from tests.discord_ui.files import CAVE, contest_file, worded_link

WALLED = "https://puzz.link/p?fillomino/3/3/15g55j0g1g"


async def test_a_doubt_costs_one_press(club):
    olga = club.organiser
    question = await olga.run("organise add", link=worded_link("Wobbly Cave"))
    assert "“Wobbly Cave”" in question
    await olga.run("organise add", link=worded_link("Liar Cave"))
    added = await olga.press(question, "No, the usual rules")
    assert "week-1/cave-1" in added
    assert "Wobbly Cave" in added


async def test_every_preview_quotes_the_link_and_the_card_does_not(club):
    await club.organiser.run("organise add", link=worded_link("Cave (Easy)", "Have fun!"))
    card = await club.organiser.panel("Preview", puzzle="cave-1")
    assert "Cave (Easy)\nHave fun!" in card.more[-1]
    assert "Have fun!" not in card


async def test_a_replacement_asks_too(club):
    olga = club.organiser
    await olga.run("organise load", file=contest_file(top="opens: 2026-01-01 00:00"))
    options = {"puzzle": "monday", "grid": worded_link("Wobbly Cave"), "why": "Misprint"}
    question = await olga.propose("replace", **options)
    proposal = await olga.press(question, "No, the usual rules")
    assert "Confirm" in proposal.labels
    assert "Wobbly Cave" in proposal


@pytest.mark.parametrize("pasted", [WALLED, "1 5 .\n5 5 .\n. . ."], ids=["link", "grid"])
async def test_a_corrected_fillomino_has_its_walls(world, club, pasted):
    olga = club.organiser
    await olga.run("organise add", link=WALLED)
    await world.wait(WEEK)
    assert "Confirm" in (await olga.propose("replace", puzzle="fillomino-1", grid=pasted)).labels


async def test_saved_text_is_pasted_like_a_link(club):
    olga = club.organiser
    form = await olga.run("organise add")
    assert "cave-1" in await olga.fill(form, grid=f"pzprv3\ncave\n5\n5\n{CAVE}")


async def test_an_overfull_nurikabe_is_refused_with_the_reason(club):
    refusal = await club.organiser.run("organise add", genre="nurikabe", grid="4 . . / . . 3")
    assert "no solution, since its islands need 7 cells, and the grid has 6" in refusal
