"""The fingerprints that releases stored."""

import pytest

from genres import find_genre
from genres.kit.notation import FINGERPRINT_VERSION, fingerprint, read_example


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("cave", "64fcc03f237c47b71981b8a0939c592a317cb558c1cc01d15b39022ad2a282e0"),
        ("bag", "64fcc03f237c47b71981b8a0939c592a317cb558c1cc01d15b39022ad2a282e0"),
        ("star-battle", "53e7ba2c2962f0f42f98c8860a14cbe4c99a3fff48edeafd20904e909f79369d"),
        ("sudoku", "7d4d5a6dd656b888ff02cb1addcc4164ff67496b0454be2f6307227354da9f50"),
        ("tapa", "066cc60548be9b61d727020a01acc4d61ec1f177babe42a2dfa6b817b4e249b9"),
        ("yajilin", "309fa10cafcf75117bef372bed58effab9dfab6995883f340e8367a2502ff80f"),
    ],
)
def test_an_example_has_the_fingerprint_that_was_stored(name, stored):
    genre = find_genre(name)
    assert (FINGERPRINT_VERSION, fingerprint(read_example(genre, genre.examples[0]))) == (1, stored)
