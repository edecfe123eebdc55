"""The pages round the board, and every link between them."""

import pytest

from bot.authoring.proving import freezing
from bot.core import grids
from bot.core.calendar import timeline
from bot.core.playing import answering, races, starting
from bot.core.record import games, rulings, servers
from bot.core.record.lookup import Visit
from bot.core.times import HOUR, SECOND
from bot.passes import Door
from genres import every_genre
from genres.kit.drawing.playable import entered
from tests.browser.test_board import MARKUP
from tests.core.made_up import KEY
from tests.web.venue import ANN, BEN, GUILD, example

pytestmark = pytest.mark.asyncio(loop_scope="session")

LINKS = '$$("a").filter((a) => a.offsetParent).map((a) => [a.textContent, a.href])'


async def follow_each(ann, expected, before=None):
    """Each link in sight leads to a page of ours that has a way back. Discord's is only read."""
    here = await ann.device.read("location.href")
    arrived = 'location.href === {!r} && !$("#page").hidden'.format
    for name in expected:
        if before:
            await ann.press(before)
        script = LINKS.replace('"a"', '"dialog a"') if before else LINKS
        links = dict(await ann.device.until(script))
        assert links.pop("Discord", "https://discord.com/channels/10").endswith("/channels/10")
        assert list(links) == expected
        await ann.press(name)
        await ann.device.until(arrived(links[name]))
        if "/board#" in links[name]:
            await ann.device.open(here)
        else:
            await ann.press("‹ Back")
        await ann.device.until(arrived(here))


async def test_every_link_of_a_round_leads_somewhere_and_back(venue, visit, album):
    cave, marks = example("cave")
    first, void, _ = await venue.open(cave, example("tapa")[0], example("masyu")[0], limit=HOUR)
    ann = await visit(await venue.start(ANN, first, name=MARKUP), touch=True)
    await venue.rule(void, rulings.Void())
    await follow_each(ann, ["Standings"], before="Rules")
    await ann.enter(cave.sheet.board, marks)
    await ann.press("Submit")
    await ann.press("If mine is the fastest solve, others may watch it after the close.")
    assert await ann.device.sees("#aside", "left") == "left"
    await ann.device.photograph(album / "round.png")
    await follow_each(ann, ["1 ✓", "2", "3", "Next puzzle", "Standings"])
    await ann.press("Next puzzle")
    await ann.device.sees("#title", "Masyu")

    venue.close()
    await ann.device.reload()
    await follow_each(ann, ["Standings", "Replay"], before="Rules")
    ben = await visit(venue.link(Door.REPLAY, BEN, first.id), touch=True)
    await ben.device.sees("figcaption", MARKUP)
    await ben.device.sees("#back", "Discord")
    assert await ben.device.read('$$("figure .under .kept").length') == 0
    await ben.press("Play")
    await ben.device.until(f'$$("figure .under .kept").length === {len(marks)}')
    await ben.device.photograph(album / "replay.png")


async def test_with_verdicts_at_the_end_the_page_tells_nothing_until_the_close(venue, visit):
    cave, marks = example("cave")
    first, _ = await venue.open(cave, example("masyu")[0], limit=HOUR, verdicts="at-end")
    ann = await visit(await venue.start(ANN, first), touch=True)
    (last, _), pages = max(marks.items()), []
    for part in {spot: marks[spot] for spot in marks if spot != last}, {last: "#"}:
        await ann.enter(cave.sheet.board, part)
        await ann.press("Submit")
        await ann.device.sees("#said", "Recorded")
        await ann.device.until('$("#submit[aria-busy=false]") !== null')
        pages.append(await ann.device.read('$$(".strip, .above, footer").map((e) => e.outerHTML)'))
    assert pages[0] == pages[1]
    await ann.device.sees("#round", "1 •2Next puzzle")
    await ann.drag((0.5, 0.5), (4.5, 0.5))
    await venue.post_answers(first)
    await ann.device.reload()
    await ann.device.sees("#heading", "✓ Correct")
    assert await ann.device.read('$$("#stage .under .kept").length') == len(marks)


async def test_the_lobby_shows_a_rounds_clock_and_leads_on(venue, visit):
    (cave,) = await venue.open(example("cave")[0], limit=HOUR)
    ann = await visit(venue.link(Door.LOBBY, ANN, cave.contest.id))
    await follow_each(ann, ["Standings"])
    await ann.press("Start")
    await ann.device.sees("#aside", "left")
    await ann.device.open(venue.link(Door.LOBBY, ANN, cave.contest.id))
    await ann.device.sees("#clock", " left")


async def test_standings_open_at_ones_own_row_under_their_headings(
    venue, visit, album, monkeypatch
):
    monkeypatch.setattr("bot.web.pages.ROWS_A_PAGE", 25)
    (cave,) = await venue.open(example("cave")[0])
    for player in range(2, 34):
        await venue.start(player, cave, name=f"A player with a long name {player}")
        venue.wait(30 + player)
        await venue.ask(player, answering.answer, cave.id, KEY)
    ann = await visit(venue.link(Door.STANDINGS, 32, cave.contest.id, "week"), touch=True)
    on_top = """((selector) => {
        const { right, y, height } = $(selector).getBoundingClientRect();
        return $(selector).contains(document.elementFromPoint(right - 3, y + height / 2));
    })"""
    for selector in ".own span", "thead th":
        await ann.device.until(f"{on_top}({selector!r})")
    await ann.device.sees(".gap", "⋮")
    await ann.device.photograph(album / "standings.png")


async def test_standings_turn_to_the_teams(venue, visit, album):
    await venue.database.write(servers.choose, GUILD, {"teams": [7, 8]})
    (cave,) = await venue.open(example("cave")[0])
    for player, team in (ANN, {7: MARKUP}), (BEN, {8: "Owls"}):
        start = Visit(GUILD, player, venue.now(), player, f"P{player}", roles=team)
        await venue.database.write(starting.start, start, cave.id)
        await venue.ask(player, answering.answer, cave.id, KEY)
    ann = await visit(venue.link(Door.STANDINGS, ANN, cave.contest.id, "week"), touch=True)
    await ann.device.sees("#byline", "2 players")
    await ann.device.read('($("#group").value = -1, $("#group").onchange(), 1)')
    await ann.device.sees("#byline", "2 teams")
    await ann.device.sees("#rows", MARKUP)
    await ann.device.photograph(album / "teams.png")


async def test_after_a_duel_each_sees_the_other_who_allows_it(venue, visit, album):
    cave, marks = example("cave")
    stocked = await venue.database.write(games.add_to_stock, "cave", cave)
    race, _ = await venue.ask(ANN, races.open_lobby, stocked, 1, name="Ann")
    await venue.ask(BEN, races.join, race)
    await venue.ask(ANN, races.start, race)
    venue.wait(races.COUNTDOWN / SECOND)
    puzzle, racers = await venue.ask(ANN, races.line_up, race), []
    for player, name in (ANN, "Ann"), (BEN, "Ben"):
        racers.append(racer := await visit(await venue.start(player, puzzle, name), touch=True))
        await racer.enter(cave.sheet.board, marks)
        await racer.press("Submit")
        await racer.device.sees("#score", "Finished")
    ann, ben = racers
    await ben.press(consent := "Others may watch my solve after the race.")
    await ben.device.photograph(album / "race-finish.png")
    await venue.database.write(timeline.tick, venue.now())
    venue.wait(1)

    await ben.device.open(venue.link(Door.REPLAY, BEN, puzzle.id))
    await ben.device.sees("#notices", "No other racer")
    await ann.device.open(venue.link(Door.REPLAY, ANN, puzzle.id))
    await ann.press("Play")
    await ann.device.until(f'$$("figure .under .kept").length === {2 * len(marks)}')
    await ann.press(consent)
    await ann.device.photograph(album / "duel.png")
    olga = await visit(venue.link(Door.REPLAY, 99, puzzle.id))
    assert await olga.device.until('$$("figure bdi").map((e) => e.textContent).join()') == "Ann,Ben"


async def test_a_stuck_player_is_helped_in_practice_alone(venue, visit, album):
    proved = freezing.freeze_example(every_genre()["cave"])
    solved, board = freezing.thawed(proved.sheet.source), proved.sheet.board
    (puzzle,) = await venue.open(proved)
    ann = await visit(await venue.start(ANN, puzzle), touch=True)
    await ann.device.sees("#submit", "Submit")
    assert await ann.device.read('$("#tutor").hidden')

    await venue.post_answers(puzzle)
    await venue.tutor.catch_up()
    await venue.start(ANN, puzzle)
    await ann.device.reload()
    await ann.press("Walkthrough")
    for number, press in (1, "Next"), (2, "Back"), (1, "Done"):
        await ann.device.sees("#tip-heading", f"Step {number} of")
        await ann.press(press)

    marks = entered(solved.puzzle, solved.solution)
    await ann.enter(board, {min(grids.layout_of(board).free - marks.keys()): "#"})
    await ann.press("Hint")
    await ann.device.sees("#tip-heading", "A slip")
    await ann.press("Undo")
    assert await ann.device.read('$$(".hinting *").length') == 0
    for press, then in ("Next hint", "Where"), ("Why?", "Why"), ("Show me", "So"):
        await ann.press(press)
        await ann.device.sees("#tip-heading", then)
    await ann.device.photograph(album / "hint.png")
    await ann.enter(board, marks)
    await ann.press("Submit")
    await ann.device.sees("#score", "with hints")
