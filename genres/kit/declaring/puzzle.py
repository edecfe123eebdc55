"""A puzzle, and its genre. The rest of the kit works from these alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cached_property, partial
from itertools import chain
from pickle import PicklingError
from typing import Any, Protocol, Self

from genres.kit.declaring import encoding
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.layered import view
from genres.kit.declaring.needs import Option
from genres.kit.declaring.parts.part import Field, Part
from genres.kit.declaring.rule import Condition, Offer, Rule, Shortcut, with_options
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.clues import Clue, ClueKind, Number, Symbol
from genres.kit.givens.coding.codec import PuzzLink
from genres.kit.givens.given import Flaw, Givens, InvalidPuzzleError, Options
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.model import Model, Visible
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
        kinds = kinds if len(kinds) <= 3 else ["Variant"]
        variants = ", ".join(variant.name for variant in self.genre.variants)
        return " ".join([*kinds, self.genre.title]) + f" ({variants})" * bool(variants)

    @property
    def is_varied(self) -> bool:
        return self.title != self.genre.title

    @property
    def has_diagonals(self) -> bool:
        return self.look.diagonals

    @property
    def look(self) -> Look:
        return self.genre.look

    @property
    def form(self) -> Form:
        return self.genre.form

    @property
    def given_parts(self) -> list[tuple[Part[Any], Any]]:
        return [(part, value) for part in self.genre.parts if (value := part.of(self))]

    @property
    def in_force(self) -> list[Rule]:
        return self.genre.in_force(self)

    @cached_property
    def conditions(self) -> Sequence[Condition]:
        return [condition for rule in self.in_force for condition in rule.conditions]

    @cached_property
    def holes(self) -> Set[Cell]:
        return {cell for part, value in self.given_parts for cell in part.holes(value, self.grid)}

    @property
    def rules(self) -> list[str]:
        return self.genre.rule_sentences(self.options, self.parts)

    def with_clues(self, clues: Mapping[Cell, Clue]) -> Self:
        return replace(self, clues=clues)

    def with_part(self, field: str, value: object) -> Self:
        return replace(self, parts={**self.parts, field: value})

    def __getstate__(self) -> dict[str, object]:
        """Less what it has worked out, some of which cannot be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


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


class Origin(Protocol):
    """The definition that a genre was made from. It is plain data, and stands for the genre."""

    @property
    def frozen(self) -> Mapping[str, Field]:
        """A setter's own genre, whole, to be stored with a puzzle. Empty for one of ours."""

    @property
    def meaning(self) -> Sequence[str]:
        """What a setter's own genre asks, however it is named or worded."""

    def genre(self, variants: tuple[Variant, ...] = (), *, literal: bool = False) -> Genre:
        """Raises ValueError for a variant that does not suit it."""

    def puzzlink(self) -> PuzzLink | None: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Genre:
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    same_as: str | None = None
    """The genre that this one only words and draws differently."""
    credit: str = ""
    origin: Origin
    variants: tuple[Variant, ...] = ()

    form: Form
    task: str
    """What players are asked to draw or write. It opens the rules."""
    key: str
    """The kind of key that it usually has: one of its form's."""
    rules: tuple[Rule, ...]
    read_as: Reading = LITERALLY
    examples: tuple[Example, ...]
    """One for each reading of the rules; the first is the usual one. A setter's may have none."""

    clue_kinds: tuple[ClueKind, ...]
    regions: Regions = Regions.NEVER
    default_regions: Callable[[Puzzle], Mapping[Cell, int] | None] | None = None
    parts: tuple[Part[Any], ...] = ()
    options: tuple[Option, ...] = ()

    look: Look = field(default_factory=Look)
    penpa_tags: tuple[str, ...] = ()
    """Penpa+'s tags for the genre, where they are not its name."""

    @cached_property
    def conditions(self) -> Sequence[Condition]:
        return [*dict.fromkeys(c for rule in self.rules for c in rule.conditions)]

    def in_force(self, puzzle: Givens) -> list[Rule]:
        return [rule for rule in self.rules if rule.applies(puzzle.options, puzzle.parts)]

    def rule_sentences(self, options: Options, parts: Iterable[str] = ()) -> list[str]:
        told = [rule.text for rule in self.rules if rule.applies(options, set(parts))]
        told[:1] = [" ".join([self.task, *told[:1]])]
        return [with_options(text, options) for text in told]

    # Its kin.

    @property
    def plain(self) -> Genre | None:
        """Of a variant, the genre that it varies."""
        return self.origin.genre() if self.variants else None

    @property
    def literal(self) -> Genre:
        """The same, with numbers that mean what they say."""
        return self if self.read_as is LITERALLY else self.origin.genre(self.variants, literal=True)

    def varied(self, *variants: Variant) -> Genre:
        """The same variants, in any order, give the same genre. Raises ValueError for a misfit."""
        if {*self.variants} >= {*variants}:
            return self
        every = sorted({*self.variants, *variants}, key=lambda variant: variant.name)
        try:
            return self.origin.genre(tuple(every))
        except ValueError:
            takes = (self.plain or self).takes
            odd = next((each for each in every if each.name not in takes), every[-1])
            listed = ", ".join(f"`{name}`" for name in takes) or "none"
            message = f"`{odd.name}` is not a variant of {self.title}, which takes {listed}"
            raise ValueError(message) from None

    @cached_property
    def takes(self) -> list[str]:
        """The variants that a file can name for it."""
        found = []
        for name, variant in sorted(every_variant().items()):
            with suppress(ValueError):
                self.origin.genre((*self.variants, variant))
                found.append(name)
        return found

    def __reduce__(self) -> tuple[object, ...]:
        # As its definition, so that puzzles cross to worker processes and back.
        literal = self.origin.genre(self.variants).read_as != self.read_as
        rebuild = partial(self.origin.genre, self.variants, literal=literal)
        if rebuild().rules != self.rules:
            raise PicklingError(f"this {self.name} is not what its definition says")
        return rebuild, ()

    @cached_property
    def puzzlink(self) -> PuzzLink | None:
        """Not of a variant, for the site would check by the plain rules."""
        return None if self.variants else self.origin.puzzlink()

    # All the rest follows from its rules.

    @cached_property
    def shortcuts(self) -> Sequence[Shortcut]:
        """Those that suit its form and clues, the most far-reaching first."""
        offered = {
            (shortcut.encode, shortcut.rests_on): shortcut
            for condition in self.conditions
            for shortcut in condition.shortcuts()
            if {*shortcut.rests_on, *shortcut.replaces}.issubset(self.conditions)
            and isinstance(self.form.first, shortcut.makes or Form)
            and (shortcut.takes_holes or not self.form.holes)
            and (shortcut.clues is None or set(shortcut.clues) >= set(self.clue_kinds))
        }
        return sorted(offered.values(), key=lambda s: (-len(s.replaces), -len(s.rests_on)))

    def encode(self, model: Model, puzzle: Puzzle) -> Visible:
        return encoding.encode(model, puzzle, self.form, self.in_force(puzzle), self.shortcuts)

    def check(self, puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
        """The rules that a filled grid breaks."""
        return encoding.broken(puzzle, view(puzzle, solution), self.in_force(puzzle))

    def validate(self, puzzle: Puzzle) -> list[Flaw]:
        """Clues that no puzzle of this genre and size can have."""
        # A condition may take the grid's shape for granted, so flaws of shape come alone.
        for flaws in [self.form.flaws(puzzle)], (c.flaws(puzzle) for c in puzzle.conditions):
            if found := [*dict.fromkeys(chain(*flaws))]:
                return found
        return []

    def tidy(self, puzzle: Puzzle) -> Puzzle:
        """Gives a valid puzzle its one spelling, where setters have several."""
        for condition in puzzle.conditions:
            if (clues := condition.tidy(puzzle)) is not puzzle.clues:
                puzzle = puzzle.with_clues(clues)
        return puzzle

    def refute(self, puzzle: Puzzle) -> str | None:
        if self.read_as is not LITERALLY:
            return None
        return next(filter(None, (c.refute(puzzle) for c in puzzle.conditions)), None)

    def true_clues(self, puzzle: Puzzle, solution: Solution) -> list[Offer]:
        """Every clue that could stand in a cell, new or in place of its own, and keep the solution.

        Its numbers are the true ones, however a variant would write them.
        """
        solution, found = view(puzzle, solution), list[Offer]()
        for condition in puzzle.conditions:
            offers = [
                (cell, clue)
                for cell, face in condition.offers(puzzle, solution)
                for kind in self.clue_kinds
                for clue in kind.bearing(face)
            ]
            for other in puzzle.conditions:
                if offers and other is not condition:
                    offers = other.sift(puzzle, solution, offers)
            found += offers
        return sorted(dict.fromkeys(found), key=lambda offer: offer[0])

    @cached_property
    def vaguest_clue(self) -> Clue | None:
        """What to leave of a clue where removing it would change the puzzle, not just loosen it."""
        if not any(condition.counts_clues for condition in self.conditions):
            return None
        blanks = [kind.read("?", LITERALLY) for kind in self.clue_kinds]
        symbols = [kind for kind in self.clue_kinds if isinstance(kind, Symbol)]
        return next(filter(None, [*blanks, *symbols]), None)

    def blurred(self, clue: Clue) -> Clue | None:
        """The least of a clue that keeps every solution. A sun cannot stand in for a moon."""
        if not any(condition.counts_clues for condition in self.conditions):
            return None
        if (vague := self.vaguest_clue) and vague.kind.read("?", LITERALLY):
            return vague
        return replace(clue, value=None) if isinstance(clue, Number) else clue

    @property
    def doubted(self) -> list[Condition]:
        """Those of its conditions that not everybody takes for rules."""
        return [condition for condition in self.conditions if condition.doubt]
