"""What is wrong with a definition, and where."""

from typing import Any

from genres.kit.declaring.rule import Condition
from genres.kit.grammar import Vocabulary
from genres.kit.rules.words import Scene

Where = tuple[str | int, ...]
"""The fields and list positions that lead to it."""


class DefinitionError(ValueError):
    def __init__(self, message: str, where: Where = ()) -> None:
        super().__init__(message, where)
        self.message, self.where = message, where

    def __str__(self) -> str:
        return self.message


class UnknownGenreError(DefinitionError):
    def __init__(self, message: str, where: Where, name: str) -> None:
        super().__init__(message, where)
        self.name = name


class PhraseError(DefinitionError):
    """A phrase cannot be read, or does not suit the genre."""

    def __init__(
        self,
        message: str,
        where: Where,
        phrase: str,
        vocabulary: Vocabulary[Any],
        scene: Scene | None,
    ) -> None:
        super().__init__(message, where)
        self.phrase, self.vocabulary, self.scene = phrase, vocabulary, scene


class UnfoundedError(DefinitionError):
    """A rule takes another for granted, which the genre lacks."""

    def __init__(self, message: str, where: Where, missing: Condition, scene: Scene) -> None:
        super().__init__(message, where)
        self.missing, self.scene = missing, scene
