"""/practice and /race, as members use them."""

import asyncio
import re
from dataclasses import replace
from unittest.mock import AsyncMock, patch

import pytest

from benchmarks.loopback.host import until
from bot.authoring import dealer
from bot.authoring.problems import InputError
from bot.authoring.reading import keeping
from bot.authoring.reading.catalogue import genre_list
from bot.core.playing import races
from bot.core.record import contests, games, kept_genres
from bot.core.record.contests import Origin
from bot.core.times import SECOND
from bot.discord_ui import chores
from tests.core.made_up import KEY, puzzle

CAVES = ("cave 9x9 medium", "cave 6x6 medium")
"""For a request that names no size, and then for its rematch."""


async def stock_up(world, count=1):
    for n in range(count):
        made = puzzle("cave", title="", difficulty="medium", fingerprint=f"{world.now()} {n}")
        await world.database.write(games.add_to_stock, CAVES[n], made)


async def post_of(world, club):
    await world.catch_up()
    await world.chores.update_races()
    return club.posts[-1]


async def test_practice_is_made_on_request_and_then_comes_from_stock(world, club, monkeypatch):
    monkeypatch.setattr(dealer, "_staples", list)
    ann = club.join("Ann")
    grid = await ann.run("practice", genre="Akari", size="7", difficulty="easy")
    assert grid.files
    assert [body for body in world.all_sent() if "Making a fresh puzzle" in body]
    assert "Making" not in grid
    assert "(estimated)" in grid
    await world.chores.explain_puzzles()
    [dealt] = await world.database.read(games.entered_by, ann.id, Origin.PRACTICE)
    [made] = await world.database.read(contests.puzzles_of, dealt)
    await world.wait(60 * SECOND)
    solved = await ann.run("answer", answer=made.sheet.key.canonical)
    assert "Your best time yet" in solved
    assert "closed" not in solved
    assert "Hint" in await ann.press(grid, "Hint")
    assert "akari 7x7 easy: 1:0" in await ann.run("stats")
    assert "akari" not in await club.organiser.run("stats", player=ann)

    for _ in range(3):
        await world.bot.dealer.restock()
    assert await world.database.read(games.stock) == {"akari 7x7 easy unranked": 2}
    with patch.object(world.workshop, "for_game", side_effect=AssertionError):
        assert "Your best: 1:0" in await ann.press(solved, "Another")
    await world.catch_up()
    assert not club.posts


async def test_idle_workers_stock_ahead_and_then_rest(world, club, monkeypatch):
    made = []

    async def for_game(order, owner, ranked):
        made.append(order.genre.name)
        if order.genre.name == "tapa":
            raise InputError("It did not come out.")
        return puzzle(order.genre.name, difficulty="medium", fingerprint=f"{len(made)}")

    async def fill():
        for _ in range(len(dealer._staples()) + 2):
            await world.chores.restock()

    monkeypatch.setattr(world.workshop, "for_game", for_game)
    monkeypatch.setattr(games, "MOST_IN_STOCK", len(dealer._staples()))
    with patch.object(world.chores, "_config", replace(world.config, stock=False)):
        await world.chores.restock()
    assert not made
    for n in range(3):
        await world.database.write(games.add_to_stock, "old", puzzle("cave", fingerprint=f"{-n}"))
    await fill()
    assert {*made} == {genre.name for genre in genre_list()}
    assert len(made) == len(dealer._staples())
    assert (await world.database.read(games.stock))["old"] == 1

    made.clear()
    await world.restart()
    ann = club.join("Ann")
    assert (await ann.run("practice", genre="Masyu")).files
    assert (await ann.run("practice", difficulty="hard")).files
    assert "You are in" in await ann.run("race")
    assert not made


async def test_a_servers_own_genre_is_dealt_there_under_its_present_rules(world, club, monkeypatch):
    async def define(definition):
        own = keeping.read_to_keep("My own", definition, [])
        await world.database.write(kept_genres.keep, club.id, own)

    monkeypatch.setattr(dealer, "_staples", list)
    await define("base: akari")
    ann, stranger = club.join("Ann"), (await world.server("Other")).join("Ben")
    assert "my-own" in await ann.suggestions("practice", "genre")
    grid = await ann.run("practice", genre="My own", size="5", difficulty="easy")
    await world.bot.dealer.restock()
    await world.bot.dealer.restock()
    with patch.object(world.workshop, "for_game", side_effect=InputError("Made anew")):
        assert (await ann.press(grid, "Another")).files
        assert "not a genre" in await stranger.run("practice", genre="My own", size="5")
        await define("base: cave")
        assert "Made anew" in await ann.press(grid, "Another")


async def test_a_key_that_could_be_guessed_will_do_for_practice_alone(world, club, monkeypatch):
    monkeypatch.setattr(dealer, "_staples", list)
    ann, tiny = club.join("Ann"), {"genre": "sudoku", "size": "4", "difficulty": "easy"}
    assert (await ann.run("practice", **tiny)).files
    await world.bot.dealer.restock()
    assert "could be guessed" in await ann.run("race", **tiny)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"genre": "cavv"}, "cave"),
        ({"size": "big"}, "not a size"),
        ({"size": "999"}, "another size"),
    ],
)
async def test_a_slip_is_named(club, options, said):
    assert said in await club.join("Ann").run("practice", **options)


async def test_no_puzzle_is_made_until_a_rush_has_passed(world, club, monkeypatch):
    monkeypatch.setattr(
        world.workshop, "for_game", made := AsyncMock(side_effect=InputError("No."))
    )
    world.bot.interactions += chores.RUSH
    await world.chores.make_way_for_a_rush()
    await world.chores.restock()
    asking = asyncio.create_task(club.join("Ann").run("practice"))
    await until(lambda: any("Making a fresh puzzle" in body for body in world.all_sent()))
    assert not made.called
    await world.chores.make_way_for_a_rush()
    await asking
    assert made.call_count == 1


async def test_requests_are_limited(world, club, monkeypatch):
    monkeypatch.setattr(dealer, "MOST_WAITING", 0)
    world.bot.dealer._allowance._most = 2
    await stock_up(world)
    ann = club.join("Ann")
    assert (await ann.run("practice")).files
    assert "Many are asking" in await ann.run("practice")
    assert "2 tries in a day" in await ann.run("practice")


async def test_a_duel_through_a_restart_to_its_rematch(world, club, monkeypatch):
    monkeypatch.setattr(races, "COUNTDOWN", 0)
    await stock_up(world, 2)
    ann, ben = club.join("Ann"), club.join("@everyone")
    assert "You are in" in await ann.run("race")
    assert "two players" in await ann.press(club.posts[0], "Start")
    await ben.press(club.posts[0], "Join")
    lobby = await post_of(world, club)
    assert "2 players" in lobby
    assert "@everyone" not in lobby
    assert not [body for body in world.all_sent() if "puzzle.png" in body]

    grid = await ann.press(lobby, "Start")
    await world.wait(20 * SECOND)
    assert sum("Press **Play** now" in body for body in world.all_sent()) == 1  # To Ben
    await world.restart()
    await ben.press(await post_of(world, club), "Play")
    await world.wait(20 * SECOND)
    assert "Claim" not in (await ann.retype(grid, "Submit", answer="1,1")).labels
    assert "Rank: **1**" in (solved := await ben.run("answer", answer=KEY))
    assert "**0:4" in await post_of(world, club)
    await ann.tell_bot(KEY)
    await world.wait(SECOND)
    [over] = [await post_of(world, club), *club.posts[1:]]
    assert over.title == "Duel · Cave 6×6, medium"
    assert "🥈 Ann **1:4" in over
    assert KEY not in over
    assert KEY in await ann.press(over, "Review")
    assert (await ben.press(solved, "Standings")).text == over.text
    ratings = re.findall(r"rating (\d+)", over.text)
    assert re.findall(r" · (\d{3,})", (await ann.press(over, "Ratings")).text) == ratings
    assert f"Race rating: **{ratings[0]}**" in await ann.run("stats", player=ben)

    for player in (ben, ann):
        await player.press(over, "Rematch")
    assert "2 players" in await post_of(world, club)
    assert len(club.posts) == 2


async def test_a_press_in_the_countdown_gets_the_grid_at_its_end(world, club):
    await stock_up(world)
    ann, ben = club.join("Ann"), club.join("Ben")
    await ann.run("race")
    await ben.run("race")
    slept, sleep = [], asyncio.sleep
    with patch("bot.discord_ui.commands.games.asyncio") as theirs:
        theirs.sleep = lambda seconds: sleep(slept.append(seconds) or 0)
        assert (await ann.press(club.posts[0], "Start")).files
    assert slept == [pytest.approx(races.COUNTDOWN / SECOND, abs=1)]


async def test_organisers_keep_races_to_a_channel_or_turn_them_off(world, club):
    olga, track = club.organiser, club.guild.create_text_channel("track")
    await world.env.settle()
    await olga.set(race_channel=track)
    assert f"<#{track.id}>" in await olga.run("race")
    await olga.set(races="off")
    assert "turned off" in await olga.run("race")


async def test_a_lobby_that_cannot_be_posted_is_not_left_open(world, club):
    await stock_up(world)
    world.fail("POST", "/channels/*/messages", status=403, code=50013)
    assert "may not post" in await club.join("Ann").run("race")
    assert not await world.database.read(games.unclosed_races, club.id, world.now())
