"""Country Road."""

from collections import Counter
from functools import partial

from genres.kit.declaring.checks import beside, loop_cells
from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.loop import CENTRE_LOOP, track
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Regions,
    rule,
)
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.generate.rooms import Rooms, patches
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.rooms import NumberedRooms
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.rules.loops import ONE_LOOP
from genres.kit.rules.rooms import InRoom, in_first_cells, room_number_flaws, true_room_numbers
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.loops import centre_loops
from genres.kit.sat.constraints.shading import new_layer
from genres.kit.sat.constraints.visits import visits_once


class OneVisitEach(Condition):
    """The line crosses each region's border twice, unless the region is the whole grid."""

    fault = "the loop would miss a region, or visit it twice"

    def encode(self, encoder: Encoder) -> None:
        exits, regions = track(encoder).exits, encoder.puzzle.regions or {}
        gates: dict[int, list[int]] = {}
        for a, b in encoder.grid.pairs:
            if regions[a] != regions[b]:
                gate = exits[a].e if a[0] == b[0] else exits[a].s
                gates.setdefault(regions[a], []).append(gate)
                gates.setdefault(regions[b], []).append(gate)
        for literals in gates.values():
            exactly(encoder.model, literals, 2)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = puzzle.regions or {}
        crossings = Counter(
            regions[cell]
            for cell, sides in loop_cells(solution).items()
            for side in sides
            if regions.get(beside(cell, side)) != regions[cell]
        )
        every = set(regions.values())
        return len(every) == 1 or all(crossings[region] == 2 for region in every)


class NoBareBorder(Condition):
    fault = "two neighbours across a region border would both be off the loop"

    def encode(self, encoder: Encoder) -> None:
        on, regions = encoder.layer(~EMPTY), encoder.puzzle.regions or {}
        pairs = encoder.grid.pairs
        encoder.model.clauses += [(on[a], on[b]) for a, b in pairs if regions[a] != regions[b]]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        off, regions = EMPTY.cells(solution), puzzle.regions or {}
        near = puzzle.grid.neighbours
        return all(regions[a] == regions[b] for a in off for b in off.intersection(near[a]))


ONCE = rule("once", "The loop visits each outlined region exactly once.", OneVisitEach())
COUNT = rule("count", "A number counts the cells of its region on the loop.", InRoom(~EMPTY))
BORDERS = rule(
    "borders",
    "Where two cells share an edge across a region border, at least one is on the loop.",
    NoBareBorder(),
)


def _by_cells_left_out(encoder: Encoder) -> None:
    off = encoder.made[EMPTY] = new_layer(encoder.model, encoder.grid)
    encoder.made[track] = centre_loops(encoder.model, encoder.grid, off)


def _one_way_round(encoder: Encoder) -> None:
    visits_once(encoder.model, encoder.grid, track(encoder), encoder.puzzle.regions or {})


COUNTRY_ROAD = Genre(
    name="country-road",
    title="Country Road",
    aliases=("country",),
    credit="First published by Nikoli.",
    rules=(ONE_LOOP, ONCE, COUNT, BORDERS),
    shortcuts=(
        Shortcut(_by_cells_left_out, early=True),
        Shortcut(_one_way_round, replaces=ONCE.conditions),
    ),
    examples=(
        Example(
            "6 . . . 2\n. . . . .\n. . . . .\n2 4 . . .\n. . . . .",
            "A A B B C\nA A B C C\nA A B C C\nD E E E C\nD E E E C",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=partial(room_number_flaws, least=1),
    tidy=in_first_cells,
    form=CENTRE_LOOP,
    key=KeyKind.LOOP,
    look=Look(GridLines.DASHED, cornered=True),
    puzzlink=PuzzLink(
        ("country",),
        NumberedRooms(labelled=("pzprv3", "pzprv3.1")),
        variant_flags={"e": "the loop may leave regions out"},
    ),
    penpa_tags=("country road",),
    true_clues=true_room_numbers,
    recipe=Recipe(Rooms(patches), clues=8, refinements=2, pace=0.7, efforts=(290, 420)),
)
