"""A contest in the terminal, on the same core and SQLite as in Discord."""

import asyncio
import getpass
import sys
import textwrap
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Annotated

import typer

from bot.authoring.images import as_png
from bot.authoring.problems import InputError
from bot.authoring.proving.hinting import CELLS, WHERE
from bot.authoring.reading.uploads import Upload, sample_upload, upload_from_path
from bot.authoring.reading.web_links import players_links
from bot.authoring.tutor import Tutor
from bot.cli.context import config_of, workshop_for
from bot.cli.context import progress as meter
from bot.cli.database import table_line
from bot.config import Config
from bot.core.calendar import loading, publicity
from bot.core.content import ProvedContest
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.playing import answering, deadlines, progress, rounds, starting, unaddressed
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking import standings
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import contests
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.settings import Release, Visibility
from bot.core.storage import installation
from bot.core.storage.database import Database, Db, Presets
from bot.core.times import SECOND, WEEK, clock_text
from bot.passes import Door, Pass, Passes
from bot.system_time import system_time

_GUILD, _PLAYER = 0, 1
_NO_INPUT = "standard input is closed; run `play` in a terminal, or pipe the answers in"
_LEAVING = ("quit", "exit")
_events = count(system_time())


def play(
    ctx: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A contest; the sample by default.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in a browser, on the board.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="For --web; by default any that is free.")
    ] = 0,
    practice: Annotated[
        bool, typer.Option("--practice", help="Unranked, with hints. Nothing is kept.")
    ] = False,
) -> None:
    """Play a contest in the terminal or a browser. It is kept only if --db names a database."""
    if not sys.stdin and not web:
        raise InputError(_NO_INPUT)
    config = config_of(ctx)
    upload = upload_from_path(file) if file else sample_upload()
    with TemporaryDirectory(prefix="gridmaster-") as scratch, asyncio.Runner() as runner:
        kept = ctx.obj and ctx.obj.database and not practice
        path = config.database if kept else Path(scratch, "play.db")
        proved = runner.run(_prove(config, upload))
        # The loop runs only between prompts, so that Ctrl-C at a prompt is an ordinary one.
        stack = AsyncExitStack()
        try:
            opened = Database.open(path, Presets(config.defaults))
            database = runner.run(stack.enter_async_context(opened))
            workshop = runner.run(stack.enter_async_context(workshop_for(config)))
            tutor = Tutor(database, workshop, system_time)
            contest = runner.run(_load(database, proved, practice))
            if web:
                runner.run(_serve(database, tutor, contest, port))
            else:
                _Game(runner, database, tutor, Path(scratch)).run(contest, bool(kept))
        finally:
            runner.run(stack.aclose())


async def _prove(config: Config, upload: Upload) -> ProvedContest:
    """Open now, whatever its dates."""
    async with workshop_for(config) as workshop:
        with meter("Proving") as update:
            zone = config.defaults.timezone
            proved = await workshop.prove_contest(upload, zone=zone, progress=update, to_play=False)
    return replace(
        proved,
        slug=proved.slug or "contest",
        puzzles=tuple(replace(puzzle, opens=None) for puzzle in proved.puzzles),
        opens=system_time(),
        closes=system_time() + 5200 * WEEK,
        leaderboard=Visibility.LIVE,
        release=Release.TOGETHER,
    )


async def _load(database: Database, proved: ProvedContest, practice: bool) -> Contest:
    """For practice, as a contest that has closed and had its answers posted."""
    now = system_time()
    if practice:
        proved = replace(proved, opens=now - WEEK, closes=now - SECOND)
    contest = (await database.write(loading.load, _GUILD, proved, now, replacing=True)).contest
    if practice:
        await database.write(publicity.publish_answers, contest, now)
    return contest


async def _serve(database: Database, tutor: Tutor, contest: Contest, port: int) -> None:
    """On loopback, until Ctrl-C."""
    from bot.web.calls import Site
    from bot.web.server import serving

    passes = Passes("", await database.read(installation.link_key))
    site = Site(database, passes, system_time, tutor, name=_visit().name)
    async with serving(site, "127.0.0.1", port) as bound:
        lobby = passes.link(Pass(Door.LOBBY, _GUILD, _PLAYER, contest.id), system_time())
        typer.echo(f"Open this in a browser. Ctrl-C ends.\n\nhttp://127.0.0.1:{bound}{lobby}")
        with suppress(asyncio.CancelledError):
            if contest.is_closed(system_time()):
                await tutor.catch_up()
            await asyncio.Event().wait()


class _Game:
    def __init__(
        self, runner: asyncio.Runner, database: Database, tutor: Tutor, scratch: Path
    ) -> None:
        self._wait, self._database, self._scratch = runner.run, database, scratch
        self._tutor, self._stage = tutor, WHERE

    def run(self, contest: Contest, kept: bool) -> None:
        typer.secho(contest.title, bold=True)
        _say(
            "Type each puzzle's answer key. `skip` goes on to the next, and `quit` or Ctrl-D ends."
        )
        if practice := contest.is_closed(system_time()):
            _say("`hint` says where to look, then why, then the cells. `hint R3C4` goes to a cell.")
        else:
            _say(" ".join(contest.terms.scoring))
        try:
            puzzles = self._wait(self._database.read(contests.puzzles_of, contest))
            if contest.is_round and not practice:
                self._play_round(puzzles)
            else:
                for puzzle in puzzles:
                    self._play(puzzle)
        except (EOFError, KeyboardInterrupt):
            typer.echo()
            if kept and contest.is_sealed:
                _say("Your entries are kept. Play to the last puzzle for their verdicts.")
                return
        if practice:
            return
        if contest.is_sealed:
            self._reveal(contest)
        typer.secho("\nLeaderboard", bold=True)
        rows = self._wait(self._database.read(standings.table, contest))
        lines = [table_line(row.rank, row.name, row.score, row.ms) for row in rows]
        typer.echo("\n".join(lines) or "No solves yet.")

    def _reveal(self, contest: Contest) -> None:
        """For one player, the end of their game is the close."""
        self._wait(self._database.write(publicity.reveal, contest, system_time() + 1))
        typer.secho("\nVerdicts", bold=True)
        for each in self._wait(self._database.read(progress.listing, _visit(), contest.id)):
            _say(f"{each.puzzle.title}: {results.result_text(each.result or Result(None))}")

    def _play_round(self, puzzles: list[Puzzle]) -> None:
        """Round and round the unsolved ones, so that a skipped puzzle comes back."""
        first, terms = puzzles[0].id, puzzles[0].contest.terms
        offered = self._wait(self._database.write(rounds.start, _visit(), first))
        if isinstance(offered, rounds.Invitation):
            _say(f"All the puzzles share one clock, with a limit of {clock_text(terms.limit)}.")
            if _ask("Press Enter to begin. ").casefold() in _LEAVING:
                return
        begun = self._wait(self._database.write(rounds.begin, _visit(), first))
        for grid in begun.grids:
            typer.echo(f"{grid.puzzle.title}, {grid.puzzle.points} points: {self._saved(grid)}")
        _say("To answer several at once, type them as `1: 21,22; 2: 4,13`.")
        card = begun.scorecard
        with _bells(card):
            for puzzle in cycle(puzzles):
                if not card.unsolved or card.unanswered == 0 or card.is_over(system_time()):
                    break
                if self._is_to_do(puzzle):
                    self._play(puzzle)
                _, card = self._wait(self._database.read(rounds.progress, _visit(), first))
        if card.unanswered is not None:
            return
        ending = "Time is up" if card.unsolved else f"All solved in {clock_text(card.ms)}"
        bonus = f", including a time bonus of {card.bonus}" * bool(card.bonus)
        _say(f"{ending}: {card.points} points{bonus}.")

    def _is_to_do(self, puzzle: Puzzle) -> bool:
        listed = self._wait(self._database.read(progress.listing, _visit(), puzzle.contest.id))
        [own] = (each for each in listed if each.puzzle.id == puzzle.id)
        return not (own.answered or own.time_is_up or (own.result and own.result.ms is not None))

    def _saved(self, started: starting.Started) -> Path | str:
        """Where its grid can be seen."""
        if not started.picture:
            return players_links(started.puzzle.sheet).get("web", "")
        picture = self._scratch / f"{started.puzzle.slug}.png"
        picture.write_bytes(as_png(started.picture))
        return picture

    def _play(self, puzzle: Puzzle) -> None:
        started = self._wait(self._database.write(starting.start, _visit(), puzzle.id))
        sheet = puzzle.sheet
        typer.secho(f"\n{puzzle.title} ({sheet.genre_title}, {puzzle.points} points)", bold=True)
        if started.result.ms is not None:
            _say(f"Solved already, in {clock_text(started.result.ms)}.")
            return
        for rule in sheet.rules:
            _say(f"- {rule}", indent="  ")
        if started.picture:
            typer.echo(f"\n{sheet.grid_text}\n\nAs a picture: {self._saved(started)}")
        if link := players_links(sheet).get("web"):
            typer.echo(f"\nOpen the puzzle: {link}")
        if solved := self._wait(self._database.read(contests.pictures_of, puzzle)).example:
            example = self._scratch / f"{puzzle.slug}-example.png"
            example.write_bytes(solved)
            typer.echo(f"A solved example: {example}")
        for words in filter(None, (sheet.note, sheet.how_to_answer)):
            _say(words)
        if puzzle.contest.is_round and started.practice_ms is None:
            _, card = self._wait(self._database.read(rounds.progress, _visit(), puzzle.id))
            _say(f"Time left: {clock_text(max(0, card.ends - system_time()))}")
        else:
            times = sheet.standards.times.items()
            _say("   ".join(f"{level.title()} {clock_text(ms)}" for level, ms in times))
        self._take_answers(puzzle)

    def _take_answers(self, puzzle: Puzzle) -> None:
        self._stage = WHERE
        while (typed := _ask()).casefold() != "skip":
            if typed.casefold() in _LEAVING:
                raise EOFError
            word, _, place = typed.partition(" ")
            if word.casefold() == "hint" and puzzle.sheet.source:
                self._hint(puzzle, place)
            elif typed:
                if self._answer(puzzle, typed):
                    return
            elif self._wait(self._database.read(_is_over, _visit(), puzzle)):
                return

    def _answer(self, puzzle: Puzzle, typed: str) -> bool:
        """Whether that is the end of this puzzle."""
        write = self._database.write
        if puzzle.contest.is_round and (
            found := self._wait(write(unaddressed.labelled, _visit(), [puzzle], typed, 1))
        ):
            for label, one in found.answers:
                _say(f"{label}: {one if isinstance(one, str) else _words(one)}")
            return not self._is_to_do(puzzle)
        verdict = self._wait(write(answering.answer, _visit(), puzzle.id, typed))
        _say(_words(verdict))
        is_taken = verdict.outcome is Outcome.RECORDED or verdict.result.ms is not None
        return is_taken or verdict.past_limit

    def _hint(self, puzzle: Puzzle, place: str) -> None:
        if not puzzle.contest.is_closed(system_time()):
            _say("Hints are for practice: run `gridmaster play --practice`.")
            return
        stage = WHERE if place else self._stage
        self._wait(self._tutor.work_out_now(puzzle))
        try:
            leaf = self._wait(self._tutor.hint(_visit(), puzzle.id, place or None, stage))
        except RefusedError as error:
            _say(str(error))
            return
        self._stage = WHERE if stage == CELLS else stage + 1
        picture = self._scratch / "hint.png"
        picture.write_bytes(leaf.png)
        _say(f"Step {leaf.index + 1} of {leaf.count}. {leaf.text}")
        typer.echo(f"As a picture: {picture}")


@contextmanager
def _bells(card: Scorecard) -> Iterator[None]:
    """They ring while a prompt waits."""
    short = f"Time is short: {clock_text(card.ends - card.warns)} left."
    bells = [
        Timer((at - system_time()) / SECOND, typer.echo, [f"\a\n{words}"])
        for at, words in ((card.warns, short), (card.ends, "Time is up. Enter shows your score."))
        if at > system_time()
    ]
    for bell in bells:
        bell.start()
    try:
        yield
    finally:
        for bell in bells:
            bell.cancel()


def _ask(prompt: str = "Answer: ") -> str:
    try:
        return input(prompt).strip()
    except OSError:  # As under nohup.
        raise InputError(_NO_INPUT) from None


def _is_over(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    return not puzzle.contest.is_closed(visit.now) and deadlines.time_is_up(db, visit, puzzle)


def _visit() -> Visit:
    try:
        name = getpass.getuser()
    except (OSError, KeyError):
        name = "You"
    return Visit(_GUILD, _PLAYER, system_time(), next(_events), name)


def _words(verdict: Verdict) -> str:
    result, cost = verdict.result, " ".join(verdict.cost)
    wait = max(0, verdict.next_try - system_time())
    waiting = f" You can answer again in {clock_text(wait + SECOND - 1)}." if wait else ""
    match verdict.outcome:
        case Outcome.MALFORMED:
            return f"Malformed. {verdict.entry} {cost}"
        case Outcome.REPEATED:
            return f"You have tried that already. {cost}{waiting}"
        case Outcome.TOO_SOON:
            return f"Too soon. {cost}{waiting}"
        case Outcome.RECORDED:
            return f"Recorded. {cost}"
        case Outcome.WRONG:
            return f"Wrong. {cost}{waiting}"
        case Outcome.CORRECT if verdict.practice:
            return f"Correct in {clock_text(result.ms or 0)}{', with hints' * verdict.hinted}."
    added = f", including {clock_text(verdict.penalties)} in penalties" if result.wrong else ""
    standard = f" {result.standard.title()} standard." if result.standard else ""
    standards, ms = verdict.puzzle.sheet.standards, result.ms or 0
    if not verdict.scorecard and (level := standards.next_up(ms)):
        gap = clock_text(ms - standards.times[level])
        standard += f" {gap} faster would have been {level.title()}."
    points = cost or f"{result.points} points."
    return f"Correct in {clock_text(result.ms or 0)}{added}.{standard} {points}"


def _say(text: str, indent: str = "") -> None:
    typer.echo(textwrap.fill(text, 79, subsequent_indent=indent))
