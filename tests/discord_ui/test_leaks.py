"""Everything that the bot sends during a contest, swept for what it must not hold."""

import csv
import io
import json
import logging
import re
from dataclasses import replace

import discord

from bot.authoring.proving import hinting
from bot.authoring.reading.uploads import Upload
from bot.core.record import walkthroughs
from bot.core.times import DAY, HOUR
from bot.discord_ui import routes
from tests.core.made_up import contest, pictured
from tests.discord_ui.files import contest_file

ERRATUM = "The clue in R2C3 is smudged"


class Sweep:
    """Collects the requests, files and log lines since it last looked."""

    def __init__(self, world, caplog, monkeypatch):
        self.world, self.caplog, self.seen, self.files = world, caplog, 0, []
        caplog.set_level(logging.DEBUG, "bot")
        attach = discord.File.__init__

        def note_file(file, data, *args, **kwargs):
            self.files.append(data.getvalue())
            attach(file, data, *args, **kwargs)

        monkeypatch.setattr(discord.File, "__init__", note_file)

    def found(self, secrets):
        """The names of the secrets that went out."""
        sent = [json.loads(body) for body in self.world.all_sent()]
        text = "\n".join(strings_in(sent[self.seen :]))
        pieces = [text.encode(), text.replace("\\", "").encode(), *self.files]
        self.seen, self.files = len(sent), []
        assert not names_in([self.caplog.text.encode()], secrets)
        return names_in(pieces, secrets)


def names_in(pieces, secrets):
    return {name for name, secret in secrets for piece in pieces if secret in piece}


def strings_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in strings_in(part)]
    return [value] if isinstance(value, str) else []


def secrets_of(puzzle):
    sheet, pictures = puzzle.sheet, puzzle.pictures
    texts = [("grid", text) for text in (sheet.grid_text, sheet.source, *sheet.links.values())]
    texts += [("key", key) for key in sheet.key.accepted]
    texts += [("hint", miss.slip) for miss in sheet.near_misses]
    texts += [("solution", sheet.solution_text), ("erratum", ERRATUM)]
    files = [("grid", pictures.puzzle), ("solution", pictures.solution), ("solution", b"%PDF")]
    return files + [(name, text.encode()) for name, text in texts]


async def look_around(person, slug):
    """Every command, suggestion and harmless button that a player has."""
    seen = [await person.run(name) for name in ("puzzles", "help", "stats")]
    views = ("week", "season", "all-time", "rating")
    seen += [await person.run("leaderboard", view=view) for view in views]
    seen += [await person.run(name, puzzle=slug) for name in ("leaderboard", "review")]
    seen.append(await person.press(await person.run("privacy"), "Export my data"))
    for name in ("start", "answer", "review", "leaderboard"):
        await person.suggestions(name, "puzzle")
    for message in (*seen, *person.server.posts):
        for label in {"Puzzles", "Leaderboard", "Full table", "Season"} & set(message.labels):
            await person.press(message, label)


async def ask_for_hints(person, monkeypatch):
    """As with buttons kept from an earlier close, since none is on show."""
    dispatch = routes.dispatch
    for button in ("hint:1", "hinted:1:0:2", "walk:1", "walked:1:1"):

        async def kept(interaction, button=button):
            interaction.data = {"custom_id": button}
            await dispatch(interaction)

        with monkeypatch.context() as patch:
            patch.setattr(routes, "dispatch", kept)
            await person.press(await person.run("privacy"), "Export my data")


async def rule(club, command, **options):
    proposal = await club.organiser.propose(command, why="@everyone", **options)
    await club.organiser.press(proposal, "Confirm")
    await club.world.catch_up()


async def test_no_grid_before_start_and_no_key_before_the_close(world, club, caplog, monkeypatch):
    name, text = contest_file()
    # A long key, which nothing else will hold by chance.
    file = name, text.replace(b"[2, 4]", b"[1, 2, 3, 4, 5]")
    sample = await world.workshop.prove_contest(Upload(*file), zone="UTC")
    [proved] = sample.puzzles
    sweep, secrets = Sweep(world, caplog, monkeypatch), secrets_of(proved)
    olga, ann, ben = club.organiser, club.join("Ann"), club.join("Ben")
    week, key = await club.store(sample), proved.sheet.key.canonical
    await world.chores.explain_puzzles()
    stored = await world.database.read(walkthroughs.find, 1)
    steps = hinting.unpack(stored.steps).steps
    words = [*stored.summary, *(text for step in steps for text in (step.where, step.text))]
    secrets += [("step", text.encode()) for text in words]

    for now in (week.opens - 1, week.opens):
        await world.go_to(now)
        await look_around(ann, "monday")
        await ask_for_hints(ann, monkeypatch)
        await ann.run("rules", genre="cave")
        await ann.run("answer", answer=key, puzzle="monday")
        await ann.tell_bot(key)
        await ann.say(f"{world.bot.user.mention} {key}")
        await ann.panel(puzzle="monday")
        assert sweep.found(secrets) == set()

    await ann.run("start", puzzle="monday")
    await ben.run("start", puzzle="monday")
    assert sweep.found(secrets) == {"grid"}

    miss = proved.sheet.near_misses[0]
    slipped = [miss.text if n == miss.line else part for n, part in enumerate(key.split(","))]
    await ann.press(await ann.run("answer", answer=",".join(slipped)), "Claim")
    await ann.run("answer", answer="not a key")
    assert "Correct" in await ben.tell_bot(key)
    await world.go_to(week.closes - DAY)
    await look_around(ann, "monday")
    for step in ("Claims", "Warnings", "Rulings", "Series: main", "First week"):
        await olga.panel(step)
    await olga.panel("Export", contest="week-1")
    await olga.pick(await olga.panel(puzzle="monday"), ann)
    assert sweep.found(secrets) == set()

    # Organisers can see the key, at the price of being unranked; what follows tells nobody else.
    examined = await olga.panel("Claims", "Ann")
    assert sweep.found(secrets) == {"key", "hint"}
    await olga.press(await olga.press(examined, "Reject"), "Confirm")
    await world.catch_up()
    assert sweep.found(secrets) == set()
    await rule(club, "erratum", puzzle="monday", text=ERRATUM)
    assert sweep.found(secrets) == {"erratum"}
    assert not any(ERRATUM in post for post in club.posts)

    await world.go_to(week.closes - 1)
    await look_around(ann, "monday")
    for person in (ann, ben, olga):
        await ask_for_hints(person, monkeypatch)
    assert sweep.found(secrets) == {"erratum"}  # In her own data, since it was sent to her.
    await world.go_to(week.closes)
    assert sweep.found(secrets) == {"key", "solution"}
    await ask_for_hints(ann, monkeypatch)
    assert sweep.found(secrets) == {"step"}


HOSTILE = "=@everyone <@&7> **Q** `[x](http://y)"
LIVE = re.compile(r"@everyone|<@&7>|\*\*Q\*\*|\]\(http://")


def rendered(body):
    """The parts of a request in which Discord reads markup, without their code spans."""
    message = body.get("data", body) if isinstance(body, dict) else {}
    embeds = [
        {k: e.get(k) for k in ("title", "description", "fields")}
        for e in message.get("embeds") or []
    ]
    texts = strings_in([message.get("content"), embeds])
    return [re.sub(r"\\.|`[^`]+`", "·", text) for text in texts]


async def test_titles_names_and_answers_stay_text(world):
    club = await world.server(HOSTILE, threads=True)
    olga, eve = club.organiser, club.join(HOSTILE[:32])
    made = pictured(HOSTILE)
    words = dict.fromkeys(("title", "author", "opus", "theme", "note", "instruction"), HOSTILE)
    made = replace(made, sheet=replace(made.sheet, rules=(HOSTILE,), **words))
    week = await club.store(contest(puzzles=[made], title=HOSTILE))
    await world.go_to(week.opens)

    await eve.run("start", puzzle=HOSTILE)
    await eve.press(await eve.solve("monday", f"{HOSTILE}!", 5), "Claim")
    await eve.tell_bot(f"{HOSTILE}!")
    await olga.panel("Claims", "monday")
    await rule(club, "erratum", puzzle="monday", text=HOSTILE)
    await rule(club, "accept", puzzle="monday", player=eve)
    await rule(club, "void", puzzle="monday")
    await rule(club, "undo", ruling=3)
    for step in ("Warnings", "Rulings", "Series: main", "everyone"):
        await olga.panel(step)
    await olga.panel("Preview", puzzle="monday")
    await olga.panel(puzzle="monday", player=eve)
    for now in (week.opens + HOUR, week.closes - DAY, week.closes):
        await world.go_to(now)
    await look_around(eve, "monday")

    bodies = [json.loads(body) for body in world.all_sent()]
    texts = [text for body in bodies for text in rendered(body)]
    assert sum("everyone" in text for text in texts) > 30
    assert not [text for text in texts if LIVE.search(text)]
    for body in filter(rendered, bodies):
        assert not body.get("data", body)["allowed_mentions"]["parse"]
    export = await (await olga.panel("Export", contest="week-1")).files["week-1.csv"].read()
    [_, row] = csv.reader(io.StringIO(export.decode("utf-8-sig")))
    assert row[2] == f"'{HOSTILE[:32]}"
