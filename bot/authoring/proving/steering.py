"""What autopilot asks the generator for, as a series' settings steer it."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.authoring.proving import generating
from bot.authoring.proving.generating import Day, Order
from bot.core.calendar.autopilot import Vacancy
from bot.core.content import ProvedPuzzle
from genres import find_genre
from genres.kit.declaring.puzzle import Genre
from genres.kit.generate.difficulty import Difficulty

_ROOMY = 10
"""A side at which nearly every genre comes out, with a key that cannot be guessed."""
_TRIES = 8
"""Genres that are tried for one day's size and difficulty."""


def days(vacancy: Vacancy) -> list[Day]:
    settings, week = vacancy.series.settings, list(generating.WEEK)
    for nth, day in enumerate(week):
        if sides := settings.autopilot_sizes:
            day = replace(day, side=sides[nth * len(sides) // len(week)], chosen=True)
        if levels := settings.autopilot_difficulty:
            day = replace(day, difficulty=Difficulty(levels[nth * len(levels) // len(week)]))
        week[nth] = day
    return week if vacancy.weekday is None else [week[vacancy.weekday]]


def rota(vacancy: Vacancy) -> deque[Genre]:
    """Whichever has waited longest comes first."""
    named = filter(None, map(find_genre, vacancy.series.settings.autopilot_genres))
    last = {name: nth for nth, name in enumerate(vacancy.recent)}
    genres = list(named) or generating.shuffled_genres()
    return deque(sorted(genres, key=lambda genre: last.get(genre.name, -1)))


def orders(vacancy: Vacancy, day: Day, genres: deque[Genre]) -> Iterator[Order]:
    """Until one comes out. A genre that was asked for keeps its turn, and the size gives way."""
    for _ in range(min(len(genres), _TRIES)):
        genres.rotate(-1)
        yield day.order(genre := genres[-1])
        if vacancy.series.settings.autopilot_genres:
            yield Day(_ROOMY, day.difficulty).order(genre)
            yield Day(_ROOMY, Difficulty.EASY).order(genre)
    yield Day(_ROOMY, Difficulty.EASY).order(genres[0])


def named_apart(puzzles: Sequence[ProvedPuzzle]) -> tuple[ProvedPuzzle, ...]:
    """A genre that comes twice in a week is numbered."""
    total, seen = Counter(puzzle.slug for puzzle in puzzles), Counter[str]()
    named = []
    for puzzle in puzzles:
        seen[slug := puzzle.slug] += 1
        named.append(replace(puzzle, slug=f"{slug}-{seen[slug]}") if total[slug] > 1 else puzzle)
    return tuple(named)
