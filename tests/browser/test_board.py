"""How the board feels and what it keeps, whatever the form."""

import pytest
from playwright.async_api import expect

from bot.core.errors import StorageError
from bot.core.playing import boards
from bot.core.record import rulings
from bot.core.times import HOUR
from bot.passes import Door
from genres import every_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import Grid
from tests.web.venue import ANN, BEN, example, solved

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = '<img src=x onerror="throw 1">'


def blank(side):
    """A shading with no clue, so that every cell takes a mark."""
    grid = Grid(side, side)
    return solved(Puzzle(every_genre()["cave"], grid), dict.fromkeys(grid.cells, "."))[0]


def spot(x, y, side=5):
    return round(2 * y * (2 * side + 1) + 2 * x)


def row_of(text, y, xs):
    return {spot(x + 0.5, y + 0.5): text for x in xs}


@pytest.fixture
def play(venue, visit):
    async def play(proved, touch=False):
        (puzzle,) = await venue.open(proved)
        return await visit(await venue.start(ANN, puzzle), touch)

    return play


async def test_a_fast_drag_skips_nothing_and_is_one_step_to_undo(play):
    ann = await play(blank(5))
    await ann.drag((0.5, 0.5), (4.5, 0.5))
    await ann.drag((0.5, 1.5), (1.5, 1.5), (1.5, 0.5), button="right")
    both = row_of("#", 0, range(5)) | row_of(".", 1, range(2))
    assert await ann.grid() == both
    await ann.press("Undo")
    await ann.page.keyboard.press("Control+z")
    assert await ann.grid() == {}
    await ann.press("Redo")
    await ann.press("Redo")
    await ann.press("Clear")
    await ann.press("Undo")
    assert await ann.grid() == both


async def test_a_line_is_taken_back_by_retracing_and_rubbed_out_by_going_over_it(play):
    ann = await play(example("masyu")[0], touch=True)
    await ann.drag((0.5, 0.5), (3.5, 0.5), (2.5, 0.5))
    await ann.drag((0.5, 0.5), (1.5, 0.5))
    await ann.drag((0.5, 1))
    assert list((await ann.grid()).values()) == ["1", "."]


async def test_a_trial_is_dropped_whole_even_after_a_reload_or_else_kept(play):
    ann = await play(blank(5))
    await ann.drag((0.5, 0.5))
    await ann.press("Trial")
    await ann.drag((0.5, 0.5))
    await ann.drag((1.5, 0.5))
    await expect(ann.page.locator("#stage .tried.frame")).to_have_count(1)
    await ann.page.reload()
    await ann.press("Drop")
    assert await ann.grid() == row_of("#", 0, [0])
    await ann.press("Undo")
    await ann.press("Keep")
    assert await ann.grid() == row_of("#", 0, [1])
    await expect(ann.page.locator("#stage .tried")).to_have_count(0)


async def test_pencil_marks_are_shown_and_not_sent_and_two_digits_make_a_number(play):
    ann = await play(example("fillomino")[0])
    await ann.drag((0.5, 1.5), (1.5, 1.5))
    await ann.page.keyboard.type("p78p")
    await expect(ann.page.locator("#stage .kept text")).to_have_text(["7", "8"] * 2)
    await ann.drag((0.5, 2.5))
    await ann.page.keyboard.type("12")
    await ann.drag((0.5, 2.5), (0.5, 3.5))
    assert await ann.grid() == {spot(0.5, 2.5): "12", spot(0.5, 3.5): "12"}


async def test_keys_alone_shade_and_draw(venue, visit):
    shading, loop = await venue.open(blank(5), example("slitherlink")[0])
    for puzzle, keys, marks in (
        (shading, ["Space", "Shift+ArrowRight", "ArrowRight", "x"], ["#", "#", "."]),
        (loop, ["Shift+ArrowRight", "Shift+ArrowDown"], ["1", "1"]),
    ):
        ann = await visit(await venue.start(ANN, puzzle))
        await ann.page.wait_for_selector("#stage svg")
        for key in ["ArrowDown", *keys]:
            await ann.page.keyboard.press(key)
        assert list((await ann.grid()).values()) == marks


async def test_a_pinch_zooms_and_leaves_no_mark_and_taps_still_land(play):
    ann = await play(blank(30), touch=True)
    before = await ann.on_screen([(10.5, 10.5), (14.5, 10.5)])
    one, other = ({**point, "id": n} for n, point in enumerate(before))
    await ann.fingers("touchStart", one)
    await ann.fingers("touchStart", one, other)
    await ann.fingers("touchMove", one | {"x": one["x"] - 50}, other | {"x": other["x"] + 50})
    await ann.fingers("touchEnd")
    after = await ann.on_screen([(10.5, 10.5), (14.5, 10.5)])
    assert [p["x"] for p in after] == pytest.approx([one["x"] - 50, other["x"] + 50], abs=3)
    await ann.drag((12.5, 11.5))
    assert await ann.grid() == {spot(12.5, 11.5, 30): "#"}


async def test_work_outlives_a_lost_connection_a_reload_and_a_change_of_device(
    play, visit, monkeypatch
):
    def save(db, visit, which, grid, after, moves, stored=boards.save):
        """A closing page's last request gets past Chromium's pretence of being offline."""
        if any(str(spot(1.5, 0.5)) in marks for _, marks in moves):
            raise StorageError("Not now.")
        return stored(db, visit, which, grid, after, moves)

    monkeypatch.setattr(boards, "save", save)
    ann = await play(blank(5), touch=True)
    await ann.drag((0.5, 0.5))
    await ann.page.context.set_offline(True)
    await ann.drag((1.5, 0.5))
    await expect(ann.page.locator("#saved")).to_contain_text("Offline", timeout=25_000)
    link = ann.page.url
    await ann.page.goto("about:blank")
    at_desk = await visit(link)
    await at_desk.drag((4.5, 0.5))
    assert spot(1.5, 0.5) not in await at_desk.grid()  # Which saves.
    await expect(at_desk.page.locator("#saved")).to_have_text("Saved")
    monkeypatch.undo()
    await ann.page.context.set_offline(False)
    await ann.page.goto(link)
    await expect(ann.page.locator("#saved")).to_have_text("Saved")
    await at_desk.page.reload()
    assert await ann.grid() == await at_desk.grid() == row_of("#", 0, [0, 1, 4])


async def test_verdicts_and_an_erratum_reach_the_page_as_text(venue, visit):
    (puzzle,) = await venue.open(example("cave")[0])
    ann = await visit(await venue.start(ANN, puzzle), touch=True)
    await ann.press("Submit")
    await expect(ann.page.locator("#said")).to_contain_text("No penalty")
    await venue.rule(puzzle, rulings.Erratum(MARKUP))
    await ann.drag((0.5, 0.5))
    await ann.press("Submit")
    await expect(ann.page.locator("#said")).to_contain_text("Wrong")
    await expect(ann.page.locator("#aside")).to_have_text("+1:00")
    await expect(ann.page.locator("#notices")).to_have_text(f"Erratum: {MARKUP}")
    await ann.press("Rules")
    await expect(ann.page.locator("#rules li")).to_have_text([*puzzle.sheet.rules])
    await ann.page.goto(ann.page.url[:-3])
    await expect(ann.page.locator("#waiting")).to_contain_text("This link is not complete")


async def test_a_round_leads_from_board_to_board_and_is_replayed_with_consent(venue, visit):
    (cave, marks), (masyu, _) = example("cave"), example("masyu")
    first, _ = await venue.open(cave, masyu, limit=HOUR)
    ann = await visit(await venue.start(ANN, first, name=MARKUP))
    await expect(ann.page.locator("#aside")).to_have_text("left")
    await ann.enter(cave.sheet.board, marks)
    await ann.press("Submit")
    async with ann.page.expect_response("**/api/consent"):
        await ann.page.get_by_role("checkbox").check()
    await expect(ann.page.locator("#saved")).to_have_text("Saved")
    await ann.press("Next puzzle", "link")
    await expect(ann.page.locator("#title")).to_have_text("Masyu")

    venue.close()
    ben = await visit(venue.link(Door.REPLAY, BEN, first.id))
    await expect(ben.page.locator("figcaption")).to_contain_text(MARKUP)
    await ben.page.get_by_role("slider").press("End")
    await expect(ben.page.locator("figure .kept")).to_have_count(len(marks))
    await ben.page.get_by_role("slider").press("Home")
    await expect(ben.page.locator("figure .kept")).to_have_count(1)
    await ben.press("Play")
    await expect(ben.page.locator("figure .kept")).to_have_count(len(marks), timeout=60_000)
