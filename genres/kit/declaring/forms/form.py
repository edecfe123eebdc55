"""What a form of solution declares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from typing import ClassVar

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.facts import Between, Fact, Facts
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.key import Key
from genres.kit.declaring.forms.pad import Pad, Spot, edge_spot, side_spot
from genres.kit.declaring.forms.wording import IS, IS_NOT, Verb, listed, sides_said
from genres.kit.declaring.needs import Term
from genres.kit.declaring.rule import conditions_of
from genres.kit.givens.clues import Clue
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import Model, Visible
from genres.kit.shapes import Disc, Hue, Layers, Shape, Text, fill, middle


class Form(Term):
    holes: bool = field(default=False, kw_only=True)
    """Some cells may be no part of the grid. They are written `.`."""
    takes_holes: ClassVar[bool] = False
    penpa_tool: ClassVar[tuple[str, list[str | int]]]
    framed: ClassVar[bool] = True
    """Not where the solver's line may run along the rim, for a frame would hide it."""
    joins_cells: ClassVar[bool] = True
    """What is written can reach from cell to cell, so a stray wall in a link would be a rule."""
    digits: ClassVar[bool] = False
    """As in Sudoku: 0 is pasted for an empty cell, and a circle or a diagonal is a rule."""
    by_borders: ClassVar[bool] = False
    """Its variables are borders, so a cell's text can change while all four sides stay."""
    two_way: ClassVar[bool] = False
    """Each cell is `.` or one other text, and nothing stands between cells."""
    in_houses: ClassVar[bool] = False
    """Solvers note what a cell cannot be, and look for a text's place in a row or region."""
    loop: ClassVar[Between | None] = None
    """What the marks of its loop are."""
    numbers_follow: ClassVar[bool] = False
    """Its cells hold numbers, though no mark is one."""
    sized: ClassVar[bool] = False
    """Each number is the size of its region."""
    colours: ClassVar[tuple[str, str]] = "unshaded", "shaded"
    """What a cell is without `#`, and with it."""

    @property
    def first(self) -> "Form":
        """Its first layer, if it has two."""
        return self

    @property
    def states(self) -> Mapping[str, State]:
        """What its cells can be, by the names that rules use."""
        return {}

    def told(self, sentence: str) -> str:
        """A rule as its players read it."""
        return sentence

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        return ()

    def leave_blank(self, encoder: Encoder, holes: Sequence[Cell]) -> None:
        blank = self.layer(encoder, ".")
        encoder.model.clauses += [(blank[cell],) for cell in holes]

    @property
    def keys(self) -> Sequence[Key]:
        raise NotImplementedError

    @property
    def kinds(self) -> list[str]:
        return [key.kind for key in self.keys]

    def key(self, kind: str) -> Key:
        return {key.kind: key for key in self.keys}[kind]

    def visible(self, encoder: Encoder) -> Visible:
        """Its variables, which allow every filled board once, and how to read them."""
        raise NotImplementedError

    def layer(self, encoder: Encoder, text: str) -> Layer:
        """For each cell, the literal that says it is written with this text."""
        raise NotImplementedError(f"no rule can ask which cells of {self} are {text}")

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        raise NotImplementedError

    def pad(self, puzzle: Givens) -> Pad | None:
        """How it is entered on the board. With None, its puzzles take typed keys alone."""
        return None

    def sides(self, puzzle: Givens, solution: Solution) -> dict[Spot, str]:
        """How many lines a player draws on each side of a cell."""
        drawn = self.draw(puzzle, solution)
        links = (side_spot(cell, way) for cell, ways in drawn.track.items() for way in ways)
        return dict.fromkeys([*links, *map(edge_spot, drawn.fence)], "1")

    def differences(self, first: Solution, second: Solution) -> list[Cell]:
        """The cells that a player would fill in differently."""
        return [cell for cell in first if first[cell] != second[cell]]

    def legend(self, puzzle: Givens) -> Layers:
        """What stands beside the grid, solved or not."""
        return Layers()

    def jottings(
        self, model: Model, grid: Grid, visible: Visible, solution: Solution
    ) -> dict[int, Cell]:
        """True literals for what people note before they know a cell's text, each with a cell."""
        return {}

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterable[Mapping[Cell, Clue]] | None:
        """Ways to put a clue in an empty cell, where that changes other clues too."""
        ways = (each.new_clues(puzzle, solutions, cell) for each in conditions_of(puzzle))
        return next((way for way in ways if way is not None), None)

    # The rest is for walkthroughs.

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        """Adds each mark that a solver could make."""
        facts.add_visible(visible)

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        """The cells that these marks settle, each with the given that it copies, if it does."""
        return dict.fromkeys(facts.spelt(true))

    def implied(self, puzzle: Givens, marks: Sequence[Fact]) -> Iterable[Fact]:
        """The marks of its own that a player's stand for."""
        return ()

    def colour(self, state: State) -> str:
        """As in "the shaded cells"."""
        if type(state) is not State:
            return state.text if state.wanted else f"not {state.text}"
        if state.text == ".":
            return "empty" if state.wanted else "numbered"
        return self.colours[state.wanted]

    def cells_called(self, state: State) -> str:
        colour = self.colour(state)
        return f"cells that are {colour}" if " " in colour else f"{colour} cells"

    def explain(self, impasse: Impasse) -> str:
        """As a condition's does, for what no solution in this form could have."""
        return ""

    def called(self, text: str) -> str:
        """As in "R1C1 is empty"."""
        return "empty" if text == "." else text

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        """That a cell has its text, or has none of these."""
        if texts[0] == "#":
            return IS, self.colour(State("#", holds))
        pad = self.pad(puzzle)
        left = [key for key in pad.keys if key not in texts] if pad and pad.full else []
        if not holds and 0 < len(left) < len(texts) and pad and pad.most == len(pad.keys):
            return IS, listed(left, "or")
        return IS if holds else IS_NOT, listed(map(self.called, texts), "or")

    def say_sides(self, grid: Grid, facts: Sequence[Fact], *, must: bool) -> str:
        """Of marks between cells, all alike."""
        kind = facts[0].text
        paths = _paths(facts) if kind == Between.LINE else [fact.cells for fact in facts]
        spots = ["–".join(map(cell_name, path)) for path in paths]
        noun = "second bridge" if kind == Between.DOUBLE else kind
        verb = "part" if kind == Between.BORDER else "join"
        return sides_said(noun, verb, spots, holds=facts[0].holds, must=must)

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        """A mark in a cell with no clue. What is in `Hue.PEN` takes the colour of its step."""
        at = middle(fact.cell)
        if not fact.holds or fact.text == ".":
            return [Disc(at, 0.1, Hue.PEN)]
        if fact.text == "#":
            return [fill(fact.cell, Hue.LIGHT_SHADE)]
        if fact.text.isdecimal() or fact.text.isupper():
            return [Text(at, fact.text, 0.607, Hue.PEN, bold=False)]
        drawn = self.draw(puzzle, {fact.cell: fact.text})
        return [*drawn.under, *drawn.over]


def _paths(lines: Iterable[Fact]) -> list[list[Cell]]:
    """Lines that meet end to end are named as one."""
    paths: list[list[Cell]] = []
    for line in lines:
        path = list(line.cells)
        for _ in line.cells:
            for other in (p for p in paths if path[0] in (p[0], p[-1])):
                paths.remove(other)
                path = (other if other[-1] == path[0] else other[::-1]) + path[1:]
                break
            path.reverse()
        paths.append(min(path, path[::-1]))
    return sorted(paths)
