"""What a loop does in the regions: how often it comes, how long it stays, and what it takes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice

from genres.kit.declaring.checks import beside, loop_cells
from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.loop import CentreLoop, track
from genres.kit.declaring.needs import Feature, Need
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.declaring.tracks import joined
from genres.kit.givens.clues import Clue, Mark, Symbol
from genres.kit.givens.given import Givens
from genres.kit.givens.lights import Sky
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped
from genres.kit.rules.coverage import Fills
from genres.kit.rules.loops import OneLoop
from genres.kit.rules.places import ROOMS, InRoom
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import CLUES, COUNTS, RULES, Clues, HowMany, Scene
from genres.kit.sat.constraints.counting import count_in, exactly
from genres.kit.sat.constraints.visits import stays, visits_once
from genres.kit.sat.model import FALSE


def _regions(puzzle: Givens) -> Mapping[Cell, int]:
    """A hole is in none."""
    return {cell: n for cell, n in (puzzle.regions or {}).items() if cell not in puzzle.holes}


@shared
def _gates(encoder: Encoder) -> Mapping[int, Sequence[int]]:
    """For each region, the steps across its border."""
    regions = encoder.puzzle.regions or {}
    gates: dict[int, list[int]] = {region: [] for region in regions.values()}
    loop = track(encoder)
    for a, b in encoder.grid.pairs:
        if regions[a] != regions[b]:
            gates[regions[a]].append(gate := loop.between(a, b))
            gates[regions[b]].append(gate)
    return gates


def _crossings(puzzle: Givens, solution: Solution) -> Iterator[tuple[int, int]]:
    """Each step across a border, both ways: the region that it leaves, and the one it enters."""
    regions = puzzle.regions or {}
    for cell, sides in loop_cells(solution).items():
        beyond = (regions[beside(cell, side)] for side in sides)
        yield from ((regions[cell], other) for other in beyond if other != regions[cell])


class Visits(Condition):
    """The line crosses each region's border twice a visit. A region that is all has just one."""

    amount: HowMany
    fault = "the loop would visit a region too often, or too seldom"
    uses = BY_LOOP, Feature.REGIONS
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        every = dict.fromkeys(_regions(encoder.puzzle).values())
        if len(every) == 1 and not self.amount.allows(encoder.puzzle, 1):
            encoder.model.add(FALSE)
        for gates in map(_gates(encoder).__getitem__, every) if len(every) > 1 else ():
            visits = self.amount.up_to(encoder.puzzle, len(gates))
            count_in(encoder.model, gates, [2 * n for n in visits])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        every = set(_regions(puzzle).values())
        crossings = Counter(region for region, _ in _crossings(puzzle, solution))
        counts = {crossings[region] // 2 if len(every) > 1 else 1 for region in every}
        return all(self.amount.allows(puzzle, count) for count in counts)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_one_way_round, replaces=(Visits(HowMany.just(1)),), takes_holes=True)


def _one_way_round(encoder: Encoder) -> None:
    if len({*(regions := _regions(encoder.puzzle)).values()}) > 1:
        visits_once(encoder.model, track(encoder), regions)


class Entries(Scoped):
    """How often the loop comes into its region from another."""

    uses = (BY_LOOP,)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        exactly(encoder.model, _gates(encoder)[(encoder.puzzle.regions or {})[place]], 2 * number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        crossings = Counter(region for region, _ in _crossings(puzzle, solution))
        return ((place, crossings[(puzzle.regions or {})[place]] // 2) for place in places)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(len(self.scope(puzzle, place)) + 1)


class LongestVisit(Scoped):
    """In cells."""

    loop: OneLoop
    meaning = "counts cells of its region"
    clue_fault = "would not be its region's longest visit"

    @property
    def presumes(self) -> list[Condition]:
        return [self.loop]

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(len(self.scope(puzzle, place)) + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, puzzle, exits = encoder.model, encoder.puzzle, track(encoder).exits
        room, gates = self.scope(puzzle, place), _gates(encoder)[(puzzle.regions or {})[place]]
        if number > len(room):
            model.add(FALSE)
        elif Fills() in encoder.certain and self._must_leave(puzzle, room):
            self._passing(encoder, place, number)
        else:
            with model.only_if(left := model.any_of(FALSE, *gates)):
                self._passing(encoder, place, number)
            exactly(model, [model.any_of(*exits[cell]) for cell in room], number, -left)

    @staticmethod
    def _must_leave(puzzle: Givens, room: Sequence[Cell]) -> bool:
        plain = not puzzle.holes and type(puzzle.form) is CentreLoop
        return plain and len(room) < len(puzzle.grid.cells)

    def _passing(self, encoder: Encoder, place: Cell, number: int) -> None:
        """Where the loop crosses the region's border."""
        model, room = encoder.model, self.scope(encoder.puzzle, place)
        longer = encoder.once((stays, room[0]), lambda: stays(model, track(encoder), {*room}))
        found = encoder.once((LongestVisit, room[0]), list[list[int]])
        with model.always():
            found += islice(longer, max(0, number - len(found)))
        if number:
            model.clauses += [(-literal,) for literal in found[number - 1]]
        if number != 1:
            model.add(FALSE, *(found[number - 2] if number else ()))

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        loop = loop_cells(solution)
        for place in places:
            left, longest = loop.keys() & self.scope(puzzle, place), 0
            while left:
                left -= (visit := joined(loop, min(left), left))
                longest = max(longest, len(visit))
            yield place, longest


class _OfTwoKinds(Condition):
    kinds: tuple[Symbol, Symbol]
    takes_holes = counts_clues = True

    @property
    def needs(self) -> list[Need]:
        return [BY_LOOP, Feature.REGIONS, *self.kinds]

    def _takes_first(self, encoder: Encoder) -> Mapping[int, int]:
        """For each region."""
        regions = dict.fromkeys((encoder.puzzle.regions or {}).values())
        name = _OfTwoKinds, self.kinds
        return encoder.once(name, lambda: {region: encoder.model.var() for region in regions})

    def _taken(self, puzzle: Givens, solution: Solution) -> dict[int, Clue]:
        """For each region where the loop passes such a clue, one of them."""
        regions, loop = puzzle.regions or {}, loop_cells(solution)
        passed = ((cell, clue) for cell, clue in puzzle.clues.items() if cell in loop)
        return {regions[cell]: clue for cell, clue in passed if clue in self.kinds}


class OneKind(_OfTwoKinds):
    """In each region the loop takes all the clues of one kind, at least one, and not the others."""

    clue_fault = "would have the wrong marks on the loop"

    def encode(self, encoder: Encoder) -> None:
        model, puzzle, exits = encoder.model, encoder.puzzle, track(encoder).exits
        for room in ROOMS.each(encoder):
            first = self._takes_first(encoder)[(puzzle.regions or {})[room[0]]]
            for kind, taken in zip(self.kinds, (first, -first), strict=True):
                if not (own := [cell for cell in room if puzzle.clues.get(cell) is kind]):
                    model.add(-taken)
                for n, s, e, w in map(exits.__getitem__, own):
                    model.clauses += (taken, -n), (taken, -s), (taken, -e), (taken, -w)
                    model.clauses += [(-taken, *three) for three in combinations((n, s, e, w), 3)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop, clues = loop_cells(solution), puzzle.clues
        for room in ROOMS.of(puzzle):
            marks = [{cell for cell in room if clues.get(cell) is kind} for kind in self.kinds]
            if not (passed := loop.keys() & set().union(*marks)) or passed not in marks:
                return False
        return True

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        """In a region with no marks yet, the kind that the region before it does not take."""
        taken, loop = self._taken(puzzle, solution), loop_cells(solution)
        crossings, other = (
            [*_crossings(puzzle, solution)],
            dict[Clue, Clue](zip(self.kinds, self.kinds[::-1], strict=True)),
        )
        todo = [*taken] or [region for region, _ in crossings[:1]]
        for region in todo:
            kind = other[taken.setdefault(region, self.kinds[0])]
            for onward in (end for start, end in crossings if start == region and end not in taken):
                taken[onward] = kind
                todo.append(onward)
        for cell, region in _regions(puzzle).items():
            if region in taken:
                yield cell, taken[region] if cell in loop else other[taken[region]]

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        true = set(self.offers(puzzle, solution))
        own = {o for o in offers if o[1] in self.kinds or puzzle.clues.get(o[0]) in self.kinds}
        return [offer for offer in offers if offer in true or offer not in own]


class Alternates(_OfTwoKinds):
    """The kind that it takes changes at each border."""

    fault = "the loop would take the same kind in two regions running"

    @property
    def presumes(self) -> list[Condition]:
        return [OneKind(self.kinds)]

    def encode(self, encoder: Encoder) -> None:
        first, regions = self._takes_first(encoder), encoder.puzzle.regions or {}
        for a, b in encoder.grid.pairs:
            if (one := first[regions[a]]) != (other := first[regions[b]]):
                link = track(encoder).between(a, b)
                encoder.model.clauses += (-link, one, other), (-link, -one, -other)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        taken = self._taken(puzzle, solution)
        return not any(
            a in taken and taken[a] is taken.get(b) for a, b in _crossings(puzzle, solution)
        )

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        return offers  # What it presumes lets no region change its kind.


def _two_kinds(*clues: Clues) -> tuple[Symbol, Symbol]:
    kinds = {each.kind for each in clues if isinstance(each.kind, Symbol)} - {Mark.SHADED}
    if len(kinds) != 2:
        raise MisfitError("name two kinds of mark, such as moons and suns")
    first, second = sorted(kinds, key=str)
    return first, second


_VISIT = "A visit is an unbroken stretch of the loop in one region."


@COUNTS.phrase("the cells in the [loop's] longest visit to its region", note=_VISIT)
def _longest_visit(scene: Scene) -> list[Counting]:
    return [LongestVisit(InRoom(), OneLoop(or_none=scene.has(OneLoop(or_none=True))))]


COUNTS.word("the times that the loop enters its region", [Entries(InRoom())])
RULES.add("the loop visits each [outlined] region {how_many} times", Visits)
RULES.word("the loop visits each [outlined] region once", Visits(HowMany.just(1)))
RULES.word("the loop visits each [outlined] region twice", Visits(HowMany.just(2)))
CLUES.word("suns", Clues(Sky.SUN))
CLUES.word("moons", Clues(Sky.MOON))
RULES.add(
    "in each region the loop takes [either] all the {clues} or all the {clues}",
    lambda *clues: OneKind(_two_kinds(*clues)),
    "It takes at least one, and none of the other kind.",
)
RULES.add(
    "the loop changes between {clues} and {clues} at each [region] border",
    lambda *clues: Alternates(_two_kinds(*clues)),
)
