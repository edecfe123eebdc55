"""As many of one kind of cell as of another; and magnets, whose poles come in pairs."""

from collections.abc import Iterator, Sequence

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.poles import GivenPole, Poles
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Solution
from genres.kit.rules.places import ROOMS
from genres.kit.rules.words import CLUES, COLOURS, RULES, SOLUTIONS, Clues, Houses, Meaning, Scene
from genres.kit.sat.constraints.counting import exactly


class AsMany(Condition):
    houses: Houses
    one: State
    other: State
    takes_holes = True
    clue_fault = "would be out of balance"

    def encode(self, encoder: Encoder) -> None:
        one, other = encoder.layer(self.one), encoder.layer(self.other)
        for cells in self.houses.each(encoder):
            exactly(encoder.model, [n for c in cells for n in (one[c], -other[c])], len(cells))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        one, other = self.one.cells(solution), self.other.cells(solution)
        places = map(set, self.houses.of(puzzle))
        return all(len(cells & one) == len(cells & other) for cells in places)


class Magnetised(AsMany):
    """In regions of two cells, and of states that share no cell."""

    clue_fault = "would be neither empty nor a magnet"

    def encode(self, encoder: Encoder) -> None:
        one, other = encoder.layer(self.one), encoder.layer(self.other)
        for cells in self.houses.each(encoder):
            for a, b in zip(cells, reversed(cells), strict=True):
                encoder.model.clauses += (-one[a], other[b]), (one[a], -other[b])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cells in (cells for cells in self.houses.of(puzzle) if len(cells) != 2):
            yield self.houses.flaw(cells, "is no domino: it needs just two cells")


@RULES.phrase("each {places} has as many {cells} as {cells}")
def _as_many(scene: Scene, places: Sequence[Houses], one: State, other: State) -> Meaning:
    return [AsMany(houses, one, other) for houses in places]


@RULES.phrase("each domino stays empty, or has a plus and a minus")
def _dominoes(scene: Scene) -> Meaning:
    return Magnetised(ROOMS, scene.state("plus"), scene.state("minus"))


SOLUTIONS.word("pluses and minuses", Poles(), "Put a plus or a minus in some cells.")
COLOURS.add("(plus|pluses)", lambda scene: scene.state("plus"), in_scene=True)
COLOURS.add("(minus|minuses)", lambda scene: scene.state("minus"), in_scene=True)
CLUES.word("given pluses", Clues(GivenPole.POSITIVE))
CLUES.word("given minuses", Clues(GivenPole.NEGATIVE))
