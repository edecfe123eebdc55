"""Hints and the walkthrough on the board."""

import pytest
from playwright.async_api import expect

from bot.authoring.proving import freezing
from bot.core import grids
from genres import every_genre
from genres.kit.drawing.playable import entered
from tests.web.venue import ANN

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
async def test_a_stuck_player_is_helped_in_practice_alone(venue, visit, touch):
    proved = freezing.freeze_example(every_genre()["cave"])
    solved, board = freezing.thawed(proved.sheet.source), proved.sheet.board
    (puzzle,) = await venue.open(proved)
    ann = await visit(await venue.start(ANN, puzzle), touch)
    page, heading = ann.page, ann.page.locator("#tip-heading")
    await expect(page.locator("#submit")).to_be_visible()
    await expect(page.locator("#hint")).to_be_hidden()

    await venue.post_answers(puzzle)
    await venue.tutor.catch_up()
    await venue.start(ANN, puzzle)
    await page.reload()
    marks = entered(solved.puzzle, solved.solution)
    layout = grids.layout_of(board)
    spot = min(layout.cells - layout.fixed.keys() - marks.keys())
    await ann.enter(board, {spot: "#"})
    await ann.press("Hint")
    await expect(heading).to_have_text("A slip", timeout=20_000)  # A worker starts.
    await ann.press("Clear")
    for press, then in ("Next hint", "Where"), ("Why?", "Why"), ("Show me", "So"):
        await ann.press(press)
        await expect(heading).to_have_text(then)

    await ann.press("Walkthrough")
    for press, number in ("Next", 1), ("Next", 2), ("Back", 3):
        await expect(heading).to_contain_text(f"Step {number} of")
        await ann.press(press)
    await expect(heading).to_contain_text("Step 2 of")
    await ann.enter(board, {spot: "#"})
    await ann.press("Done")
    assert await ann.grid() == {}

    await ann.enter(board, marks)
    await ann.press("Submit")
    await expect(page.locator("#score")).to_contain_text("with hints")
