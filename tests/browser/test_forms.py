"""A puzzle of every form, solved clumsily, from its link to the leaderboard."""

import pytest

from bot.core import grids
from genres import every_genre
from tests.browser.solver import ClumsySolver
from tests.web.venue import ANN, example

pytestmark = pytest.mark.asyncio(loop_scope="session")


def way_in(name):
    """All that makes a difference to how a genre is entered."""
    pad = grids.layout_of(example(name)[0].sheet.board)
    return pad.lines, pad.signs, pad.stand_in, pad.upper, pad.paints, bool(pad.keys), bool(pad.most)


FORMS = sorted({way_in(name): name for name in every_genre()}.values())


@pytest.mark.parametrize("genre", FORMS)
async def test_it_is_solved_with_no_stray_mark_and_no_penalty(venue, visit, make, album, genre):
    proved, marks = example(genre)
    (puzzle,) = await venue.open(proved)
    touch = (FORMS.index(genre) + (make == "firefox")) % 2 == 0  # Each has both, over two browsers.
    steady = await visit(await venue.start(ANN, puzzle, name="Ann"), touch)
    ann = ClumsySolver(steady, genre + make)
    await ann.enter(proved.sheet.board, marks)
    assert await ann.saved() == marks
    await ann.device.photograph(album / f"{genre}.png")
    await ann.press("Submit")
    await ann.device.sees("#heading", "✓ Correct")
    await steady.press("Standings")  # Firefox cannot be sent a second tap while it navigates.
    await ann.device.sees("tbody tr", "1Ann (you)")
    result = await venue.result(ANN, puzzle)
    assert (result.counts, result.wrong) == (True, 0)
