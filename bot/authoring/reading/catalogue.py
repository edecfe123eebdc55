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
    aliases: tuple[str, ...] = ()


@cache
def genre_list() -> tuple[GenreInfo, ...]:
    return tuple(GenreInfo(genre.name, genre.title, genre.aliases) for genre in all_genres())


def parse_genre(text: str, *also: str) -> Genre:
    """Raises ValueError with the cure, which may be one of the words in `also`."""
    if genre := find_genre(tidy(text)):
        return genre
    names = [name for genre in all_genres() for name in (genre.name, *genre.aliases)]
    raise ValueError(f"{quoted(text)} is not a genre I know; {did_you_mean(text, [*names, *also])}")


def parse_genres(text: str) -> tuple[str, ...]:
    """The names of the genres in a list with commas."""
    return tuple(dict.fromkeys(parse_genre(name).name for name in text.split(",") if name.strip()))
