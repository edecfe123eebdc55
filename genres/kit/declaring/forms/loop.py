"""Loops through cell centres: a cell is the two of `nsew` that it is left by, else `.`."""

from collections.abc import Iterator, Mapping, Sequence

from genres.kit.declaring.checks import loop_cells
from genres.kit.declaring.encoder import EMPTY, SHADED, UNSHADED, Encoder, State, shared
from genres.kit.declaring.forms.facts import Between, Fact, Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse, broken_loop
from genres.kit.declaring.forms.key import Entry, Key, KeyKind, Style, longest, run_lengths
from genres.kit.declaring.forms.pad import LineKind, Pad
from genres.kit.declaring.forms.shading import SHADE
from genres.kit.declaring.tracks import SIDES, tracks_in
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.loops import Loop, centre_loops
from genres.kit.sat.constraints.shading import Layer, new_layer
from genres.kit.sat.model import FALSE, Visible
from genres.kit.shapes import Hue, Layers


@shared
def track(encoder: Encoder) -> Loop:
    """Any number of loops that never meet."""
    return centre_loops(encoder.model, encoder.grid)


@shared
def beside_track(encoder: Encoder) -> Layer:
    """Shaded cells, which no loop enters."""
    shaded, exits = new_layer(encoder.model, encoder.grid), track(encoder).exits
    encoder.model.clauses += [(-shaded[cell], -side) for cell in shaded for side in exits[cell]]
    return shaded


class StepsKey(Key):
    style = Style.STEPS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return run_lengths([("e" if is_row else "s") in solution[cell] for cell in cells])

    def slips(
        self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool
    ) -> Iterator[tuple[Entry, str]]:
        if any(right := self.read(grid, solution, cells, is_row)):
            yield tuple(steps + 1 for steps in right), "counts cells, not steps"


class ThroughCells(Form):
    """Lines from centre to centre."""

    penpa_tool = "combi", ["linex", 3]

    def track(self, encoder: Encoder) -> Loop:
        raise NotImplementedError

    def visible(self, encoder: Encoder) -> Visible:
        return self.track(encoder).written()

    def layer(self, encoder: Encoder, text: str) -> Layer:
        if text != ".":
            return super().layer(encoder, text)
        exits = self.track(encoder).exits
        return {cell: -encoder.model.any_of(*sides) for cell, sides in exits.items()}

    def colour(self, state: State) -> str:
        return "filled" if state == ~EMPTY else super().colour(state)

    def leave_blank(self, encoder: Encoder, holes: Sequence[Cell]) -> None:
        exits = self.track(encoder).exits
        encoder.model.clauses += [(-way,) for cell in holes for way in exits[cell]]

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(lines=LineKind.LOOP)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        sides = {c: frozenset(SIDES[s] for s in text) for c, text in tracks_in(solution).items()}
        # A line would strike out the numbers that it passes through.
        numbered = () if puzzle.look.cornered else puzzle.numbers.items()
        clear = [cell for cell, number in numbered if number is not None and cell in sides]
        over = (s for cell in clear for s in puzzle.clues[cell].draw(cell, puzzle.look, Hue.INK))
        return Layers(shaded=frozenset(SHADED.cells(solution)), track=sides, over=tuple(over))

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        loop, solution = self.track(encoder), facts.solution
        for a, b in encoder.grid.pairs:
            way = "e" if a[0] == b[0] else "s"
            if (line := getattr(loop.exits[a], way)) != FALSE:
                facts.add(line, Fact(a, Between.LINE, True, b), true=way in solution[a])
        for cell, literals in visible.spell(solution).items():
            for shade in {abs(literal) for literal in literals} - {*loop.exits[cell]}:
                facts.add(shade, Fact(cell, "#"), true=solution[cell] == "#")
        facts.unseen = set(loop.inside.values()) - facts.of.keys()


class CentreLoop(ThroughCells):
    loop = Between.LINE
    takes_holes = True

    @property
    def states(self) -> Mapping[str, State]:
        return {"on the loop": ~EMPTY, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        gives = "the length of each piece of loop that runs along it, in steps from cell to cell"
        steps = StepsKey(KeyKind.LOOP, gives)
        return [steps, longest(steps, "piece of loop, in steps from cell to cell")]

    def track(self, encoder: Encoder) -> Loop:
        return track(encoder)

    def explain(self, impasse: Impasse) -> str:
        return broken_loop(impasse, lambda mark: mark.cells)


class OnLoop(State):
    def define(self, encoder: Encoder) -> Layer:
        return {cell: encoder.model.any_of(*ways) for cell, ways in track(encoder).exits.items()}

    def members(self, solution: Solution) -> set[Cell]:
        return set(loop_cells(solution))


class ShadedLoop(CentreLoop):
    """A cell off the loop may also be `#`."""

    penpa_tool = "combi", ["yajilin", 3]

    @property
    def states(self) -> Mapping[str, State]:
        on = OnLoop("on the loop")
        return {"on the loop": on, "empty": EMPTY, "shaded": SHADED, "unshaded": UNSHADED}

    def visible(self, encoder: Encoder) -> Visible:
        return track(encoder).written(beside_track(encoder))

    def layer(self, encoder: Encoder, text: str) -> Layer:
        shaded = beside_track(encoder)
        if text == "#":
            return shaded
        off = super().layer(encoder, text)
        return {cell: -encoder.model.any_of(-off[cell], shaded[cell]) for cell in shaded}

    def explain(self, impasse: Impasse) -> str:
        shaded = {mark.cell for mark in impasse.clash if mark.text == "#" and mark.holds}
        if any(m.other and m.holds and shaded.intersection(m.cells) for m in impasse.clash):
            return "the loop would enter a shaded cell"
        return super().explain(impasse)

    def leave_blank(self, encoder: Encoder, holes: Sequence[Cell]) -> None:
        super().leave_blank(encoder, holes)
        encoder.model.clauses += [(-beside_track(encoder)[cell],) for cell in holes]

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(lines=LineKind.LOOP, signs=[SHADE], paints=True)


CENTRE_LOOP = CentreLoop()
SHADED_LOOP = ShadedLoop()
