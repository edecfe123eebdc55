"""Groups of one colour, and the regions of a division: what each must be like, and hold."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import combinations
from math import prod

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.needs import Feature, Need, Term
from genres.kit.declaring.parts.bank import BANK
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.polyominoes import Polyomino, canonical, polyominoes, pushed
from genres.kit.rules.areas import Rectangles, areas_of
from genres.kit.rules.cells import ReachesEdge
from genres.kit.rules.oblongs import NoOblongs, Oblongs
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import RULES, HowMany, Meaning, Scene
from genres.kit.sat.constraints.grouping import Grouping
from genres.kit.sat.constraints.shading import corners, in_lines, none_alone, opposite
from genres.kit.sat.model import FALSE, Assignment, Clause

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
