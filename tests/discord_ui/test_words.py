"""Few words, and those that a player would use."""

import re
from dataclasses import replace

import pytest

from bot.authoring.proving.freezing import freeze_example
from bot.core.judging.referee import Result
from bot.core.playing.starting import Started
from bot.core.times import HOUR, WEEK
from bot.discord_ui.text import linked
from bot.discord_ui.views import puzzles, verdicts
from genres import all_genres, find_genre
from genres.kit.drawing import draw_example
from genres.kit.keys import Marks, marks_like
from genres.kit.notation import read_example
from genres.kit.solving.proof import prove
from tests.core.made_up import KEY, STANDARDS, contest, puzzle
from tests.discord_ui.files import contest_file
from tests.discord_ui.test_messages import GAP, stored

CAVE = find_genre("cave")

BILLING = {"title": "A small start", "author": "Ada of the club", "opus": "7", "theme": "Stairs"}
WORDIEST = dict.fromkeys(BILLING, "a " * 49 + "a") | {"note": "a " * 500}


def words(message):
    parts = [message.content, *(item.label for item in message.items)]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name} {field.value}" for field in embed.fields]
    return len(" ".join(filter(None, parts)).split())


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_a_card_is_under_80_words_and_its_rules_are_a_press_away(genre):
    proved = freeze_example(genre)
    for billing in (BILLING, BILLING | {"note": "word " * 40}, WORDIEST):
        puzzle = replace(stored(), sheet=replace(proved.sheet, standards=STANDARDS, **billing))
        assert words(puzzles.card(puzzle, proved.pictures.example, 0)) < 80
    page = puzzles.rules_page(puzzle, proved.pictures.example, 0)
    assert all(linked(rule) in page.embeds[0].description for rule in proved.sheet.rules)
    assert page.files["example.png"] == proved.pictures.example


def test_a_note_is_on_the_card_or_else_pointed_to():
    def card(note):
        return puzzles.card(stored(note=note), None, 0).embeds[0].description

    assert "Mind the corner." in card("Mind the corner.")
    assert "note under Rules" in card("Mind the corner. " * 30)


def test_only_its_name_and_an_erratum_come_before_the_grid():
    def top(errata):
        return puzzles.grid(Started(stored(), b"png", errata, Result(0))).embeds[0]

    assert top([]).image.url == "attachment://puzzle.png"
    assert len(top([])) == len("Monday (Cave)")
    assert top(["R1C1 is a 3."]).fields[0].value == "R1C1 is a 3."


@pytest.mark.parametrize(
    ("slug", "title", "name"),
    [
        ("cave-1", "", "Cave 1"),
        ("cave", "", "Cave"),
        ("monday", "", "Monday (Cave)"),
        ("3", "", "Puzzle 3 (Cave)"),
        ("cave-1", "Deep_end", r"Deep\_end (Cave)"),
    ],
)
def test_a_puzzle_is_named_in_words(slug, title, name):
    assert verdicts.name_of(replace(stored(title=title), slug=slug)) == name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("See https://example.org/a_b_c?d=*e.", "See <https://example.org/a_b_c?d=*e>."),
        ("(https://example.org/a)", "(<https://example.org/a>)"),
        ("https://example.org/a_(b)", "<https://example.org/a_(b)>"),
        ("[safe](http://example.org)", r"\[safe\](<http://example.org>)"),
        ("||http://example.org||<@1>", rf"\|\|<http://example.org>\|\|\<@{GAP}1>"),
        ("http://example.org/@everyone", "<http://example.org/%40everyone>"),
        ("steam://run http://.", f"steam:{GAP}//run http:{GAP}//."),
    ],
)
def test_a_link_can_be_clicked_and_all_else_stays_inert(typed, shown):
    assert linked(typed) == shown
    [page] = puzzles.rules_page(stored(rules=(typed,), note=typed), None, 0).embeds
    assert shown in page.description
    assert shown == page.fields[0].value


@pytest.fixture
async def week(world, club):
    return await club.store(contest(opens=world.now(), closes=world.now() + WEEK))


async def test_an_opening_is_a_few_lines(world, club, week):
    await world.catch_up()
    assert len(club.post("is open").text.split()) < 25


async def test_no_post_shows_a_code(world, club, week):
    await world.catch_up()
    await world.go_to(week.closes)
    footers = [re.sub("[\u200b\u200c]", "", post.embeds[0].footer.text) for post in club.posts]
    assert footers == ["", "/start week-1/monday", "", ""]


async def test_the_form_names_the_puzzle_its_lines_and_what_to_count(club, week):
    ann = club.join("Ann")
    form = (await ann.press(await ann.run("start", puzzle="monday"), "Submit")).modal
    [box] = form["components"]
    assert (form["title"], box["label"]) == ("Monday (Cave)", "Lines A, B")
    assert "the runs" in box["description"]


async def test_a_slow_database_does_not_cost_the_form(club, week, monkeypatch):
    def too_slow(*_):
        raise TimeoutError

    ann = club.join("Ann")
    grid = await ann.run("start", puzzle="monday")
    with monkeypatch.context() as patch:
        patch.setattr("bot.core.record.lookup.puzzle_for", too_slow)
        form = await ann.press(grid, "Submit")
    assert "Correct" in await ann.fill(form, answer="21,22")


@pytest.mark.parametrize("released", [False, True], ids=["unseen", "printed"])
async def test_a_post_whose_reply_was_lost_is_found(world, club, week, monkeypatch, released):
    def as_released(message, post):
        message.embeds[0].set_footer(text=f"ref {post.reference}")
        return message

    if released:
        monkeypatch.setattr("bot.discord_ui.delivery.postman.signed", as_released)
    await world.catch_up()
    posted = sorted(post.message.id for post in club.posts)
    lose = "UPDATE posts SET state = 'owed', message = NULL WHERE kind IN ('opening', 'card')"
    await world.database.write(lambda db: db.change(lose))
    await world.go_to(world.now() + HOUR)
    found = "SELECT message FROM posts WHERE kind IN ('opening', 'card') ORDER BY message"
    assert await world.database.read(lambda db: db.column(found)) == posted
    assert len(club.posts) == 2


@pytest.mark.parametrize("way", ["rows", "columns"])
async def test_the_example_follows_the_puzzle_and_shows_two_digits(world, club, way):
    name, text = contest_file(top="opens: 2026-01-01 00:00")
    await club.organiser.run("organise load", file=(name, text.replace(b"rows", way.encode())))
    await world.catch_up()
    ann = club.join("Ann")
    rules = await ann.press(club.post("Small start"), "Rules")
    example = read_example(CAVE, CAVE.examples[0])
    (solution,) = prove(example).solutions
    marks = marks_like(Marks(CAVE.key, **{way: (0,)}), example, solution)
    assert getattr(marks, way)
    picture = draw_example(example, solution, marks)
    assert await rules.files["example.png"].read() == picture
    assert "3151" in rules
    form = await ann.press(await ann.press(rules, "Start"), "Submit")
    about = form.modal["components"][0]["description"]
    assert about == f"Give {CAVE.form.key(CAVE.key).gives}."


async def test_an_untitled_puzzle_has_one_name_everywhere(world, club):
    week = await club.store(contest(puzzles=[puzzle("cave-1", title=""), puzzle("2", title="")]))
    await world.go_to(week.opens)
    ann, olga = club.join("Ann"), club.organiser
    for slug, name in (("cave-1", "Cave 1"), ("2", "Puzzle 2")):
        await ann.solve(slug, KEY, 60)
        table = await ann.run("leaderboard", puzzle=slug)
        assert table.title == f"Leaderboard · {name}"
        assert f"{name}: 1:00" in table
        await olga.press(await olga.propose("void", puzzle=slug, why="Bad"), "Confirm")
        await world.catch_up()
        assert f"{name} is void" in club.posts[-1]
