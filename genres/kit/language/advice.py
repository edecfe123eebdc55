"""The cure for a definition's fault: the nearest phrases that would do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Any

from genres.kit.declaring.puzzle import Genre
from genres.kit.grammar import SLOT, MisfitError, Vocabulary, spellings, words_of
from genres.kit.language.errors import (
    DefinitionError,
    PhraseError,
    UnfoundedError,
    UnknownGenreError,
)
from genres.kit.language.phrases import conditions_in, read
from genres.kit.rules.words import RULES, Scene

_SHOWN = 3


def advised(error: DefinitionError, genres: Sequence[Genre]) -> str:
    if isinstance(error, UnknownGenreError):
        near = get_close_matches(error.name, [genre.name for genre in genres], _SHOWN, 0.5)
        return f"{error}; " + (
            f"did you mean {_quoted(near)}?" if near else "define it above this one"
        )
    if isinstance(error, UnfoundedError):
        fitting = _fitting(RULES, _known_rules(genres), error.scene)
        needed = [text for text, meant in fitting.items() if error.missing in conditions_in(meant)]
        return f"{error}: add {_quoted(needed[:1])}" if needed else str(error)
    if not isinstance(error, PhraseError):
        return str(error)
    vocabulary, words = error.vocabulary, words_of(error.phrase)
    texts = [*samples(vocabulary, words), *(_known_rules(genres) if vocabulary is RULES else ())]
    fitting = _fitting(vocabulary, [*_respelt(error.phrase), *texts], error.scene)
    nearest = sorted(
        fitting, key=lambda text: -SequenceMatcher(None, words, words_of(text)).ratio()
    )
    distinct = {repr(fitting[text]): text for text in reversed(nearest[:20])}
    near = sorted(distinct.values(), key=nearest.index)[:_SHOWN]
    return f"{error}. The nearest that would do: {_quoted(near)}. `gridmaster rules` lists them all"


def _known_rules(genres: Iterable[Genre]) -> list[str]:
    return [
        *dict.fromkeys(text for g in genres for rule in g.rules for text in rule.name.split("; "))
    ]


def _fitting(
    vocabulary: Vocabulary[Any], texts: Iterable[str], scene: Scene | None
) -> dict[str, Any]:
    found = {}
    for text in dict.fromkeys(texts):
        with suppress(MisfitError):
            found[text] = read(vocabulary, text, scene)[0]
    return found


def _respelt(text: str) -> list[str]:
    """With each word that no phrase has replaced by the likeliest that one does."""
    patterns = (phrase.pattern for each in Vocabulary.every.values() for phrase in each.phrases)
    known = sorted({word for pattern in patterns for word in re.findall("[a-z]+", pattern)})
    stems = {words_of(word) for word in known}

    def respelt(word: str) -> str:
        right = words_of(word) in stems or not word.isalpha()
        return word if right else [*get_close_matches(word.lower(), known, 1, 0.7), word][0]

    return [" ".join(map(respelt, text.split()))]


def samples(vocabulary: Vocabulary[Any], words: Sequence[str]) -> Iterator[str]:
    """Each of its phrases, with the slots filled in as much like these words as can be."""
    wanted = set(words)

    def likeness(text: str) -> float:
        own = words_of(text)
        return 1.5 * len(wanted.intersection(own)) - 0.5 * len(own) + len(text) / 1000

    @cache
    def best(slot: str) -> str:
        if slot == "{n}":
            return next((word for word in words if word.isdecimal()), "2")
        return max(filled(Vocabulary.every[slot]), key=likeness)

    def filled(own: Vocabulary[Any]) -> Iterator[str]:
        for phrase in own.phrases:
            texts = (SLOT.sub(lambda slot: best(slot[0]), s) for s in spellings(phrase.pattern))
            yield max(texts, key=likeness).replace(" ,", ",")

    return filled(vocabulary)


def _quoted(texts: Iterable[str]) -> str:
    return " or ".join(f"“{text}”" for text in texts)
