"""An organiser changes what has not opened."""

import pytest

from bot.authoring.reading.export import as_yaml
from bot.core.playing import boards
from bot.core.record import contests
from bot.core.times import DAY
from genres import every_genre
from genres.kit.declaring.variant import every_variant
from genres.kit.generate.examples import Lesson
from genres.kit.notation import fingerprint, puzzle_fields
from tests.core.made_up import KEY, contest, puzzle, tiny_png
from tests.discord_ui.driver import boxes_of
from tests.discord_ui.files import AMBIGUOUS, CAVE, CAVE_KEY, CAVE_LINK, contest_file


async def stored(world, club):
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    return await world.database.read(contests.puzzles_of, week)


@pytest.fixture
async def week(world, club):
    """Monday's puzzle is open, and three are to come."""
    made = contest(puzzles=[puzzle(slug) for slug in ("ant", "bee", "cow", "doe")], release="daily")
    stored = await club.store(made)
    await world.go_to(stored.opens)
    return stored


async def test_a_running_week_is_rearranged_and_posts_as_shown(world, club, week):
    olga = club.organiser
    days = await olga.panel(contest="week-1")
    for words in ("✓ Mon 5 Jan · `ant`", "**Tue 6 Jan** · `bee`", "**Fri 9 Jan** · *nothing yet*"):
        assert words in days
    assert "Tue 6 Jan" in await olga.press(await olga.choose(days, "Cow"), "Earlier")
    doe = await olga.panel(puzzle="doe")
    assert "Sun 11 Jan" in await olga.choose(doe, "Sun")
    asking = await olga.press(await olga.panel(puzzle="bee"), "Remove")
    await olga.press(asking, "Remove")
    form = await olga.press(await olga.panel(contest="week-1"), "Add a puzzle")
    await world.restart()
    assert "week-1/cave-1" in await olga.fill(
        form, grid=CAVE_LINK, more="title: Elk\nkey: {rows: 2 4}"
    )
    assert "Remove" not in (await olga.panel(puzzle="ant")).labels

    posted = []
    for day in range(1, 7):
        before = len(club.posts)
        await world.go_to(week.opens + day * DAY)
        posted.append([p.title.split()[0] for p in club.posts[before:] if "Start" in p.labels])
    assert posted == [["Cow"], ["Elk"], [], [], [], ["Doe"]]
    assert "Unranked" in await olga.solve("cave-1", CAVE_KEY, 60)
    assert "Unranked" not in await olga.solve("cow", KEY, 60)


async def test_a_button_from_before_the_opening_changes_nothing_after_it(world, club, week):
    panel, again = [await club.organiser.panel(puzzle="bee") for _ in range(2)]
    asking = await club.organiser.press(await club.organiser.panel(puzzle="bee"), "Remove")
    await world.wait(DAY)
    for seen, label in ((panel, "Later"), (again, "Grid"), (asking, "Remove")):
        refusal = await club.organiser.press(seen, label)
        assert "already opened" in refusal
        assert "Correct the grid" in refusal.labels


async def test_adding_to_a_week_that_opened_whole_says_what_can_be_done(world, club):
    await world.go_to((await club.store(contest())).opens)
    refusal = await club.organiser.run("organise add", link=CAVE_LINK, contest="week-1")
    assert "Add the puzzle to its series" in refusal
    assert "week-2/cave-1" in await club.organiser.run("organise add", link=CAVE_LINK)


async def test_words_change_without_a_look_at_the_grid(world, club):
    name, data = contest_file(extra="standards: {master: 8:00}")
    await club.organiser.run("organise load", file=(name, data))
    sam = club.join("Sam", club.guild.roles["Admins"])
    [before] = await stored(world, club)
    saved = await sam.retype(await sam.panel(puzzle="monday"), "Details", note="Hi")
    assert not [seen for seen in saved.all if seen.files]
    [after] = await stored(world, club)
    assert (after.id, after.sheet.note) == (before.id, "Hi")
    assert (after.sheet.standards, after.sheet.key) == (before.sheet.standards, before.sheet.key)
    await world.go_to(after.opens)
    assert "Unranked" not in await sam.solve("monday", CAVE_KEY, 60)


async def test_a_changed_grid_is_proved_again_and_stays_seen(world, club):
    olga, tess = club.organiser, club.join("Tess")
    sam = club.join("Sam", club.guild.roles["Admins"])
    await olga.run("organise load", file=contest_file())
    await olga.panel("Make a tester", contest="week-1", puzzle="monday", player=tess)
    await sam.press(await sam.panel(puzzle="monday"), "Grid")
    panel = await olga.panel(puzzle="monday")
    assert "Nothing was changed" in await olga.retype(panel, "Grid", grid=AMBIGUOUS)
    mirrored = "\n".join(" ".join(reversed(row.split())) for row in CAVE.splitlines())
    await olga.retype(panel, "Grid", grid=mirrored, more=lambda text: f"{text}\ntheme: Mirror")
    [after] = await stored(world, club)
    assert (after.title, after.sheet.theme) == ("Small start", "Mirror")
    assert "Unranked" in await tess.solve("monday", "12,1", 60)
    await world.go_to(after.opens)
    assert "Unranked" in await sam.solve("monday", "12,1", 60)
    assert "Rank: **1**" in await club.join("Ann").solve("monday", "12,1", 60)


@pytest.mark.parametrize(
    "options",
    [
        {"link": "https://puzz.link/p?fillomino/3/3/15g55j0g1g"},
        {"genre": "cave", "grid": "3 3 / 3 3", "more": "variants: [no-shaded-2x2], points: 0"},
        {"link": "https://example.org/" + "x" * 4500, "name": "Kropki", "answer": "no, 4:45"},
        {"image": ("p.png", tiny_png("")), "rules": "One: two.\n# Three", "answer": "012"},
    ],
    ids=["walls", "variant", "long link", "picture"],
)
async def test_saving_a_form_untouched_changes_nothing(world, club, options):
    olga = club.organiser
    await olga.run("organise add", **options, standards="1:00 2:00 3:00")
    before = await stored(world, club)
    for label in ("Grid", "Details", "Scoring"):
        panel = await olga.panel(puzzle=before[0].slug)
        assert "Saved" in await olga.retype(panel, label)
        assert await stored(world, club) == before


async def test_a_contest_has_an_introduction_and_every_field(world, club):
    olga = club.organiser
    await olga.run("organise load", file=contest_file(top="intro: Hello\npenalty: 2:00"))
    await olga.configure("events", slot="weekly")
    days, again = [await olga.panel(contest="week-1") for _ in range(2)]
    assert "did you mean `penalty`" in await olga.retype(again, "Details", more="pnalty: 1")
    await olga.retype(
        days,
        "Details",
        intro=lambda text: f"{text}, @everyone",
        more=lambda text: text + "\nseries: events\nlimit: 30:00",
    )
    week = (await stored(world, club))[0].contest
    assert (week.series, week.terms.penalty, week.terms.limit) == ("events", 120_000, 1_800_000)
    await world.go_to(week.opens)
    [opening] = [post for post in club.posts if "Hello" in post]
    assert "@everyone" not in opening
    form = await olga.press(await olga.panel(contest="week-1"), "Details")
    assert set(boxes_of(form)) == {"title", "intro"}


@pytest.mark.parametrize(
    "name", ["battleships", "nonogram", "star-battle", "cages", "thermometers", "cipher"]
)
async def test_every_kind_of_clue_can_be_pasted_and_survives_the_forms(world, club, name):
    olga, genres = club.organiser, every_genre()
    parts = tuple(part for part in genres["sudoku"].parts if part.field == name)
    genre = genres["sudoku"] if parts else genres.get(name)
    example, _ = Lesson(genre or genres["cave"].varied(every_variant()[name]), parts).example()
    await olga.fill(await olga.run("organise add"), grid=as_yaml(puzzle_fields(example)))
    [before] = await stored(world, club)
    assert before.sheet.fingerprint == fingerprint(example)
    for label in ("Grid", "Details"):
        assert "Saved" in await olga.retype(await olga.panel(puzzle=before.slug), label)
        assert await stored(world, club) == [before]


async def test_new_words_for_a_puzzle_stored_with_no_board_keep_its_tests(world, club):
    await club.organiser.run("organise load", file=contest_file())
    [before] = await stored(world, club)
    await world.database.write(boards.supply, before.edition, "", "")  # As the first release did.
    sam = club.join("Sam", club.guild.roles["Admins"])
    await sam.retype(await sam.panel(puzzle="monday"), "Details", note="Hi")
    [after] = await stored(world, club)
    assert after.id == before.id
    await world.go_to(after.opens)
    assert "Unranked" not in await sam.solve("monday", CAVE_KEY, 60)


async def test_a_puzzle_can_be_moved_to_the_end_of_a_month(world, club):
    opens = world.now()
    puzzles = [puzzle("ant"), puzzle("bee", opens=opens + DAY)]
    await club.store(contest(puzzles=puzzles, opens=opens, closes=opens + 31 * DAY))
    panel = await club.organiser.panel(puzzle="bee")
    assert "Opens **Sat 31 Jan" in await club.organiser.choose(panel, "31 Jan")


async def test_adding_a_puzzle_takes_one_message_and_unranks_on_it_alone(world, club):
    week = await club.store(contest())
    added = await club.organiser.run("organise add", link=CAVE_LINK, rows="2 4", contest="week-1")
    assert (added.more, CAVE_KEY in added, "puzzle.png" in added.files) == ([], True, True)
    await world.go_to(week.opens)
    assert "Unranked" in await club.organiser.solve("cave-1", CAVE_KEY, 60)
    assert "Unranked" not in await club.organiser.solve("monday", KEY, 60)
