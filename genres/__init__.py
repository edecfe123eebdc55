"""Puzzle genres, one a module. A module is found by scanning, so nothing registers it."""

from functools import cache

from genres.kit.declaring.puzzle import Genre, every_genre
from genres.kit.declaring.variant import every_variant
from genres.kit.layout import squash


@cache
def all_genres() -> tuple[Genre, ...]:
    """Every genre by name, with other presentations of one (Bag, for Cave) included."""
    return tuple(genre for _, genre in sorted(every_genre().items()))


def find_genre(name: str) -> Genre | None:
    """The genre with this name or alias, however it is cased, spaced or hyphenated."""
    wanted = squash(name)
    for genre in all_genres():
        if wanted in map(squash, (genre.name, genre.title, *genre.aliases)):
            return genre
    return None


@cache
def part_fields() -> tuple[str, ...]:
    """The field of every part that some genre or variant has, besides `grid`."""
    parts = [part for genre in all_genres() for part in genre.parts]
    parts += [part for variant in every_variant().values() for part in variant.parts]
    return tuple(dict.fromkeys(part.field for part in parts if part.field != "grid"))
