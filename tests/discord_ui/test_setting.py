"""An organiser sets a server up and fills its queue."""

import io
import zipfile

import discord
import pytest

from bot.core.times import DAY, SECOND, WEEK
from tests.core.made_up import at, contest, tiny_png
from tests.discord_ui.files import AMBIGUOUS, CAVE, CAVE_KEY, CAVE_LINK, contest_file

FIRST_SLOT = at("2026-01-05 18:00")


def stamp(instant):
    return f"<t:{instant // SECOND}:f>"


async def test_setup_names_the_missing_permissions(world, club):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    locked = club.guild.create_text_channel("locked", overwrites={club.guild.default_role: denied})
    await world.env.settle()
    await club.organiser.set(channel=locked)
    assert "Embed Links, Attach Files" in await club.organiser.panel()
    await club.organiser.set(channel=club.channel)
    assert "Needs attention" not in await club.organiser.panel()


async def test_settings_move_the_weekly_slot_and_a_slip_loses_nothing(club):
    olga = club.organiser
    await club.store(contest())
    assert stamp(FIRST_SLOT) in await olga.panel()
    refusal = await olga.set(timezone="Europe/Berln", submissions="7")
    assert "Europe/Berlin" in refusal
    assert "**7**" in await olga.retype(refusal, "Try again", timezone="europe/berlin")
    await olga.set(weekday="Friday", time="9pm")
    assert stamp(at("2026-01-02 21:00", "Europe/Berlin")) in await olga.panel()


async def test_scoring_is_configurable(world, club):
    await club.organiser.configure(points=10, grandmaster_bonus=100, penalty="0:05")
    await world.go_to((await club.store(contest())).opens)
    ann = club.join("Ann")
    await ann.solve("monday", "1,1", 10)
    verdict = await ann.run("answer", answer="21,22")
    assert "**0:15**" in verdict
    assert "= 20" in verdict


async def test_load_previews_and_unranks_the_loader(world, club):
    reply = await club.organiser.run("organise load", file=contest_file())
    assert stamp(FIRST_SLOT) in reply
    card, secrets = (await club.organiser.follow(reply, "Small start", "Preview")).all
    assert "Small start" in card.title
    assert f"||`{CAVE_KEY}`||" in secrets
    assert set(secrets.files) == {"puzzle.png", "SPOILER_solution.png"}
    assert not club.posts

    await world.go_to(FIRST_SLOT)
    assert "Unranked" in await club.organiser.solve("monday", CAVE_KEY, 30)
    assert "Rank: **1** of 1" in await club.join("Ann").solve("monday", CAVE_KEY, 60)


async def test_loading_again_changes_nothing_and_a_change_needs_replace(club):
    async def load(**options):
        reply = await club.organiser.run("organise load", **options)
        return " ".join(m.text for m in reply.all)

    await load(file=contest_file())
    assert "nothing changed" in await load(file=contest_file())
    changed = contest_file(extra="points: 50")
    assert "as a replacement" in await load(file=changed)
    assert "Replaced" in await load(file=changed, replace=True)


async def test_a_refused_file_brings_its_evidence_and_stores_nothing(club):
    reply = await club.organiser.run("organise load", file=contest_file(grid=AMBIGUOUS))
    assert "Nothing was changed" in reply.last
    assert "monday.png" in reply.last.files
    assert "Nothing is open or queued" in await club.organiser.panel("Series: main")


async def test_errors_name_the_line_and_the_cure(club):
    reply = await club.organiser.run("organise load", file=contest_file(extra="auther: Ada"))
    for words in ("week-1.yaml", "line 9", "did you mean `author`"):
        assert words in reply.last


async def test_any_puzzle_can_come_as_a_picture_in_a_zip(world, club):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("p.png", tiny_png(""))
        puzzle = "{id: word, genre: other, rules: Find it., image: p.png, answer: 'ABC,DEF'}"
        archive.writestr("c.yaml", f"id: odd\npuzzles: [{puzzle}]")
    reply = await club.organiser.run("organise load", file=("odd.zip", data.getvalue()))
    assert any("not proved" in message for message in reply.all)
    await world.go_to(FIRST_SLOT)
    assert "Correct" in await club.join("Ann").solve("word", "abc, def", 60)


async def test_add_from_a_link_gives_players_fresh_links(world, club):
    options = {"link": CAVE_LINK + "/", "rows": "2, 4", "standards": "1:00 2:00 3:00"}
    await club.organiser.run("organise add", **options)
    await world.go_to(FIRST_SLOT)
    ann = club.join("Ann")
    grid = await ann.press(club.post("Cave"), "Start")
    assert CAVE_LINK in [control.url for control in grid.controls]
    assert "Solve in Penpa+" in grid.labels or "[Solve in Penpa+]" in grid
    assert "Grandmaster" in await ann.run("answer", answer=CAVE_KEY)


async def test_add_a_pasted_grid_asks_for_its_genre(club):
    olga = club.organiser
    question = await olga.fill(await olga.run("organise add"), grid=CAVE, more="title: Pasted")
    added = await olga.retype(question, "Name the genre", genre="cave")
    assert "week-1/cave-1" in added
    assert "Pasted" in added
    assert "Nothing is open or queued" in await olga.follow(
        added, "Edit", "Remove", "Remove", "Series: main"
    )


async def test_the_add_form_outlives_a_restart(world, club):
    olga = club.organiser
    form = await olga.run("organise add", genre="Bag", contest="spring")
    await world.restart()
    assert "spring/bag-1" in await olga.fill(form, grid=CAVE)
    await olga.run("organise add", link=CAVE_LINK, contest="spring")
    await olga.press(await olga.panel("Remove", contest="spring", puzzle="bag-1"), "Remove")
    assert await olga.suggestions("organise panel", "puzzle") == ["cave-1"]


async def test_the_add_form_fits_the_longest_names(world, club):
    olga, series, slug = club.organiser, "s" * 32, "c" * 32
    await olga.configure(series, slot="weekly")
    form = await olga.run("organise add", genre="cave", series=series, contest=slug)
    assert len(form.modal["custom_id"]) <= 100
    await world.restart()
    assert f"{slug}/cave-1" in await olga.fill(form, grid=CAVE)


async def test_generate_adds_a_labelled_puzzle(club):
    added = await club.organiser.run(
        "organise generate", genre="cave", size="7x7", difficulty="easy"
    )
    assert "Generated, easy" in added
    assert "(estimated)" in added


async def test_reorder_reschedule_and_remove(world, club):
    olga = club.organiser
    for slug in ("a", "b", "c"):
        await club.store(contest(slug))

    async def when(slug, **boxes):
        return await olga.retype(await olga.panel(contest=slug), "When", **boxes)

    async def order():
        return [option.label for option in (await olga.panel("Series: main")).options]

    await when("c", place="1")
    assert await order() == ["C", "A", "B"]
    await olga.panel("Remove", "Remove", contest="c")
    assert await order() == ["A", "B"]
    assert f"{stamp(FIRST_SLOT)} to {stamp(FIRST_SLOT + WEEK)}" in await olga.panel(contest="a")
    assert "4 March or 3 April" in await when("b", opens="03/04/2027 18:00")
    assert stamp(at("2026-01-03 12:00")) in await when("b", opens="now", closes="Sat 12:00")
    await world.catch_up()
    assert club.post("B is open")


async def test_testers_play_early_and_suggest_standards(world, club):
    await club.store(contest())
    tess, ann = club.join("Tess"), club.join("Ann")
    await club.organiser.panel("Make a tester", contest="week-1", player=tess)
    assert "no such puzzle" in await ann.run("start", puzzle="monday")
    assert "Unranked" in await tess.solve("monday", "21,22", 100)
    suggestion = await club.organiser.panel(puzzle="monday")
    assert "Grandmaster 1:00 · Master 1:40 · Expert 3:20" in suggestion
    await club.organiser.press(suggestion, "Use these times")
    await world.go_to(FIRST_SLOT)
    assert "||1:40||" in club.post("Monday")


async def test_organisers_are_warned_of_an_empty_week_once(world, club):
    for _ in range(3):
        await world.wait(DAY)
        await world.chores.warn_of_empty_weeks()
        await world.catch_up()
    [warning] = club.organiser.inbox
    assert stamp(FIRST_SLOT) in warning


@pytest.mark.parametrize("kind", ["csv", "json"])
async def test_export(world, club, kind):
    await world.go_to((await club.store(contest())).opens)
    await club.join("=Ann").solve("monday", "21,22", 61)
    reply = await club.organiser.panel("Export", contest="week-1")
    data = await (reply.files | reply.last.files)[f"week-1.{kind}"].read()
    assert (b'"\'=Ann",150,61.0' if kind == "csv" else b'"ms": 61000') in data


async def test_settings_that_clash_are_refused(club):
    assert "count: **4**" in await club.organiser.set(season_weeks="4")
    assert "only 4 weeks" in await club.organiser.set(season_best="8")
    assert "longer than" in await club.organiser.set(first_wait="2h")


async def test_a_grid_used_before_brings_a_warning(club):
    await club.organiser.run("organise load", file=contest_file())
    again = await club.organiser.run("organise load", file=contest_file("week-2"))
    assert any("also week-1/monday" in message for message in again.all)


async def test_a_standing_contest_stays_out_of_the_way(world, club):
    await club.store(
        contest("always", opens=world.now() - 99 * WEEK, closes=world.now() + 99 * WEEK)
    )
    await club.join("Ann").solve("monday", "21,22", 5)
    week = await club.store(contest())
    await world.go_to(week.opens)
    await world.go_to(week.closes)
    olga = club.organiser
    assert "Week-1" in await olga.run("leaderboard")
    closing = await olga.propose("extend", closes="now", contest="always", why="Done")
    await olga.press(closing, "Confirm")
    await world.catch_up()
    assert "Ann" not in await olga.run("leaderboard", view="all-time")
    await olga.press(await olga.panel("Remove", contest="always"), "Remove")
    assert await olga.suggestions("organise panel", "contest") == ["week-1"]


async def test_the_cap_on_wrong_entries_is_set_from_discord(club):
    assert "Most wrong answers: **4**" in await club.organiser.set(max_wrong="4")
    assert "answers: **0**" in await club.organiser.set(max_wrong="0")
