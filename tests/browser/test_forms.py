"""A puzzle of every form, from its link to the leaderboard."""

import pytest
from playwright.async_api import expect

from genres import every_genre
from tests.web.venue import ANN, example

pytestmark = pytest.mark.asyncio(loop_scope="session")

ONE_OF_EACH_FORM = {type(genre.form): name for name, genre in reversed(every_genre().items())}


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("genre", sorted(ONE_OF_EACH_FORM.values()))
async def test_it_is_solved_and_ranked(venue, visit, genre, touch):
    proved, marks = example(genre)
    (puzzle,) = await venue.open(proved)
    ann = await visit(await venue.start(ANN, puzzle, name="Ann"), touch)
    await ann.enter(proved.sheet.board, marks)
    await ann.press("Submit")
    await expect(ann.page.locator("#heading")).to_have_text("✓ Correct")
    await ann.press("Standings", "link")
    await expect(ann.page.locator("tbody tr")).to_contain_text(["1Ann (you)"])
    result = await venue.result(ANN, puzzle)
    assert (result.counts, result.wrong) == (True, 0)
