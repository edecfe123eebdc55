"""A puzzle while it is being encoded: the formula, and the variables that its rules share."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import product
from typing import Any, TypeVar

from genres.kit.declaring.needs import Term
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.shading import Layer, opposite
from genres.kit.sat.model import FALSE, TRUE, Model

T = TypeVar("T")


HOLE = " "
"""What rules see in a cell that is no part of the grid. It is in no state."""


class State(Term):
    """The cells that a solution writes with this text. `~state` is all the others.

    A subclass picks cells in some other way, and its text is its name.
    """

    text: str
    wanted: bool = True

    def __invert__(self) -> "State":
        return replace(self, wanted=not self.wanted)

    def cells(self, solution: Solution) -> set[Cell]:
        own = self.members(solution)
        if self.wanted:
            return own
        return {cell for cell, text in solution.items() if text != HOLE} - own

    def members(self, solution: Solution) -> set[Cell]:
        """As if it were wanted."""
        own = self.text
        return {cell for cell, text in solution.items() if text == own}

    def define(self, encoder: "Encoder") -> Layer:
        """As if it were wanted."""
        return encoder.layer_of(encoder, self.text)


SHADED = INSIDE = State("#")
UNSHADED = OUTSIDE = ~SHADED
EMPTY = State(".")


@dataclass
class Encoder:
    model: Model
    puzzle: Givens
    layer_of: Callable[["Encoder", str], Layer]
    certain: Collection[object]
    """The conditions that clauses may rest on: in force, read literally, and behind no switch."""
    made: dict[Hashable, Any] = field(default_factory=dict)
    """The results of `shared` functions. An early shortcut may put in a leaner one."""

    @property
    def grid(self) -> Grid:
        return self.puzzle.grid

    def layer(self, state: State) -> Layer:
        """For each cell, the literal that says it is in this state."""
        found: Layer | None = self.made.get(state)
        if found is not None:
            return found
        return self.once(state, lambda: self._define(state))

    def _define(self, state: State) -> Layer:
        layer = state.define(self) if state.wanted else opposite(self.layer(~state))
        holes = self.puzzle.holes
        return {**layer, **dict.fromkeys(holes, FALSE)} if holes else layer

    def meanings(self, clue: Hashable, written: int, most: int) -> dict[int, int]:
        """What a written number may mean, each with the literal that says it does."""
        reading = self.puzzle.reading
        if reading is LITERALLY:
            return {written: TRUE}
        name = reading, clue, written
        return self.once(name, lambda: reading.choose(self.model, self.made, written, most))

    def each_meaning(
        self, clue: Hashable, written: Sequence[int | None], most: int
    ) -> Iterator[tuple[int | None, ...]]:
        """For a clue of several numbers. Clauses added in the loop bind under that meaning only."""
        if self.puzzle.reading is LITERALLY:
            yield tuple(written)
            return
        options: list[Iterable[tuple[int | None, int]]] = [
            [(None, TRUE)] if n is None else self.meanings((clue, index), n, most).items()
            for index, n in enumerate(written)
        ]
        for picks in product(*options):
            with self.model.only_if(-self.model.any_of(*[-meant for _, meant in picks])):
                yield tuple(number for number, _ in picks)

    def once(self, name: Hashable, define: Callable[[], T]) -> T:
        if name not in self.made:
            with self.model.always():
                self.made[name] = define()
        made: T = self.made[name]
        return made


def shared(define: Callable[[Encoder], T]) -> Callable[[Encoder], T]:
    """Variables that several rules use. They are made once, and their clauses always bind."""

    @wraps(define)
    def get(encoder: Encoder) -> T:
        return encoder.once(get, lambda: define(encoder))

    return get
