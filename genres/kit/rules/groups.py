"""Groups of one colour, and the regions of a division: what each must be like, and hold."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import combinations
from math import prod

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.needs import Feature, Need, Term
from genres.kit.declaring.parts.bank import BANK
from genres.kit.declaring.rule import Condition, Numeric, Offer, Shortcut
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.polyominoes import Polyomino, canonical, polyominoes, pushed
from genres.kit.rules.areas import CluesEach, Rectangles, areas_of
from genres.kit.rules.cells import OneClueEach, ReachesEdge
from genres.kit.rules.oblongs import NoOblongs, Oblongs
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import RULES, Clues, HowMany, Meaning, Scene
from genres.kit.sat.constraints.counting import add_up, count_in, reaches
from genres.kit.sat.constraints.drainage import drains
from genres.kit.sat.constraints.grouping import Grouping
from genres.kit.sat.constraints.shading import Layer, corners, in_lines, none_alone, opposite
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause

_MOST_LISTED = 5
"""Up to this size, each place of each shape gets a variable."""
_MOST_BARRED = 3
"""Up to this size, a shape that will not do is ruled out beforehand."""


class Clusters(Term):
    def of(self, puzzle: Givens, solution: Solution) -> list[list[Cell]]:
        raise NotImplementedError

    def _grouping(self, encoder: Encoder) -> Grouping:
        raise NotImplementedError

    def grouping(self, encoder: Encoder) -> Grouping:
        return encoder.once(self, lambda: self._grouping(encoder))

    def largest(self, encoder: Encoder, seed: Cell) -> int:
        """The most cells that the rules surely allow the seed's group."""
        certain = (c for c in encoder.certain if isinstance(c, OfGroups) and c.groups == self)
        limits = (each.largest(encoder, seed) for each in certain)
        return min([len(encoder.grid.cells), *filter(None, limits)])


class Coloured(Clusters):
    state: State
    in_rooms: bool = False
    """A region's border ends a group."""

    @property
    def needs(self) -> list[Need]:
        return [*super().needs, *[Feature.REGIONS] * self.in_rooms]

    def of(self, puzzle: Givens, solution: Solution) -> list[list[Cell]]:
        cells = self.state.cells(solution)
        rooms = map(cells.intersection, puzzle.region_cells) if self.in_rooms else [cells]
        return [group for own in rooms for group in puzzle.grid.groups(own)]

    def _grouping(self, encoder: Encoder) -> Grouping:
        layer, rooms = encoder.layer(self.state), (self.in_rooms and encoder.puzzle.regions) or {}

        def link(cell: Cell, near: Cell) -> int:
            return layer[near] if rooms.get(cell) == rooms.get(near) else FALSE

        return Grouping(encoder.model, encoder.grid, layer, link)


class DrawnRegions(Clusters):
    """The regions that the solver draws."""

    uses = (BY_REGIONS,)

    def of(self, puzzle: Givens, solution: Solution) -> list[list[Cell]]:
        return areas_of(puzzle, solution)

    def _grouping(self, encoder: Encoder) -> Grouping:
        walls, inside = division(encoder).walls, division(encoder).inside
        return Grouping(encoder.model, encoder.grid, inside, lambda a, b: -walls[a][b])


class Trait(Term):
    """What a group's shape is like."""

    def fits(self, puzzle: Givens, cells: Collection[Cell]) -> bool:
        raise NotImplementedError

    def limit(self, puzzle: Givens) -> int | None:
        """No larger group fits."""
        return None

    def shapes(self, puzzle: Givens) -> Collection[Polyomino] | None:
        """All that fit, if they are few."""
        limit = self.limit(puzzle)
        if limit is None or limit > _MOST_LISTED:
            return None
        return [s for n in range(limit) for s in polyominoes(n + 1) if self.fits(puzzle, s)]


class Sized(Trait):
    amount: HowMany

    def fits(self, puzzle: Givens, cells: Collection[Cell]) -> bool:
        return self.amount.allows(puzzle, len(cells))

    def limit(self, puzzle: Givens) -> int | None:
        return self.amount.exact(puzzle) or self.amount.limit


class Outlined(Trait):
    test: Callable[[Polyomino], bool]
    wanted: bool = True

    def fits(self, puzzle: Givens, cells: Collection[Cell]) -> bool:
        return self.test(pushed(cells)) is self.wanted


def _extent(shape: Polyomino) -> tuple[int, int]:
    return shape[-1][0] + 1, max(col for _, col in shape) + 1


def is_rectangle(shape: Polyomino) -> bool:
    return prod(_extent(shape)) == len(shape)


def is_square(shape: Polyomino) -> bool:
    return max(_extent(shape)) ** 2 == len(shape)


def is_straight(shape: Polyomino) -> bool:
    return 1 in _extent(shape)


def is_symmetric(shape: Polyomino) -> bool:
    return pushed([(-row, -col) for row, col in shape]) == shape


UNBANKED = "the shapes would not match the bank"


class Banked(Trait):
    uses = (BANK,)

    def fits(self, puzzle: Givens, cells: Collection[Cell]) -> bool:
        return len(cells) <= (self.limit(puzzle) or 0) and canonical(cells) in self.shapes(puzzle)

    def limit(self, puzzle: Givens) -> int | None:
        return max(map(len, self.shapes(puzzle)), default=0)

    def shapes(self, puzzle: Givens) -> Collection[Polyomino]:
        return dict.fromkeys(BANK.of(puzzle) or ())


class OfGroups(Condition):
    groups: Clusters
    takes_holes = True

    def largest(self, encoder: Encoder, seed: Cell) -> int | None:
        """The most cells that it allows the seed's group."""
        return None


class EachGroup(OfGroups):
    trait: Trait
    fault = "a group would have the wrong size or shape"

    def __post_init__(self) -> None:
        if self.trait == Banked():
            vars(self)["fault"] = UNBANKED

    def largest(self, encoder: Encoder, seed: Cell) -> int | None:
        return self.trait.limit(encoder.puzzle)

    def largest_region(self, puzzle: Givens) -> int | None:
        return self.trait.limit(puzzle) if self.groups == DrawnRegions() else None

    def encode(self, encoder: Encoder) -> None:
        model, puzzle, grouping = encoder.model, encoder.puzzle, self.groups.grouping(encoder)
        if (shapes := self.trait.shapes(puzzle)) is not None:
            covers = {cell: [-literal] for cell, literal in grouping.inside.items()}
            for cells, placed in (each for s in shapes for each in grouping.placed(s).items()):
                for cell in cells:
                    covers[cell].append(placed)
            model.clauses += covers.values()
            return
        if self.trait in (Outlined(is_rectangle), Outlined(is_square), Outlined(is_straight)):
            self._no_inner_corners(grouping)
        for shape in (s for n in range(_MOST_BARRED) for s in polyominoes(n + 1)):
            if not self.trait.fits(puzzle, shape):
                model.clauses += map(grouping.is_not_group, grouping.places(shape))
        limit = self.trait.limit(puzzle)

        def cuts(holds: Assignment) -> Iterator[Clause]:
            for cells in grouping.groups(holds):
                if limit is not None and len(cells) > limit:
                    yield grouping.is_not_joined(cells[: limit + 1])
                elif not self.trait.fits(puzzle, cells):
                    yield grouping.is_not_group(cells)

        model.lazy.append(cuts)

    def labels(self, encoder: Encoder) -> Mapping[Cell, Mapping[Polyomino, int]]:
        """If the shapes are few: for each cell and each, a literal that says its group has it."""
        grouping, ways = self.groups.grouping(encoder), dict[Cell, dict[Polyomino, list[int]]]()
        for shape in self.trait.shapes(encoder.puzzle) or ():
            for cells, placed in grouping.placed(shape).items():
                for cell in cells:
                    ways.setdefault(cell, {}).setdefault(shape, []).append(placed)
        return {c: {s: encoder.model.any_of(*own) for s, own in ways[c].items()} for c in ways}

    def _no_inner_corners(self, grouping: Grouping) -> None:
        """A rectangle with three cells of a 2x2 block has the fourth."""
        for a, b, c, d in grouping.grid.squares:
            for corner, one, other, fourth in (
                (a, b, c, d),
                (b, a, d, c),
                (c, a, d, b),
                (d, b, c, a),
            ):
                links = grouping.links[corner]
                bent = -grouping.inside[corner], -links[one], -links[other]
                grouping.model.add(*bent, grouping.links[one][fourth])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(self.trait.fits(puzzle, cells) for cells in self.groups.of(puzzle, solution))


class Dominoes(Condition):
    """Each group has two cells."""

    state: State
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        grid, layer, clauses = encoder.grid, encoder.layer(self.state), encoder.model.clauses
        none_alone(encoder.model, grid, layer)
        # No three are joined, round a corner or in a line.
        others = opposite(layer)
        for three in combinations(corners(grid, list(others.values())), 3):
            clauses += zip(*three, strict=True)
        clauses += in_lines(grid, others, 3)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(len(group) == 2 for group in puzzle.grid.groups(self.state.cells(solution)))


class GroupsHold(OfGroups):
    """Each group has so many clues of a kind, or cells in a state."""

    amount: HowMany
    marks: Clues | State
    fault = "a group would hold too many, or too few"

    def __post_init__(self) -> None:
        vars(self)["counts_clues"] = isinstance(self.marks, Clues)

    def _marked(self, encoder: Encoder) -> Layer:
        if isinstance(self.marks, State):
            return {c: n for c, n in encoder.layer(self.marks).items() if n != FALSE}
        return dict.fromkeys(encoder.puzzle.cells_of(self.marks.kind), TRUE)

    def encode(self, encoder: Encoder) -> None:
        model, puzzle, grouping = encoder.model, encoder.puzzle, self.groups.grouping(encoder)
        marked, limit = self._marked(encoder), self.amount.limit
        if isinstance(self.marks, Clues):
            for seed in marked:
                if (most := self.groups.largest(encoder, seed)) < len(encoder.grid.cells):
                    held = [n for cell, n in grouping.round(seed, most).items() if cell in marked]
                    with model.only_if(grouping.inside[seed]):
                        count_in(model, held, self.amount.up_to(puzzle, len(held)))
        if not self.amount.allows(puzzle, 0) and isinstance(self.groups, Coloured):
            drains(model, encoder.grid, grouping.inside, marked)

        def cuts(holds: Assignment) -> Iterator[Clause]:
            for cells in grouping.groups(holds):
                own = [cell for cell in cells if marked.get(cell) in holds]
                if limit is not None and len(own) > limit:
                    joined = grouping.joining(own, limit + 1, holds)
                    yield [
                        *grouping.is_not_joined(joined),
                        *[-marked[c] for c in joined if c in own],
                    ]
                elif not self.amount.allows(puzzle, len(own)):
                    others = [-marked[c] if c in own else marked[c] for c in cells if c in marked]
                    yield [*grouping.is_not_group(cells), *others]

        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.marks
        marked = own.cells(solution) if isinstance(own, State) else set(puzzle.cells_of(own.kind))
        counts = {len(marked.intersection(cells)) for cells in self.groups.of(puzzle, solution)}
        return all(self.amount.allows(puzzle, count) for count in counts)

    def shortcuts(self) -> Iterator[Shortcut]:
        groups, lone = self.groups, (self.amount, self.marks) == (HowMany(0, 1), Clues())
        if lone and isinstance(groups, Coloured) and not groups.in_rooms:
            oblongs = Oblongs(groups.state)
            yield Shortcut(oblongs.keep_clues_apart, (oblongs,), replaces=(self,))

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        if not self.counts_clues:
            return offers
        return [
            o
            for o in offers
            if self.holds(puzzle.with_clues({**puzzle.clues, o[0]: o[1]}), solution)
        ]


def _least(number: int | None) -> int:
    return 1 if number is None else number


class SizeIsSum(OfGroups, Numeric):
    """A group's numbers, if it has any, add up to its size. A `?` is 1 or more."""

    uses = (Number,)
    clue_fault = "would be in a group whose numbers do not add up to its size"
    counts_clues = True

    def takes(self, reading: Reading) -> bool:
        return False

    def largest(self, encoder: Encoder, seed: Cell) -> int | None:
        numbers = encoder.puzzle.numbers
        if None in numbers.values() or seed not in numbers:
            return None
        holding = (
            c for c in encoder.certain if isinstance(c, GroupsHold) and c.groups == self.groups
        )
        limits = [c.amount.limit for c in holding if c.marks in (Clues(), Clues(Number))]
        partners = min([len(numbers), *filter(None, limits)]) - 1
        others = sorted((n or 0 for cell, n in numbers.items() if cell != seed), reverse=True)
        return (numbers[seed] or 0) + sum(others[:partners])

    def encode(self, encoder: Encoder) -> None:
        model, numbers, grouping = (
            encoder.model,
            encoder.puzzle.numbers,
            self.groups.grouping(encoder),
        )
        for seed in numbers:
            most = self.groups.largest(encoder, seed)
            members = grouping.round(seed, most)
            own = {members[cell]: numbers[cell] for cell in members if cell in numbers}
            size = add_up(model, [[member] for member in members.values()], most + 1)
            total = add_up(model, [[n] * min(_least(own[n]), most + 1) for n in own], most + 1)
            free = [member for member, number in own.items() if number is None]
            for n in range(1, most + 2):
                a, b = reaches(size, n), reaches(total, n)
                model.clauses += (*free, -a, b), (a, -b)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        numbers = puzzle.numbers
        for cells in self.groups.of(puzzle, solution):
            own = [numbers[cell] for cell in cells if cell in numbers]
            spare = len(cells) - sum(map(_least, own))
            if own and (spare < 0 or (spare and None not in own)):
                return False
        return True

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        """What the other numbers of its group leave."""
        numbers = puzzle.numbers
        for cells in self.groups.of(puzzle, solution):
            total = sum(_least(numbers.get(cell, 0)) for cell in cells)
            for cell in cells:
                if (left := len(cells) - total + _least(numbers.get(cell, 0))) > 0:
                    yield cell, Number(left)


GROUPS = Vocabulary[Clusters]("groups", "Which groups")
TRAITS = Vocabulary[Trait]("shape", "What a group is")
GROUPS.add("{cells} (group|area)", Coloured)
GROUPS.add("(group|area) of {cells}", Coloured)
GROUPS.add(
    "{cells} piece",
    partial(Coloured, in_rooms=True),
    "A piece is a connected group within one outlined region.",
)


GROUPS.add(
    "island",
    lambda scene: Coloured(scene.state("unshaded")),
    "An island is a group of unshaded cells.",
    in_scene=True,
)


@GROUPS.phrase("region")
def _drawn(scene: Scene) -> Clusters:
    if not scene.solved_by(*BY_REGIONS.forms):
        raise MisfitError("the solver draws no regions here")
    return DrawnRegions()


SIZES = {"dominoes": 2, "trominoes": 3, "tetrominoes": 4, "pentominoes": 5, "hexominoes": 6}
for _name, _size in SIZES.items():
    TRAITS.word(_name, Sized(HowMany.just(_size)))
for _name, _test, _note in (
    ("a rectangle", is_rectangle, ""),
    ("a square", is_square, ""),
    ("straight", is_straight, "A straight group is one cell wide."),
    ("symmetric", is_symmetric, "A symmetric group looks the same after a half turn."),
):
    TRAITS.word(_name, Outlined(_test), _note)
    TRAITS.word(f"not {_name}", Outlined(_test, wanted=False), _note)
TRAITS.word("one of the shapes [in the bank]", Banked(), "Shapes may be turned or mirrored.")


_QUICKER: dict[Trait, Callable[[State], Condition]] = {
    Sized(HowMany.just(2)): Dominoes,
    Outlined(is_rectangle): Oblongs,
    Outlined(is_square): partial(Oblongs, square=True),
    Outlined(is_rectangle, wanted=False): NoOblongs,
}
OF_REGIONS: dict[Trait, Condition] = {Outlined(is_rectangle): Rectangles()}
"""The same for the regions of a division. Other modules add theirs."""


@RULES.phrase("each {groups} is {shape}")
def _each_group(scene: Scene, groups: Clusters, trait: Trait) -> Meaning:
    if groups == DrawnRegions() and trait in OF_REGIONS:
        return OF_REGIONS[trait]
    if isinstance(groups, Coloured) and not groups.in_rooms and trait in _QUICKER:
        return _QUICKER[trait](groups.state)
    return EachGroup(groups, trait)


@RULES.phrase("each {groups} has {how_many} cells")
def _each_sized(scene: Scene, groups: Clusters, amount: HowMany) -> Meaning:
    return _each_group(scene, groups, Sized(amount))


@RULES.phrase("each {groups} touches the edge [of the grid]")
def _touches_edge(scene: Scene, groups: Clusters) -> Meaning:
    if not isinstance(groups, Coloured) or groups.in_rooms:
        raise MisfitError("only a whole group of one colour can be made to touch the edge")
    return ReachesEdge(groups.state)


@RULES.phrase("each {groups} holds {how_many} {clues}", "each {groups} holds {how_many} {cells}")
def _holding(scene: Scene, groups: Clusters, amount: HowMany, marks: Clues | State) -> Meaning:
    if marks == Clues() and amount.least == amount.limit:
        if groups == DrawnRegions():
            return CluesEach(amount.least)
        if isinstance(groups, Coloured) and not groups.in_rooms and amount.least == 1:
            return OneClueEach(groups.state)
    return GroupsHold(groups, amount, marks)


RULES.add("the numbers in each {groups} add up to its size", SizeIsSum)
