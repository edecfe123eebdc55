"""Every variant on every genre that takes it. A new genre or variant is covered without an edit."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.declaring.variant import every_variant
from genres.kit.generate.examples import example_of
from genres.kit.links import LinkError, read_link, write_links
from genres.kit.notation import fingerprint, puzzle_fields, read_fields, read_puzzle
from genres.kit.rules import measuring
from genres.kit.solving.disguise import disguised
from genres.kit.solving.proof import Verdict, prove, solutions
from tests.genres.cases import SCALE, all_cases
from tests.genres.test_exhaustive import listed, switched_solutions

PLAIN = {cases.genre.name: cases for cases in all_cases() if not cases.genre.variants}


def varied(genre, names):
    return genre.varied(*(every_variant()[name] for name in names))


def mixes(genre):
    """Each variant alone, and all that read or count numbers differently at once."""
    of_numbers = [n for n in genre.takes if not varied(genre, [n]).rules[-1].conditions]
    return [[name] for name in genre.takes] + [of_numbers] * (len(of_numbers) > 1)


def each_of(genres):
    names = ["+".join([genre.name, *(each.name for each in genre.variants)]) for genre in genres]
    return pytest.mark.parametrize("genre", genres, ids=names)


MIXES = [varied(c.genre, names) for c in PLAIN.values() for names in mixes(c.genre)]
SHOWN = ["akari", "cave", "nonogram", "skyscrapers", "sudoku", "tapa", "yajilin"]
"""One for each way of giving numbers. A longer run derives every genre's examples."""


def miswritten(puzzle, genre, rng):
    """As the variant writes it, now and then with a clue in the style of another number."""
    written = disguised(puzzle, genre, rng.getrandbits(32))
    if written.clues and rng.random() < 0.3:
        cell, other = rng.choices(list(written.clues), k=2)
        return replace(written, clues={**written.clues, cell: written.clues[other]})
    return written


@each_of(MIXES)
def test_sat_finds_just_the_solutions_that_search_does(genre, monkeypatch):
    # On boards this small, no group would be too large to have its own clauses.
    monkeypatch.setattr(measuring, "_BUDGET", 0)
    monkeypatch.setattr(measuring, "_ALWAYS_EXACT", 2)
    plain, rng = PLAIN[genre.name], Random(genre.name)
    sizes = [size for size in plain.sizes if size[0] * size[1] < 12 or SCALE > 1]
    sizes = sizes if len(sizes) > len(plain.sizes) / 2 else plain.sizes
    cases = replace(plain, genre=genre.literal, sizes=sizes[::-1])
    for turn, puzzle in enumerate(cases.random_puzzles(4 * SCALE)):
        if genre is not cases.genre:
            try:
                puzzle = miswritten(puzzle, genre, rng)
            except InvalidPuzzleError:
                continue
        found = replace(cases, genre=genre).search(puzzle)
        expected = listed(puzzle, found)
        assert listed(puzzle, solutions(puzzle)) == expected, puzzle_fields(puzzle)
        if turn % 3 == 0:
            assert listed(puzzle, switched_solutions(puzzle)) == expected, puzzle_fields(puzzle)
        if expected:
            assert all("square" in f.message for f in genre.validate(puzzle)), puzzle_fields(puzzle)
            assert not genre.refute(puzzle), puzzle_fields(puzzle)


@each_of([genre for genre in MIXES if genre.name in SHOWN or SCALE > 1])
def test_the_example_is_of_the_variant_and_survives_a_file_a_worker_and_a_link(genre):
    puzzle, solution = example_of(genre)
    assert puzzle.genre is genre
    assert not list(genre.check(puzzle, solution))
    if genre.name in SHOWN and len(genre.variants) == 1:
        assert prove(puzzle).solutions == (solution,)
    again = read_fields(genre.plain, puzzle_fields(puzzle))
    assert again == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert fingerprint(again) != fingerprint(replace(puzzle, genre=genre.plain))
    links = write_links(puzzle, None)
    assert set(links) == {"penpa"}
    assert read_link(links["penpa"], all_genres()) == puzzle


@pytest.mark.parametrize(
    ("genre", "variants", "grid", "count"),
    [
        # Letters that count nothing have numbers enough, however many they are.
        ("full-cave", "cipher", "1 A B C D E F", 7),
        ("cave", "cipher", "A 2", 1),
        ("cave", "cipher", "A B", 0),
        ("cave", "cipher off-by-one", "A B", 1),
        ("cave", "cipher off-by-one", "A B C", 0),
        ("cave", "off-by-one", "0 .", 1),
        ("cave", "product", "4 ./. .", 2),
        ("four-winds", "cipher", "A . . A", 1),
    ],
)
def test_counts_worked_out_by_hand(genre, variants, grid, count):
    puzzle = read_puzzle(varied(find_genre(genre), variants.split()), grid)
    assert len(list(solutions(puzzle))) == count


def test_a_killer_with_thermometers_has_an_example_with_both_that_survives_a_link():
    sudoku = find_genre("sudoku")
    puzzle, solution = example_of(varied(sudoku, ["diagonal"]), (CAGES, THERMOMETERS))
    assert puzzle.title == "Killer Thermo Sudoku (diagonal)"
    assert prove(puzzle).solutions == (solution,)
    assert read_link(write_links(puzzle, None)["penpa"], all_genres()) == puzzle


def test_variants_are_added_to_a_link_or_refused_with_those_that_fit():
    url, product = "https://puzz.link/p?{}/v:/2/2/4i", [every_variant()["product"]]
    puzzle = read_link(url.format("cave"), all_genres(), variants=product)
    assert puzzle_fields(puzzle)["variants"] == ["product"]
    with pytest.raises(LinkError, match=r"`product` is not a variant of Nurikabe.*`cipher`"):
        read_link(url.format("nurikabe"), all_genres(), variants=product)


def test_a_capital_v_is_a_letter_and_a_small_one_an_arrow():
    puzzle = read_puzzle(varied(find_genre("winddraughts"), ["cipher"]), "v V\n. a")
    assert [clue.sign for clue in puzzle.clues.values()] == ["↓", "V", "A"]


def test_a_0_in_an_off_by_one_sudoku_is_no_blank():
    puzzle = read_puzzle(varied(find_genre("sudoku"), ["off-by-one"]), "0 3\n3 0", "A A\nB B")
    assert len(puzzle.clues) == 4
    assert prove(puzzle).verdict is Verdict.UNIQUE


def test_a_cage_keeps_a_sum_of_0():
    cages = [{"sum": 0, "cells": "R1C1"}]
    fields = {"variants": ["off-by-one"], "regions": "A A/B B", "grid": ". ./. .", "cages": cages}
    assert prove(read_fields(find_genre("sudoku"), fields)).verdict is Verdict.UNIQUE


@pytest.mark.parametrize(
    ("typed", "paths"),
    [("R1C1 R1C2, R2C1 R2C2", ["R1C1 R1C2", "R2C1 R2C2"]), ("R1C1, R1C2", ["R1C1 R1C2"])],
)
def test_two_thermometers_on_one_line_are_not_joined(typed, paths):
    puzzle = read_fields(find_genre("sudoku"), {"grid": "." * 16, "thermometers": typed})
    assert puzzle_fields(puzzle)["thermometers"] == paths
