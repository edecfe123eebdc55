"""What a kind of part declares."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import inf
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, TypeVar, cast

from genres.kit.givens.coding.stamps import Spot, Stamp
from genres.kit.givens.given import Flaw, Givens, InvalidPuzzleError
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.layout import Rows
from genres.kit.shapes import Layers
from genres.kit.value import Value

V = TypeVar("V")

Field = str | int | Sequence["Field"] | Mapping[str, "Field"]
"""A field of a file. A scalar may be text, whatever it looks like."""


class Lifted(NamedTuple):
    """A part's field that was typed in `grid`, and the lines that are left there."""

    field: Field
    rest: list[str]


class CluePiece(NamedTuple):
    """One clue, which could be given or left out by itself."""

    place: Cell
    spots: Sequence[Spot]
    """Where it is seen to stand, which a turn of the grid takes to where another would."""
    clue: Any
    """What it says, wherever it stands. None is a number that is left open."""
    is_blank: bool = False
    """It stands for a `?`, though its `clue` is not written with one."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Of one whose spots are their centres."""
        return tuple((down // 2, right // 2) for down, right in self.spots)


class Part(Value, Generic[V]):
    """Its value in a puzzle is a `V`. An empty one is as good as none, and is left out."""

    field: ClassVar[str]
    how: ClassVar[str]
    """What the field takes, for the page of genres."""
    title: ClassVar[str] = ""
    """Of a part that makes a variant: what a puzzle that has it is called."""
    is_walls: ClassVar[bool] = False
    """A link's walls are its value, but for the borders of any regions."""
    optional: ClassVar[bool] = False
    """A rule about it is told only where a puzzle has it."""
    sparse: ClassVar[bool] = False
    """Setters give only those of its clues that the solve needs."""

    @property
    def noun(self) -> str:
        """For one of its clues, as in "the cage at R1C1"."""
        return self.field.removesuffix("s")

    def of(self, puzzle: Givens) -> V | None:
        return puzzle.parts.get(self.field)

    def read(self, written: Field, puzzle: Givens) -> V:
        """Raises InvalidPuzzleError. The puzzle has its grid, its regions and any earlier parts."""
        raise NotImplementedError

    def write(self, value: V, puzzle: Givens) -> Field:
        """The same for the same value, always: it is part of the puzzle's fingerprint."""
        raise NotImplementedError

    def joined(self, other: "Part[Any]") -> "Part[Any] | None":
        """One that does for both, where two rules use the same field. None if they clash."""
        return self if self == other else None

    def holes(self, value: V, grid: Grid) -> Collection[Cell]:
        """The cells that it takes out of the grid."""
        return ()

    def size(self, written: Field) -> Grid | None:
        """For a genre that can do without `grid` and `regions`."""
        return None

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """Each way, likeliest first, if its own field is left out. Raises InvalidPuzzleError."""
        return []

    def draw(self, value: V, puzzle: Givens) -> Layers:
        raise NotImplementedError

    def to_penpa(self, value: V, puzzle: Givens) -> Iterable[Stamp]:
        raise NotImplementedError

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> V | None:
        """Removes the stamps that it reads. Any left over must be a cell's clue or a wall."""
        return None

    def numbers(self, value: V) -> Mapping[Cell, int | None]:
        """Each number, by a cell that names its place. That cell may be off the grid."""
        return {}

    def places(self, value: V) -> Collection[Cell]:
        """Of its clues, be they numbers or not."""
        return self.numbers(value).keys()

    def where(self, place: Cell, grid: Grid) -> str:
        """The name of a place that is neither a cell nor beside a line."""
        return ""

    def outside_places(self, grid: Grid) -> Sequence[Cell]:
        """Where beside the grid it has room for a clue."""
        return ()

    def ways(self, value: V, place: Cell, puzzle: Givens) -> float:
        """How many lists of runs its clue leaves for the line that begins after this place."""
        return inf

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        """The cells that the number there is about."""
        return ()

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> V | None:
        """A whole new value that keeps the solution, for an example. None to keep the old."""
        return None

    def keeping(self, value: V, places: Collection[Cell]) -> V:
        """With only the clues at these places, so that it allows every solution that it did."""
        return value

    def pieces(self, value: V, grid: Grid) -> Iterable[CluePiece]:
        """None, where it is the setter's design and nobody else should add to it."""
        return ()

    def adding(self, value: V | None, pieces: Iterable[CluePiece]) -> V:
        """Each takes the place of any that is there. This is for a mapping by place."""
        clues = {**cast("Mapping[Cell, Any]", value or {}), **{p.place: p.clue for p in pieces}}
        return cast("V", dict(sorted(clues.items())))


def as_text(written: Field) -> str:
    """A list reads as its items, with spaces between them."""
    return " ".join(map(str, written)) if isinstance(written, list) else str(written)


def reject(field: str, message: str) -> NoReturn:
    raise InvalidPuzzleError([Flaw(message, field=field)])


def check_size(field: str, size: tuple[int, int] | None, rows: Rows, border: int = 0) -> None:
    """A size line may give rows or columns first, and may leave out a border of clues."""
    if size and len(widths := set(map(len, rows))) == 1:
        high, wide = len(rows), widths.pop()
        if sorted(size) not in (sorted((high, wide)), sorted((high - border, wide - border))):
            reject(
                field,
                f"the first line of `{field}` reads as the size {size[0]}x{size[1]}, but the rows "
                f"below it are {high}x{wide}; correct that line or the rows",
            )
