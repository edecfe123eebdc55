"""What a genre declares. The rest of the kit works from this alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

from genres.kit.clues import Clue, ClueKind
from genres.kit.grid import Cell
from genres.kit.puzzle import Flaw, Options, Puzzle, Solution

if TYPE_CHECKING:
    from genres.kit.generate.recipe import Recipe
    from genres.kit.model import Model, Visible


@dataclass(frozen=True)
class Rule:
    """A sentence that players read. `check` yields it for a board that breaks it."""

    name: str
    text: str
    """May hold an option in braces, such as `{stars}`."""
    when: Options = field(default_factory=dict, hash=False)
    """Applies only under these options."""


@dataclass(frozen=True)
class Option:
    """A field of the puzzle besides its clues: one of `choices`, or else a count."""

    name: str
    default: int | str | None
    choices: tuple[str, ...] = ()


class Form(Enum):
    """What a solution is, which fixes its text, its drawing and the keys it can have."""

    SHADING = auto()  # `#` shaded, `.` not
    SHADING_AS_LOOP = auto()  # the same text, drawn as a loop round the unshaded cells
    EDGE_LOOP = auto()  # `#` inside a loop along the grid lines, `.` outside
    CENTRE_LOOP = auto()  # `ns ew ne nw se sw`, `#` shaded, else `.`
    RAYS = auto()  # `^ v < >` away from a number, `.` on it
    AREAS = auto()  # the size of the cell's region
    DIGITS = auto()  # a number
    STARS = auto()  # `*` or `.`


class KeyKind(StrEnum):
    SHADED = auto()
    UNSHADED = auto()
    INSIDE = auto()
    OUTSIDE = auto()
    LOOP = auto()
    CELLS = auto()
    FIRST = auto()


class Ruling(Enum):
    """How the lines between cells are printed."""

    SOLID = auto()
    DASHED = auto()
    DOTS = auto()


@dataclass(frozen=True)
class Look:
    ruling: Ruling = Ruling.SOLID
    circled: bool = False
    """Numbers stand in circles, and `?` is an empty one."""
    checkered: bool = False
    """The solution's regions are printed in two colours."""
    shaded_numbers: bool = False
    """A number may end up on a shaded cell."""


class Body(Enum):
    """The ways puzz.link packs clues."""

    NUMBERS = auto()
    NUMBERS_THEN_BORDERS = auto()
    SLITHER = auto()
    PEARLS = auto()
    ARROWS = auto()
    RUNS = auto()
    BORDERS = auto()
    STARS_THEN_BORDERS = auto()


@dataclass(frozen=True)
class PuzzLink:
    names: tuple[str, ...]
    """The site's names for the genre. The first is written; all are read."""
    body: Body
    harmless_flags: str = ""
    variant_flags: Mapping[str, str] = field(default_factory=dict)
    """Flags that change the rules, each with the rule it adds."""


@dataclass(frozen=True)
class Example:
    """A small, unique puzzle of our own, written as in a contest file."""

    grid: str | None = None
    regions: str | None = None
    options: Options = field(default_factory=dict)


class Regions(Enum):
    NEVER = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class Genre:
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    same_as: str | None = None
    """The genre that this one only words and draws differently."""
    credit: str = ""
    rules: tuple[Rule, ...]
    examples: tuple[Example, ...]
    """One for each reading of the rules; the first is the usual one."""

    clue_kinds: tuple[ClueKind, ...]
    regions: Regions = Regions.NEVER
    default_regions: Callable[[Puzzle], Mapping[Cell, int] | None] | None = None
    options: tuple[Option, ...] = ()
    validate: Callable[[Puzzle], Iterable[Flaw]] | None = None
    """Finds clues that no puzzle of this genre and size can have."""
    wall_rule: Rule | None = None
    """What a given wall means, where the genre has them. Told only with a puzzle that has one."""
    refute: Callable[[Puzzle], str | None] | None = None
    """Why there is no solution, where counting shows what a search would take ages to."""

    form: Form
    key: KeyKind
    look: Look = Look()
    puzzlink: PuzzLink | None = None
    penpa_tags: tuple[str, ...] = ()
    """Penpa+'s tags for the genre, where they are not its name."""

    encode: Callable[[Model, Puzzle], Visible]
    check: Callable[[Puzzle, Solution], Iterable[Rule]]
    """The rules that a filled board breaks. Shares nothing with `encode` but geometry."""
    true_clues: Callable[[Puzzle, Solution], Iterable[tuple[Cell, Clue]]] | None = None
    """Every clue that could stand in a cell, new or in place of its own, and keep the solution."""
    vaguest_clue: Clue | None = None
    """What to leave of a clue where removing it would change the puzzle, not just loosen it."""
    cautions: Callable[[Puzzle], Iterable[str]] | None = None
    """What the setter of a unique puzzle should know about it."""
    recipe: Recipe | None = None
    """How the generator makes one; None if it cannot."""

    def rule_sentences(self, options: Options) -> list[str]:
        return [
            rule.text.format_map(options)
            for rule in self.rules
            if rule.when.items() <= options.items()
        ]

    def __reduce__(self) -> tuple[object, ...]:
        # By name, so that puzzles cross to worker processes and back.
        from genres import find_genre

        return find_genre, (self.name,)
