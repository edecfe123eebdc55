"""Puzzle genres. Each is a definition, `NAME.yaml`, in the language of rules."""

from genres.kit.language.catalogue import (
    all_genres,
    every_genre,
    find_genre,
    genre_names,
    genre_of,
    own_genres,
    part_fields,
)

__all__ = [
    "all_genres",
    "every_genre",
    "find_genre",
    "genre_names",
    "genre_of",
    "own_genres",
    "part_fields",
]
