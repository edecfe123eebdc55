"""A genre of one's own, given from Discord and kept by a server."""

from textwrap import indent

from bot.core.record import contests
from bot.core.times import WEEK
from tests.discord_ui.driver import boxes_of

RULE = "no five cells in a line are all shaded"
DEFINITION = f"title: No Five\nbase: nurikabe\ndrop: no 2x2 block is all shaded\nrules: [{RULE}]"
GRID = ". . . . .\n. . . . 4\n. 2 . . .\n3 . . . .\n. . . . 3"
PUZZLE = f"genre: no-five\ngrid: |\n{indent(GRID, '  ')}"
PASTED = f"genres:\n  no-five:\n{indent(DEFINITION, '    ')}\n{PUZZLE}"


async def test_a_members_genre_is_kept_and_outlived_by_its_puzzle(world, club):
    olga, sue, ann = club.organiser, club.join("Sue"), club.join("Ann")
    assert "Sent in" in await sue.fill(await sue.run("setter submit"), grid=PASTED)
    screen = await olga.choose((await olga.panel("Submissions", "No Five")).last, "main series")
    kept = await olga.retype(screen, "Keep this genre")
    assert "in a line" in kept
    assert "2x2" not in kept
    assert await ann.suggestions("rules", "genre", "five") == ["no-five", "five-cells"]
    assert "in a line" in await ann.run("rules", genre="No five")
    await olga.follow(kept, "Remove", "Remove")
    assert "not a genre" in await ann.run("rules", genre="no-five")

    assert "Saved" in await olga.retype(await olga.panel(puzzle="no-five-1"), "Grid")
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    [stored] = await world.database.read(contests.puzzles_of, week)
    assert await world.workshop.marked_solution(stored.sheet, [0])
    await world.wait(WEEK)
    assert "Rank: **1**" in await ann.solve("no-five-1", stored.sheet.key.canonical, 60)


async def test_a_kept_genre_is_known_in_its_own_server_alone(world, club):
    olga = club.organiser
    listing = await olga.panel("Settings", "Your genres")
    refusal = await olga.retype(listing, "Add a genre", name="Nurikabe", definition=DEFINITION)
    assert "one of my genres" in refusal
    refusal = await olga.retype(refusal, "Try again", name="No five", definition="rules: [purple]")
    assert "Nothing was changed" in refusal
    kept = await olga.retype(refusal, "Try again", definition=DEFINITION)
    assert RULE in boxes_of(await olga.press(kept, "Edit"))["definition"]

    file = "week.yaml", f"id: own\npuzzles:\n  - id: one\n{indent(PUZZLE, '    ')}".encode()
    assert "No Five" in await olga.run("organise load", file=file)
    assert "Added" in await olga.fill(await olga.run("organise add"), grid=GRID, genre="no-five")
    assert "Added" in await olga.run(
        "organise generate", genre="no-five", size="6", difficulty="easy"
    )
    stranger = (await world.server("Elsewhere")).organiser
    assert "not a genre" in await stranger.run("organise load", file=file)


async def test_a_genre_is_found_by_its_other_names(club):
    assert "hashi" in await club.organiser.suggestions("rules", "genre", "bridges")
