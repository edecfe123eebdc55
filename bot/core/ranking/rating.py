"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from openskill.models import PlackettLuce

HEAT = 40
"""The model's cost is quadratic, so a larger field is dealt out like cards into heats."""

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """1000 for a newcomer. A cautious estimate, so one lucky week does not top the table."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def no_worse_than(self, old: "Skill") -> "Skill":
        return old if self.mu < old.mu or self.rating < old.rating else self


def after_contest(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Both are in order of rank. A lone player has beaten nobody, and stays as they were."""
    return collected(list(heats(skills, ranks))) if len(skills) > 1 else list(skills)


def heats(skills: Sequence[Skill], ranks: Sequence[int]) -> Iterator[list[Skill]]:
    """The skills after each heat."""
    count = -(-len(skills) // HEAT)
    for heat in range(count):
        teams = [[_MODEL.rating(*skill)] for skill in skills[heat::count]]
        rated = _MODEL.rate(teams, ranks=list(ranks[heat::count]))
        yield [Skill(player.mu, player.sigma) for [player] in rated]


def collected(dealt: Sequence[Sequence[Skill]]) -> list[Skill]:
    """Back in order of rank."""
    return [skill for deal in zip_longest(*dealt) for skill in deal if skill]
