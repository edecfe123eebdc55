"""Everything slow that the front ends need, done in other processes."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import NamedTuple, ParamSpec, Self, TypeVar

from bot.authoring import limits
from bot.authoring.drafts import Clues, ContestDraft, Invalid, Pictured, PuzzleDraft
from bot.authoring.images import clean_image
from bot.authoring.printouts import lettering
from bot.authoring.problems import InputError, Problem, quoted
from bot.authoring.proving import checking, freezing, generating, steering
from bot.authoring.proving.evidence import refusal
from bot.authoring.proving.findings import Checked
from bot.authoring.proving.solving import Bench, examples_of, solve, warnings_for
from bot.authoring.proving.unproved import freeze_pictured
from bot.authoring.reading import keeping
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.contest_file import read_contest, read_lone_puzzle
from bot.authoring.reading.uploads import Upload
from bot.authoring.workers import BreakdownError, Lane, Progress, WorkerError
from bot.core.calendar.autopilot import Vacancy
from bot.core.content import Portrait, ProvedContest, ProvedPuzzle, Sheet
from bot.core.record.kept_genres import KeptGenre
from bot.core.record.overlaps import overlapping
from genres.kit.declaring.puzzle import Genre

T = TypeVar("T")
P = ParamSpec("P")

_READING_SECONDS = 30
_DRAWING_SECONDS = 300
_GENERATING_SECONDS = 120
_BACKGROUND_SECONDS = 120
_HINT_SECONDS = 15
_GAME_SECONDS = 30
_PICTURES_KEPT = 16
_NICE = 10
"""So that judging, in the main process, has first call on the cores."""
_NICEST = 19
_PLAYERS = -1
"""The owner of pictures that somebody is waiting to see."""
_LIVE = (
    "this grid, or one very like it, is in a contest that is open, in this server or another; "
    "send it again after the close, or use another grid"
)

Secrets = Sequence[tuple[int, str]]
"""Each secret puzzle, and what it shows."""


class Guard(NamedTuple):
    secrets: Callable[[], Awaitable[Secrets]]
    admits: Callable[[Portrait, set[int], bool], Awaitable[bool]]
    """Whether whoever asked may have a grid proved; and then, see why the proof has failed."""


guard: ContextVar[Guard | None] = ContextVar("guard", default=None)
"""Each request sets it, so that no handler can forget it."""


class Workshop:
    """Its methods raise InputError for bad input, and for a worker that died or hung.

    `owner` is a server's id: owners get equal shares of the workers. `kept` are its own genres.
    """

    def __init__(
        self,
        workers: int | None = None,
        timeout: float = limits.SOLVER_SECONDS,
        memory_mb: int = limits.SOLVER_MEMORY_MB,
        *,
        forked: bool = False,
    ) -> None:
        self._timeout = timeout
        lane = partial(Lane, memory_mb=memory_mb, nice=_NICE, forked=forked)
        self._proofs = lane(workers)
        self._desk = lane(1)  # Short jobs, which never queue behind a proof.
        self._hints = lane(1)
        self._background = lane(1)
        self._games = lane(1, nice=_NICEST)
        self._drafts = lane(1, nice=_NICEST)
        self._rules: dict[str, ProvedPuzzle] = {}
        self._lightened: dict[bytes, asyncio.Task[bytes]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        lanes = self._proofs, self._desk, self._hints, self._background, self._games, self._drafts
        await asyncio.gather(*(lane.close() for lane in lanes))

    @property
    def is_idle(self) -> bool:
        """No proof is under way."""
        return self._proofs.is_idle

    async def prove_contest(
        self,
        upload: Upload,
        *,
        zone: str,
        owner: int = 0,
        progress: Progress | None = None,
        to_play: bool = True,
        kept: Sequence[KeptGenre] = (),
    ) -> ProvedContest:
        """All or nothing. `zone` is for a file that names none; one not `to_play` needs no id."""
        job = partial(_read, upload, zone, to_play, kept)
        contest, digest = await self._run(self._desk, job, _READING_SECONDS, owner, upload.name)
        results = await self.prove_each(
            contest.puzzles, owner=owner, progress=progress, public=upload.public
        )
        if errors := [result for result in results if isinstance(result, InputError)]:
            if all(isinstance(error, WorkerError) for error in errors):
                raise WorkerError(InputError.joined(errors).problems)
            raise InputError.joined(errors)
        puzzles = tuple(result for result in results if isinstance(result, ProvedPuzzle))
        puzzles = (
            lettering.checked(puzzles[0], {"the contest's title": contest.title}),
            *puzzles[1:],
        )
        header = {name: value for name, value in vars(contest).items() if name != "puzzles"}
        return ProvedContest(**header, puzzles=puzzles, digest=digest)

    async def prove_each(
        self,
        drafts: Sequence[PuzzleDraft],
        *,
        owner: int = 0,
        progress: Progress | None = None,
        public: bool = False,
    ) -> list[ProvedPuzzle | InputError]:
        """Each puzzle, or why it is refused."""
        stored = 0

        async def attempt(draft: PuzzleDraft) -> ProvedPuzzle | InputError:
            nonlocal stored
            try:
                proved = await self.prove_draft(draft, owner, public=public)
            except InputError as error:
                return error
            if not proved.sheet.proved:
                stored += sum(map(len, filter(None, vars(proved.pictures).values())))
            if stored > limits.CONTEST_IMAGE_BYTES:
                raise InputError([draft.problem(limits.TOO_MANY_PICTURES)])
            return proved

        async with self._proofs.each(attempt, drafts, progress) as tasks:
            return await asyncio.gather(*tasks)

    async def prove_puzzle(
        self,
        fields: Mapping[str, object],
        *,
        zone: str = "UTC",
        kept: Sequence[KeptGenre] = (),
        owner: int = 0,
    ) -> ProvedPuzzle:
        """From one puzzle's fields, as in a contest file. Without an `id` it is called `puzzle`."""
        return await self.prove_draft(await self.read_puzzle(fields, zone, kept, owner), owner)

    async def read_puzzle(
        self, fields: Mapping[str, object], zone: str, kept: Sequence[KeptGenre], owner: int
    ) -> PuzzleDraft:
        return await self.read(partial(read_lone_puzzle, dict(fields), zone=zone, kept=kept), owner)

    async def read(self, job: Callable[[], T], owner: int) -> T:
        return await self._run(self._desk, job, _READING_SECONDS, owner)

    async def generate(
        self,
        genre: str,
        size: str,
        difficulty: str,
        *,
        seed: int | None = None,
        kept: Sequence[KeptGenre] = (),
        owner: int = 0,
    ) -> ProvedPuzzle:
        order = await self.read(partial(_order, genre, size, difficulty, kept), owner)
        return await self._generate(order, seed, owner)

    async def generate_for(self, vacancy: Vacancy) -> tuple[ProvedPuzzle, ...]:
        """A day's puzzle or a week's, as the series is steered."""
        genres, days = steering.rota(vacancy), steering.days(vacancy)

        async def make(day: generating.Day) -> ProvedPuzzle:
            for order in steering.orders(vacancy, day, genres):
                with suppress(InputError):
                    return await self._generate(order, None, vacancy.series.guild)
            raise WorkerError("no puzzle could be generated; try again")

        async with self._proofs.each(make, days, None) as tasks:
            return steering.named_apart(await asyncio.gather(*tasks))

    async def genre_rules(self, name: str) -> ProvedPuzzle:
        """The genre's own example."""
        try:
            genre = parse_genre(name)
        except ValueError as error:
            raise InputError(str(error)) from None
        if genre.name not in self._rules:
            self._rules[genre.name] = await self.draw(freezing.freeze_example, genre)
        return self._rules[genre.name]

    async def marked_solution(self, sheet: Sheet, wrong_lines: Sequence[int]) -> bytes | None:
        """None for a puzzle that was only ever a picture."""
        if not sheet.source:
            return None
        return await self.draw(freezing.marked_solution, sheet.source, tuple(wrong_lines))

    async def board(self, source: str) -> tuple[str, str]:
        """A stored puzzle's packed description, and the entry that solves it."""
        return await self.draw(freezing.stored_board, source)

    async def lightened(self, picture: bytes) -> bytes:
        """A stored picture that is too heavy to send. All who ask for it share one job."""
        job = self._lightened.pop(picture, None)
        if not job or (job.done() and (job.cancelled() or job.exception())):
            job = asyncio.create_task(self.draw(clean_image, picture))
        self._lightened[picture] = job
        if len(self._lightened) > _PICTURES_KEPT:
            del self._lightened[next(iter(self._lightened))]
        return await asyncio.shield(job)

    async def draw(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The result of any picklable function, such as a chart or a booklet."""
        job = partial(function, *args, **kwargs)
        return await self._run(self._desk, job, _DRAWING_SECONDS, _PLAYERS)

    async def in_background(self, job: Callable[[], T]) -> T:
        """For what nobody waits on. It holds up no proof."""
        return await self._background.run(job, _BACKGROUND_SECONDS)

    async def for_hint(self, job: Callable[[], T], player: int) -> T:
        return await self._hints.run(job, _HINT_SECONDS, player)

    async def for_game(self, order: generating.Order, owner: int, *, ranked: bool) -> ProvedPuzzle:
        """It holds up no contest's proof. Whoever asked is not shown it, so it needs no guard."""
        job = partial(generating.generated, order, None, ranked=ranked)
        draft = await self._run(self._games, job, _GAME_SECONDS, owner)
        return await self.prove_draft(draft, owner, public=True, lane=self._games)

    async def _generate(
        self, order: generating.Order, seed: int | None, owner: int
    ) -> ProvedPuzzle:
        job = partial(generating.generated, order, seed, ranked=True)
        seconds = max(self._timeout, _GENERATING_SECONDS)
        # Proved afresh, like any other: the generator's word is not a verdict.
        return await self.prove_draft(await self._run(self._proofs, job, seconds, owner), owner)

    async def prove_draft(
        self, draft: PuzzleDraft, owner: int, *, public: bool = False, lane: Lane | None = None
    ) -> ProvedPuzzle:
        """Every proof passes here, and so passes the guard, unless the grid is `public`."""
        lane = lane or self._proofs
        body, bench = draft.body, Bench(lane, self._timeout, owner)
        if isinstance(body, Invalid):
            raise InputError(body.problems)
        if isinstance(body, Pictured):
            job = partial(freeze_pictured, draft, body)
        else:
            if not public:
                await self._pass_guard(bench, draft, body, failed=False)
                await self._guard_examples(body.puzzle.genre, owner)
            outcome = await solve(bench, draft, body)
            if outcome.problem and outcome.broke_down:
                raise BreakdownError([outcome.problem])
            if outcome.problem or not outcome.solved:
                if not public:
                    await self._pass_guard(bench, draft, body, failed=True)
                raise await refusal(bench, draft, body, outcome)
            found = await warnings_for(bench, body, outcome.solved, in_file=bool(draft.file))
            draft = replace(draft, warnings=(*draft.warnings, *found))
            job = partial(freezing.freeze, draft, outcome.solved)
        frozen = await self._run(lane, job, _DRAWING_SECONDS, owner, draft.file, draft.slug)
        return lettering.checked(frozen)

    async def read_draft(
        self, fields: Mapping[str, object], kept: Sequence[KeptGenre], owner: int
    ) -> PuzzleDraft:
        job = partial(read_lone_puzzle, dict(fields), kept=kept, unfinished=True)
        return await self._run(self._drafts, job, _READING_SECONDS, owner)

    async def check_draft(self, draft: PuzzleDraft, owner: int, *, finish: bool) -> Checked:
        """It holds up no contest's proof, and shows as much as a failed one does."""
        bench = Bench(self._drafts, self._timeout, owner)
        await self._pass_guard(bench, draft, checking.clues_of(draft), failed=True)
        checked = await checking.check(bench, draft, finish=finish)
        if checked.finished:
            await self._pass_guard(bench, draft, checked.finished, failed=True)
        return checked

    async def read_genre(
        self, name: str, text: str, kept: Sequence[KeptGenre], owner: int
    ) -> KeptGenre:
        """One for a server to keep."""
        genre = await self.read(partial(keeping.read_to_keep, name, text, kept), owner)
        for own in filter(None, keeping.known([genre]).values()):
            await self._guard_examples(own, owner)
        return genre

    async def _guard_examples(self, genre: Genre, owner: int) -> None:
        """A setter's example is shown solved, so it is a proof like any other."""
        if genre.origin.frozen and genre.examples and guard.get():
            bench = Bench(self._desk, self._timeout, owner)
            for example in await self.read(partial(examples_of, genre), owner):
                if not await self._is_admitted(bench, Clues(example), failed=True):
                    raise InputError(f"the `example` of {quoted(genre.name)}: {_LIVE}")

    async def _pass_guard(
        self, bench: Bench, draft: PuzzleDraft, clues: Clues, *, failed: bool
    ) -> None:
        if not await self._is_admitted(bench, clues, failed=failed):
            raise InputError([draft.problem(_LIVE)])

    async def _is_admitted(self, bench: Bench, clues: Clues, *, failed: bool) -> bool:
        if not (own := guard.get()):
            return True
        job = partial(_compared, clues, await own.secrets())
        portrait, overlapped = await self._run(bench.lane, job, _READING_SECONDS, bench.owner)
        return await own.admits(portrait, overlapped, failed)

    @staticmethod
    async def _run(
        lane: Lane, job: Callable[[], T], seconds: float, owner: int, file: str = "", slug: str = ""
    ) -> T:
        try:
            return await lane.run(job, seconds, owner)
        except BreakdownError as error:
            raise BreakdownError([Problem(error.apology, file, puzzle=slug)]) from None
        except WorkerError as error:
            message = f"this could not be finished, since {error.reason}; try again, or with less"
            raise WorkerError([Problem(message, file, puzzle=slug)]) from None


def _compared(clues: Clues, secrets: Secrets) -> tuple[Portrait, set[int]]:
    portrait = clues.portrait
    return portrait, overlapping(portrait.views, secrets)


def _order(genre: str, size: str, difficulty: str, kept: Sequence[KeptGenre]) -> generating.Order:
    own = filter(None, keeping.known(kept).values())
    return generating.read_order(genre, size, difficulty, None, own)


def _read(
    upload: Upload, zone: str, to_play: bool, kept: Sequence[KeptGenre]
) -> tuple[ContestDraft, str]:
    contest = read_contest(upload, zone, to_play=to_play, kept=kept)
    return contest, contest.digest
