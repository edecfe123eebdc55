"""Divisions and teams."""

import re

from bot.core.playing import privacy
from bot.core.ranking import exports, standings
from bot.core.ranking.standings import Scope
from bot.core.record.lookup import Visit
from bot.core.times import WEEK
from tests.core.made_up import KEY, contest
from tests.discord_ui.driver import boxes_of


async def play(world, club, slug, people):
    """They finish in this order. Gives the contest, which is still open."""
    week = await club.store(contest(slug, opens=world.now(), closes=world.now() + WEEK))
    await world.catch_up()
    for place, person in enumerate(people):
        await person.solve(f"{slug}/monday", KEY, 100 + 100 * place)
    return week


async def table(person, name, **options):
    seen = await person.choose(await person.run("leaderboard", **options), name)
    return re.findall(r"^\S+ \**(\S+)[^·]*· (\d+) pts", seen.embeds[0].description, re.MULTILINE)


async def names(person, name, **options):
    return [who for who, _ in await table(person, name, **options)]


async def test_divisions_hold_for_a_season_and_take_newcomers_last(world, club):
    ann, ben, cat, dan, eve = map(club.join, ("Ann", "Ben", "Cat", "Dan", "Eve"))
    await world.go_to((await play(world, club, "w1", [ann, ben, cat, dan])).closes)
    assert not (await ann.run("leaderboard")).options
    await club.organiser.set(divisions="2", season_weeks="3", season_best="3")
    await eve.press(await eve.run("stats"), "Send me my results")

    await world.go_to((await play(world, club, "w2", [dan, eve, cat, ben, ann])).closes)
    assert "Division 2: 🥇 Dan" in club.post("Results · W2")
    assert "Division 2: **2** of 3" in eve.inbox[-1]
    await club.organiser.rule("disqualify", contest="w1", player=ann)
    third = await play(world, club, "w3", [dan, eve, cat, ben, ann])
    assert await names(eve, "Division 1") == ["Ben", "Ann"]
    assert await names(eve, "Division 2 (yours)") == ["Dan", "Eve", "Cat"]

    await world.go_to(third.closes)
    assert await names(eve, "Division 2", view="season") == ["Dan", "Cat", "Eve"]
    rows = await world.database.read(exports.results_of, third, world.now())
    places = [(row["division"], row["division_rank"]) for row in rows]
    assert places == [(2, 1), (2, 2), (2, 3), (1, 1), (1, 2)]
    await play(world, club, "w4", [ann, dan])
    assert await names(eve, "Division 1") == ["Dan"]
    assert await names(eve, "Division 1", contest="w3") == ["Ben", "Ann"]


async def test_a_crowd_does_not_win_and_nobody_changes_sides(world, club):
    few, many = (club.guild.create_role(name) for name in ("Few", "Many"))
    assert f"<@&{few.id}> <@&{many.id}>" in await club.organiser.set(
        teams=[few, many], team_best="2"
    )
    form = await club.organiser.panel("Series: main", "Settings", "Season")
    assert boxes_of(form)["teams"] == f"{few.id}{many.id}"
    ann, ben = club.join("Ann", few), club.join("Ben", many, few)
    crowd = [club.join(f"M{n}", many) for n in range(4)]
    week = await play(world, club, "w1", [ann, ben, club.join("Free"), *crowd])
    await club.organiser.set(teams=[many], team_best="4")
    await ann.run("start", puzzle="monday")
    scores = [("Few", "280"), ("Many", "230")]
    assert await table(ann, "Teams") == scores
    await world.go_to(week.closes)
    assert await table(ann, "Teams", view="season") == scores
    assert "Teams: 🥇 Few" in club.post("Results")
    rows = await world.database.read(exports.results_of, week, world.now())
    head, first, _, free, *_ = exports.as_csv(rows).decode().splitlines()
    assert head.endswith('"team","team_rank","team_points"')
    assert (first[-11:], free[-8:]) == ('"Few",1,280', '"","",""')


async def test_a_hidden_table_hides_its_parts_and_deletion_covers_them(world, club):
    team = club.guild.create_role("Team")
    await club.organiser.configure(teams=team, divisions=2)
    ann, ben = club.join("Ann", team), club.join("Ben", team)
    await world.go_to((await play(world, club, "w1", [ann, ben])).closes)
    await club.organiser.configure(verdicts="at-end")
    await play(world, club, "w2", [ann, ben])
    for group in (-1, 1, 2):
        asked = Visit(club.id, ben.id, world.now())
        board = await world.database.read(standings.board, asked, Scope.WEEK, "w2", group=group)
        assert (board.rows, board.players) == ([], 0)

    async def kept():
        data = await world.database.read(privacy.export, ann.id)
        return len(data["divisions"]), len(data["team_members"])

    assert await kept() == (1, 2)
    await world.database.write(privacy.delete, ann.id, world.now())
    assert await kept() == (0, 0)
