"""Asking the generator for puzzles."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.authoring.catalogue import parse_genre
from bot.authoring.clue_fields import read_options
from bot.authoring.document import node_of
from bot.authoring.drafts import Billing, Clues, PuzzleDraft
from bot.authoring.form import Form, Place
from bot.authoring.problems import InputError, quoted
from bot.authoring.values import one_of, tidy
from bot.core.content import Standard, Standards
from bot.core.times import SECOND
from genres import all_genres
from genres.kit.generate import (
    CannotGenerateError,
    Difficulty,
    can_generate,
    estimate_seconds,
    generate,
)
from genres.kit.genre import Genre
from genres.kit.grid import MAX_SIDE, Grid
from genres.kit.puzzle import Options

_WEEK = (
    (6, Difficulty.EASY),
    (7, Difficulty.EASY),
    (7, Difficulty.MEDIUM),
    (8, Difficulty.MEDIUM),
    (9, Difficulty.MEDIUM),
    (9, Difficulty.HARD),
    (10, Difficulty.HARD),
)
"""Each day's side and difficulty."""


@dataclass(frozen=True)
class Order:
    genre: Genre
    grid: Grid
    difficulty: Difficulty
    options: Options | None = None


def read_order(
    genre: str, size: str, difficulty: str, options: Mapping[str, str | None] | None = None
) -> Order:
    """Raises InputError."""
    form = Form(node_of(options or {}), place := Place(), "an order")
    try:
        order = Order(_genre(genre), _size(size), one_of(Difficulty)(difficulty))
    except ValueError as error:
        raise InputError(str(error)) from None
    order = replace(order, options=read_options(form, order.genre))
    place.refuse_if_any()
    return order


def week_orders() -> list[Order]:
    """Seven different genres, in a random order, on rising grids."""
    genres = [genre for genre in _able() if not genre.same_as]
    chosen = secrets.SystemRandom().sample(genres, len(_WEEK))
    return [
        Order(genre, Grid(*[_nearest_side(genre, side)] * 2), difficulty)
        for genre, (side, difficulty) in zip(chosen, _WEEK, strict=True)
    ]


def generated(order: Order, seed: int | None) -> PuzzleDraft:
    """With no seed, a secret one that never leaves this function."""
    seed = secrets.randbits(128) if seed is None else seed
    try:
        puzzle = generate(order.genre, order.grid, order.difficulty, seed, order.options)
    except CannotGenerateError as error:
        raise InputError(str(error)) from None
    seconds = zip(Standard, estimate_seconds(puzzle, order.difficulty), strict=True)
    billing = Billing(
        author="Gridmaster's generator",
        standards=Standards({level: time * SECOND for level, time in seconds}, estimated=True),
        difficulty=order.difficulty.value,
    )
    return PuzzleDraft(slug=order.genre.name, body=Clues(puzzle), billing=billing)


def _able() -> list[Genre]:
    return list(filter(can_generate, all_genres()))


def _nearest_side(genre: Genre, wanted: int) -> int:
    return min(
        genre.recipe.sides if genre.recipe else [wanted], key=lambda side: abs(side - wanted)
    )


def _genre(text: str) -> Genre:
    if not can_generate(genre := parse_genre(text)):
        names = ", ".join(able.name for able in _able())
        raise ValueError(f"{genre.title} cannot be generated; choose from {names}")
    return genre


def _size(text: str) -> Grid:
    found = re.fullmatch(r"(\d{1,3})(?: ?(?:[x×*]|by) ?(\d{1,3}))?", tidy(text).casefold())
    if not found:
        raise ValueError(f"{quoted(text)} is not a size; write rows by columns, as in 10x10")
    grid = Grid(int(found[1]), int(found[2] or found[1]))
    if not 0 < grid.rows <= MAX_SIDE or not 0 < grid.cols <= MAX_SIDE:
        raise ValueError(f"a grid is from 1x1 to {MAX_SIDE}x{MAX_SIDE}; choose another size")
    return grid
