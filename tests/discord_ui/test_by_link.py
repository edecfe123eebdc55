"""Any puzzle at all, by a link that is as secret as a grid."""

import logging

import pytest

from bot.core.record import contests
from tests.discord_ui.driver import boxes_of
from tests.discord_ui.files import CAVE, CAVE_LINK, worded_link
from tests.genres.kit.links.helpers import Sketch, checked

LINK = "https://example.org/s3cret"


async def queued(world, club):
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    return week


async def test_a_link_that_we_cannot_prove_is_offered_unproved_and_stays_secret(
    world, club, caplog
):
    caplog.set_level(logging.DEBUG, "bot")
    olga, ann = club.organiser, club.join("Ann")
    refusal = await olga.run("organise add", link=LINK, title="Arrows")
    form = await olga.press(refusal, "Use the link, unproved")
    added = await olga.fill(form, name="Arrow Sudoku", rules="Arrows add up.", answer="12,34")
    assert LINK in [control.url for control in added.last.controls]

    week, sent = await queued(world, club), len(world.all_sent())
    await world.go_to(week.opens)
    card = club.post("Arrows")
    assert "Arrow Sudoku" in card
    assert "Arrows add up." in await ann.press(card, "Rules")
    assert "The key is 2 parts of 2 digits" in card
    await ann.run("puzzles")
    assert not [body for body in world.all_sent()[sent:] if "s3cret" in body]

    grid = await ann.press(card, "Start")
    assert [c.url for c in grid.controls if c.label == "Open the puzzle"] == [LINK]
    assert "Correct" in await ann.run("answer", answer="12, 34")
    sent = len(world.all_sent())
    files = [*(await olga.panel("Export", contest="week-1")).files.values()]
    await world.go_to(week.closes)
    await ann.run("review", puzzle="other-1")
    files += club.post("Answers").files.values()
    assert len(files) == 2
    assert not [file for file in files if b"s3cret" in await file.read()]
    assert not [body for body in world.all_sent()[sent:] if "s3cret" in body]
    assert "s3cret" not in caplog.text


async def test_a_mistyped_key_can_be_mended_whatever_its_shape(world, club):
    olga, ann = club.organiser, club.join("Ann")
    await olga.run("organise add", link=LINK, name="Kropki", answer="123")
    await world.go_to((await queued(world, club)).opens)
    await ann.run("start", puzzle="other-1")
    assert "The key is 3 digits" in await ann.run("answer", answer="1234")
    await olga.rule("key", puzzle="other-1", key="1234")
    assert "Already solved" in await ann.run("answer", puzzle="other-1", answer="1234")


async def test_a_link_that_a_release_stored_reaches_players_without_its_solution(world, club):
    await club.organiser.run("organise add", link=LINK, name="Kropki", answer="1")
    old = "json_remove(json_set(sheet, '$.links.web', ?), '$.as_set')"
    link = checked(Sketch(), shaded=[Sketch().at(0, 0)])
    await world.database.write(lambda db: db.change(f"UPDATE editions SET sheet = {old}", link))
    await world.go_to((await queued(world, club)).opens)
    grid = await club.join("Ann").run("start", puzzle="other-1")
    [url] = [control.url for control in grid.controls if control.url]
    assert "m=solve" in url
    assert "&a=" not in url


@pytest.mark.parametrize("length", [600, 5000])
async def test_a_long_link_reaches_the_player_whole(world, club, length):
    link = LINK + "x" * length
    await club.organiser.run("organise add", link=link, name="Kropki", answer="1")
    await world.go_to((await queued(world, club)).opens)
    grid = await club.join("Ann").run("start", puzzle="other-1")
    assert link in grid or await grid.files["web-link.txt"].read() == link.encode()
    assert not grid.message.content  # Where Discord would fetch it for a preview.


async def test_a_corrected_link_keeps_the_puzzles_words(world, club):
    olga = club.organiser
    await olga.run("organise add", link=LINK, name="Kropki", rules="Dots.", answer="1")
    await world.go_to((await queued(world, club)).opens)
    shown = boxes_of(await olga.panel("Correct the grid", puzzle="other-1"))["more"]
    corrected = shown.replace(LINK, LINK + "2").replace("'1'", "'2'")
    how = {"puzzle": "other-1", "more": corrected, "why": "Wrong link"}
    await olga.press(await olga.propose("replace", **how), "Confirm")
    ann = club.join("Ann")
    grid = await ann.run("start", puzzle="other-1")
    assert LINK + "2" in [control.url for control in grid.controls]
    assert "Kropki" in grid
    assert "Dots." in await ann.press(grid, "Rules")


async def test_a_variant_or_an_unsound_link_has_the_offer_too(club):
    for link in (worded_link("Wobbly Cave"), "https://puzz.link/p?cave/3/3/j3j"):
        question = await club.organiser.run("organise add", link=link)
        assert "Use the link, unproved" in question.labels
    assert not (await club.organiser.run("organise add", link="http://example.org/x")).labels
    assert not (await club.organiser.run("organise add", link=CAVE_LINK, more="ponts: 3")).labels


async def test_add_reaches_every_field_of_the_file(club):
    olga = club.organiser
    added = await olga.run("organise add", link=CAVE_LINK, more="id: first, points: 70, opus: 12")
    assert "week-1/first" in added
    assert "Opus 12" in added
    assert "70 points" in added
    whole = f"genre: cave\ntheme: Bars\nkey: {{columns: [1]}}\ngrid: |\n  {CAVE}"
    pasted = whole.replace(CAVE, CAVE.replace("\n", "\n  "))
    assert "Bars" in await olga.fill(await olga.run("organise add"), grid=pasted)
    assert "did you mean `points`" in await olga.run(
        "organise add", link=CAVE_LINK, more="ponts: 1"
    )
    assert "id first" in await olga.run("organise add", link=CAVE_LINK, more="id: first")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"link": CAVE_LINK, "standards": "4:45 8:00"}, "give three times"),
        ({"link": CAVE_LINK, "rows": "two"}, "as in 2, 4"),
        ({"link": CAVE_LINK, "rows": "2"}, "Name no lines"),
        ({"link": CAVE_LINK, "answer": "9,9"}, "name your own in `rows`"),
        ({"link": CAVE_LINK, "grid": ". ."}, "`link` stands in place"),
        ({"link": "nonsense", "genre": "other"}, "`link`: "),
    ],
)
async def test_advice_names_the_commands_own_options(club, options, advice):
    reply = (await club.organiser.run("organise add", **options)).last
    assert advice in reply
    assert not [word for word in ("YAML", "`url`", "fields", "grid: |", "{") if word in reply]
