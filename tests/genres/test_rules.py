"""What every genre declares, held against its checker and its encoding."""

import pickle
from dataclasses import replace
from itertools import chain

import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.variant import every_variant
from genres.kit.notation import read_example
from genres.kit.rules.cells import CutOut
from genres.kit.sat.model import Model
from genres.kit.solving.proof import Verdict, prove
from tests.genres.cases import all_cases, each_case

each_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


def solved_examples(genre):
    for example in genre.examples:
        puzzle = read_example(genre, example)
        yield puzzle, prove(puzzle).solutions[0]


def test_every_genre_has_cases():
    tested = {cases.genre.name for cases in all_cases() if not cases.genre.variants}
    assert tested == {genre.same_as or genre.name for genre in all_genres()}


def test_every_variant_has_cases():
    tested = {variant.name for cases in all_cases() for variant in cases.genre.variants}
    assert tested >= set(every_variant())


@each_case
def test_every_rule_has_a_board_that_breaks_it(cases):
    genre = cases.genre
    inherited = genre.plain.rules if genre.plain else ()
    assert {broken.rule for broken in cases.broken} >= {
        rule for rule in genre.rules if {*rule.conditions} - {CutOut()}
    } - set(inherited)


@each_case
def test_the_checker_names_the_broken_rule_and_no_other(cases):
    for broken in cases.broken:
        assert set(cases.genre.check(*broken.read(cases.genre))) == {broken.rule}, broken


@each_genre
def test_examples_are_unique(genre):
    verdicts = {prove(read_example(genre, example)).verdict for example in genre.examples}
    assert verdicts == {Verdict.UNIQUE}


@each_genre
def test_every_reading_has_an_example(genre):
    shown = [read_example(genre, example).options for example in genre.examples]
    for option in genre.options:
        assert {options[option.name] for options in shown} >= set(option.choices)


@each_genre
def test_true_clues_keep_the_solution(genre):
    for puzzle, solution in solved_examples(genre):
        for cell, clue in genre.true_clues(puzzle, solution):
            clued = replace(puzzle, clues={**puzzle.clues, cell: clue})
            assert not list(genre.check(clued, solution)), (cell, clue)


@each_genre
def test_spelling_a_solution_is_the_inverse_of_reading_it(genre):
    for puzzle, solution in solved_examples(genre):
        visible = genre.encode(Model(), puzzle)
        assert visible.read(set(chain(*visible.spell(solution).values()))) == solution


@each_case
def test_a_genre_or_variant_is_itself_again_in_a_worker(cases):
    assert pickle.loads(pickle.dumps(cases.genre)) is cases.genre


@each_genre
def test_a_puzzle_survives_the_trip_to_a_worker(genre):
    puzzle = read_example(genre, genre.examples[0])
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Star Battle", "star-battle"), ("KURODOKO", "kuromasu"), ("four_winds", "four-winds")],
)
def test_genres_are_found_however_they_are_typed(typed, name):
    assert find_genre(typed).name == name


def test_an_unknown_genre_is_not_found():
    assert find_genre("crossword") is None
