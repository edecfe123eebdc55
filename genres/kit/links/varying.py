"""The variants of a link's genre."""

from collections.abc import Iterable

from genres.kit.coding.errors import LinkError
from genres.kit.genre import Genre
from genres.kit.variant import Variant


def with_variants(genre: Genre, variants: Iterable[Variant]) -> Genre:
    try:
        return genre.varied(*variants)
    except ValueError as error:
        raise LinkError(f"{error}.") from None
