"""Two kinds of clue that take turns along a loop."""

from itertools import combinations

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.loop import track
from genres.kit.declaring.rule import Condition
from genres.kit.declaring.tracks import Stride, followed, tracks_in
from genres.kit.givens.clues import Symbol
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import RULES, Clues, Scene


class Alternate(Condition):
    """Of those that the loop passes through."""

    one: Clues
    other: Clues
    uses = (BY_LOOP,)
    fault = "the loop would meet two alike in a row"
    counts_clues = takes_holes = True

    def _kinds(self, puzzle: Givens) -> dict[Cell, bool]:
        return dict.fromkeys(puzzle.cells_of(self.one.kind), True) | dict.fromkeys(
            puzzle.cells_of(self.other.kind), False
        )

    def encode(self, encoder: Encoder) -> None:
        """Each step flows away from a clue of one kind, and towards one of the other."""
        model, loop, kinds = encoder.model, track(encoder), self._kinds(encoder.puzzle)
        steps: dict[Cell, list[tuple[int, int]]] = {}
        for a, b in encoder.grid.pairs:
            line, onward = loop.between(a, b), model.var()
            steps.setdefault(a, []).append((line, onward))
            steps.setdefault(b, []).append((line, -onward))
        for cell, own in steps.items():
            if cell in kinds:
                model.clauses += [(-line, away if kinds[cell] else -away) for line, away in own]
                continue
            for (one, x), (other, y) in combinations(own, 2):
                model.clauses += (-one, -other, x, y), (-one, -other, -x, -y)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        tracks, kinds = tracks_in(solution), self._kinds(puzzle)
        return all(
            kinds[followed(tracks, Stride(cell, side), kinds)[-1].target] != kinds[cell]
            for cell in kinds.keys() & tracks
            for side in tracks[cell]
        )


@RULES.phrase("{clues} and {clues} alternate along the loop")
def _alternate(scene: Scene, one: Clues, other: Clues) -> Condition:
    if one == other or not (isinstance(one.kind, Symbol) and isinstance(other.kind, Symbol)):
        raise MisfitError("name two signs, such as white circles and black circles")
    return Alternate(one, other)


RULES.reword(
    "(black and white|white and black) (circles|pearls) alternate [along the loop]",
    "white circles and black circles alternate along the loop",
)
