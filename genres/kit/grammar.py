"""Phrases with slots. A vocabulary is a list of them, and a slot takes any phrase of another."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any, ClassVar, Generic, TypeVar

T = TypeVar("T")

_FILLERS = {"a", "an", "the", "that", "which", "cell", "do", "exactly", "own", "must", ""}
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve"
_SAME = {word: str(number) for number, word in enumerate(_NUMERALS.split())} | {
    word: first
    for first, others in {
        "is": "are be",
        "has": "have hold contain",
        "it": "their them they",
        "each": "every",
        "not": "never cannot",
        "round": "around",
        "colour": "color",
        "centre": "center",
        "neighbour": "neighbor",
    }.items()
    for word in (first, *others.split())
}
_TURNS = {
    "may not": "not",
    "can not": "not",
    "not is": "is not",
    "can touch": "touch",
    "may touch": "touch",
    "is not adjacent": "not share edge",
    "is adjacent": "share edge",
    "visible building": "building seen",
    "visible number": "number seen",
}
"""Of phrase. "May" alone is no filler, for "may be shaded" is not "is shaded"."""
_NUMBER = "{n}"
_WORD = re.compile(r"\{\w{1,20}\}|[0-9]x[0-9]|[0-9]{1,6}|[a-z]{1,30}|[^\s,.'’-]")
SLOT = re.compile(r"\{\w{1,20}\}")
_CHOICE = re.compile(r"\(([^()]{1,200})\)|\[([^\[\]]{1,200})\]")


class MisfitError(ValueError):
    """A phrase reads well, but does not suit the genre. The message says why."""


def words_of(text: str) -> tuple[str, ...]:
    """Less what carries no meaning: case, commas, articles, plurals and the word "cell"."""
    words = map(_stem, _WORD.findall(text.lower().replace("×", "x")))
    said = f" {' '.join(word for word in words if word not in _FILLERS)} "
    for turn, plain in _TURNS.items():
        said = said.replace(f" {turn} ", f" {plain} ")
    return tuple(said.split())


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    if word not in _SAME and not word.endswith("ss"):
        word = (
            word[:-2] if word.endswith(("ches", "sses", "xes", "oes")) else word.removesuffix("s")
        )
    return _SAME.get(word, word)


def spellings(pattern: str) -> Iterator[str]:
    """Each way to take a pattern's `(either|or)` and `[optional]` words."""
    if not (choice := _CHOICE.search(pattern)):
        yield " ".join(pattern.split())
        return
    for words in choice[1].split("|") if choice[1] else ["", *choice[2].split("|")]:
        yield from spellings(pattern[: choice.start()] + words + pattern[choice.end() :])


@dataclass(frozen=True, eq=False)
class Phrase(Generic[T]):
    pattern: str
    build: Callable[..., T]
    """Takes what the slots mean, in order. It may raise MisfitError."""
    note: str
    """The fine print, which players read after a rule that uses it."""
    in_scene: bool
    """`build` first takes the scene: what else the genre has."""


@dataclass(frozen=True)
class Parse(Generic[T]):
    phrase: Phrase[T]
    slots: tuple["Parse[Any] | int", ...]
    words: Sequence[str] = field(default=(), compare=False)

    def meaning(self, scene: object) -> T:
        slots = [slot if isinstance(slot, int) else slot.meaning(scene) for slot in self.slots]
        return self.phrase.build(*[scene] * self.phrase.in_scene, *slots)

    @property
    def phrases(self) -> list[Phrase[Any]]:
        inner = (slot.phrases for slot in self.slots if not isinstance(slot, int))
        return [self.phrase, *chain(*inner)]


_Slots = tuple[Parse[Any] | int, ...]


@dataclass
class _Fork:
    """A place in a vocabulary's phrases, and where each next word or slot leads."""

    words: dict[str, "_Fork"] = field(default_factory=dict)
    slots: dict[str, "_Fork"] = field(default_factory=dict)
    ending: list[Phrase[Any]] = field(default_factory=list)


class Vocabulary(Generic[T]):
    """`{its name}` is a slot for it. `{n}` is one for a number. No phrase begins with its own."""

    every: ClassVar[dict[str, "Vocabulary[Any]"]] = {}

    def __init__(self, name: str, about: str) -> None:
        self.name, self.about, self.phrases = name, about, list[Phrase[T]]()
        self._wordings: Vocabulary[str] | None = None
        if name:
            self.every[f"{{{name}}}"] = self

    def add(
        self, pattern: str, build: Callable[..., T], note: str = "", *, in_scene: bool = False
    ) -> None:
        self.phrases.append(Phrase(pattern, build, note, in_scene))
        vars(self).pop("_root", None)

    def word(self, pattern: str, meaning: T, note: str = "") -> None:
        self.add(pattern, lambda: meaning, note)

    def phrase(
        self, *patterns: str, note: str = ""
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """As `add`, for a function that takes the scene."""

        def register(build: Callable[..., T]) -> Callable[..., T]:
            for pattern in patterns:
                self.add(pattern, build, note, in_scene=True)
            return build

        return register

    def reword(self, pattern: str, meant: str) -> None:
        """Another way to say one of its phrases, in which `{0}` is what fills the first slot."""
        self._wordings = self._wordings or Vocabulary("", "")
        self._wordings.word(pattern, meant)

    def parses(self, text: str) -> list[Parse[T]]:
        """Every way to read the whole text."""
        words = words_of(text)
        if (found := self._whole(words)) or not self._wordings:
            return found
        for other in self._wordings._whole(words):
            said = {
                f"{{{n}}}": [str(slot)] if isinstance(slot, int) else slot.words
                for n, slot in enumerate(other.slots)
            }
            meant = (said.get(word, [word]) for word in words_of(other.phrase.build()))
            found += self._whole([*chain(*meant)])
        return found

    def _whole(self, words: Sequence[str]) -> list[Parse[T]]:
        return [parse for end, parse in _Reader(words).read(self, 0) if end == len(words)]

    @cached_property
    def _root(self) -> _Fork:
        root = _Fork()
        for phrase in self.phrases:
            for words in dict.fromkeys(map(words_of, spellings(phrase.pattern))):
                fork = root
                for word in words:
                    ways = fork.slots if word.startswith("{") else fork.words
                    fork = ways.get(word) or ways.setdefault(word, _Fork())
                fork.ending.append(phrase)
        return root


class _Reader:
    def __init__(self, words: Sequence[str]) -> None:
        self.words, self.found = words, dict[tuple[str, int], list[tuple[int, Parse[Any]]]]()

    def read(self, vocabulary: Vocabulary[T], start: int) -> list[tuple[int, Parse[T]]]:
        """Each of its phrases that starts there, with where it ends."""
        if (key := (vocabulary.name, start)) not in self.found:
            ends = islice(self._follow(vocabulary._root, start, ()), 100)
            self.found[key] = [(end, Parse(*own, self.words[start:end])) for end, own in ends]
        return self.found[key]

    def _follow(
        self, fork: _Fork, at: int, slots: _Slots
    ) -> Iterator[tuple[int, tuple[Phrase[Any], _Slots]]]:
        yield from ((at, (phrase, slots)) for phrase in fork.ending)
        if at == len(self.words):
            return
        if (word := self.words[at]) in fork.words:
            yield from self._follow(fork.words[word], at + 1, slots)
        for slot, after in fork.slots.items():
            if slot != _NUMBER:
                for end, parse in self.read(Vocabulary.every[slot], at):
                    yield from self._follow(after, end, (*slots, parse))
            elif word.isascii() and word.isdecimal():
                yield from self._follow(after, at + 1, (*slots, int(word)))
