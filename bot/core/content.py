"""A contest as it is loaded: proved, drawn and frozen, so that play only compares strings."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from bot.core.answers import AnswerKey
from bot.core.settings import Release, Verdicts, Visibility
from bot.core.times import SECOND

MAX_PUZZLES = 200
"""In one contest."""


class Standard(StrEnum):
    """Hardest first."""

    GRANDMASTER = auto()
    MASTER = auto()
    EXPERT = auto()


@dataclass(frozen=True)
class Standards:
    times: dict[Standard, int] = field(default_factory=dict)
    estimated: bool = False

    def met(self, ms: int) -> Standard | None:
        """The hardest standard that a time, cut to whole seconds, equals or beats."""
        cut = ms - ms % SECOND
        return next((s for s in Standard if cut <= self.times.get(s, -1)), None)

    def next_up(self, ms: int) -> Standard | None:
        """The easiest standard that a time misses."""
        cut = ms - ms % SECOND
        return next((s for s in reversed(Standard) if cut > self.times.get(s, cut)), None)


@dataclass(frozen=True)
class NearMiss:
    """What one line of a key would be after a common slip, and the name of the slip."""

    line: int
    """Which line of the key, from 0."""
    text: str
    slip: str
    """Such as "reads the other colour" or "fits row 3, above the marked row"."""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """All the words and facts of one puzzle. Plain text: front ends escape it."""

    genre: str
    genre_title: str
    title: str = ""
    author: str = ""
    opus: str = ""
    theme: str = ""
    note: str = ""
    credit: str = ""
    size: str = ""
    """Rows by columns, such as `10x10`; empty for `genre: other`."""
    rules: tuple[str, ...]
    instruction: str
    gives: str = ""
    """The heart of the instruction, such as "the length of each run of shaded cells"."""
    example: str = ""
    """How the example's key is read, in a sentence or two."""
    standards: Standards = field(default_factory=Standards)
    points: int | None = None
    proved: bool = True
    difficulty: str = ""
    """The generator's word, or a setter's count of stars, such as `2.5`."""
    estimate: int | None = None
    """The generator's Master time, kept so that real times can be measured against it."""

    # The rest is secret until Start, and from `key` on until the close.
    fingerprint: str
    """Equal for equal grids, whatever their titles and keys."""
    grid_text: str = ""
    """For a terminal, with the marked lines lettered."""
    links: dict[str, str] = field(default_factory=dict)
    """Where to solve it online: `penpa` and `puzzlink`."""
    board: str = ""
    """Its description for a browser, packed by `grids`. Without one, it takes typed keys alone."""
    key: AnswerKey
    near_misses: tuple[NearMiss, ...] = ()
    solution_text: str = ""
    source: str = ""
    """Clues, marked lines and solution, for `authoring` to draw again. Opaque to the core."""
    loose_until: int = -1
    """The time of the last free-text entry that the first release stored."""
    link_text: str = ""
    """The title and rules text of the setter's link, for the preview alone."""
    as_set: str = ""
    """For `genre: other`: as JSON, the fields that the rest cannot give back, such as the link."""

    @property
    def how_to_answer(self) -> str:
        """The instruction, and what is public of a typed key's shape."""
        outline = self.key.shape.outline
        return f"{self.instruction} {outline}" if outline else self.instruction

    @property
    def is_generated(self) -> bool:
        return self.difficulty.isalpha()

    def with_genre(self, title: str) -> str:
        """Unless that says nothing new."""
        genre = self.genre_title
        return title if genre in ("Puzzle", title) else f"{title} ({genre})"

    @property
    def grade(self) -> str:
        """Its difficulty, as it is shown."""
        if self.is_generated:
            return f"Generated, {self.difficulty}"
        stars, half = divmod(float(self.difficulty or 0), 1)
        return "★" * int(stars) + "½" * bool(half)


@dataclass(frozen=True)
class Pictures:
    """PNG bytes."""

    puzzle: bytes
    solution: bytes | None = None
    example: bytes | None = None


View = dict[str, str]
"""What stands at each place of a grid, and its `size`."""


class Portrait(NamedTuple):
    """A grid's clues, with nothing that was worked out from them."""

    fingerprint: str
    likeness: str
    """Equal for one puzzle however it is turned or mirrored."""
    views: list[View]
    """Each way that it can lie."""


@dataclass(frozen=True)
class ProvedPuzzle:
    slug: str
    """The `id` in the file."""
    sheet: Sheet
    pictures: Pictures
    opens: int | None = None
    warnings: tuple[str, ...] = ()
    """For the organiser's eyes only."""
    portrait: Portrait | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class OwnTerms:
    """The settings that a contest may override. What is None is left to its series."""

    timezone: str | None = None
    penalty: int | None = None
    max_wrong: int | None = None
    leaderboard: Visibility | None = None
    release: Release | None = None
    limit: int | None = None
    time_bonus: int | None = None
    verdicts: Verdicts | None = None
    wrong_costs: int | None = None
    best: int | None = None


@dataclass(frozen=True, kw_only=True)
class Heading(OwnTerms):
    """All of a contest but its puzzles."""

    slug: str
    title: str
    intro: str = ""
    series: str | None = None
    opens: int | None = None
    closes: int | None = None
    testers: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ProvedContest(Heading):
    digest: str
    """Of what the setter wrote, once read: the same for the same contest however it was saved."""
    puzzles: tuple[ProvedPuzzle, ...]
