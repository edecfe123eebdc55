"""A whole grid meets the same rules as a typed key."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.authoring.proving.freezing import stored_board
from bot.authoring.proving.solving import examples_of
from bot.core import drawings, grids
from bot.core.answers import MalformedError
from bot.core.judging import results
from bot.core.judging.referee import Unranked
from bot.core.playing import answering, boards, progress, unaddressed
from bot.core.record import rulings, writes
from bot.core.repairs import heartbeat
from bot.core.storage.database import connect
from bot.core.times import HOUR, MINUTE, SECOND
from genres import every_genre
from genres.kit.notation import puzzle_fields, read_fields
from tests.core.club import CLOSES, DAN, Club
from tests.core.made_up import KEY, puzzle
from tests.web.test_drawings import FIRST
from tests.web.venue import ANN, BEN, example, solved

CAVE, SOLUTION = example("cave")
LAYOUT = grids.layout_of(CAVE.sheet.board)
WRONG = [SOLUTION | {c: "#"} for c in sorted(LAYOUT.cells - {*SOLUTION, *LAYOUT.fixed})]


@pytest.fixture
def submit(call):
    async def submit(link, marks, proved=CAVE):
        reply = await call(link, "submit", grid=proved.sheet.fingerprint, marks=marks)
        return reply["verdict"]["outcome"] if "verdict" in reply else reply["error"]

    return submit


async def test_grids_and_keys_share_a_clock_and_distinct_wrong_ones_count_once(venue, submit):
    (cave,) = await venue.open(CAVE)
    link = await venue.start(ANN, cave)
    assert await submit(link, {}) == "malformed"
    assert await submit(link, WRONG[0]) == "wrong"
    assert await submit(link, {max(LAYOUT.cells): "."} | WRONG[0]) == "repeated"
    await venue.ask(ANN, answering.answer, cave.id, "1,1")
    venue.wait(100)
    assert [await submit(link, SOLUTION) for _ in "12"] == ["correct", "already_solved"]
    result = await venue.result(ANN, cave)
    assert (result.wrong, result.ms, result.counts) == (2, 100 * SECOND + 2 * MINUTE, True)
    assert await venue.database.write(results.rejudge, cave) == []


async def test_a_dotted_cave_is_right_with_some_walls_shaded_but_dots_are_no_free_guesses(
    venue, submit
):
    (cave,) = await venue.open(CAVE)
    link, (first, second, third, *_) = await venue.start(ANN, cave), sorted(SOLUTION)
    right = dict.fromkeys(LAYOUT.free - SOLUTION.keys(), ".") | {first: "#"}
    sent = [{first: "#"}, right | {second: "."}, {first: "#"}, right | {third: "."}, right]
    outcomes = [await submit(link, marks) for marks in sent]
    assert outcomes == ["wrong", "repeated", "repeated", "wrong", "correct"]
    assert (await venue.result(ANN, cave)).wrong == 2
    assert await venue.database.write(results.rejudge, cave) == []


async def test_wrong_grids_bring_the_wait_and_then_the_cap(venue, submit):
    (cave,) = await venue.open(CAVE, max_wrong=5)
    link, free = await venue.start(ANN, cave), cave.contest.terms.wait_after
    assert [await submit(link, grid) for grid in WRONG[:free]] == ["wrong"] * free
    assert await submit(link, SOLUTION) == await submit(link, WRONG[-1]) == "too_soon"
    for grid in WRONG[free:5]:
        venue.wait(3600)
        assert await submit(link, grid) == "wrong"
    venue.wait(3600)
    assert await submit(link, SOLUTION) == "correct"
    assert (await venue.result(ANN, cave)).unranked is Unranked.GUESSES


async def test_a_solve_after_the_key_is_public_does_not_rank(venue, submit):
    (cave,) = await venue.open(CAVE)
    link = await venue.start(ANN, cave)
    venue.wait(60)
    await venue.database.write(writes.make_public, cave, venue.now())
    assert await submit(link, SOLUTION) == "correct"
    assert not (await venue.result(ANN, cave)).counts


async def test_a_round_ends_for_the_board_too(venue, submit):
    (cave,) = await venue.open(CAVE, limit=MINUTE)
    link = await venue.start(ANN, cave)
    venue.wait(61)
    await submit(link, SOLUTION)
    assert (await venue.result(ANN, cave)).unranked is Unranked.LATE


async def test_the_replies_to_a_near_miss_and_a_far_one_are_the_same(venue, call):
    (cave,) = await venue.open(CAVE)
    replies = []
    for player, marks in (ANN, WRONG[0]), (BEN, {min(SOLUTION): "#"}):
        link = await venue.start(player, cave)
        replies.append(await call(link, "submit", grid=CAVE.sheet.fingerprint, marks=marks))
        del replies[-1]["status"]["links"]
        page = str(await call(link, "board"))
        assert KEY not in page
        assert CAVE.sheet.key.grid.split()[1] not in page
    assert replies[0] == replies[1]


async def test_a_grid_is_timed_from_its_last_byte(venue, call):
    (cave,) = await venue.open(CAVE)
    link = await venue.start(ANN, cave)

    async def slowly():
        yield f'{{"grid": "{CAVE.sheet.fingerprint}", "marks": '.encode()
        await call(link, "board")  # By which time the server has the first part.
        venue.wait(20)
        yield str({str(spot): text for spot, text in SOLUTION.items()}).replace("'", '"').encode()
        yield b"}"

    await call(link, "submit", data=slowly())
    assert (await venue.result(ANN, cave)).ms == 20 * SECOND


async def test_a_corrected_puzzle_keeps_solves_and_charges_nobody_for_the_old_grid(venue, submit):
    (cave,), (masyu, loop) = await venue.open(CAVE), example("masyu")
    solver, late = await venue.start(ANN, cave), await venue.start(BEN, cave)
    await submit(solver, SOLUTION)
    venue.wait(60)
    await venue.replace(cave, masyu)
    venue.wait(1)
    assert "Start it again" in await submit(late, loop, masyu)
    await venue.start(BEN, cave)
    assert "not judged" in await submit(late, SOLUTION)
    assert await submit(late, loop, masyu) == "correct"
    assert [(r.counts, r.wrong) for r in [await venue.result(p, cave) for p in (ANN, BEN)]] == [
        (True, 0)
    ] * 2


async def test_the_same_puzzle_drawn_another_way_keeps_the_solves_of_both(venue, submit):
    clues = puzzle_fields(examples_of(every_genre()["cave"])[0])
    bag, outline = solved(read_fields(every_genre()["bag"], clues))
    bag = replace(bag, sheet=replace(bag.sheet, fingerprint=CAVE.sheet.fingerprint))
    (cave,) = await venue.open(CAVE)
    await submit(await venue.start(ANN, cave), SOLUTION)
    venue.wait(60)
    await venue.replace(cave, bag)
    venue.wait(60)
    assert await submit(await venue.start(BEN, cave), outline, bag) == "correct"
    assert (await venue.result(ANN, cave)).counts
    [ruling] = await venue.database.read(rulings.in_force, cave.contest.id)
    await venue.rule(cave, rulings.Undo(ruling.id))
    assert (await venue.result(BEN, cave)).counts


async def test_a_correction_makes_the_old_solution_wrong_from_then_on(venue, submit):
    (cave,) = await venue.open(CAVE)
    key = replace(CAVE.sheet.key, grid=drawings.read_grid(LAYOUT, WRONG[0]))
    corrected = replace(CAVE, sheet=replace(CAVE.sheet, fingerprint="corrected", key=key))
    await venue.replace(cave, corrected)
    venue.wait(60)
    link = await venue.start(ANN, cave)
    sent = [await submit(link, marks, corrected) for marks in (SOLUTION, WRONG[0])]
    assert sent == ["wrong", "correct"]


async def test_a_ruling_on_the_typed_key_leaves_grids_as_they_were(venue, submit):
    (cave,) = await venue.open(CAVE)
    await submit(await venue.start(ANN, cave), SOLUTION)
    await venue.rule(cave, rulings.AddKey("1,1"))
    assert (await venue.result(ANN, cave)).counts


async def test_the_key_sent_after_a_solve_on_the_board_costs_no_other_puzzle(venue, submit):
    cave, other = await venue.open(CAVE, puzzle("other", "3,3"))
    await venue.start(ANN, other)
    await submit(await venue.start(ANN, cave), SOLUTION)
    venue.wait(5)
    await venue.ask(ANN, unaddressed.answer, KEY)
    assert (await venue.result(ANN, other)).wrong == 0


async def test_after_the_close_a_grid_is_reviewed_and_can_be_practised(venue, call, submit):
    (cave,) = await venue.open(CAVE)
    await submit(await venue.start(ANN, cave), WRONG[0])
    venue.close()
    review = await venue.ask(ANN, progress.review, cave.id)
    assert "whole grid" in review.entries[0][1][0]
    assert review.wrong_lines == []
    link = await venue.start(BEN, cave)
    grid = (await call(link, "board"))["grid"]
    sent = [await call(link, "submit", grid=grid, marks=marks) for marks in (WRONG[0], SOLUTION)]
    assert [reply["verdict"]["outcome"] for reply in sent] == ["wrong", "correct"]
    assert await venue.result(BEN, cave) is None


@pytest.mark.parametrize(
    ("genre", "words"),
    [
        ("masyu", "loose end"),
        ("slitherlink", "loose end"),
        ("sudoku", "One cell is still empty"),
        ("slant", "One cell is still empty"),
        ("star-battle", "4 cells are filled"),
    ],
)
def test_a_grid_with_a_mark_missing_is_unfinished(genre, words):
    proved, marks = example(genre)
    with pytest.raises(MalformedError, match=words):
        drawings.read_grid(grids.layout_of(proved.sheet.board), dict(sorted(marks.items())[1:]))


def test_a_full_grid_that_breaks_the_rules_is_not_checked_for_free():
    proved, marks = example("sudoku")
    entry = drawings.read_grid(grids.layout_of(proved.sheet.board), dict.fromkeys(marks, "1"))
    assert not proved.sheet.key.matches(entry)


def test_borders_stand_for_a_regions_numbers():
    proved, numbers = example("fillomino")
    layout = grids.layout_of(proved.sheet.board)
    whole = layout.fixed | numbers
    walls = {
        (cell + near) // 2: "1"
        for cell in whole
        for near in (cell + 2, cell + 2 * layout.width)
        if whole.get(near, whole[cell]) != whole[cell]
    }
    assert proved.sheet.key.matches(drawings.read_grid(layout, walls))
    with pytest.raises(MalformedError, match="still empty"):
        drawings.read_grid(layout, dict(sorted(walls.items())[:1]))


@pytest.mark.parametrize("marks", [{0: "#"}, {10**9: "#"}, {min(SOLUTION): "7"}, {1: "1"}])
def test_a_mark_that_the_form_lacks_is_refused(marks):
    with pytest.raises(MalformedError, match="cannot take"):
        drawings.read_grid(LAYOUT, SOLUTION | marks)


async def test_a_puzzle_with_no_description_keeps_its_typed_key(venue, submit):
    (old,) = await venue.open(replace(CAVE, sheet=replace(CAVE.sheet, board="")))
    assert "typed key" in await submit(await venue.start(ANN, old), SOLUTION)
    assert (await venue.ask(ANN, answering.answer, old.id, KEY)).result.counts


def test_a_running_clock_from_the_first_release_is_finished_on_the_board(tmp_path):
    path = shutil.copy(
        Path(__file__).parents[1] / "fixtures/first-release.db", tmp_path / "club.db"
    )
    with closing(connect(path)) as db:
        club = Club(db, now=CLOSES + HOUR + 100 * SECOND)
        for edition, source in boards.lacking(db, club.now):
            club.do(boards.supply, edition, *stored_board(source))
        assert boards.lacking(db, club.now) == []
        islands = club.puzzle("islands")
        layout = grids.layout_of(islands.sheet.board)
        texts = json.loads(islands.sheet.source)["solution"].split()
        marks = dict(zip(sorted(layout.cells), texts, strict=True))
        verdict, _ = club.ask(DAN, boards.submit, islands.id, islands.sheet.fingerprint, marks)
        assert (verdict.result.ms, verdict.result.counts) == (100 * SECOND, True)
        assert not club.do(results.rejudge, islands)


def test_a_board_of_the_first_edition_is_described_again_but_keeps_its_entry(tmp_path):
    old = replace(CAVE, sheet=replace(CAVE.sheet, board=FIRST["cave"]["board"], source="{}"))
    with closing(connect(tmp_path / "club.db")) as db:
        club = Club(db)
        club.open(puzzles=[old])
        [(edition, _)] = boards.lacking(db, CLOSES + HOUR)
        club.do(boards.supply, edition, "", "")
        assert club.puzzle(CAVE.slug).sheet.board == old.sheet.board
        club.do(boards.supply, edition, CAVE.sheet.board, CAVE.sheet.key.grid)
        assert boards.lacking(db, club.now) == []


def test_undoing_a_replacement_from_the_first_release_keeps_a_solve_on_the_board(tmp_path):
    def stored(key):
        key = replace(CAVE.sheet.key, accepted=(key,), grid="")
        return replace(CAVE, sheet=replace(CAVE.sheet, board="", source="{}", key=key))

    with closing(connect(tmp_path / "club.db")) as db:
        club = Club(db)
        club.open(puzzles=[stored(KEY)])
        club.wait(1)
        other_lines = club.replace(stored("1,1"), which=CAVE.slug)
        for edition, _ in boards.lacking(db, club.now):
            club.do(boards.supply, edition, CAVE.sheet.board, CAVE.sheet.key.grid)
        assert club.solve(ANN, 30, CAVE.slug, SOLUTION).result.counts
        club.undo(other_lines)
        assert club.result(ANN, CAVE.slug).counts


@pytest.mark.parametrize("limit", [None, MINUTE])
async def test_the_board_says_that_an_outage_keeps_a_late_solve(venue, call, submit, limit):
    (cave,) = await venue.open(CAVE, limit=limit)
    link = await venue.start(ANN, cave)
    await venue.database.write(heartbeat.beat, venue.now())
    venue.wait(80) if limit else venue.close()
    for _ in ("in the outage", "in its grace"):
        [notice] = (await call(link, "board"))["status"]["notices"]
        assert "submit what you have solved" in notice
        await venue.database.write(heartbeat.beat, venue.now())
    assert await submit(link, SOLUTION) == "correct"
    assert (await venue.result(ANN, cave)).unranked is Unranked.HELD_UP


async def test_with_verdicts_at_the_end_the_board_says_the_same_of_any_grid(venue, call):
    (cave,) = await venue.open(CAVE, verdicts="at-end", limit=HOUR)
    link, grid = await venue.start(ANN, cave), CAVE.sheet.fingerprint
    told = [await call(link, "submit", grid=grid, marks=marks) for marks in (WRONG[0], SOLUTION)]
    assert told[0]["verdict"] == told[1]["verdict"]
    opened = await call(link, "board")
    assert (told[1]["verdict"]["outcome"], opened["verdict"]) == ("recorded", None)
    assert (opened["status"]["solved"], opened["status"]["round"][0]["answered"]) == (False, True)
    await venue.post_answers(cave)
    assert (await venue.result(ANN, cave)).counts
