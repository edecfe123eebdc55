"""What the page keeps and says, whatever the form. `tests/gestures` has what each stroke does."""

from math import dist

import pytest

from bot.core.record import rulings
from bot.core.times import HOUR, MINUTE
from genres import every_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import Grid
from tests.web.venue import ANN, example, solved

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = '<img src=x onerror="throw 1">'
BUTTONS = (
    '$$("main button").map((e) => [e.id, e.getBoundingClientRect()]).filter(([, b]) => b.width)'
)


def blank(side):
    """A shading with no clue, so that every cell takes a mark."""
    grid = Grid(side, side)
    return solved(Puzzle(every_genre()["cave"], grid), dict.fromkeys(grid.cells, "."))[0]


def spot(x, y, side=5):
    return round(2 * y * (2 * side + 1) + 2 * x)


def row_of(text, y, xs):
    return {spot(x + 0.5, y + 0.5): text for x in xs}


async def test_no_button_moves_and_none_is_near_submit(play):
    ann = await play(example("fillomino")[0], touch=True)
    before = await ann.device.until(BUTTONS)
    for name in "Trial", "Colour", "Submit", "Drop":
        await ann.press(name)
        assert await ann.device.read(BUTTONS) == before
    await ann.device.until('$("#submit[aria-busy=false]") !== null')
    (submit,) = (box for name, box in before if name == "submit")
    for box in (box for name, box in before if name != "submit"):
        ends = [("left", "right"), ("top", "bottom")]
        gaps = [max(0, box[a] - submit[b], submit[a] - box[b]) for a, b in ends]
        assert dist(gaps, (0, 0)) > 40


async def test_a_double_tap_on_a_sheet_that_closes_marks_nothing_behind_it(play):
    ann = await play(blank(5), touch=True)
    await ann.press("Rules")
    await ann.device.read('$("#sheet").style.height = "400px"')  # So that Close is over the grid.
    await ann.press("Close", 2)
    assert await ann.saved() == {} or await ann.device.read("gap") >= 400


async def test_undo_and_nested_trials_outlive_a_reload_and_a_change_of_device(play, visit):
    ann = await play(blank(5), touch=True)
    for x in range(2):
        await ann.drag((x + 0.5, 0.5))
        await ann.press("Trial")
    await ann.drag((0.5, 0.5))
    await ann.drag((0.5, 0.5))
    await ann.device.until('$$("#stage .ghost").length === 1')
    await ann.press("Rules")
    await ann.press("Clear the grid")
    await ann.device.reload()
    assert await ann.saved() == {}
    at_desk = await visit(ann.venue.passes.url + await ann.device.read('"/board" + location.hash'))
    for name in "Undo", "Drop", "Keep":
        await at_desk.press(name)
    assert await at_desk.saved() == row_of("#", 0, [0, 1])


async def test_keys_shade_draw_and_make_notes(venue, visit):
    puzzles = await venue.open(blank(5), example("slitherlink")[0], example("skyscrapers")[0])
    for puzzle, keys, texts in zip(
        puzzles,
        (["Space", "Right", "Down", "x"], ["Shift+Right", "Shift+Down"], ["Ctrl+1", "Ctrl+2"]),
        (["#", "."], ["1", "1"], ["12"]),
        strict=True,
    ):
        ann = await visit(await venue.start(ANN, puzzle))
        await ann.type("Space", *keys)
        assert list((await ann.saved()).values()) == texts


async def test_a_pinch_zooms_and_leaves_no_mark_and_taps_still_land(play):
    ann = await play(blank(30), touch=True)
    ends = (10.5, 10.5), (14.5, 10.5)
    (x, y), (other, _) = await ann.on_screen(ends)
    await ann.device.act(
        ann.pointer([(x, y), (x - 50, y)]),
        ann.pointer([(other, y), (other + 50, y)], name="second"),
    )
    assert [x for x, _ in await ann.on_screen(ends)] == pytest.approx([x - 50, other + 50], abs=4)
    await ann.drag((12.5, 11.5))
    assert await ann.saved() == {spot(12.5, 11.5, 30): "#"}


async def test_work_done_offline_meets_that_of_another_device(venue, visit):
    (puzzle,) = await venue.open(blank(5))
    link = await venue.start(ANN, puzzle)
    ann, at_desk = await visit(link, touch=True), await visit(link)
    await ann.drag((0.5, 0.5))
    ann.device.line.up = False
    await ann.drag((1.5, 0.5))
    await ann.device.sees("#saved", "Offline")
    await at_desk.drag((4.5, 0.5))
    assert spot(1.5, 0.5) not in await at_desk.saved()
    ann.device.line.up = True
    await ann.device.reload()
    assert await ann.saved() == row_of("#", 0, [0, 1, 4])
    await ann.device.until('$$("#stage .kept").length === 3')


async def test_a_verdict_whose_reply_is_lost_comes_later_with_the_grid_that_was_sent(play):
    proved, marks = example("cave")
    ann = await play(proved)
    await ann.enter(proved.sheet.board, marks)
    ann.device.line.down = False
    await ann.press("Submit")
    await ann.device.sees("#said", "No verdict")
    await ann.drag((0.5, 0.5), (4.5, 0.5), (4.5, 4.5))
    ann.device.line.down = True
    await ann.device.reload()
    await ann.device.sees("#result", "rank 1 of 1")
    assert await ann.device.read('$$("#stage .under .kept").length') == len(marks)


async def test_marks_made_while_submit_is_in_flight_do_not_stand_under_its_verdict(play):
    proved, marks = example("cave")
    ann = await play(proved)
    await ann.enter(proved.sheet.board, marks)
    await ann.device.read(
        """fetch = ((real) => async (...asked) => {
            const reply = await real(...asked);
            if (asked[0] === "api/submit") await new Promise((go) => { window.go = go; });
            return reply;
        })(fetch), 1"""
    )
    await ann.press("Submit")
    await ann.drag((0.5, 0.5), (4.5, 0.5))
    await ann.device.until(f'$$("#stage .under .kept").length > {len(marks)} && (go(), true)')
    await ann.device.sees("#heading", "✓ Correct")
    assert await ann.device.read('$$("#stage .under .kept").length') == len(marks)


async def test_a_submit_that_did_not_get_through_is_sent_again(play):
    ann = await play(example("masyu")[0], touch=True)
    await ann.drag((0.5, 0.5), (2.5, 0.5))
    ann.device.line.up = False
    await ann.press("Submit")
    await ann.device.sees("#said", "No verdict")
    ann.device.line.up = True
    await ann.device.sees("#said", "loose end")
    assert await ann.device.read('$$(".flags g").length') == 2


async def test_verdicts_an_erratum_and_a_correction_reach_the_page_as_text(venue, visit):
    (puzzle,) = await venue.open(example("cave")[0])
    link = await venue.start(ANN, puzzle)
    ann = await visit(link, touch=True)
    await venue.rule(puzzle, rulings.Erratum(MARKUP))
    await ann.drag((0.5, 0.5))
    for said in "Wrong", "Still wrong":
        await ann.press("Submit")
        await ann.device.sees("#said", said)
    await ann.device.sees("#aside", "+1:00")
    await ann.device.sees("#notices", f"Erratum: {MARKUP}")
    await venue.replace(puzzle, example("masyu")[0])
    await ann.drag((0.5, 0.5))
    await ann.device.sees("#notices", "has been corrected")
    for cut in link.replace("/board", "/boa"), link[:-3]:
        await ann.device.open(cut)
        await ann.device.sees("p", "This link is not complete")


async def test_an_open_page_learns_that_time_is_short_and_then_up(venue, visit):
    proved, marks = example("masyu")
    (puzzle,) = await venue.open(proved, limit=HOUR)
    ann = await visit(await venue.start(ANN, puzzle))
    await ann.device.sees("#aside", "left")
    for minutes, where, words in (58, "#said", "Time is short"), (2, "#notices", "time is up"):
        venue.wait(60 * minutes)
        await ann.device.read(
            f"Date.now = ((now) => () => now() + {minutes * MINUTE})(Date.now), 1"
        )
        await ann.device.sees(where, words)
    await ann.enter(proved.sheet.board, marks)
    await ann.press("Submit")
    assert await ann.device.sees("#heading", "Correct") == "Correct, but unranked"
