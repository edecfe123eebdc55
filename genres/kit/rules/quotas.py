"""How many cells of a state each row, region or other place has."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import cast

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.loop import CentreLoop, track
from genres.kit.declaring.parts.total import TOTAL
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Solution
from genres.kit.rules.crowding import NoTouching
from genres.kit.rules.places import COLUMNS, ROOMS, ROWS, WHOLE, ByBorders
from genres.kit.rules.words import RULES, Houses, HowMany, Meaning, Scene
from genres.kit.sat.constraints.counting import at_most_one, count_in, exactly
from genres.kit.sat.constraints.loops import centre_loops
from genres.kit.sat.constraints.shading import new_layer
from genres.kit.sat.constraints.spacing import spaced_count
from genres.kit.sat.constraints.totals import grand_total
from genres.kit.sat.model import FALSE


class Quota(Condition):
    houses: Houses
    amount: HowMany
    state: State
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, puzzle, layer = encoder.model, encoder.puzzle, encoder.layer(self.state)
        exact = self.amount.exact(puzzle)
        if exact is not None and NoTouching(self.state) in encoder.certain:
            self._spaced(encoder, exact)
        elif self.amount == HowMany(1):
            model.clauses += [[layer[cell] for cell in own] for own in self.houses.each(encoder)]
        else:
            lone = self.amount == HowMany(0, 1)
            for cells in self.houses.each(encoder):
                literals = [layer[cell] for cell in cells]
                if lone:
                    at_most_one(model, literals)
                elif exact is None:
                    count_in(model, literals, self.amount.up_to(puzzle, len(cells)))
                else:
                    exactly(model, literals, exact)

    def _spaced(self, encoder: Encoder, count: int) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        for cells in self.houses.each(encoder):
            spaced_count(model, layer, cells, count)
        if count > 1 and self.houses in (ROWS, COLUMNS):
            # Implied: twice as many in each two side by side
            for first, second in pairwise(self.houses.of(encoder.puzzle)):
                spaced_count(model, layer, [*first, *second], 2 * count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        counts = {len(own.intersection(cells)) for cells in self.houses.of(puzzle)}
        return all(self.amount.allows(puzzle, count) for count in counts)

    def explain(self, impasse: Impasse) -> str:
        puzzle, near = impasse.puzzle, {cell for mark in impasse.clash for cell in mark.cells}
        ends, called = (impasse.surely(self.state), impasse.perhaps(self.state)), impasse.called
        for cells in sorted(self.houses.of(puzzle), key=near.isdisjoint):
            least, most = (len(end.intersection(cells)) for end in ends)
            allowed = self.amount.up_to(puzzle, len(cells))
            if allowed and (least > max(allowed) or most < min(allowed)):
                way = "many" if least > max(allowed) else "few"
                return f"{impasse.house_named(cells)} would have too {way} {called(self.state)}"
        return super().explain(impasse)

    def total(self, puzzle: Givens, state: State) -> int | None:
        exact = self.amount.exact(puzzle)
        if state != self.state or exact is None or self.houses not in (ROWS, COLUMNS, ROOMS, WHOLE):
            return None
        return exact * len([*self.houses.of(puzzle)])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        yield from self.houses.flaws(puzzle)
        exact, option = self.amount.exact(puzzle), self.amount.option
        alike = [c for c in puzzle.conditions if isinstance(c, Quota) and c.amount == self.amount]
        sizes = {
            c.houses.noun: len([*c.houses.of(puzzle)]) for c in alike if c.total(puzzle, self.state)
        }
        most = (puzzle.grid.cols + 1) // 2
        if len(set(sizes.values())) > 1:
            *others, last = (f"{count} {noun}s" for noun, count in sizes.items())
            found = f"there are {', '.join(others)} and {last}"
            field = "regions" if "region" in sizes else "grid"
            yield Flaw(f"{found}: {puzzle.title} needs as many of each", field=field)
        elif option and self.houses == ROWS and puzzle.obeys(NoTouching(self.state)):
            if not 1 <= (exact or 0) <= most:
                room = f"a row of {puzzle.grid.cols} cells holds 1 to {most} {option}"
                yield Flaw(f"{room}: change `{option}`", field=option)
        elif exact and self.houses == ROOMS and not option:
            for cells in (cells for cells in ROOMS.of(puzzle) if len(cells) < exact):
                yield ROOMS.flaw(cells, f"is too small: give it at least {exact} cells")

    def shortcuts(self) -> Iterator[Shortcut]:
        if self.state == ~EMPTY and isinstance(self.houses, ByBorders):
            yield Shortcut(_by_cells_left_out, makes=CentreLoop)


def _by_cells_left_out(encoder: Encoder) -> None:
    if type(cast("Form", encoder.puzzle.form).first) is CentreLoop:
        off = encoder.made[EMPTY] = new_layer(encoder.model, encoder.grid)
        encoder.made[track] = centre_loops(encoder.model, encoder.grid, off)


class InAll(Condition):
    """The total stands outside the puzzle's numbers, so no variant reads it differently."""

    state: State
    uses = (TOTAL,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        literals = [literal for literal in encoder.layer(self.state).values() if literal != FALSE]
        for count in TOTAL.of(encoder.puzzle) or ():
            grand_total(encoder.model, literals, count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return TOTAL.of(puzzle) == (len(self.state.cells(solution)),)

    def total(self, puzzle: Givens, state: State) -> int | None:
        return sum(TOTAL.of(puzzle) or ()) if state == self.state else None


@RULES.phrase("each {places} has {how_many} {cells}")
def _quotas(scene: Scene, places: Sequence[Houses], amount: HowMany, state: State) -> Meaning:
    return [Quota(houses, amount, state) for houses in places]


RULES.add("the grid has {how_many} {cells}", partial(Quota, WHOLE))


@RULES.phrase("each {places} is all one colour")
def _alike(scene: Scene, places: Sequence[Houses]) -> Meaning:
    return [Share(houses, scene.state("shaded"), halved=False) for houses in places]


@RULES.phrase("half of each {places} is {cells}")
def _halved(scene: Scene, places: Sequence[Houses], state: State) -> Meaning:
    return [Share(houses, state, halved=True) for houses in places]


@RULES.phrase("the total of mines is given [beside the grid]")
def _in_all(scene: Scene) -> Meaning:
    return InAll(scene.state("mine"))


class Share(Condition):
    """In each place, just half the cells are in the state; or else all of them or none."""

    houses: Houses
    state: State
    halved: bool
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        for cells in self.houses.each(encoder):
            literals = [layer[cell] for cell in cells]
            if self.halved:
                exactly(model, literals, -1 if len(cells) % 2 else len(cells) // 2)
            else:
                model.clauses += [(-a, b) for a, b in pairwise([*literals, literals[0]]) if a != b]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        shares = (len(own.intersection(cells)) / len(cells) for cells in self.houses.of(puzzle))
        return set(shares) <= ({0.5} if self.halved else {0, 1})

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        yield from self.houses.flaws(puzzle)
        odd = (cells for cells in self.houses.of(puzzle) if self.halved and len(cells) % 2)
        for cells in islice(odd, 1):
            yield self.houses.flaw(cells, f"has {len(cells)} cells: give it an even number")

    def suits(self, blank: Givens) -> bool:
        return not any(self.flaws(blank))
