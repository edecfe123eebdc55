"""Lines whose patterns of colour must differ, as in Binairo."""

from collections.abc import Iterator
from itertools import combinations

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.rule import Condition
from genres.kit.givens.clues import Clue, Mark, Written
from genres.kit.givens.coding.stamps import Content
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grammar import MisfitError
from genres.kit.grid import Solution
from genres.kit.rules.places import COLUMNS, ROWS
from genres.kit.rules.words import CLUES, RULES, Clues, Houses, Scene
from genres.kit.sat.model import Assignment, Clause


class Bit(Written):
    """Another way to type circles. No clue is of this kind."""

    how = "0 and 1 for white and black"

    @classmethod
    def read(cls, word: str, reading: Reading) -> Clue | None:
        return {"0": Mark.WHITE_PEARL, "1": Mark.BLACK_PEARL}.get(word)

    @classmethod
    def from_penpa(cls, content: Content) -> Clue | None:
        return cls.read(content.text, content.reading) if content == Content(content.text) else None


class PatternsDiffer(Condition):
    houses: Houses
    state: State
    fault = "two lines would be alike"

    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        lines = [[layer[cell] for cell in cells] for cells in self.houses.of(encoder.puzzle)]

        def cuts(holds: Assignment) -> Iterator[Clause]:
            seen = dict[tuple[bool, ...], list[int]]()
            for line in lines:
                first = seen.setdefault(tuple(map(holds.__contains__, line)), line)
                if first is not line:
                    yield [-n if n in holds else n for n in (*first, *line)]

        if model.whole:  # A proof seldom meets two alike.
            model.lazy.append(cuts)
        else:
            model.clauses += [[*map(model.differ, *pair)] for pair in combinations(lines, 2)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        patterns = [tuple(map(own.__contains__, cells)) for cells in self.houses.of(puzzle)]
        return len(set(patterns)) == len(patterns)


CLUES.word("0 and 1 for circles", Clues(Bit))


@RULES.phrase("no two {place} have the same pattern of {cells}")
def _unlike(scene: Scene, houses: Houses, state: State) -> Condition:
    if houses not in (ROWS, COLUMNS):
        raise MisfitError("only rows, or columns, are compared so")
    return PatternsDiffer(houses, state)


RULES.add(
    "no two {place} are alike",
    lambda scene, houses: _unlike(scene, houses, scene.state("shaded")),
    in_scene=True,
)
