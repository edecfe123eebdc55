"""Puzzles with their solutions, for the tests of keys, deduction and diagnosis."""

from functools import cache
from pathlib import Path

import pytest
import yaml

from genres import all_genres, find_genre
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.making import generate
from genres.kit.grid import Grid
from genres.kit.notation import read_example, read_puzzle
from genres.kit.solving.proof import prove

every_genre = pytest.mark.parametrize("name", [g.name for g in all_genres() if not g.same_as])


def typed(name, grid, regions=None, **options):
    grid, regions = (text and text.replace("/", "\n") for text in (grid, regions))
    return read_puzzle(find_genre(name), grid, regions, options)


def solved(puzzle):
    (solution,) = prove(puzzle).solutions
    return puzzle, solution


@cache
def example(name):
    genre = find_genre(name)
    return solved(read_example(genre, genre.examples[0]))


@cache
def kept(name, side):
    grids = yaml.safe_load((Path(__file__).parents[2] / "fixtures/grids.yaml").read_bytes())
    return solved(typed(name, grids[f"{name} {side}"]))


@cache
def generated(name, side, difficulty=Difficulty.EASY, seed=0):
    made = generate(find_genre(name), Grid(side, side), difficulty, seed)
    return made.puzzle, made.solution
