"""Two layers: a form, with objects placed on top. A cell is the form's text, then `*`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import HOLE, Encoder, State, shared
from genres.kit.declaring.forms.facts import Fact, Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import Entry, Key, Style
from genres.kit.declaring.forms.objects import Objects
from genres.kit.declaring.forms.pad import Pad, Spot
from genres.kit.declaring.forms.wording import Verb
from genres.kit.declaring.rule import known_total
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, Assignment, Visible
from genres.kit.shapes import Layers, Shape


class Overlaid(State):
    """The cells with an object of the second layer."""

    def define(self, encoder: Encoder) -> Layer:
        return _second(encoder)

    def members(self, solution: Solution) -> set[Cell]:
        return solution.placed if isinstance(solution, _View) else _placed(solution)


OVERLAID = Overlaid("*")


@shared
def _second(encoder: Encoder) -> Layer:
    holes, model = encoder.puzzle.holes, encoder.model
    return {cell: FALSE if cell in holes else model.var() for cell in encoder.grid.cells}


def _placed(solution: Solution) -> set[Cell]:
    return {cell for cell, text in solution.items() if text.endswith("*")}


def _beneath(solution: Solution) -> dict[Cell, str]:
    return {cell: text.removesuffix("*") or "." for cell, text in solution.items()}


class _View(dict[Cell, str]):
    placed: set[Cell]


def view(puzzle: Givens, solution: Solution) -> Solution:
    """As rules see it: a hole is in no state, and a second layer hides nothing of the first."""
    if isinstance(puzzle.form, Layered):
        seen = _View(_beneath(solution))
        seen.placed = _placed(solution)
        seen.update(dict.fromkeys(puzzle.holes, HOLE))
        return seen
    return {**solution, **dict.fromkeys(puzzle.holes, HOLE)} if puzzle.holes else solution


class _BothLayers(Key):
    """A key of the first layer, and after each line's entry the position of its first object.

    That is kept as `~position`, apart from the first layer's numbers.
    """

    key: Key

    def __post_init__(self) -> None:
        is_string = self.key.style is Style.POSITIONS
        vars(self)["style"] = Style.COUNTS if is_string else self.key.style

    def seen(self, puzzle: Givens, solution: Solution) -> Solution:
        seen = _View(self.key.seen(puzzle, _beneath(solution)))
        seen.placed = _placed(solution)
        return seen

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return *self.key.read(grid, _beneath(solution), cells, is_row), _first(solution, cells)

    def slips(
        self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool
    ) -> Iterator[tuple[Entry, str]]:
        beneath = grid, _beneath(solution), cells, is_row
        yield self.key.read(*beneath), "leaves out the second layer"
        for entry, slip in self.key.slips(*beneath):
            yield (*entry, _first(solution, cells)), slip

    def largest(self, grid: Grid) -> int:
        return self.key.largest(grid)

    def write(self, number: int) -> str:
        return self.key.write(number) if number >= 0 else str(~number)


def _first(solution: Solution, cells: Sequence[Cell]) -> int:
    placed = OVERLAID.members(solution)
    return ~next((n for n, cell in enumerate(cells, 1) if cell in placed), 0)


class Layered(Form):
    under: Form
    over: Objects

    def __post_init__(self) -> None:
        traits = (name for name in Form.__annotations__ if name != "holes")
        vars(self).update({name: getattr(self.under, name) for name in traits}, two_way=False)

    @property
    def first(self) -> Form:
        return self.under

    @property
    def states(self) -> Mapping[str, State]:
        return {**self.under.states, self.over.noun: OVERLAID}

    @property
    def keys(self) -> Sequence[Key]:
        then = f"then the position of its first {self.over.noun}, or 0 for none"
        return [_BothLayers(key.kind, f"{key.gives}; {then}", key) for key in self.under.keys]

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        return self.under.flaws(puzzle)

    def visible(self, encoder: Encoder) -> Visible:
        under, over = self.under.visible(encoder), _second(encoder)

        def read(holds: Assignment) -> Solution:
            texts = under.read(holds)
            placed = (cell for cell, literal in over.items() if literal in holds)
            return {**texts, **{c: texts.get(c, ".").removesuffix(".") + "*" for c in placed}}

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            own, placed = under.spell(_beneath(solution)), _placed(solution)
            return {c: [*own.get(c, ()), lit if c in placed else -lit] for c, lit in over.items()}

        return Visible([*under.literals, *[n for n in over.values() if n != FALSE]], read, spell)

    def leave_blank(self, encoder: Encoder, holes: Sequence[Cell]) -> None:
        self.under.leave_blank(encoder, holes)

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return self.under.layer(encoder, text)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        placed = self.over.draw(puzzle, dict.fromkeys(_placed(solution), "*"))
        return self.under.draw(puzzle, _beneath(solution)) | placed

    def legend(self, puzzle: Givens) -> Layers:
        return self.under.legend(puzzle) | self.over.legend(puzzle)

    def pad(self, puzzle: Givens) -> Pad | None:
        if not (pad := self.under.pad(puzzle)):
            return None
        total = known_total(puzzle, OVERLAID) or 0
        return replace(pad, upper=self.over.pad(puzzle).signs[0], upper_total=total)

    def sides(self, puzzle: Givens, solution: Solution) -> dict[Spot, str]:
        return self.under.sides(puzzle, _beneath(solution))

    def differences(self, first: Solution, second: Solution) -> list[Cell]:
        below = self.under.differences(_beneath(first), _beneath(second))
        return sorted({*below, *_placed(first) ^ _placed(second)})

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        whole, facts.solution = facts.solution, _beneath(facts.solution)
        self.under.list_marks(facts, encoder, self.under.visible(encoder))
        for cell, literal in _second(encoder).items():
            if literal != FALSE:
                facts.add(literal, Fact(cell, "*"), true=whole[cell].endswith("*"))

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        unknown = {
            facts.of[n].cell for n in facts.wanted if n not in true and facts.of[n].text == "*"
        }
        below = self.under.decided(puzzle, facts, true)
        return {cell: source for cell, source in below.items() if cell not in unknown}

    def colour(self, state: State) -> str:
        return (self.over if state.text == "*" else self.under).colour(state)

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        return (self.over if texts[0] == "*" else self.under).say_cell(puzzle, texts, holds=holds)

    def say_sides(self, grid: Grid, facts: Sequence[Fact], *, must: bool) -> str:
        return self.under.say_sides(grid, facts, must=must)

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        return (self.over if fact.text == "*" else self.under).draw_mark(puzzle, fact)
