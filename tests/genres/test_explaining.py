"""Walkthroughs against exhaustive search, which knows the rules only by their plain checks."""

from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest

from genres import find_genre
from genres.kit.declaring.encoding import broken
from genres.kit.declaring.rule import with_presumed
from genres.kit.explaining import finding
from genres.kit.explaining.report import as_fields
from genres.kit.explaining.step_shapes import step_picture
from genres.kit.explaining.steps import Between, Method
from genres.kit.explaining.walk import explain
from genres.kit.givens.clues import Mark, Number
from genres.kit.grid import Grid, cell_name
from genres.kit.notation import puzzle_fields, read_example
from genres.kit.rules.dominoes import DominoSet
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from genres.kit.solving.loosening import keeping
from genres.kit.solving.proof import prove
from tests.genres.cases import SCALE, each_case, switched


def shows(board, fact):
    if not fact.other:
        return (board[fact.cell] == fact.text) is fact.holds
    across = fact.cell[0] == fact.other[0]
    if fact.text == Between.LINE:
        drawn = "se"[across] in board[fact.cell]
    elif fact.text == Between.BORDER:
        drawn = board.get(fact.cell, ".") != board.get(fact.other, ".")
    else:
        drawn = int(board[fact.cell][not across]) > (fact.text == Between.DOUBLE)
    return drawn is fact.holds


def citing(puzzle, places):
    """Any other clue says as little as its genre lets it."""
    kinds, clues = puzzle.genre.clue_kinds, {}
    for cell, clue in puzzle.clues.items():
        if cell in places or puzzle.obeys(DominoSet()):  # Those numbers are the board itself.
            clues[cell] = clue
        elif isinstance(clue, Number):
            clues[cell] = puzzle.genre.blurred(clue) or Number(None)
        elif clue not in (Mark.WHITE_PEARL, Mark.BLACK_PEARL):
            clues[cell] = Mark.UNKNOWN if Mark.UNKNOWN in kinds else clue
    return replace(keeping(puzzle, places), clues=clues)


def explained(cases):
    """Small unique puzzles that leave something to do."""
    rng = Random(cases.name)
    sizes = sorted(set(cases.sizes), key=lambda size: size[0] * size[1])[-4:]
    for turn in range(200 * SCALE):
        puzzle = cases.random_puzzle(rng, Grid(*sizes[turn % len(sizes)]))
        found = prove(puzzle).solutions
        if len(found) == 1 and len((walkthrough := explain(puzzle, found[0])).steps) > 1:
            yield puzzle, walkthrough


@each_case
def test_each_step_follows_from_only_what_it_cites(cases):
    found = list(islice(explained(cases), 2 * SCALE))
    if not found:
        pytest.skip("its random boards are never unique")
    for puzzle, walkthrough in found:
        boards = {}
        for index, step in enumerate(walkthrough.steps):
            assert set(step.premises) <= set(walkthrough.before(index))
            loose, genre = citing(puzzle, step.clues), puzzle.genre
            genre = replace(genre, rules=tuple(r for r in genre.rules if r.name in step.rules))
            if step.clues not in boards:
                boards[step.clues] = list(cases.boards(loose))
            for board in boards[step.clues]:
                if all(shows(board, fact) for fact in step.premises):
                    follows = all(shows(board, fact) for fact in step.facts)
                    assert follows or any(genre.check(loose, board)), (puzzle_fields(puzzle), step)


@each_case
def test_a_rules_clauses_allow_all_that_it_and_what_it_presumes_allow(cases):
    """Or else a step could lean on a rule that it does not name."""
    rng, overreaching = Random(cases.name), {}
    for puzzle in cases.random_puzzles(12 * SCALE):
        model, boards = Model(), list(islice(cases.boards(puzzle), 600))
        visible, switches = switched(model, puzzle)
        boards = rng.sample(boards, min(len(boards), 40))
        with Search(model) as search:
            for rule in puzzle.in_force:
                named = with_presumed([rule], puzzle.in_force)
                on = [s if reason.rule in named else -s for reason, s in switches.items()]
                for board in (board for board in boards if not any(broken(puzzle, board, named))):
                    spelt = list(chain(*visible.spell(board).values()))
                    if search.find([*on, *spelt]) is None:
                        overreaching.setdefault(rule.name, (puzzle_fields(puzzle), board))
    assert not overreaching


@each_case
def test_the_example_is_explained_to_its_last_cell(cases):
    genre = cases.genre.plain or cases.genre
    puzzle = read_example(genre, genre.examples[0])
    (solution,) = prove(puzzle).solutions
    walkthrough = explain(puzzle, solution)
    told = [pair for step in as_fields(puzzle, walkthrough) for pair in step["cells"].items()]
    every = {cell_name(cell): text for cell, text in solution.items()}
    assert len(told) == len(dict(told))
    assert dict(told).items() <= every.items()
    pad = genre.form.pad(puzzle)
    assert every.keys() - dict(told) <= set(
        map(cell_name, [*puzzle.clues, *(pad.fixed if pad else ())])
    )
    for index, step in enumerate(walkthrough.steps):
        assert all(shows(solution, fact) for fact in step.facts)
        assert step_picture(puzzle, walkthrough, index)


def test_what_no_search_proves_soon_rests_on_every_clue_and_rule(monkeypatch):
    genre = find_genre("compass")
    puzzle = read_example(genre, genre.examples[0])
    (solution,) = prove(puzzle).solutions
    monkeypatch.setattr(finding, "_ROUNDS", ())
    for way in "_by_one_clue", "_by_two_clues", "_looking_ahead":
        monkeypatch.setattr(finding.Finder, way, lambda *_: ())
    steps = explain(puzzle, solution).steps
    vouched = [step for step in steps if step.method is Method.CASES]
    assert {(step.clues, len(step.rules)) for step in vouched} == {
        (tuple(sorted(puzzle.clues)), len(puzzle.in_force))
    }
    assert all(shows(solution, fact) for step in steps for fact in step.facts)
    assert {cell for step in steps for cell in step.cells} >= solution.keys() - puzzle.clues.keys()
