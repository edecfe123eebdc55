"""What to call a puzzle's marks, clues and houses."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.wording import Verb, listed
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.explaining.steps import Fact
from genres.kit.givens.clues import Arrow, Number, Symbol
from genres.kit.grid import Cell, cell_name


def cells_named(cells: Collection[Cell]) -> str:
    """Three or more in a line are named by their ends."""
    first, last = min(cells), max(cells)
    in_line = len({row for row, _ in cells}) == 1 or len({col for _, col in cells}) == 1
    if in_line and 2 < len(cells) == last[0] - first[0] + last[1] - first[1] + 1:
        return f"{cell_name(first)} to {cell_name(last)}"
    return listed(map(cell_name, sorted(cells)))


def _each(verb: str, cells: Collection[Cell], what: str) -> str:
    """Several cells are not "a triangle"."""
    if len(cells) < 2 or not what.startswith("a "):
        return verb
    first, *rest = verb.split()
    return "each have" if verb == "have" else " ".join([first, "each", *rest])


class Names:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid, self.form = puzzle, puzzle.grid, puzzle.genre.form

    def marks(self, facts: Iterable[Fact], *, must: bool = False) -> str:
        """As a statement, such as "R1C1 and R1C2 are shaded"."""
        sides: dict[tuple[str, bool], list[Fact]] = {}
        texts: dict[tuple[Cell, bool], list[str]] = {}
        for fact in sorted(facts, key=lambda fact: (not fact.holds, fact.cells, fact.text)):
            if fact.other:
                sides.setdefault((fact.text, fact.holds), []).append(fact)
            else:
                texts.setdefault((fact.cell, fact.holds), []).append(fact.text)
        cells: dict[tuple[Verb, str], list[Cell]] = {}
        for (cell, holds), own in texts.items():
            cells.setdefault(self.form.say_cell(self.puzzle, own, holds=holds), []).append(cell)
        said = [
            f"{cells_named(own)} {_each(verb[2 if must else len(own) > 1], own, what)} {what}"
            for (verb, what), own in cells.items()
        ]
        said += [self.form.say_sides(self.grid, own, must=must) for own in sides.values()]
        return ", and ".join(said) if len(said) < 3 else "; ".join(said)

    def clue(self, reason: Reason) -> str:
        assert reason.place is not None
        return self._clue(reason.place, self.part(reason))

    def clue_at(self, place: Cell) -> str:
        return self._clue(place, None if place in self.puzzle.clues else self._owner(place))

    def _clue(self, place: Cell, part: Part[Any] | None) -> str:
        """Such as "the 3 at R1C2"."""
        if part and (where := part.where(place, self.grid)):
            return f"the {Number(part.numbers(part.of(self.puzzle))[place])} at {where}"
        if place not in self.grid:
            number = part and part.numbers(part.of(self.puzzle)).get(place)
            row, col = place
            if 0 <= row < self.grid.rows:
                side = f"{'left' if col < 0 else 'right'} of row {row + 1}"
            else:
                side = f"{'above' if row < 0 else 'below'} column {col + 1}"
            return f"the {'clue' if number is None else number} {side}"
        at = f"at {cell_name(place)}"
        if part:
            number = part.numbers(part.of(self.puzzle)).get(place)
            noun = part.noun
            return f"the {noun} {at}" if number is None else f"the {number} {noun} {at}"
        match clue := self.puzzle.clues.get(place):
            case None:
                return f"the region {at}"
            case Arrow():
                return f"the arrow {at}"
            case Symbol():
                noun = clue.how.partition(" for ")[2]
                # A symbol may go by another genre's name for it.
                known = any(noun.rpartition(" ")[2] in rule.text for rule in self.puzzle.in_force)
                return f"the {noun[2:] if known and noun.startswith('a ') else 'clue'} {at}"
            case Number(None):
                return f"the clue {at}"
            case Number():
                return f"the {clue} {at}"
        return f"the {clue.sign} {at}"

    def part(self, reason: Reason) -> Part[Any] | None:
        """The part that a reason's clue belongs to, unless it stands in a cell."""
        if part := getattr(reason.condition, "part", None) or reason.rule.about:
            return part
        return self._owner(reason.place) if reason.place and reason.place not in self.grid else None

    def scope(self, reason: Reason) -> Sequence[Cell]:
        """The row, cage or region that a clue is about, if it is about one."""
        place, puzzle = reason.place or (0, 0), self.puzzle
        if part := self.part(reason):
            return part.scope(place, puzzle)
        if getattr(reason.condition, "in_rooms", False) or place not in puzzle.clues:
            return puzzle.room_of.get(place, ())
        return ()

    def _owner(self, place: Cell) -> Part[Any] | None:
        owners = (part for part, value in self.puzzle.given_parts if place in part.places(value))
        return next(owners, None)
