"""The prover is no help with a grid that is being played, and a grid ranks where first seen."""

from textwrap import indent

import pytest

from bot.authoring import portraits
from bot.authoring.reading.uploads import Upload
from bot.core.playing import finishing
from bot.core.record import contests
from bot.core.record.lookup import Visit
from bot.core.times import WEEK
from tests.discord_ui.driver import Person
from tests.discord_ui.files import CAVE, CAVE_KEY, contest_file

REFUSED = "in a contest that is open"
UPSIDE_DOWN = CAVE[::-1]
LOOP = "3 . . . 3/. . 3 . 1/2 . . . 2/2 . 2 1 ./2 3 . 0 ."


async def store(club, **how):
    return await club.store(
        await club.world.workshop.prove_contest(Upload(*contest_file(**how)), zone="UTC")
    )


async def send(person, command="setter submit", grid=CAVE, genre="cave", more=""):
    grid = f"genre: {genre}\ngrid: {grid.replace(chr(10), '/')}\n{more}"
    return await person.fill(await person.run(command), grid=grid)


def visiting(person, server):
    return Person(server, server.guild.add_member(person.actor.user))


@pytest.fixture
async def week(world, club):
    stored = await store(club)
    await world.go_to(stored.opens)
    return stored


@pytest.mark.parametrize(
    "grid", [CAVE, UPSIDE_DOWN, CAVE.replace("2", "?"), CAVE.strip() + "\n. . . . ."]
)
async def test_a_live_grid_cannot_be_checked_as_a_draft(club, week, grid):
    refusal = await send(club.join("Ann"), "setter check", grid)
    assert (REFUSED in refusal, refusal.files) == (True, {})


async def test_ones_own_puzzle_excuses_no_live_grid_that_is_pasted_beside_it(world, club, week):
    other = await world.server("Other")
    await send(other.organiser, "organise add", LOOP, "slitherlink")
    both = f"{LOOP}/{CAVE}"
    assert REFUSED in await send(other.organiser, "organise add", both, "kurotto")


async def test_a_live_grid_is_refused_before_start_and_after_giving_up(world, club, week):
    ann = club.join("Ann")
    assert REFUSED in await send(ann)
    await ann.run("start", puzzle="monday")
    await world.database.write(finishing.give_up, Visit(club.id, ann.id, world.now()), "monday")
    assert REFUSED in await send(ann)
    await world.go_to(week.closes)
    assert "Sent in" in await send(ann)


async def test_no_disguise_or_other_server_gets_past_it_and_it_judges_no_answer(world, club, week):
    other = await world.server("Other")
    replies = [
        await send(other.organiser, "organise add", **how)
        for how in (
            {"more": f"key: {{rows: [2, 4]}}\nanswer: {CAVE_KEY}"},
            {"more": "key: {rows: [2, 4]}\nanswer: 0"},
            {"grid": UPSIDE_DOWN},
            {"grid": CAVE.replace("6", ".")},
            {"genre": "kuromasu"},
        )
    ]
    replies.append(await other.organiser.run("organise load", file=contest_file()))
    assert all(REFUSED in reply and not reply.files and not reply.more for reply in replies)
    assert replies[0].text == replies[1].text
    assert REFUSED not in await send(other.organiser, "organise add", LOOP, "slitherlink")


async def test_a_live_grid_is_not_solved_as_the_example_of_a_genre(world, club, week):
    olga = (await world.server("Other")).organiser
    definition = f"base: cave\nexample: {{grid: '{CAVE.replace(chr(10), '/')}'}}"
    own = f"definition:\n{indent(definition, '  ')}"
    assert REFUSED in await send(olga, "organise add", ". 4 ./. ? 3", "mine", own)
    listing = await olga.panel("Settings", "Your genres")
    assert REFUSED in await olga.retype(listing, "Add a genre", name="mine", definition=definition)
    await world.go_to(week.closes + WEEK)
    assert "Added" in await send(olga, "organise add", ". 4 ./. ? 3", "mine", own)


async def test_a_slitherlink_is_known_as_a_slitherlink_cave(world, club):
    file = f"id: loop\ntitle: Loop\npuzzles: [{{id: a, genre: slitherlink, grid: '{LOOP}'}}]"
    proved = await world.workshop.prove_contest(Upload("a.yaml", file.encode()), zone="UTC")
    await world.go_to((await club.store(proved)).opens)
    assert REFUSED in await send(
        club.join("Ann"), "setter submit", LOOP, "slitherlink-cave", "answer: 0"
    )


@pytest.mark.parametrize("how", [{"grid": CAVE.replace("6", ".")}, {"more": "answer: 0"}])
async def test_its_own_organiser_is_let_through_and_unranked(club, week, how):
    olga = club.organiser
    assert REFUSED not in await send(olga, "organise add", **how)
    assert "Unranked" in await olga.solve("week-1/monday", CAVE_KEY, 60)


async def test_a_queued_grid_is_not_given_away_but_is_seen(world, club):
    week, other = await store(club), await world.server("Other")
    assert REFUSED not in await send(other.organiser, "organise add", UPSIDE_DOWN)
    await world.go_to(week.opens)
    assert "Unranked" in await visiting(other.organiser, club).solve("monday", CAVE_KEY, 60)


@pytest.mark.parametrize("stored_earlier", [False, True])
async def test_last_weeks_grid_upside_down_is_practice(world, club, week, stored_earlier):
    if stored_earlier:
        unread = "UPDATE likenesses SET likeness = fingerprint, view = NULL"
        await world.database.write(lambda db: db.change(unread))
    await world.go_to(week.opens + WEEK + 1)
    again = await store(club, slug="again", grid=UPSIDE_DOWN)
    await portraits.supply(world.database, world.workshop, world.now)
    [puzzle] = await world.database.read(contests.puzzles_of, again)
    assert puzzle.public is not None
