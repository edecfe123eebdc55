"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

HEAT = 40
"""The model's cost is quadratic, so a larger field is dealt out like cards into heats."""

SQL = "CAST(round(1000 + 40 * (mu - 3 * sigma)) AS INTEGER)"
"""`Skill.rating`, of a row."""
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


def count_of_heats(players: int) -> int:
    return -(-players // HEAT)


def after_heat(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Both are in order of rank. A lone player has beaten nobody, and stays as they were."""
    if len(skills) < 2:
        return list(skills)
    rated = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [Skill(player.mu, player.sigma) for [player] in rated]
