"""The vocabularies of the language. Any module of the library may add to them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Self

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.needs import Need, Option, Term
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.clues import ClueKind, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import Reading
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution, cell_name


@dataclass(frozen=True)
class Scene:
    """The genre that a phrase is read in."""

    form: Form
    conditions: Collection[Condition] = ()
    """Those that its phrases give when each is read alone. A phrase may pick a quicker one."""

    def has(self, *conditions: Condition) -> bool:
        return all(condition in self.conditions for condition in conditions)

    def state(self, name: str) -> State:
        if name not in self.form.states:
            known = " or ".join(f"“{own}”" for own in self.form.states)
            raise MisfitError(f"no cell is “{name}” here" + f", only {known}" * bool(known))
        return self.form.states[name]

    def solved_by(self, *forms: type) -> bool:
        return isinstance(self.form.first, forms)

    def pinned(self, kind: ClueKind = Number) -> State | None:
        """The state that every such clue is in."""
        return next(filter(None, (condition.pins(kind) for condition in self.conditions)), None)


class HowMany(Term):
    least: int = 0
    most: int | None = None
    step: int = 1
    barred: bool = False
    """It is any other number."""
    option: str = ""
    """It is what each puzzle gives in this field."""

    @classmethod
    def just(cls, number: int) -> Self:
        return cls(number, number)

    @property
    def needs(self) -> list[Need]:
        return [Option(self.option)] if self.option else []

    def exact(self, puzzle: Givens) -> int | None:
        if self.option:
            return int(puzzle.options[self.option])
        return self.least if self.least == self.most and not self.barred else None

    def up_to(self, puzzle: Givens, top: int) -> Collection[int]:
        exact = self.exact(puzzle)
        least, most = (self.least, self.most) if exact is None else (exact, exact)
        own = range(least, 1 + (top if most is None else min(top, most)), self.step)
        return {*range(top + 1)}.difference(own) if self.barred else own

    def allows(self, puzzle: Givens, number: int) -> bool:
        return number in self.up_to(puzzle, number)

    @property
    def limit(self) -> int | None:
        """No larger number will do."""
        return None if self.barred else self.most


class Clues(Term):
    """Those of one kind, or all."""

    kind: ClueKind | None = None

    @property
    def needs(self) -> list[Need]:
        return [self.kind] if self.kind else []


class Houses(Term):
    """Sets of cells that a puzzle shows: rows, regions, cages, pairs of neighbours."""

    noun: ClassVar[str]
    clued: ClassVar[bool] = False
    """Each is a clue of its own, named by its first cell."""

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        raise NotImplementedError

    def of(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        if not (holes := puzzle.holes):
            return self.listed(puzzle)
        return filter(None, ([c for c in cells if c not in holes] for cells in self.listed(puzzle)))

    def each(self, encoder: Encoder) -> Iterable[Sequence[Cell]]:
        """As `of`, with a switch on each clue."""
        if not self.clued:
            return self.of(encoder.puzzle)
        by_place: dict[Cell, list[Sequence[Cell]]] = {}
        for cells in self.of(encoder.puzzle):
            by_place.setdefault(cells[0], []).append(cells)
        return (cells for _, own in encoder.model.each(by_place) for cells in own)

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        return ()

    def flaw(self, cells: Sequence[Cell], message: str) -> Flaw:
        """About one of them: `message` follows its name."""
        part = next((need for need in self.needs if isinstance(need, Part)), None)
        if part:
            return Flaw(f"the {self.noun} at {cell_name(cells[0])} {message}", field=part.field)
        field = "regions" if self.noun == "region" else "grid"
        return Flaw(f"this {self.noun} {message}", cells[0], field)


class Scope(Term):
    """The cells that a clue is about, nearest first."""

    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        raise NotImplementedError


class CellFact(Term):
    """Something that is true, or not, of one cell."""

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        raise NotImplementedError

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        """Those that it is true of."""
        raise NotImplementedError

    def shortcuts(self) -> Iterable[Shortcut]:
        return ()


class Rewrite(Term):
    """A rule that changes the others, or how their numbers are read."""

    reading: Reading | None = field(default=None, kw_only=True)

    def change(self, conditions: Sequence[Condition]) -> Mapping[Condition, Condition | None]:
        """What becomes of those that it changes. Raises MisfitError."""
        return {}


Meaning = Condition | Rewrite | Sequence[Condition]

SOLUTIONS = Vocabulary[Form]("solution", "What players draw or write")
RULES = Vocabulary[Meaning]("rule", "Rules")
CELLS = Vocabulary[State]("cells", "Which cells")
COLOURS = Vocabulary[State]("colour", "What a cell can be")
CLUES = Vocabulary[Clues]("clues", "Which clues")
HOW_MANY = Vocabulary[HowMany]("how_many", "How many")
PLACES = Vocabulary[tuple[Houses, ...]]("places", "One place or several")
PLACE = Vocabulary[Houses]("place", "Where, for a rule that holds all over the grid")
PAIRED = Vocabulary[Houses]("paired", "Which pairs of cells")
SCOPES = Vocabulary[Scope]("near", "Where, from a clue or a cell")
FACTS = Vocabulary[CellFact]("fact", "One fact, or either of two")
FACT = Vocabulary[CellFact]("one_fact", "What is true of a clue or a cell")
COUNTS = Vocabulary[Sequence[Counting]]("count", "What a number counts")

HOW_MANY.add("{n}", HowMany.just)
HOW_MANY.word("no", HowMany.just(0))
HOW_MANY.add("(at most|no more than|up to) {n}", partial(HowMany, 0))
HOW_MANY.add("at least {n}", HowMany)
HOW_MANY.add("more than {n}", lambda n: HowMany(n + 1))
HOW_MANY.add("(fewer|less) than {n}", lambda n: HowMany(0, n - 1))
HOW_MANY.add("[from] {n} to {n}", lambda a, b: HowMany(min(a, b), max(a, b)))
HOW_MANY.add("{n} or {n}", lambda a, b: HowMany(min(a, b), max(a, b), abs(a - b) or 1))
HOW_MANY.add("(not|anything but) {n}", lambda n: HowMany(n, n, barred=True))
HOW_MANY.word("an odd number [of]", HowMany(1, step=2))
HOW_MANY.word("an even number [of]", HowMany(0, step=2))


@HOW_MANY.phrase("the given number of")
def _given(scene: Scene) -> HowMany:
    return HowMany(option="stars" if "star" in scene.form.states else "count")


PLACES.add("{place}", lambda *houses: houses)
PLACES.add("{place} (and|or) [each] {place}", lambda *houses: houses)
PLACES.add("{place}, [each] {place} (and|or) [each] {place}", lambda *houses: houses)
