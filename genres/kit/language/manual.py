"""The language's phrases, and a genre's definition, as `gridmaster rules` prints them."""

from collections.abc import Iterator
from textwrap import wrap

from genres.kit.grammar import Vocabulary, words_of
from genres.kit.language.catalogue import find_genre
from genres.kit.language.phrases import load_library
from genres.kit.rules.words import RULES
from genres.kit.scan import files_in

_LEGEND = (
    "{slot} takes any phrase of that list, {n} a number, (this|that) either, and [this] may go."
)


def phrase_list(word: str = "") -> Iterator[str]:
    """Every vocabulary with its phrases, or only those that have the word."""
    load_library()
    wanted = set(words_of(word))
    yield _LEGEND
    for slot, vocabulary in Vocabulary.every.items():
        whole = not wanted or word.strip("{}").lower() == vocabulary.name
        own = [
            phrase
            for phrase in vocabulary.phrases
            if whole or wanted.issubset(words_of(f"{phrase.pattern} {phrase.note}"))
        ]
        if own:
            yield f"\n{slot}: {vocabulary.about}"
        # The general ones, with slots, come before those of one genre.
        for phrase in sorted(own, key=lambda each: "{" not in each.pattern and vocabulary is RULES):
            yield f"  {phrase.pattern}"
            yield from wrap(phrase.note, 96, initial_indent=" " * 6, subsequent_indent=" " * 6)


def definition_text(name: str) -> str | None:
    """Of one of our genres or variants."""
    genre = find_genre(name)
    path = files_in()[genre.name] if genre else files_in("variants").get(name.lower())
    return path.read_text(encoding="utf-8") if path else None
