"""Asking the generator for puzzles."""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.authoring.drafts import Billing, Clues, PuzzleDraft
from bot.authoring.problems import InputError, quoted
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.clue_fields import read_options, read_variants
from bot.authoring.reading.document import node_of
from bot.authoring.reading.section import Place, Section
from bot.authoring.reading.values import one_of, tidy
from bot.core.content import Standard, Standards
from bot.core.times import SECOND
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, Options
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.kinship import is_tuned, recipe_of
from genres.kit.generate.making import CannotGenerateError, generate
from genres.kit.generate.ranked import generate_ranked
from genres.kit.generate.sizes import nearest_grid, takes
from genres.kit.grid import MAX_SIDE, Grid
from genres.kit.layout import squash


@dataclass(frozen=True)
class Order:
    genre: Genre
    grid: Grid
    difficulty: Difficulty
    options: Options | None = None

    @property
    def is_usual(self) -> bool:
        """The genre comes in this size."""
        return takes(self.genre, self.grid)


@dataclass(frozen=True)
class Day:
    side: int
    difficulty: Difficulty
    chosen: bool = False
    """An organiser asked for the side, which may then be larger than is usual."""

    def order(self, genre: Genre) -> Order:
        """At the nearest size that the genre usually comes in."""
        side = self.side if self.chosen else min(self.side, recipe_of(genre).usual_side)
        return Order(genre, nearest_grid(genre, side), self.difficulty)


WEEK: Sequence[Day] = (
    Day(8, Difficulty.EASY),
    Day(9, Difficulty.EASY),
    Day(8, Difficulty.MEDIUM),
    Day(9, Difficulty.MEDIUM),
    Day(10, Difficulty.MEDIUM),
    Day(9, Difficulty.HARD),
    Day(10, Difficulty.HARD),
)


def read_order(
    genre: str,
    size: str,
    difficulty: str,
    fields: Mapping[str, str | None] | None = None,
    defined: Iterable[Genre] = (),
) -> Order:
    """`fields` has any options and variants, and `defined` a setter's genres. Raises InputError.

    With no size, 9x9 or the nearest that the genre usually comes in.
    """
    section = Section(node_of(fields or {}), place := Place(), "an order")
    own = {squash(each.name): each for each in defined}
    try:
        named = own.get(squash(genre)) or parse_genre(genre, *(each.name for each in own.values()))
        order = Day(9, one_of(Difficulty)(difficulty)).order(named.varied(*read_variants(section)))
        order = replace(order, grid=_size(size)) if size else order
    except ValueError as error:
        raise InputError(str(error)) from None
    order = replace(order, options=read_options(section, order.genre))
    place.refuse_if_any()
    return order


def shuffled_genres() -> list[Genre]:
    """Those that are known to come out well, leaving out other drawings of the same puzzle."""
    genres = [genre for genre in all_genres() if is_tuned(genre) and not genre.same_as]
    return secrets.SystemRandom().sample(genres, len(genres))


def generated(order: Order, seed: int | None, *, ranked: bool = False) -> PuzzleDraft:
    """With no seed, a secret one that never leaves this function.

    For `ranked` play it comes with a key that cannot be guessed, or is refused as too small.
    """
    seed = secrets.randbits(128) if seed is None else seed
    wanted = order.genre, order.grid, order.difficulty, seed, order.options
    try:
        made, marks = generate_ranked(*wanted) if ranked else (generate(*wanted), None)
    except CannotGenerateError as error:
        raise InputError(str(error)) from None
    seconds = zip(Standard, made.standards, strict=True)
    billing = Billing(
        author="Gridmaster's generator",
        standards=Standards({level: time * SECOND for level, time in seconds}, estimated=True),
        difficulty=order.difficulty.value,
    )
    return PuzzleDraft(slug=order.genre.name, body=Clues(made.puzzle, marks), billing=billing)


def _size(text: str) -> Grid:
    found = re.fullmatch(r"(\d{1,3})(?: ?(?:[x×*]|by) ?(\d{1,3}))?", tidy(text).casefold())
    if not found:
        raise ValueError(f"{quoted(text)} is not a size; write rows by columns, as in 10x10")
    grid = Grid(int(found[1]), int(found[2] or found[1]))
    if not 0 < grid.rows <= MAX_SIDE or not 0 < grid.cols <= MAX_SIDE:
        raise ValueError(f"a grid is from 1x1 to {MAX_SIDE}x{MAX_SIDE}; choose another size")
    return grid
