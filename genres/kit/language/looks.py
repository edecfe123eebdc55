"""How a genre is printed: what its definition asks for, and what follows from its rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import EMPTY, UNSHADED
from genres.kit.declaring.forms.outline import EdgeLoop, Outline
from genres.kit.declaring.forms.shading import Shading
from genres.kit.givens.clues import Number
from genres.kit.language.rulebook import Rulebook
from genres.kit.shapes import GridLines, Look

LOOKS: dict[str, dict[str, Any]] = {
    "solid lines": {"ruling": GridLines.SOLID},
    "dashed lines": {"ruling": GridLines.DASHED},
    "dots": {"ruling": GridLines.DOTS},
    "no lines": {"ruling": GridLines.NONE},
    "circled numbers": {"circled": True},
    "plain black cells": {"plain_holes": True},
    "boxed numbers": {"boxed": True},
    "checkered": {"checkered": True},
}


def look_of(words: Sequence[str], rulebook: Rulebook) -> Look:
    form = rulebook.form.first
    conditions = [condition for rule in rulebook.rules for condition in rule.conditions]
    shades = "shaded" in form.states and not isinstance(form, Outline)
    spared = any(each.pins(Number) in (UNSHADED, EMPTY) for each in conditions)
    in_rooms = any(isinstance(each, Counting) and each.in_rooms for each in conditions)
    usual = Look(
        GridLines.DOTS if isinstance(form, EdgeLoop) else GridLines.SOLID,
        shaded_numbers=shades and Number in rulebook.kinds and not spared,
        cornered=in_rooms and not isinstance(form, Shading),
        diagonals=rulebook.diagonals,
    )
    return reduce(lambda look, word: replace(look, **LOOKS[word]), words, usual)
