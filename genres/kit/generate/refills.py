"""Sketchers that let the solver draw: any solution of the rules without clues, picked at random."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from genres.kit.declaring.encoding import encode
from genres.kit.declaring.puzzle import Sketch, Solution
from genres.kit.declaring.rule import Rule
from genres.kit.generate.recipe import patch
from genres.kit.grid import Cell
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError, Search

_CONFLICTS = 2_000


def refilled(
    sketch: Sketch, loose: Sequence[Cell], rng: Random, rules: Sequence[Rule] = ()
) -> Solution | None:
    """The sketch's solution with one patch filled afresh, by these rules or else the genre's."""
    blank, model = replace(sketch.puzzle, clues={}), Model()
    visible = encode(model, blank, blank.genre.form, rules or blank.in_force, blank.genre.shortcuts)
    free = set(patch(sketch, loose, rng, 2))
    spelt = visible.spell(sketch.solution) if sketch.solution else {}
    kept = [literal for cell in spelt if cell not in free for literal in spelt[cell]]
    if spelt:
        model.add(*[-literal for cell in spelt if cell in free for literal in spelt[cell]])
    with Search(model) as search, suppress(GaveUpError):
        search.solver.set_phases([rng.choice((lit, -lit)) for lit in visible.literals])
        if holds := search.find(kept, _CONFLICTS):
            return visible.read(holds)
    return None


def any_filling(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    solution = refilled(sketch, loose, rng)
    return sketch.with_true_clues(solution, rng) if solution else None
