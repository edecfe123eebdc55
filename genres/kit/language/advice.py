"""The cure for a definition's fault: the nearest phrases that would do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from functools import cache, partial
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
    known = [*_respelt(error.phrase), *(_known_rules(genres) if vocabulary is RULES else ())]
    fitting = _fitting(vocabulary, [*known, *samples(vocabulary, words)], error.scene)

    def distance(text: str) -> float:
        """A phrase that says the opposite is no cure, however like it looks."""
        own = words_of(text)
        opposite, tried = _denies(own) != _denies(words), text in known
        stutters = len(own) - len(set(own))
        return opposite / 3 + stutters / 4 - tried / 8 - SequenceMatcher(None, words, own).ratio()

    nearest = sorted(fitting, key=distance)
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
    """Each of its phrases, with the slots filled in from these words, each used once."""

    def likeness(wanted: frozenset[str], text: str) -> float:
        own = words_of(text)
        return 1.5 * len(wanted.intersection(own)) - 0.5 * len(own)

    @cache
    def best(slot: str, wanted: frozenset[str]) -> str:
        if slot == "{n}":
            return min(filter(str.isdecimal, wanted), default="2")
        return max(filled(Vocabulary.every[slot], wanted), key=partial(likeness, wanted))

    def filled(own: Vocabulary[Any], wanted: frozenset[str]) -> Iterator[str]:
        for phrase in own.phrases:
            texts = []
            for text in spellings(phrase.pattern):
                for slot in SLOT.findall(text):
                    text = text.replace(slot, best(slot, wanted.difference(words_of(text))), 1)
                texts.append(text.replace(" ,", ","))
            yield max(texts, key=lambda text: likeness(wanted, text) + len(text) / 1000)

    return filled(vocabulary, frozenset(words) - {"not"})


def _denies(words: Sequence[str]) -> bool:
    return not {"no", "not"}.isdisjoint(words)


def _quoted(texts: Iterable[str]) -> str:
    return " or ".join(f"“{text}”" for text in texts)
