"""Puzzle genres, one a module. A module is found by scanning, so nothing registers it."""

import pkgutil
from functools import cache
from importlib import import_module

import compat  # noqa: F401  Released names that have moved stay importable.
from genres.kit.genre import Genre


@cache
def all_genres() -> tuple[Genre, ...]:
    """Every genre by name, with other presentations of one (Bag, for Cave) included."""
    names = [found.name for found in pkgutil.iter_modules(__path__) if not found.ispkg]
    modules = [import_module(f"{__name__}.{name}") for name in names]
    found = {g.name: g for m in modules for g in vars(m).values() if isinstance(g, Genre)}
    return tuple(found[name] for name in sorted(found))


def find_genre(name: str) -> Genre | None:
    """The genre with this name or alias, however it is cased, spaced or hyphenated."""
    wanted = _squash(name)
    for genre in all_genres():
        if wanted in map(_squash, (genre.name, genre.title, *genre.aliases)):
            return genre
    return None


def _squash(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
