"""Eight weeks with fifty players, against standings and posts worked out from the plan alone."""

import json
import random
import re
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from itertools import product

from openskill.models import PlackettLuce

from bot.core.ranking import rating
from bot.core.times import DAY, HOUR, SECOND, instant
from tests.core.club import Club, open_database
from tests.core.made_up import KEY, at, contest, puzzle
from tests.discord_ui.files import CAVE_KEY, CAVE_LINK

# Mondays at 18:00 in Berlin, in UTC. The clocks go forward on 29 March.
SLOTS = [
    *(at(f"2026-03-{day:02} 17:00") for day in (2, 9, 16, 23)),
    *(at(f"2026-{day} 16:00") for day in ("03-30", "04-06", "04-13", "04-20", "04-27")),
]
WEEKS, PUZZLES = range(1, 9), ("monday", "tuesday")
NAMES = [f"Solver{n:02}" for n in range(50)]
CLAIMANT = NAMES[0]
MISPRINT, CLAIM, BAN, DOWNTIME = 2, 3, 5, 6
"""The weeks in which they happen. The ban is undone a week later."""
BACK = SLOTS[DOWNTIME] + 5 * HOUR
STANDARDS = (("grandmaster", 120, 150), ("master", 300, 130), ("expert", 600, 115))


@dataclass(frozen=True)
class Try:
    seconds: int
    slips: int
    last_entry: str


def make_plan():
    rng, plan = random.Random(2026), {}
    for week, name, slug in product(WEEKS, NAMES, PUZZLES):
        if rng.random() < 0.75:
            last = KEY if rng.random() < 0.85 else CAVE_KEY
            plan[week, name, slug] = Try(rng.randint(40, 800), rng.choice([0, 0, 1, 2]), last)
    plan[CLAIM, CLAIMANT, "monday"] = Try(35, 0, "3,22")
    return plan


PLAN = make_plan()


def solve_of(week, name, slug):
    """Seconds, wrong entries, standard and points, once the rulings have been made."""
    tried, misprinted = PLAN.get((week, name, slug)), (week, slug) == (MISPRINT, "tuesday")
    if not tried or (tried.last_entry == CAVE_KEY and not misprinted):
        return None
    wrong = 0 if misprinted else tried.slips
    seconds = tried.seconds + 60 * wrong
    met = [(standard, points) for standard, limit, points in STANDARDS if seconds <= limit]
    return seconds, wrong, *(met[0] if met else (None, 100))


def has_started(week, name):
    return any((week, name, slug) in PLAN for slug in PUZZLES)


def ranked(rows):
    """From (name, points, seconds, count), with the rank in front."""
    rows = sorted(rows, key=lambda row: (-row[1], row[2], row[0]))
    return [(1 + sum((-o[1], o[2]) < (-r[1], r[2]) for o in rows), *r) for r in rows]


def week_table(week, without=None):
    rows = []
    for name in set(NAMES) - {without}:
        solves = [found for slug in PUZZLES if (found := solve_of(week, name, slug))]
        rows.append((name, sum(s[3] for s in solves), sum(s[0] for s in solves), len(solves)))
    return ranked(row for row in rows if row[3])


def season_table(best):
    tables, rows = [week_table(week) for week in WEEKS], []
    for name in NAMES:
        own = [row[2:4] for table in tables for row in table if row[1] == name]
        own = sorted(own, key=lambda pair: (-pair[0], pair[1]))[:best]
        played = sum(has_started(week, name) for week in WEEKS)
        rows.append((name, *map(sum, zip(*own, strict=True)), len(own) if best else played))
    return ranked(rows)


def ratings():
    model = PlackettLuce()
    skills = {name: model.rating() for name in NAMES}
    for week in WEEKS:
        ranks = {row[1]: row[0] for row in week_table(week)}
        started = [name for name in NAMES if has_started(week, name)]
        ranks |= {name: len(ranks) + 1 for name in started if name not in ranks}
        rated = model.rate([[skills[name]] for name in ranks], ranks=list(ranks.values()))
        skills |= {name: skill for name, [skill] in zip(ranks, rated, strict=True)}
    return {name: round(1000 + 40 * skill.ordinal()) for name, skill in skills.items()}


def expected_posts():
    """The time and title of each, in order."""
    posts = []
    for week in WEEKS:
        opens, closes = (BACK if t == SLOTS[DOWNTIME] else t for t in SLOTS[week - 1 : week + 1])
        titles = [f"Week-{week} is open", "Monday (Cave)", "Tuesday (Cave)"]
        posts += [(opens, 0, title) for title in titles]
        if week == MISPRINT:
            posts += [(opens + 2 * HOUR, 0, title) for title in (titles[-1], f"Week-{week}")]
        posts += [(closes - DAY, 0, f"Last day of Week-{week}")] * (week != DOWNTIME)
        posts += [(closes, 1, f"{kind} · Week-{week}") for kind in ("Results", "Answers")]
    return [(due, title) for due, _, title in sorted(posts, key=lambda post: post[:2])]


def place(rank):
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(rank, f"`{rank}.`")


def check_results(post, week, without=None):
    table = week_table(week, without)
    assert post.embeds[0].description.splitlines()[:11] == [
        *(
            f"{place(rank)} {name} · {points} pts · {time // 60}:{time % 60:02} · {count} solved"
            for rank, name, points, time, count in table[:10]
        ),
        f"… of {len(table)} players",
    ]
    holders = defaultdict(set)
    for row, slug in product(table, PUZZLES):
        if (found := solve_of(week, row[1], slug)) and found[2]:
            holders[f"{found[2].title()} times"].add(row[1])
    fields = post.embeds[0].fields
    assert {field.name: set(re.findall(r"Solver\d\d", field.value)) for field in fields} == holders
    assert post.files["times.png"].description
    assert ("Corrected" in post) == (week == BAN)


def play_week(world, core, people, week):
    """The crowd plays through the core, for speed; all start at once."""
    core.now = world.now()
    for (when, name, slug), tried in PLAN.items():
        if when == week and (week, name, slug) != (CLAIM, CLAIMANT, "monday"):
            player = people[name].id
            core.start(player, slug, name=name)
            for slip in range(1, tried.slips + 1):
                core.answer(player, f"1,{slip}", slug, now=core.now + slip * SECOND)
            core.answer(player, tried.last_entry, slug, now=core.now + tried.seconds * SECOND)


async def repair(club, command, **options):
    olga = club.organiser
    done = await olga.press(await olga.propose(command, why="As agreed", **options), "Confirm")
    await club.world.catch_up()
    return int(re.search(r"#(\d+)", done.title)[1])


async def claim_and_accept(club, player):
    olga = club.organiser
    await player.press(await player.solve("monday", "3,22", 35), "Claim")
    await club.world.go_to(club.world.now() + HOUR)
    examined = await olga.panel("Claims", CLAIMANT)
    await olga.press(await olga.press(examined, "Accept"), "Confirm")
    await club.world.catch_up()


async def all_pages(asker, view):
    page = await asker.run("leaderboard", view=view)
    lines = page.embeds[0].description.splitlines()
    for _ in range(4):
        page = await asker.press(page, "Next")
        lines += page.embeds[0].description.splitlines()
    return lines


async def run_season(world, club, core, people):
    banned = week_table(BAN)[0][1]
    await world.go_to(SLOTS[0])
    for week in WEEKS:
        play_week(world, core, people, week)
        if week == MISPRINT:
            await world.wait(SLOTS[week - 1] + 2 * HOUR - world.now())
            await repair(club, "replace", puzzle="tuesday", grid=CAVE_LINK, more="key: {rows: 2 4}")
        elif week == CLAIM:
            await claim_and_accept(club, people[CLAIMANT])
        elif week == BAN + 1:
            ban = await repair(club, "disqualify", player=people[banned], contest=f"week-{BAN}")
            check_results(club.post(f"Results · Week-{BAN}"), BAN, without=banned)
        elif week == BAN + 2:
            await repair(club, "undo", ruling=ban)
        if week == DOWNTIME:
            await world.wait(BACK - world.now())
            await world.restart()
            await world.catch_up()
        else:
            await world.go_to(SLOTS[week] - DAY)
            await world.go_to(SLOTS[week])
    return banned


async def test_a_season(world, monkeypatch):
    monkeypatch.setattr(rating, "HEAT", len(NAMES))  # So that the library alone gives the ratings.
    await world.wait(SLOTS[0] - DAY - world.now())
    club = await world.server(timezone="Europe/Berlin")
    olga, people = club.organiser, {name: club.join(name) for name in NAMES}
    await olga.configure(season_weeks=8, season_best=6)
    for week in WEEKS:
        puzzles = [puzzle(slug, fingerprint=f"{week} {slug}") for slug in PUZZLES]
        await club.store(contest(f"week-{week}", puzzles))
    with closing(open_database(world.config.database)) as db:
        banned = await run_season(world, club, Club(db, club.id), people)

    posts = club.posts
    sent = [(instant(post.message.created_at) // SECOND * SECOND, post.title) for post in posts]
    assert sent == expected_posts()
    assert "Tuesday has been corrected" in next(p for p in posts if p.title == f"Week-{MISPRINT}")
    for week in WEEKS:
        for title in (f"Week-{week} is open", f"Last day of Week-{week}")[: 1 + (week != DOWNTIME)]:
            assert f"<t:{SLOTS[week] // SECOND}:f>" in club.post(title)
        check_results(club.post(f"Results · Week-{week}"), week)
        answers = club.post(f"Answers · Week-{week}")
        keys = re.findall(r"\|\|`(.+)`\|\|", answers.text)
        assert keys == [KEY, CAVE_KEY if week == MISPRINT else KEY]
        assert len(answers.files) == 3

        export = (await olga.panel("Export", contest=f"week-{week}")).last
        rows = json.loads(await export.files[f"week-{week}.json"].read())
        got = [
            (r["rank"], r["name"], r["points"], r["ms"] // SECOND, len(r["solves"])) for r in rows
        ]
        assert got == week_table(week)

    for view, best in (("season", 6), ("all-time", None)):
        assert await all_pages(olga, view) == [
            f"{place(rank)} {name} · {points} pts · {weeks} weeks"
            for rank, name, points, _, weeks in season_table(best)
        ]
    shown = re.findall(r"(Solver\d\d) · (\d+)", "\n".join(await all_pages(olga, "rating")))
    assert {name: int(number) for name, number in shown} == ratings()

    for name, person in people.items():
        told = [f"Week-{MISPRINT}"] * ((MISPRINT, name, "tuesday") in PLAN)
        told += [f"Week-{CLAIM}"] * (name == CLAIMANT) + [f"Week-{BAN}"] * 2 * (name == banned)
        assert [message.title for message in person.inbox] == told
