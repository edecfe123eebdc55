"""Between a setter's own genre and the form in which a server keeps it."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.authoring.problems import InputError, quoted
from bot.authoring.reading.document import node_of
from bot.authoring.reading.own_genres import read_own_genres
from bot.authoring.reading.section import Place, Section
from bot.authoring.reading.typed_fields import field_text, read_fields
from bot.core.content import Sheet
from bot.core.record.kept_genres import KeptGenre
from genres import find_genre, own_genres
from genres.kit.declaring.puzzle import Genre
from genres.kit.language.errors import DefinitionError
from genres.kit.layout import squash


def known(kept: Iterable[KeptGenre]) -> dict[str, Genre | None]:
    """For a `Place`. One that this version cannot read is left out, so that it stops no other."""
    found: dict[str, Genre | None] = {}
    for genre in kept:
        with suppress(DefinitionError):
            [found[squash(genre.name)]] = own_genres(
                {genre.name: json.loads(genre.definition)}
            ).values()
    return found


def named(kept: Iterable[KeptGenre], typed: str) -> KeptGenre | None:
    return next((genre for genre in kept if squash(genre.name) == squash(typed)), None)


def read_to_keep(name: str, text: str, kept: Sequence[KeptGenre]) -> KeptGenre:
    """From a form with a definition's fields. It may start from a kept one. Raises InputError."""
    if find_genre(name):  # Or a file that names ours would be proved under other rules.
        raise InputError(f"{quoted(name)} is one of my genres already; choose another name")
    place = Place(in_chat=True, genres=known(kept))
    read_own_genres(Section(node_of({"genres": {name: read_fields(text)}}), place, "a genre"))
    place.refuse_if_any()
    genre = place.genres[squash(name)]
    assert genre, "a genre is missing only where a problem was noted"
    rules = genre.rule_sentences({each.name: each.default or "N" for each in genre.options})
    return KeptGenre(genre.name, genre.title, tuple(rules), json.dumps(genre.origin.frozen))


def as_text(definition: str) -> str:
    """For that form."""
    return "\n".join(field_text(*field) for field in json.loads(definition).items())


def definition_in(sheet: Sheet) -> str:
    """Empty unless the puzzle has a genre of its own."""
    own = json.loads(sheet.source or "{}").get("definition")
    return json.dumps(own) if own else ""
