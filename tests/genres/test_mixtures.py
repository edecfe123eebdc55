"""No false "unique" under any mixture of rules: SAT against exhaustive search.

For a longer run, set GRIDMASTER_EXHAUSTIVE to how many times more definitions to try, and
GRIDMASTER_SEED for others.
"""

import json
import os
import pickle
import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from genres import genre_of
from genres.kit.givens.clues import Mark
from genres.kit.notation import puzzle_fields
from genres.kit.solving.proof import solutions
from tests.genres.cases import SCALE
from tests.genres.mixtures import fillings, mixed_genres, tiny_puzzle
from tests.genres.test_exhaustive import listed, switched_solutions

SEED = os.environ.get("GRIDMASTER_SEED", "")
OF_LAYOUT = re.compile(
    "there is no|there are no|needs|square|usual boxes|too:|no rule is|holds 1 to"
)
"""Refusals of what is left out or out of place, which the rules alone might allow."""


def with_true_clues(rng, puzzle, found):
    """So that more puzzles come out unique."""
    solution = rng.choice(found)
    offers = puzzle.genre.true_clues(puzzle, solution)
    for cell, clue in rng.sample(offers, min(len(offers), rng.randint(0, 3))):
        more = replace(puzzle, clues=dict(sorted({**puzzle.clues, cell: clue}.items())))
        if cell not in puzzle.holes and not (clue is Mark.SHADED and puzzle.genre.form.holes):
            puzzle = puzzle if any(puzzle.genre.check(more, solution)) else more
    return puzzle


def searched(puzzle, every):
    return [each for each in every if not any(puzzle.genre.check(puzzle, each))]


def compared(rng, cases, genre, fields):
    """How many solutions a tiny puzzle has, up to 2. None if none could be made."""
    if not (made := tiny_puzzle(rng, cases, genre)):
        return None
    puzzle, every = made
    flaws = genre.validate(puzzle)
    if any(OF_LAYOUT.search(flaw.message) for flaw in flaws):
        return None
    if (found := searched(puzzle, every)) and not flaws and rng.random() < 0.6:
        puzzle = with_true_clues(rng, puzzle, found)
        found, flaws = searched(puzzle, fillings(puzzle) or every), genre.validate(puzzle)
    told = fields, {name: v for name, v in puzzle_fields(puzzle).items() if name != "definition"}
    if found:
        assert all(OF_LAYOUT.search(flaw.message) for flaw in flaws), (flaws, told)
        assert not genre.refute(puzzle), told
    if flaws:
        return None
    assert listed(puzzle, solutions(puzzle)) == listed(puzzle, found), told
    assert listed(puzzle, switched_solutions(puzzle)) == listed(puzzle, found), told
    return min(len(found), 2)


@pytest.mark.parametrize("share", range(4))
def test_sat_finds_just_the_solutions_that_search_does(share):
    rng, counts = Random(f"{SEED}{share}"), set()
    for cases, genre, fields, writer in islice(mixed_genres(rng), 45 * SCALE):
        if (count := compared(rng, cases, genre, fields)) is not None:
            writer.note(genre)
            counts.add(count)
    assert counts == {0, 1, 2}


def test_any_definition_is_the_same_in_a_worker_and_after_it_was_stored():
    rng = Random(SEED)
    for _, genre, fields, _ in islice(mixed_genres(rng), 40 * SCALE):
        stored = genre_of(
            json.loads(json.dumps({"genre": "mixed", "definition": genre.origin.frozen}))
        )
        assert stored.rules == genre.rules == pickle.loads(pickle.dumps(genre)).rules, fields
        assert (stored.form, stored.clue_kinds, stored.key) == (
            genre.form,
            genre.clue_kinds,
            genre.key,
        )
        assert stored.origin.meaning == genre.origin.meaning
