"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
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


def after_contest(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Both are in order of rank. A lone player has beaten nobody, and stays as they were."""
    after = list(skills)
    if len(skills) < 2:
        return after
    heats = -(-len(skills) // HEAT)
    for heat in range(heats):
        teams = [[_MODEL.rating(*skill)] for skill in skills[heat::heats]]
        rated = _MODEL.rate(teams, ranks=list(ranks[heat::heats]))
        after[heat::heats] = [Skill(player.mu, player.sigma) for [player] in rated]
    return after
