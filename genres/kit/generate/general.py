"""The sketcher that needs only a genre's rules.

It lays out a *frame*, which is all that a solution depends on: regions, holes, a fleet, and where
clues stand if that matters. The solver fills it, and the rules then say which clues are true.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any

from genres.kit.declaring.parts.bank import BANK
from genres.kit.declaring.parts.between import SignsBetween
from genres.kit.declaring.parts.fleet import FLEET
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.puzzle import Genre, Puzzle, Regions, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate import rooms
from genres.kit.generate.recipe import blank_of, patch, suits
from genres.kit.generate.refills import filled
from genres.kit.generate.sketch import Recipe, Sketch
from genres.kit.givens.clues import Clue, Symbol
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.grid import Cell
from genres.kit.notation import read_example
from genres.kit.polyominoes import polyominoes
from genres.kit.solving.loosening import keeping
from genres.kit.solving.outside_clues import true_outside, with_clues


@dataclass(frozen=True)
class ByRules:
    kin: tuple[Genre, Recipe] | None = None
    """A genre with much the same rules. Its sketches make better looking solutions."""
    layout: rooms.Layout | None = None
    """For regions. Without one, several are tried."""
    parts: tuple[Part[Any], ...] = ()
    """Those to give of the parts that make a variant."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        frame, solution = (self._changed if sketch.solution else self._new)(sketch, loose, rng)
        # A grid of one text is no puzzle.
        if not solution or len(set(solution.values())) == 1:
            return None
        return self._dressed(sketch, frame, solution, rng)

    def _new(
        self, sketch: Sketch, loose: Sequence[Cell], rng: Random
    ) -> tuple[Puzzle, Solution | None]:
        frame, genre, like = sketch.puzzle, sketch.puzzle.genre, None
        if self.kin and self.kin[1].takes(frame.grid) and suits(self.kin[0], frame.grid):
            kin = blank_of(self.kin[0], frame.grid)
            shared = {name: frame.options.get(name, own) for name, own in kin.options.items()}
            like = self.kin[1].sketcher(Sketch(replace(kin, options=shared), {}), loose, rng)
        is_alike = like and type(like.puzzle.form.first) is type(frame.form.first)
        wish = like.solution if like and is_alike else None
        if like and rng.random() < 0.6:
            frame = _taken_over(frame, like.puzzle)
            if _keeps(frame := _with_options(frame), like):
                return keeping(frame, ()) if not _minds_places(genre) else frame, like.solution
            frame = keeping(frame, ())
        frame = self._completed(_with_options(frame), wish, rng)
        return frame, _filled(frame, rng, wish)

    def _completed(self, frame: Puzzle, like: Solution | None, rng: Random) -> Puzzle:
        genre, grid = frame.genre, frame.grid
        if genre.regions is Regions.REQUIRED and (self.layout or not frame.regions):
            layout = self.layout or rng.choice(_layouts(genre))
            frame = rooms.walled(Sketch(frame, {}), layout(grid, rng)[0]).puzzle
        for example in _examples(genre):
            taken = (FLEET, BANK) if len(grid.cells) >= len(example.grid.cells) else (FLEET,)
            own = {part.field: value for part, value in example.given_parts if part in taken}
            frame = replace(frame, parts={**own, **frame.parts})
        if BANK in genre.parts and not BANK.of(frame):
            size = 4 + (len(grid.cells) > 80)
            shapes = rng.sample(polyominoes(size), min(len(grid.cells) // 12, 7 * size - 23))
            frame = replace(frame, parts={**frame.parts, BANK.field: tuple(sorted(shapes))})
        # The cells that a wished solution leaves empty are where it has room for holes or clues.
        room = [cell for cell, text in (like or {}).items() if text == "."]
        if not room or rng.random() < 0.4:
            room = rng.sample(grid.cells, round(len(grid.cells) * rng.uniform(0.05, 0.35)))
        # A division whose example has no holes gets them only where the cells would not add up.
        plain = genre.form.by_borders and any(not each.holes for each in _examples(genre))
        if HOLES in genre.parts and (not plain or genre.refute(frame)):
            room = [cell for cell in room if cell not in frame.clues]
            few = rng.sample(room, min(len(room), len(grid.cells) // 12))
            holes = frozenset(rng.choice((few, few, () if frame.regions else room)))
            frame = replace(frame, parts={**frame.parts, HOLES.field: holes})
        if _minds_places(genre) and not frame.clues and _placeholders(genre):
            across = zip(range(grid.rows), rng.sample(range(grid.cols), grid.cols), strict=False)
            places = sorted(set(across if rng.random() < 0.2 else room) - frame.holes)
            choices = rng.choice(_placeholders(genre))
            frame = frame.with_clues({cell: rng.choice(choices) for cell in places})
        return frame

    def _changed(
        self, sketch: Sketch, loose: Sequence[Cell], rng: Random
    ) -> tuple[Puzzle, Solution | None]:
        genre, free = sketch.puzzle.genre, set(patch(sketch, loose, rng, 2))
        frame = keeping(sketch.puzzle, ())
        if genre.regions is Regions.REQUIRED and (not genre.clue_kinds or rng.random() < 0.5):
            # Which borders can move depends on the solution, so that changes too.
            other = _filled(frame, rng, sketch.solution, free) if rng.random() < 0.4 else None
            bare = Sketch(frame, other or sketch.solution)
            if (moved := rooms.reshaped(bare, loose, rng, splits=1)) is not bare:
                return moved.puzzle.with_clues(frame.clues), moved.solution
        if HOLES in genre.parts and not genre.clue_kinds[1:]:  # Holes are all its clues.
            holes = frame.holes ^ set(rng.sample(sorted(free), 2))
            frame = replace(frame, parts={**frame.parts, HOLES.field: frozenset(holes)})
        if _minds_places(genre) and _placeholders(genre):
            # Clues far from the change stay whole, for vague ones are slow to solve with.
            clues = {**sketch.puzzle.clues, **{c: n for c, n in frame.clues.items() if c in free}}
            near = sorted(free.intersection(loose) - frame.holes)
            for cell in rng.sample(near, min(len(near), rng.randint(0, 2))):
                if not clues.pop(cell, None):
                    clues[cell] = rng.choice(_placeholders(genre)[0])
            frame = frame.with_clues(dict(sorted(clues.items())))
        return frame, _filled(frame, rng, sketch.solution, free)

    def _dressed(
        self, old: Sketch, frame: Puzzle, solution: Solution, rng: Random
    ) -> Sketch | None:
        """With every clue that is true, in cells and in parts."""
        wanted = (part for part in frame.genre.parts if part in self.parts or not part.title)
        parts = {p.field: value for p in wanted if (value := p.true_of(frame, solution, rng))}
        frame = replace(frame, parts={f: v for f, v in {**frame.parts, **parts}.items() if v})
        frame = with_clues(frame, true_outside(frame, solution))
        offers = old.offered(frame, solution, rng)
        if (drawn := Sketch(with_clues(frame, offers), solution)).is_true:
            return drawn
        # Where one clue bears on another, each is tried in turn.
        drawn = Sketch(frame, solution)
        for cell in sorted(offers, key=lambda cell: (cell not in frame.clues, rng.random())):
            if (more := Sketch(with_clues(drawn.puzzle, {cell: offers[cell]}), solution)).is_true:
                drawn = more
        return drawn if drawn.is_true else None


def _filled(
    frame: Puzzle, rng: Random, like: Solution | None, free: set[Cell] | None = None
) -> Solution | None:
    """A flaw in a cell is one that an encoding may count on never meeting."""
    flaws = frame.genre.validate(frame)
    unfit = any(flaw.cell for flaw in flaws) or any(frame.genre.form.flaws(frame))
    if unfit or frame.genre.refute(frame):
        return None
    # Signs between cells follow from the solution, so their absence says nothing yet.
    rules = [
        replace(rule, conditions=tuple(c for c in rule.conditions if not _is_about_signs(c)))
        for rule in frame.in_force
    ]
    return filled(frame, rng, like, free or (), rules)


def _is_about_signs(condition: Condition) -> bool:
    return any(isinstance(need, SignsBetween) for need in condition.needs)


def _keeps(frame: Puzzle, like: Sketch) -> bool:
    whole = frame.regions or frame.genre.regions is not Regions.REQUIRED
    return bool(whole) and frame.form == like.puzzle.form and Sketch(frame, like.solution).is_true


def _taken_over(blank: Puzzle, other: Puzzle) -> Puzzle:
    """With all that its genre can have of another's puzzle."""
    genre = blank.genre
    stand_in = genre.vaguest_clue
    clues = {c: n if n.kind in genre.clue_kinds else stand_in for c, n in other.clues.items()}
    own = {option.name for option in genre.options}
    return replace(
        blank,
        clues={cell: clue for cell, clue in clues.items() if clue},
        regions=other.regions if genre.regions is other.genre.regions else blank.regions,
        options={**{n: v for n, v in other.options.items() if n in own}, **blank.options},
        parts={part.field: value for part, value in other.given_parts if part in genre.parts},
    )


def _with_options(frame: Puzzle) -> Puzzle:
    """A count that nobody has chosen is its example's, or else grows with the grid, as stars do."""
    shown = {n: v for e in _examples(frame.genre) for n, v in e.options.items() if v != 1}
    grown = max(1, min(frame.grid.rows, frame.grid.cols) // 5)
    usual = {option.name: shown.get(option.name, grown) for option in frame.genre.options}
    return replace(frame, options={**usual, **frame.options})


@lru_cache(maxsize=16)
def _examples(genre: Genre) -> list[Puzzle]:
    with suppress(InvalidPuzzleError):
        return [read_example(genre.plain or genre, example) for example in genre.examples[:1]]
    return []


def _layouts(genre: Genre) -> list[rooms.Layout]:
    found: list[rooms.Layout] = [rooms.rectangles, rooms.in_pairs, rooms.one_to_a_row]
    found += map(rooms.uneven, (3, 5, 7, 10, 15))
    for example in _examples(genre):
        # Large regions are the easier to fill, so they must seldom get the chance.
        sizes = list(map(len, example.region_cells))
        found += [rooms.in_pairs if max(sizes) == 2 else rooms.uneven(fmean(sizes) + 0.5)] * 200
    return found


def _minds_places(genre: Genre) -> bool:
    return any(condition.counts_clues for condition in genre.conditions)


def _placeholders(genre: Genre) -> list[Sequence[Clue]]:
    """Sets of clues to stand in a frame, the least binding first."""
    simplest = [clue for kind in genre.clue_kinds for clue in kind.simplest()]
    symbols = [kind for kind in genre.clue_kinds if isinstance(kind, Symbol)]
    vague = [genre.vaguest_clue] if genre.vaguest_clue else []
    shown = [clue for example in _examples(genre) for clue in example.clues.values()]
    return [clues for clues in (vague, vague, simplest, symbols, shown) if clues]
