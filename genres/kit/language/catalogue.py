"""Our genres, which are read as they are asked for, and those that a setter defines."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, cast

from genres.kit.declaring.parts.part import Field, Part
from genres.kit.declaring.puzzle import Genre
from genres.kit.language.advice import advised
from genres.kit.language.definition import Definition
from genres.kit.language.errors import DefinitionError
from genres.kit.language.fields import read_definition
from genres.kit.language.phrases import load_library
from genres.kit.layout import squash
from genres.kit.scan import files_in, load


@cache
def definition_of(name: str) -> Definition:
    try:
        return read_definition(name, load(files_in()[name]), _ours, own=False)
    except DefinitionError as error:
        error.add_note(f"in genres/{name}.yaml")
        raise


@cache
def genre_names() -> dict[str, list[str]]:
    """Each genre's name, with its title and its other names."""
    files = {name: load(path) for name, path in files_in().items()}
    return {name: [file["title"], *file.get("aliases", ())] for name, file in files.items()}


def _ours(typed: str) -> Definition | None:
    wanted = squash(typed)
    name = next((name for name in files_in() if squash(name) == wanted), None)
    if not name:
        name = next(
            (n for n, others in genre_names().items() if wanted in map(squash, others)), None
        )
    return definition_of(name) if name else None


def find_genre(name: str) -> Genre | None:
    """The genre with this name or alias, however it is cased, spaced or hyphenated."""
    return definition.genre() if (definition := _ours(name)) else None


@cache
def every_genre() -> dict[str, Genre]:
    return {name: definition_of(name).genre() for name in files_in()}


def all_genres() -> tuple[Genre, ...]:
    """Every genre by name, with other presentations of one (Bag, for Cave) included."""
    return tuple(every_genre().values())


def own_genres(written: Mapping[str, Field], known: Iterable[Genre] = ()) -> dict[str, Genre]:
    """A setter's, by name. Each may start from a `known` one, or an earlier one.

    Raises DefinitionError, whose place begins with the genre's name.
    """
    found = {squash(genre.name): genre for genre in known}

    def lookup(name: str) -> Definition | None:
        genre = found.get(squash(name))
        return cast("Definition", genre.origin) if genre else _ours(name)

    for name, fields in written.items():
        try:
            if not re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", name) or name == "other":
                raise DefinitionError(
                    "name a genre with up to 40 small letters, digits and hyphens"
                )
            found[squash(name)] = read_definition(name, fields, lookup, own=True).genre()
        except DefinitionError as error:
            raise DefinitionError(advised(error, all_genres()), (name, *error.where)) from None
    return {name: found[squash(name)] for name in written}


def genre_of(fields: Mapping[str, Any]) -> Genre | None:
    """Of a puzzle's fields as they were stored, less its variants."""
    name = fields["genre"]
    return (
        own_genres({name: fields["definition"]})[name]
        if "definition" in fields
        else find_genre(name)
    )


@cache
def part_fields() -> tuple[str, ...]:
    """The field of every part that a rule can ask for, besides `grid`."""
    load_library()
    kinds, found = [Part[Any].__origin__], dict[str, None]()  # type: ignore[attr-defined]
    for kind in kinds:
        kinds += kind.__subclasses__()
        found[getattr(kind, "field", "grid")] = None
    return tuple(name for name in found if name != "grid")
