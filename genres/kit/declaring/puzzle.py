"""A puzzle, and what its genre declares. The rest of the kit works from these alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache, partial, reduce
from pickle import PicklingError
from random import Random
from typing import Any, Self

from genres.kit.declaring import encoding
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.parts.part import Field, Part
from genres.kit.declaring.rule import Rule, Shortcut
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.clues import Clue, ClueKind
from genres.kit.givens.coding.codec import PuzzLink
from genres.kit.givens.given import Flaw, Givens, InvalidPuzzleError, Options
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.model import Model, Visible
from genres.kit.scan import scan
from genres.kit.shapes import Look

__all__ = ["Flaw", "Genre", "InvalidPuzzleError", "Options", "Puzzle", "Solution"]


@dataclass(frozen=True)
class Puzzle(Givens):
    genre: Genre
    grid: Grid
    clues: Mapping[Cell, Clue] = field(default_factory=dict)
    regions: Mapping[Cell, int] | None = None
    options: Options = field(default_factory=dict)
    parts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def reading(self) -> Reading:
        return self.genre.read_as

    @property
    def title(self) -> str:
        """Of its genre, with its variants: "Killer Sudoku (diagonal)"."""
        kinds = [part.title for part, _ in self.given_parts if part.title]
        variants = ", ".join(variant.name for variant in self.genre.variants)
        return " ".join([*kinds, self.genre.title]) + f" ({variants})" * bool(variants)

    @property
    def is_varied(self) -> bool:
        return self.title != self.genre.title

    @property
    def has_diagonals(self) -> bool:
        return any(variant.diagonals for variant in self.genre.variants)

    @property
    def look(self) -> Look:
        return self.genre.look

    @property
    def given_parts(self) -> list[tuple[Part[Any], Any]]:
        return [(part, value) for part in self.genre.parts if (value := part.of(self))]

    @property
    def in_force(self) -> list[Rule]:
        return self.genre.in_force(self)

    @property
    def rules(self) -> list[str]:
        return self.genre.rule_sentences(self.options, self.parts)


@dataclass(frozen=True)
class Option:
    """A field of the puzzle besides its clues: one of `choices`, or else a count."""

    name: str
    default: int | str | None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Example:
    """A small, unique puzzle of our own, written as in a contest file."""

    grid: str | None = None
    regions: str | None = None
    options: Options = field(default_factory=dict)
    parts: Mapping[str, Field] = field(default_factory=dict)


class Regions(Enum):
    NEVER = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


def _encode(model: Model, puzzle: Puzzle, genre: Genre | None = None) -> Visible:
    genre = genre or puzzle.genre
    return encoding.encode(model, puzzle, genre.form, genre.in_force(puzzle), genre.shortcuts)


def _check(puzzle: Puzzle, solution: Solution, genre: Genre | None = None) -> Iterator[Rule]:
    return encoding.broken(puzzle, solution, (genre or puzzle.genre).in_force(puzzle))


@dataclass(frozen=True, kw_only=True, eq=False)
class Genre:
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    same_as: str | None = None
    """The genre that this one only words and draws differently."""
    credit: str = ""
    form: Form
    key: str
    """The kind of key that it usually has: one of its form's."""
    rules: tuple[Rule, ...]
    shortcuts: tuple[Shortcut, ...] = ()
    examples: tuple[Example, ...]
    """One for each reading of the rules; the first is the usual one."""

    clue_kinds: tuple[ClueKind, ...]
    regions: Regions = Regions.NEVER
    default_regions: Callable[[Puzzle], Mapping[Cell, int] | None] | None = None
    parts: tuple[Part[Any], ...] = ()
    options: tuple[Option, ...] = ()
    validate: Callable[[Puzzle], Iterable[Flaw]] | None = None
    """Finds clues that no puzzle of this genre and size can have."""
    tidy: Callable[[Puzzle], Puzzle] | None = None
    """Gives a valid puzzle its one spelling, where setters have several."""
    refute: Callable[[Puzzle], str | None] | None = None
    """Why there is no solution, where counting shows what a search would take ages to."""

    look: Look = field(default_factory=Look)
    puzzlink: PuzzLink | None = None
    penpa_tags: tuple[str, ...] = ()
    """Penpa+'s tags for the genre, where they are not its name."""

    true_clues: Callable[[Puzzle, Solution], Iterable[tuple[Cell, Clue]]] | None = None
    """Every clue that could stand in a cell, new or in place of its own, and keep the solution.

    Its numbers are the true ones, however a variant would write them.
    """
    vaguest_clue: Clue | None = None
    """What to leave of a clue where removing it would change the puzzle, not just loosen it."""
    cautions: Callable[[Puzzle], Iterable[str]] | None = None
    """What the setter of a unique puzzle should know about it."""
    recipe: Recipe | None = None
    """How the generator makes one; None if it cannot."""

    encode: Callable[[Model, Puzzle], Visible] = _encode
    check: Callable[[Puzzle, Solution], Iterable[Rule]] = _check
    """The rules that a filled board breaks."""
    read_as: Reading = LITERALLY
    variants: tuple[Variant, ...] = ()
    plain: Genre | None = None
    """Of a variant, the genre that it varies."""

    def __post_init__(self) -> None:
        # Bound to this genre's rules, for a genre with its own `encode` may build on them.
        for name, usual in ("encode", _encode), ("check", _check):
            if getattr(given := getattr(self, name), "func", given) is usual:
                if not all(rule.conditions for rule in self.rules):
                    raise TypeError(f"{self.name}: a rule without conditions needs its own {name}")
                object.__setattr__(self, name, partial(usual, genre=self))

    @property
    def by_rules(self) -> bool:
        """Its rules' conditions say everything: it has no `encode` of its own."""
        return getattr(self.encode, "func", None) is _encode

    def in_force(self, puzzle: Givens) -> list[Rule]:
        return [rule for rule in self.rules if rule.applies(puzzle.options, puzzle.parts)]

    def rule_sentences(self, options: Options, parts: Iterable[str] = ()) -> list[str]:
        told = [r.text.format_map(options) for r in self.rules if r.applies(options, set(parts))]
        return told + self.read_as.sentences()

    def plus(self, rule: Rule) -> Genre:
        return self.varied(Variant(rule.name, rules=(rule,)))

    def reading(self, reading: Reading) -> Genre:
        return self.varied(Variant(repr(reading), reading=reading))

    def varied(self, *variants: Variant) -> Genre:
        """The same variants, in any order, give the same genre. Raises ValueError for a misfit."""
        every = sorted({*self.variants, *variants}, key=lambda variant: variant.name)
        return reduce(_varied, every, self.plain or self)

    @property
    def takes(self) -> list[str]:
        """The variants that a file can name for it."""
        return sorted(n for n, v in every_variant().items() if v.suits(self.form, self.rules))

    def __reduce__(self) -> tuple[object, ...]:
        # By name, so that puzzles cross to worker processes and back.
        if _restored(self.name, self.variants) is not self:
            raise PicklingError(f"a worker would take this {self.name} for the usual one")
        return _restored, (self.name, self.variants)


@cache
def every_genre() -> dict[str, Genre]:
    return {genre.name: genre for genre in scan("genres", Genre) if not genre.variants}


def _restored(name: str, variants: Sequence[Variant]) -> Genre | None:
    return every_genre()[name].varied(*variants) if name in every_genre() else None


@cache
def _varied(genre: Genre, variant: Variant) -> Genre:
    reading = genre.read_as.followed_by(variant.reading) if variant.reading else genre.read_as
    if not (reading and genre.by_rules and variant.suits(genre.form, genre.rules)):
        takes = ", ".join(f"`{name}`" for name in (genre.plain or genre).takes) or "none"
        raise ValueError(f"`{variant.name}` is not a variant of {genre.title}, which takes {takes}")
    rules = variant.change(genre.rules, genre.form)
    only_adds = not variant.reading and set(rules) >= set(genre.rules)
    return replace(
        genre,
        plain=genre.plain or genre,
        variants=(*genre.variants, variant),
        rules=rules,
        parts=genre.parts + variant.parts,
        read_as=reading,
        # The site would check by the plain rules, and the generator would keep only those.
        puzzlink=None,
        recipe=None,
        refute=genre.refute if only_adds else None,
        validate=genre.validate if set(rules) >= set(genre.rules) else None,
    )


@dataclass(frozen=True)
class Sketch:
    """A solution, and a puzzle with every clue that it may be given. Both start empty."""

    puzzle: Puzzle
    solution: Solution

    def redrawn(self, clues: Mapping[Cell, Clue], solution: Solution) -> Self:
        puzzle = replace(self.puzzle, clues=dict(sorted(clues.items())))
        return replace(self, puzzle=puzzle, solution=solution)

    def without(self, cells: Iterable[Cell]) -> Self:
        gone, vague = set(cells), self.puzzle.genre.vaguest_clue
        left = {cell: vague if cell in gone else clue for cell, clue in self.puzzle.clues.items()}
        return self.redrawn({cell: clue for cell, clue in left.items() if clue}, self.solution)

    def with_true_clues(self, solution: Solution, rng: Random) -> Self:
        """A sketch of `solution`, with a clue in every cell that can hold one."""
        blank = replace(self.puzzle, clues={})
        assert blank.genre.true_clues, "this recipe needs the genre's true_clues"
        choices: dict[Cell, list[Clue]] = {}
        for cell, clue in blank.genre.true_clues(blank, solution):
            choices.setdefault(cell, []).append(clue)
        old = self.puzzle.clues
        clues = {
            cell: old[cell] if old.get(cell) in choices[cell] else rng.choice(choices[cell])
            for cell in sorted(choices)
        }
        return self.redrawn(clues, solution)


Sketcher = Callable[[Sketch, Sequence[Cell], Random], Sketch | None]
"""Fills an empty sketch, or redraws one near some of the given cells. None is a dead end."""


@dataclass(frozen=True)
class Recipe:
    sketcher: Sketcher
    symmetric: bool = False
    """The clues stand in the same places after a half turn."""
    thinned: bool = True
    """Clues that the solve can do without are taken away."""
    refinements: int = 6
    """Tries on a 10x10, after thinning, to spare a clue by changing the solution."""
    depths: tuple[int, int, int] = (2, 5, 12)
    """How far to look ahead in sketching an easy, a medium and a hard puzzle."""
    by_elimination: bool = False
    """No clue can show that a cell is in the shape, so the solve rules out all those outside."""
    pace: float = 1.0
    """A grandmaster's seconds for each cell of an easy 10x10."""
    sides: Sequence[int] = range(4, 21)
    square: bool = False
    clues: int = 0
    """For each 100 cells of a medium puzzle, as setters have it. Thinning aims for this."""
    outside: int = 100
    """The same for each 100 places beside the grid, in a genre that may leave some empty."""
    dullness: Callable[[Sketch, Cell], float] = lambda sketch, cell: 0
    """Higher for the clues that should go first. Being crowded or common counts up to 1 each."""
    usual_side: int = 10
    """The largest that autopilot asks for."""
    efforts: tuple[int, int] = (40, 100)
    """Where medium and hard begin, in the seconds of thought that 100 cells' walkthrough takes."""
