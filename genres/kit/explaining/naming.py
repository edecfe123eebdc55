"""What to call a puzzle's marks, clues and houses."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from genres.kit.clues import Arrow, Number, Symbol
from genres.kit.encoding import Reason
from genres.kit.explaining.steps import Between, Fact
from genres.kit.forms.objects import Objects
from genres.kit.forms.outline import EdgeLoop, Outline
from genres.kit.forms.rays import Rays
from genres.kit.forms.ships import Ships
from genres.kit.forms.stones import Stones
from genres.kit.grid import Cell, Direction, cell_name
from genres.kit.parts.part import Part
from genres.kit.puzzle import Puzzle

Verb = tuple[str, str]
"""For one cell, and for several."""


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def cells_named(cells: Collection[Cell]) -> str:
    return listed(map(cell_name, sorted(cells)))


class Names:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid, self.form = puzzle, puzzle.grid, puzzle.genre.form

    def marks(self, facts: Iterable[Fact]) -> str:
        """As a statement, such as "R1C1 and R1C2 are shaded"."""
        facts = sorted(facts, key=lambda fact: (not fact.holds, fact.cells, fact.text))
        sides: dict[tuple[str, bool], list[Fact]] = {}
        texts: dict[tuple[Cell, bool], list[str]] = {}
        for fact in facts:
            if fact.other:
                sides.setdefault((fact.text, fact.holds), []).append(fact)
            else:
                texts.setdefault((fact.cell, fact.holds), []).append(fact.text)
        cells: dict[Verb, list[Cell]] = {}
        for (cell, holds), own in texts.items():
            cells.setdefault(self._verb(own, holds), []).append(cell)
        said = [f"{cells_named(own)} {verb[len(own) > 1]}" for verb, own in cells.items()]
        said += [self._sides(own) for own in sides.values()]
        return ", and ".join(said) if len(said) < 3 else "; ".join(said)

    def _verb(self, texts: Sequence[str], holds: bool) -> Verb:
        form, text = self.form, texts[0]
        if isinstance(form, Objects) and text == "*":
            what = f"a {form.noun}" if holds else f"no {form.noun}"
            return f"has {what}", f"{'each have' if holds else 'have'} {what}"
        if isinstance(form, Rays):
            ways = listed((Direction(text).name.lower() for text in texts), "or")
            what = f"on {'a' if holds else 'no'} line going {ways}"
        elif text != "#":
            what = "not " * (not holds) + listed((_WORDS.get(t, t) for t in texts), "or")
        elif isinstance(form, Outline):
            what = "inside the loop" if holds is form.inside.wanted else "outside the loop"
        else:
            what = _COLOURS.get(type(form), ("unshaded", "shaded"))[holds]
        return f"is {what}", f"are {what}"

    def _sides(self, facts: Sequence[Fact]) -> str:
        kind, holds = facts[0].text, facts[0].holds
        if kind == Between.BORDER and isinstance(self.form, EdgeLoop):
            return (
                f"the loop {'runs' if holds else 'does not run'} {listed(map(self._side, facts))}"
            )
        pairs = ["–".join(map(cell_name, fact.cells)) for fact in facts]
        lead = _SIDES[kind][holds]
        return f"{lead} {listed(pairs, 'and' if holds or kind == Between.BORDER else 'or')}"

    def _side(self, fact: Fact) -> str:
        first, second = fact.cells
        stacked = first[1] == second[1]
        if second in self.grid:
            return f"{'above' if stacked else 'left of'} {cell_name(second)}"
        return f"{'below' if stacked else 'right of'} {cell_name(first)}"

    def clue(self, reason: Reason) -> str:
        assert reason.place is not None
        return self._clue(reason.place, self.part(reason))

    def clue_at(self, place: Cell) -> str:
        return self._clue(place, None if place in self.puzzle.clues else self._owner(place))

    def _clue(self, place: Cell, part: Part[Any] | None) -> str:
        """Such as "the 3 at R1C2"."""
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
            noun = part.field.removesuffix("s")
            return f"the {noun} {at}" if number is None else f"the {number} {noun} {at}"
        match clue := self.puzzle.clues.get(place):
            case None:
                return f"the region {at}"
            case Arrow():
                return f"the arrow {at}"
            case Symbol():
                noun = clue.how.partition(" for ")[2]
                return f"the {noun[2:] if noun.startswith('a ') else 'clue'} {at}"
            case Number(None):
                return f"the clue {at}"
        return f"the {clue.sign} {at}"

    def part(self, reason: Reason) -> Part[Any] | None:
        """The part that a reason's clue belongs to, unless it stands in a cell."""
        if part := getattr(reason.condition, "part", None) or reason.rule.about:
            return part
        return self._owner(reason.place) if reason.place and reason.place not in self.grid else None

    def _owner(self, place: Cell) -> Part[Any] | None:
        owners = (part for part, value in self.puzzle.given_parts if place in part.places(value))
        return next(owners, None)

    def house(self, cells: Collection[Cell]) -> tuple[str, list[Cell]] | None:
        """The row, column or region that holds all of these."""
        if len(set(cells)) < 2 or not all(cell in self.grid for cell in cells):
            return None
        row, col = min(cells)
        houses = [
            (f"row {row + 1}", self.grid.row(row)),
            (f"column {col + 1}", self.grid.column(col)),
        ]
        houses += [(f"the region at {cell_name(at)}", own) for at, own in self.puzzle.rooms.items()]
        return next((house for house in houses if set(house[1]).issuperset(cells)), None)


_COLOURS: dict[type, tuple[str, str]] = {Stones: ("white", "black"), Ships: ("water", "ship")}
_WORDS = {".": "empty"}
_SIDES: dict[str, tuple[str, str]] = {
    Between.LINE: ("the loop does not join", "the loop joins"),
    Between.BORDER: ("no border parts", "a border parts"),
    Between.BRIDGE: ("no bridge joins", "a bridge joins"),
    Between.DOUBLE: ("no second bridge joins", "a second bridge joins"),
}
