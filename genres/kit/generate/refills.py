"""Letting the solver draw: a solution of a frame's rules, as near as can be to a wish."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from random import Random

from genres.kit.declaring.encoding import encode
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.declaring.rule import Rule
from genres.kit.generate.recipe import patch
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Cell
from genres.kit.sat.model import Assignment, Model, Visible
from genres.kit.sat.search import GaveUpError, Search
from genres.kit.solving.budget import Budget

_CONFLICTS, _WISH_CONFLICTS = 2_000, 30
_ALLOWANCE = 15_000
"""For each cell."""


def filled(
    frame: Puzzle,
    rng: Random,
    like: Solution | None = None,
    free: Collection[Cell] = (),
    rules: Sequence[Rule] = (),
) -> Solution | None:
    """A random solution, or one `like` another. With `free` cells, it differs in just those."""
    model, genre = Model(), frame.genre
    visible = encode(model, frame, genre.form, rules or frame.in_force, genre.shortcuts)
    if not (spelt := _spelling(visible, like)) and free:
        return None
    kept = [literal for cell in spelt if cell not in free for literal in spelt[cell]]
    holds, budget = None, Budget(_ALLOWANCE * len(frame.grid.cells) + 10 * len(model.clauses))
    with suppress(GaveUpError), budget.search(model) as search:
        at_random = [rng.choice((literal, -literal)) for literal in visible.literals]
        search.solver.set_phases(at_random if free or not kept else kept)
        if free:
            search.add([[-literal for cell in spelt if cell in free for literal in spelt[cell]]])
        holds = search.find(kept if free else (), _CONFLICTS)
        if holds and not free:
            # Left to itself, the solver finds the same few plain solutions again and again.
            wishes = kept or rng.sample(at_random, min(len(at_random), len(frame.grid.cells)))
            holds = _granting(search, wishes, rng)
    return visible.read(holds) if holds else None


def _spelling(visible: Visible, solution: Solution | None) -> Mapping[Cell, Sequence[int]]:
    with suppress(LookupError, ValueError):  # This frame has no variable for one of its texts.
        return visible.spell(solution) if solution else {}
    return {}


def _granting(search: Search, wishes: Sequence[int], rng: Random) -> Assignment | None:
    """A solution with many of these literals. Of those that clash, some are given up."""
    while True:
        clash = wishes
        with suppress(GaveUpError):
            if holds := search.find(wishes, _WISH_CONFLICTS):
                return holds
            clash = sorted(set(wishes).intersection(search.solver.get_core() or ()))
        if not clash:
            return search.find((), _CONFLICTS)
        dropped = set(rng.sample(clash, 1 + len(clash) // 4))
        wishes = [wish for wish in wishes if wish not in dropped]


def refilled(
    sketch: Sketch, loose: Sequence[Cell], rng: Random, rules: slice = slice(None)
) -> Solution | None:
    """The sketch's solution with one patch filled afresh, by these of the genre's rules."""
    frame = sketch.puzzle.with_clues({})
    free = set(patch(sketch, loose, rng, 2) if sketch.solution else ())
    return filled(frame, rng, sketch.solution, free, frame.in_force[rules])
