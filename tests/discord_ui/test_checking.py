"""`/setter check`."""

from bot.authoring import allowance
from tests.discord_ui.files import AMBIGUOUS, CAVE_LINK


async def check(person, grid, genre="cave"):
    return await person.fill(await person.run("setter check", genre=genre), grid=grid)


async def test_a_draft_is_checked_finished_and_only_then_sent_in(world, club):
    sue = club.join("Sue")
    so_far = await check(sue, AMBIGUOUS)
    assert (so_far.title, [*so_far.files]) == ("Not unique yet", ["draft.png"])
    done = await sue.press(so_far, "Finish it")
    assert done.title == "Finished"
    assert "None yet" in await sue.run("setter puzzles")
    file = "finished.yaml", await done.files["finished.yaml"].read()
    assert "Sent in" in await sue.run("setter submit", file=file)


async def test_a_whole_puzzle_shows_its_opening_and_a_broken_one_its_fault(club):
    sue = club.join("Sue")
    whole = await sue.run("setter check", link=CAVE_LINK)
    assert "one solution" in whole
    assert "How it opens: 1. " in whole
    broken = await check(sue, "2 5 2\n. . .\n. . .")
    assert ("no solution" in broken, broken.labels) == (True, ["Edit"])
    unnamed = await sue.fill(await sue.run("setter check"), grid=AMBIGUOUS)
    assert "genre" in unnamed
    assert "Finish it" in (await sue.retype(unnamed, "Edit", genre="cave")).labels


async def test_a_layout_is_filled_where_the_genre_has_no_such_clue(club, monkeypatch):
    monkeypatch.setattr(allowance, "PROOFS_A_DAY", 1)
    sue = club.join("Sue")
    done = await sue.press(await check(sue, "?..\n...\n..?", "masyu"), "Finish it")
    assert (await done.files["finished.yaml"].read()).endswith(b"b . .\n  . . .\n  . . b")
    assert "Sent in" in await sue.run("setter submit", link=CAVE_LINK)  # Checks cost no try.


async def test_too_few_islands_can_be_finished_and_regions_alone_cannot(club):
    sue = club.join("Sue")
    sparse = await check(sue, "2...\n....\n....\n....", "nurikabe")
    assert (await sue.press(sparse, "Finish it")).title == "Finished"
    rooms = await check(sue, "regions: aaa/aaa", "norinori")
    assert "Move a border" in await sue.press(rooms, "Finish it")
