"""The genres, as the front ends may know them."""

from dataclasses import dataclass
from functools import cache

from bot.authoring.problems import did_you_mean, quoted
from bot.authoring.reading.values import tidy
from genres import all_genres, find_genre
from genres.kit.declaring.puzzle import Genre


@dataclass(frozen=True)
class GenreInfo:
    name: str
    title: str
    can_generate: bool
    aliases: tuple[str, ...] = ()


@cache
def genre_list() -> tuple[GenreInfo, ...]:
    return tuple(map(_info, all_genres()))


def parse_genre(text: str, *also: str) -> Genre:
    """Raises ValueError with the cure, which may be one of the words in `also`."""
    if genre := find_genre(tidy(text)):
        return genre
    names = [name for genre in all_genres() for name in (genre.name, *genre.aliases)]
    raise ValueError(f"{quoted(text)} is not a genre I know; {did_you_mean(text, [*names, *also])}")


def parse_generated(text: str) -> tuple[str, ...]:
    """The names of genres that can be generated, from a list with commas."""
    genres = [_info(parse_genre(name)) for name in text.split(",") if name.strip()]
    if unable := [genre.title for genre in genres if not genre.can_generate]:
        raise ValueError(f"{unable[0]} cannot be generated; leave it out")
    return tuple(dict.fromkeys(genre.name for genre in genres))


def _info(genre: Genre) -> GenreInfo:
    # The generator is slow to import, and most commands have no use for it.
    from genres.kit.generate.recipes import UNMADE

    return GenreInfo(genre.name, genre.title, genre.name not in UNMADE, genre.aliases)
