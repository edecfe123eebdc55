"""Some cells are numbered, each with how many of its region's are. The rest are `.`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.digits import SparseKey, stated_numbers, written_numbers
from genres.kit.declaring.forms.facts import Fact, Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import Key
from genres.kit.declaring.forms.pad import CROSS, FIRST, Pad, Sign, number_keys
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.needs import Feature
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.shading import Layer, opposite
from genres.kit.sat.model import Assignment, Visible
from genres.kit.shapes import Disc, Hue, Layers, middle

_FILLED = Sign(
    "o", "Filled", [Disc(middle(FIRST), 0.3, Hue.PEN), Disc(middle(FIRST), 0.25, Hue.PAPER)]
)


class Tallies(Form):
    penpa_tool = "number", ["1", 2]
    by_borders = numbers_follow = True
    uses = (Feature.REGIONS,)

    @property
    def states(self) -> Mapping[str, State]:
        return {"numbered": ~EMPTY, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        return [SparseKey()]

    def visible(self, encoder: Encoder) -> Visible:
        layer = marked(encoder)

        def read(holds: Assignment) -> Solution:
            solution = dict.fromkeys(layer, ".")
            for region in encoder.puzzle.region_cells:
                own = [cell for cell in region if layer[cell] in holds]
                solution.update(dict.fromkeys(own, str(len(own))))
            return solution

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {cell: [-lit if solution[cell] == "." else lit] for cell, lit in layer.items()}

        return Visible(list(layer.values()), read, spell)

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return opposite(marked(encoder)) if text == "." else super().layer(encoder, text)

    def pad(self, puzzle: Givens) -> Pad:
        regions = puzzle.region_cells
        keys, fixed = number_keys(max(map(len, regions))), stated_numbers(puzzle)
        notes = replace(keys, empty=CROSS, stand_in=_FILLED, paints=True)
        return replace(notes, fixed=fixed, full=False, rooms=regions)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(numbers=written_numbers(puzzle, solution))

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        for cell, numbered in marked(encoder).items():
            facts.add(numbered, Fact(cell, ".", False), true=facts.solution[cell] != ".")

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        stated, spelt, found = stated_numbers(puzzle), facts.spelt(true), dict[Cell, Cell | None]()
        for region in puzzle.region_cells:
            given = next((cell for cell in region if cell in stated), None)
            for cell in spelt.intersection(region):
                if facts.solution[cell] == "." or spelt.issuperset(region):
                    found[cell] = None
                elif given:
                    found[cell] = given
        return found


TALLIES = Tallies()
