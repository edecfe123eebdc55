"""How written numbers relate to what they count. Every number in every genre goes through here."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from random import Random
from typing import Any, ClassVar

from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.model import Model
from genres.kit.value import Value

Claim = tuple[tuple[int | None, ...], Collection[tuple[int, ...]]]
"""A clue's numbers, with None for `?`, and each thing that it could truly say of a solution."""


class Reading(Value):
    """The usual one, where a number means itself. Most others need only change `meanings`."""

    lettered: ClassVar[bool] = False
    """Capitals stand for numbers, so a clue's case matters."""

    def followed_by(self, other: "Reading") -> "Reading | None":
        """Both at once, if that makes sense."""
        return other if self is LITERALLY else None

    def spellings(self, word: str) -> Sequence[str]:
        """The ways to take a typed clue, likeliest first."""
        return (word, word.lower(), word.upper()) if self.lettered else (word.lower(),)

    def number(self, word: str) -> int | None:
        """What a word in a file is stored as. None if it is no number."""
        return int(word) if re.fullmatch("0*[0-9]{1,6}", word) else None

    def meanings(self, written: int, most: int) -> Sequence[int]:
        """What a number may stand for. No count is above `most`."""
        return [written]

    def may_mean(self, written: int, least: int, most: int) -> bool:
        return any(least <= number <= most for number in self.meanings(written, most))

    def writings(self, truth: int) -> Sequence[int]:
        """The numbers that may stand for a count."""
        return [truth]

    def disguised(self, truth: int, rng: Random) -> int:
        """A way to write a count, which holds together with those for any others."""
        return rng.choice(self.writings(truth))

    def choose(
        self, model: Model, made: dict[Hashable, Any], written: int, most: int
    ) -> dict[int, int]:
        """A literal for each meaning, of which just one holds. `made` is shared by all clues."""
        return self.one_of(model, self.meanings(written, most))

    @staticmethod
    def one_of(model: Model, meanings: Sequence[int]) -> dict[int, int]:
        choices = dict(zip(meanings, model.vars(len(meanings)), strict=True))
        exactly_one(model, list(choices.values()))
        return choices

    def fits(self, claims: Iterable[Claim]) -> bool:
        """Whether the claims can all be true together."""
        if self is LITERALLY:  # For speed: most claims need no closer look.
            claims = [(said, truths) for said, truths in claims if said not in truths]
        return all(
            any(len(truth) == len(said) and all(map(self._means, said, truth)) for truth in truths)
            for said, truths in claims
        )

    def _means(self, written: int | None, truth: int) -> bool:
        return written is None or truth in self.meanings(written, truth)


LITERALLY = Reading()
