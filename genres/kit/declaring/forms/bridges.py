"""Bridges between clues: an island is two digits, its bridges east and then south. Else `.`."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.facts import Between, Fact, Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.key import Entry, Key, Style
from genres.kit.declaring.forms.pad import LineKind, Pad, Spot, side_spot
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Grid, Solution, cell_name
from genres.kit.sat.constraints.counting import Unary
from genres.kit.sat.model import Assignment, Visible
from genres.kit.shapes import Hue, Layers, Shape, Stroke, middle

Gap = tuple[Cell, Cell]
"""Two islands in line with none between them, the left or upper one first."""


def gaps(islands: Collection[Cell]) -> list[Gap]:
    across, down = sorted(islands), sorted(islands, key=lambda cell: cell[::-1])
    return [(a, b) for a, b in pairwise(across) if a[0] == b[0]] + [
        (a, b) for a, b in pairwise(down) if a[1] == b[1]
    ]


def is_down(gap: Gap) -> bool:
    return gap[0][1] == gap[1][1]


def water(gap: Gap) -> list[Cell]:
    (top, left), (bottom, right) = gap
    if top == bottom:
        return [(top, col) for col in range(left + 1, right)]
    return [(row, left) for row in range(top + 1, bottom)]


def built(solution: Solution) -> dict[Gap, int]:
    """The gaps that have bridges, and how many."""
    islands = [cell for cell, text in solution.items() if text != "."]
    return {gap: n for gap in gaps(islands) if (n := int(solution[gap[0]][is_down(gap)]))}


@shared
def spans(encoder: Encoder) -> dict[Gap, Unary]:
    found = {gap: tuple(encoder.model.vars(2)) for gap in gaps(encoder.puzzle.clues)}
    encoder.model.clauses += [(one, -two) for one, two in found.values()]
    return dict(found)


class BridgesKey(Key):
    kind: str = "bridges"
    gives: str = "the number of bridges (0, 1 or 2) between each island and the next along it"

    style = Style.GAPS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        islands = [solution[cell] for cell in cells if solution[cell] != "."]
        return tuple(int(text[not is_row]) for text in islands[:-1]) or (0,)

    def slips(
        self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool
    ) -> Iterator[tuple[Entry, str]]:
        if some := tuple(filter(None, self.read(grid, solution, cells, is_row))):
            yield some, "leaves out the gaps with no bridge"

    def bits(self, puzzle: Givens, cells: Sequence[Cell]) -> float:
        numbers, facing = puzzle.numbers, Counter(chain(*gaps(puzzle.clues)))

        def freedom(island: Cell) -> float:
            ways = facing[island]
            number = numbers[island] or ways
            # One short of either extreme, a gap has two values left, and one of them is likelier.
            return (0, 0.7, 1.2)[max(0, min(number, 2 * ways - number, 2 * ways - 2, 2))]

        return sum(map(min, pairwise(freedom(cell) for cell in cells if cell in numbers)))

    def largest(self, grid: Grid) -> int:
        return 2


class Bridges(Form):
    penpa_tool = "combi", ["hashi", 3]
    by_borders = True

    @property
    def keys(self) -> Sequence[Key]:
        return [BridgesKey()]

    def explain(self, impasse: Impasse) -> str:
        seconds = (m for m in impasse.clash if m.text == Between.DOUBLE and m.holds)
        alone = any(m._replace(text=Between.BRIDGE, holds=False) in impasse.clash for m in seconds)
        return "a second bridge would have no first" * alone

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        counts = built(facts.solution)
        for (a, b), span in spans(encoder).items():
            for already, kind in enumerate((Between.BRIDGE, Between.DOUBLE)):
                is_built = counts.get((a, b), 0) > already
                facts.add(span[already], Fact(a, kind, True, b), true=is_built)

    def visible(self, encoder: Encoder) -> Visible:
        cells = encoder.grid.cells
        onward: dict[Cell, list[Unary]] = {island: [(), ()] for island in encoder.puzzle.clues}
        for gap, span in spans(encoder).items():
            onward[gap[0]][is_down(gap)] = span

        def read(holds: Assignment) -> Solution:
            return dict.fromkeys(cells, ".") | {
                island: f"{len(holds.intersection(east))}{len(holds.intersection(south))}"
                for island, (east, south) in onward.items()
            }

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {
                cell: [
                    literal if n < int(digit) else -literal
                    for span, digit in zip(onward.get(cell, ()), solution[cell], strict=False)
                    for n, literal in enumerate(span)
                ]
                for cell in cells
            }

        return Visible([lit for span in spans(encoder).values() for lit in span], read, spell)

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(lines=LineKind.BRIDGES, empty=None, fixed=dict.fromkeys(puzzle.clues, "."))

    def sides(self, puzzle: Givens, solution: Solution) -> dict[Spot, str]:
        return {
            side_spot(cell, Direction.DOWN if is_down(gap) else Direction.RIGHT): str(count)
            for gap, count in built(solution).items()
            for cell in (gap[0], *water(gap))
        }

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        shapes: list[Shape] = []
        signs, unseen = dict[Cell, str](), []
        for gap, count in built(solution).items():
            for offset in (0,) if count == 1 else (-0.13, 0.13):
                shift = (offset, 0) if is_down(gap) else (0, offset)
                shapes.append(Stroke(tuple(middle(end, *shift) for end in gap), 0.09, Hue.PEN))
            sign = (("───", "═══"), "│║")[is_down(gap)][count - 1]
            signs |= dict.fromkeys(water(gap), sign)
            if not water(gap):  # A terminal has no room between the two.
                unseen.append("-="[count - 1].join(map(cell_name, gap)))
        notes = (" ".join(unseen[n : n + 6]) for n in range(0, len(unseen), 6))
        return Layers(under=tuple(shapes), signs=signs, notes=tuple(notes))


BRIDGES = Bridges()
