"""The example for a puzzle's very rules. A variant's is derived from its genre's, always alike."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple, Self

from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.puzzle import Genre, InvalidPuzzleError, Puzzle, Regions, Sketch, Solution
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_example, read_fields
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import CONFLICTS, Budget
from genres.kit.solving.disguise import disguised, literal
from genres.kit.solving.loosening import clue_places, keeping
from genres.kit.solving.outside_clues import true_outside, with_clues
from genres.kit.solving.proof import prove

Solved = tuple[Puzzle, Solution]

_TRIES = 400
_ALLOWANCE = 10_000_000
_SIDES = 6, 8, 9
"""Tried where the variant allows no solution at the usual example's size."""
_FEWEST = 5
"""So many clues are left even if fewer would do, to show how they read."""


class Lesson(NamedTuple):
    """What an example must have in common with a puzzle."""

    genre: Genre
    parts: tuple[Part[Any], ...] = ()
    """Those that make a variant."""
    number: int = 0
    """Of the genre's example with the same options, or else the usual one."""

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        plain = puzzle.genre.plain or puzzle.genre
        options = [read_example(plain, example).options for example in plain.examples]
        number = options.index(puzzle.options) if puzzle.options in options else 0
        return cls(puzzle.genre, tuple(p for p, _ in puzzle.given_parts if p.title), number)

    def example(self) -> Solved | None:
        return example_of(*self)


@cache
def example_of(genre: Genre, parts: tuple[Part[Any], ...] = (), number: int = 0) -> Solved | None:
    """Unique if it can be made so, and true in any case. None if none was found."""
    usual = read_example(genre.plain or genre, genre.examples[number])
    if not genre.variants and not parts:
        return usual, prove(usual).solutions[0]
    rng, budget, true = Random(genre.name), Budget(_ALLOWANCE), None
    share = 0.8
    with suppress(GaveUpError):
        for start in islice(_starts(replace(usual, genre=literal(genre)), rng), _TRIES):
            if not (solution := _any_solution(start, rng, budget)):
                continue
            puzzle = _fully_clued(start, solution, parts, rng)
            if genre is not start.genre:
                puzzle = disguised(puzzle, genre, rng, share)
            if not _is_sound(puzzle, solution, parts):
                continue
            true, share = true or (puzzle, solution), max(share / 2, 0.2)
            if len(budget.solutions(puzzle, 2)) == 1:
                return _thinned(puzzle, parts, rng), solution
    return true


def _starts(usual: Puzzle, rng: Random) -> Iterator[Puzzle]:
    """Puzzles that may have a solution under the variant, those nearest the usual example first."""
    genre, places, walked = usual.genre, clue_places(usual), usual
    yield usual
    while True:
        yield keeping(usual, [place for place in places if rng.random() < 0.5])
        yield keeping(usual, ())
        if genre.regions is Regions.REQUIRED:
            yield (walked := _reshaped(keeping(walked, ()), rng))
        if recipe := (genre.plain or genre).recipe:
            blank = Puzzle(genre.plain or genre, usual.grid, options=usual.options)
            blank = replace(blank, regions=usual.regions if genre.default_regions else None)
            if sketch := recipe.sketcher(Sketch(blank, {}), usual.grid.cells, rng):
                yield (drawn := replace(sketch.puzzle, genre=genre))
                yield keeping(drawn, ())
        for side in _SIDES if genre.form.digits and genre.regions is not Regions.REQUIRED else ():
            blank = Puzzle(genre, Grid(side, side), options=usual.options)
            yield replace(blank, regions=genre.default_regions and genre.default_regions(blank))


def _reshaped(puzzle: Puzzle, rng: Random) -> Puzzle:
    """With a cell moved to another region, if that leaves every region in one piece."""
    regions = dict(puzzle.regions or {})
    giver, taker = rng.sample(rng.choice(puzzle.grid.pairs), 2)
    # Where regions have clues, a new one makes room for another.
    regions[giver] = max(regions.values()) + 1 if puzzle.genre.clue_kinds else regions[taker]
    with suppress(InvalidPuzzleError):
        if len(set(regions.values())) >= len(puzzle.region_cells):
            return read_fields(puzzle.genre, puzzle_fields(replace(puzzle, regions=regions)))
    return puzzle


def _any_solution(puzzle: Puzzle, rng: Random, budget: Budget) -> Solution | None:
    budget.check()
    model = Model()
    visible = puzzle.genre.encode(model, puzzle)
    with budget.search(model) as search, suppress(GaveUpError):
        search.solver.set_phases([rng.choice((lit, -lit)) for lit in visible.literals])
        if holds := search.find((), CONFLICTS):
            return visible.read(holds)
    return None


def _fully_clued(
    puzzle: Puzzle, solution: Solution, parts: Sequence[Part[Any]], rng: Random
) -> Puzzle:
    genre = puzzle.genre
    offers = genre.true_clues(puzzle, solution)
    for cell, clue in rng.sample(offers, len(offers)):
        if cell not in puzzle.clues or puzzle.clues[cell] == genre.vaguest_clue:
            more = with_clues(puzzle, {cell: clue})
            puzzle = puzzle if any(genre.check(more, solution)) else more
    puzzle = with_clues(puzzle, true_outside(puzzle, solution))
    wanted = (part for part in genre.parts if part in parts or not part.title)
    added = {p.field: value for p in wanted if (value := p.true_of(puzzle, solution, rng))}
    return replace(puzzle, parts={**puzzle.parts, **added})


def _is_sound(puzzle: Puzzle, solution: Solution, parts: Sequence[Part[Any]]) -> bool:
    genre = puzzle.genre
    return (
        len(set(solution.values())) > 1
        and all(part.of(puzzle) for part in parts)
        and _shows_reading(puzzle)
        and not genre.validate(puzzle)
        and not any(genre.check(puzzle, solution))
    )


def _shows_reading(puzzle: Puzzle) -> bool:
    """Where letters stand for numbers, it has some."""
    if not puzzle.reading.lettered:
        return True
    return len(re.findall("[A-Z](?![0-9])", str(puzzle_fields(puzzle)))) > 1


def _thinned(puzzle: Puzzle, parts: Sequence[Part[Any]], rng: Random) -> Puzzle:
    """Less the clues that it can do without. The parts that it is to show stay whole."""
    genre, budget = puzzle.genre, Budget(_ALLOWANCE // 4)
    if (recipe := (genre.plain or genre).recipe) and not recipe.thinned:
        return puzzle
    whole = {part.field: part.of(puzzle) for part in parts}
    others = {field: value for field, value in puzzle.parts.items() if field not in whole}
    kept = clue_places(replace(puzzle, parts=others))
    with suppress(GaveUpError):
        for place in rng.sample(kept, len(kept)):
            if len(kept) <= _FEWEST and not parts:
                break
            fewer = keeping(puzzle, rest := [other for other in kept if other != place])
            fewer = replace(fewer, parts={f: v for f, v in {**fewer.parts, **whole}.items() if v})
            if _shows_reading(fewer) and len(budget.solutions(fewer, 2)) == 1:
                puzzle, kept = fewer, rest
    return puzzle
