"""Plays a week and saves what each step looks like on a phone, in simcord's likeness of Discord.

    python -m tests.discord_ui.screenshots FOLDER [STORY...]

Needs `pip install "simcord[screenshot]"`, and Chromium on PATH.
"""

import asyncio
import random
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.async_api import BrowserType

from bot.authoring.reading.uploads import sample_upload
from bot.authoring.workshop import Workshop
from bot.core.content import Standard
from bot.core.playing import races
from bot.core.record import contests, games
from bot.core.record.contests import Origin
from bot.core.times import DAY, SECOND
from bot.discord_ui.board_links import BoardLinks
from bot.passes import Passes
from tests.core import made_up
from tests.discord_ui.driver import Server, simulated
from tests.discord_ui.files import AMBIGUOUS, CAVE, CAVE_KEY, CAVE_LINK, contest_file

OTHER_LINK = "https://example.org/arrows"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


async def play_a_week(world, folder):
    club = await world.server()
    olga, you = club.organiser, club.join("New player")

    async def shoot(name, viewer, seen):
        await world.screenshot(club, viewer, seen, folder / f"{name}.png")
        return seen

    broken = contest_file(grid=AMBIGUOUS)
    await shoot("02-refused", olga, (await olga.run("organise load", file=broken)).last)
    lines = sample_upload().data.splitlines(keepends=True)
    undated = b"".join(line for line in lines if not line.startswith((b"opens", b"closes")))
    loaded = await olga.run("organise load", file=("week.yaml", undated))
    for number, seen in enumerate(loaded.all[-3:]):
        await shoot(f"03-loaded-{number}", olga, seen)
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    puzzles = await world.database.read(contests.puzzles_of, week)

    await world.go_to(week.opens)
    print("Words in the opening and each card:", [len(post.text.split()) for post in club.posts])
    luck, featured = random.Random(1), next(p for p in puzzles if p.sheet.genre == "winddraughts")
    for number in range(1, 13):
        player = club.join(f"Solver {number}")
        for puzzle in puzzles[: luck.randint(2, 5)]:
            seconds = (
                puzzle.sheet.standards.times[Standard.MASTER] / SECOND * luck.uniform(0.5, 2.5)
            )
            await player.solve(puzzle.slug, puzzle.sheet.key.canonical, seconds)
    await shoot("04-opening", you, club.posts[0])
    await shoot("05-help", you, await you.run("help"))
    card = await shoot("06-card", you, club.post("Winddraughts"))
    await shoot("06-rules", you, await you.press(card, "Rules"))
    grid = await shoot("07-grid", you, await you.press(card, "Start"))
    await shoot("07-give-up", you, await you.press(grid, "Give up"))
    await world.wait(featured.sheet.standards.times[Standard.GRANDMASTER] // 2)
    key = featured.sheet.key.canonical
    await shoot("08-malformed", you, await you.fill(await you.press(grid, "Submit"), answer="x"))
    wrong = await shoot(
        "09-wrong", you, await you.run("answer", answer="1" + key[key.index(",") :])
    )
    await you.press(wrong, "Claim")
    correct = await shoot("10-correct", you, await you.run("answer", answer=key))
    await shoot("10-share", you, await you.press(correct, "Share"))
    await shoot("10-rate", you, await you.press(correct, "Rate"))
    await shoot("11-puzzles", you, await you.run("puzzles"))
    await shoot("12-leaderboard", you, await you.run("leaderboard"))
    await world.catch_up()
    await shoot("13-status", olga, await olga.panel())
    void = await olga.propose("void", puzzle=puzzles[0].slug, why="A misprint")
    await shoot("14-ruling", olga, void)
    await world.go_to(week.closes + DAY)
    await shoot("15-results", you, club.post("Results"))
    await shoot("16-answers", you, club.post("Answers"))
    await shoot("17-review", you, await you.run("review", puzzle=featured.slug))
    await shoot("18-stats", you, await you.run("stats"))


async def set_a_puzzle(world, folder):
    club = await world.server("Setters' Club", release="daily")
    olga, sue, tess = club.organiser, club.join("Setter"), club.join("Tester")

    async def shoot(name, viewer, seen):
        await world.screenshot(club, viewer, seen, folder / f"setting-{name}.png")
        return seen

    refusal = await shoot("1-offer", olga, await olga.run("organise add", link=OTHER_LINK))
    await olga.fill(await olga.press(refusal, "Use the link, unproved"), name="Arrows", answer="1")
    await olga.run("organise generate", genre="masyu", size="9x9", difficulty="easy")
    [week] = await world.database.read(contests.unclosed, club.id, world.now())
    await world.go_to(week.opens)
    await shoot("2-link", tess, await tess.run("start", puzzle="other-1"))
    sent = await sue.run("setter submit", link=CAVE_LINK, title="Grotto", more="key: {rows: 2 4}")
    await shoot("3-proof", sue, sent.last)
    opened = await olga.panel("Submissions", "Grotto")
    await olga.choose(await shoot("4-decide", olga, opened.last), week.slug)
    days = await shoot("5-days", olga, await olga.panel(contest=week.slug))
    await shoot("6-edit", olga, await olga.choose(days, "Grotto"))
    await olga.panel("Make a tester", contest=week.slug, puzzle="cave-1", player=tess)
    await tess.solve("cave-1", CAVE_KEY, 95)
    await world.go_to(week.opens + 3 * DAY)
    player = club.join("Solver")
    rating = await player.press(await player.solve("cave-1", CAVE_KEY, 130), "Rate")
    await player.fill(await player.press(rating, "Comment"), text="A lovely middle row.")
    await world.go_to(week.closes)
    await shoot("7-report", sue, await sue.choose(await sue.run("setter puzzles"), "Grotto"))


async def check_drafts(world, folder):
    club = await world.server("Drafts")
    sue = club.join("Setter")

    async def shoot(name, seen):
        await world.screenshot(club, sue, seen, folder / f"drafts-{name}.png")
        return seen

    async def check(genre, grid):
        return await sue.fill(await sue.run("setter check", genre=genre), grid=grid)

    so_far = await shoot("1-so-far", await check("cave", AMBIGUOUS))
    await shoot("2-finished", await sue.press(so_far, "Finish it"))
    await shoot("3-unique", await sue.run("setter check", link=CAVE_LINK))
    await shoot("4-too-few", await check("nurikabe", "2....\n.....\n.....\n.....\n...3."))
    await shoot("5-broken", await check("cave", "2 5 2\n. . .\n. . ."))
    layout = await check("masyu", "?....\n.....\n.....\n.....\n....?")
    await shoot("6-layout", await sue.press(layout, "Finish it"))


async def organise(world, folder):
    club = Server(world, "New Club")
    olga, ann = club.organiser, club.join("Ann")
    await world.env.settle()
    await world.bot.on_guild_join(world.bot.get_guild(club.id))

    async def shoot(name, seen):
        await world.screenshot(club, olga, seen, folder / f"panel-{name}.png")
        return seen

    form = await olga.press(await shoot("01-offer", club.posts[-1]), "Weekly contest")
    weekly = await olga.fill(await shoot("02-weekly", form), autopilot="off")
    form = await olga.press(await shoot("03-series", weekly), "Add a puzzle")
    added = await olga.fill(await shoot("04-add", form), grid=CAVE_LINK, more="key: {rows: 2 4}")
    await shoot("06-puzzle", await olga.press(await shoot("05-added", added), "Edit"))
    days = await olga.fill(await olga.panel("New…", "Daily puzzle"))
    settings = await shoot("07-settings", await olga.press(days, "Settings"))
    form = await shoot("08-autopilot", await olga.press(settings, "Autopilot"))
    await olga.fill(form, autopilot_genres="masyu, sudoku", autopilot_sizes="6")
    form = await shoot("09-round", await olga.panel("New…", "Timed round"))
    draft = await olga.fill(form, title="Winter Prix")
    await olga.retype(draft, "Generate", genre="tapa", size="6", points="30")
    await shoot("11-scoring", await olga.press(await shoot("10-draft", draft), "Scoring"))
    await shoot("12-draft", await olga.panel("Winter Prix"))
    await world.chores.fill_empty_weeks()
    await world.catch_up()
    await shoot("13-home", await olga.panel())
    await olga.panel("Winter Prix", "Announce")
    await world.catch_up()
    await shoot("14-round-post", club.posts[-1])
    today = await world.database.read(contests.latest, club.id, world.now(), "daily")
    [one] = await world.database.read(contests.puzzles_of, today)
    await ann.solve(one.path, one.sheet.key.canonical, 95)
    await world.chores.fill_empty_weeks()
    await world.go_to(today.closes)
    await shoot("15-day-post", club.posts[-1])
    await world.go_to(today.closes + 5 * DAY)
    await ann.press(await ann.solve("cave-1", "3,1", 60), "Claim")
    await shoot("16-contest", await olga.panel(contest="week-1"))
    screen = await shoot("17-open-puzzle", await olga.panel(puzzle="cave-1"))
    form = await shoot("18-correct", await olga.press(screen, "Correct the grid"))
    await shoot(
        "19-ruling",
        await olga.fill(form, grid=CAVE.replace(". . . . .", ". . . 3 .", 1), why="A lost 3"),
    )
    await shoot("20-player", await olga.panel(puzzle="cave-1", player=ann))
    await shoot("21-claim", await olga.panel("Claims", "Ann"))
    await olga.rule("void", puzzle="cave-1")
    await shoot("22-log", await olga.panel("Rulings"))
    await shoot("23-warnings", await olga.panel("Warnings"))
    server = await shoot("24-server", await olga.panel("Settings"))
    genres = await shoot("25-genres", await olga.press(server, "Your genres"))
    definition = "base: nurikabe\nrules: [no five cells in a line are all shaded]"
    await shoot(
        "26-genre", await olga.retype(genres, "Add a genre", name="No five", definition=definition)
    )


async def play_games(world, folder):
    club = await world.server("Night Club")
    ann, ben, cat = map(club.join, ("Ann", "Ben", "Cat with a rather long name"))
    world.bot.board_links = BoardLinks(Passes("https://example.org", b"key"))

    async def shoot(name, seen, viewer=ann):
        await world.screenshot(club, viewer, seen, folder / f"games-{name}.png")
        return seen

    async def post(name):
        await world.catch_up()
        await world.chores.update_races()
        return await shoot(name, club.posts[-1])

    async def key_of(origin):
        latest, *_ = await world.database.read(games.entered_by, ann.id, origin)
        return (await world.database.read(games.game_of, latest)).puzzle.sheet.key.canonical

    grid = await shoot("01-practice", await ann.run("practice", genre="akari", size="7"))
    await shoot("02-rules", await ann.press(grid, "Rules"))
    await world.wait(80 * SECOND)
    await shoot("03-solved", await ann.run("answer", answer=await key_of(Origin.PRACTICE)))
    await shoot("04-joined", await ann.run("race", genre="akari"))
    for racer in ben, cat:
        await racer.press(club.posts[-1], "Join")
    with patch.object(races, "COUNTDOWN", 0):
        await shoot("06-grid", await ann.press(await post("05-lobby"), "Start"))
        await ben.press(await post("07-started"), "Play")
        lost = await cat.press(await cat.press(club.posts[-1], "Play"), "Give up")
        await shoot("08-given-up", await cat.press(lost, "Give up"), cat)
        await world.wait(70 * SECOND)
        await shoot("09-finish", await ann.run("answer", answer=await key_of(Origin.RACE)))
        await post("10-running")
        await world.wait(25 * SECOND)
        await ben.run("answer", answer=await key_of(Origin.RACE))
        over = await post("11-over")
        await world.wait(SECOND)
        for label in "Review", "Replays", "Ratings":
            await shoot(f"12-{label.lower()}", await ann.press(over, label))
        for racer in ann, ben:
            await racer.press(over, "Rematch")
        await ann.press(club.posts[-1], "Start")
        await post("13-duel")
    await shoot("14-stats", await ann.run("stats"))
    world.bot.board_links = None


async def play_in_groups(world, folder):
    club = await world.server("League")
    teams = [club.guild.create_role(name) for name in ("Owls", "Larks")]
    await club.organiser.set(divisions="2", teams=teams)
    you, *others = (club.join(f"Solver {n}", teams[n % 2]) for n in range(1, 9))

    async def shoot(name, seen):
        await world.screenshot(club, you, seen, folder / f"groups-{name}.png")
        return seen

    await shoot("1-subscribed", await you.press(await you.run("stats"), "Send me my results"))
    for slug in "week-1", "week-2":
        week = await club.store(made_up.contest(slug, opens=world.now(), closes=world.now() + DAY))
        await world.catch_up()
        for place, player in enumerate([*others[:4], you, *others[4:]]):
            await player.solve(f"{slug}/monday", made_up.KEY, 70 + 40 * place)
        await world.go_to(week.closes)
    await shoot("2-results", club.post("Results · Week-2"))
    table = await shoot("3-division", await you.choose(await you.run("leaderboard"), "yours"))
    await shoot("4-teams", await you.choose(table, "Teams"))
    # A preview shows only a server's channel.
    await world.bot.get_channel(club.channel.id).send(embeds=you.inbox[-1].embeds)
    await shoot("5-result", club.posts[-1])


STORIES = (organise, play_a_week, set_a_puzzle, check_drafts, play_games, play_in_groups)


async def main(folder, names):
    chromium = shutil.which("chromium")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium, args=OFFLINE)
    with TemporaryDirectory() as scratch:
        async with Workshop() as workshop, simulated(Path(scratch), workshop) as world:
            for story in STORIES:
                if story.__name__ in names or not names:
                    await story(world, folder)


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(out, sys.argv[2:]))
