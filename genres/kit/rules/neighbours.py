"""How groups compare with each other, and how cells are cut into pieces."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, product
from typing import cast

from genres.kit.declaring.checks import is_connected
from genres.kit.declaring.encoder import SHADED, Encoder, State, shared
from genres.kit.declaring.needs import Feature
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.polyominoes import LETTERED, Polyomino, canonical, drawn_cells, polyominoes, poses
from genres.kit.rules.areas import EqualsApart, GivenSize, small_sizes
from genres.kit.rules.crowding import NoBlock
from genres.kit.rules.digits import Relation
from genres.kit.rules.groups import SIZES, Clusters, Coloured, EachGroup, OfGroups, Sized
from genres.kit.rules.places import ROOMS, Steps
from genres.kit.rules.quotas import Quota
from genres.kit.rules.words import RULES, HowMany, Meaning, Scene
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.pieces import one_piece, placements
from genres.kit.sat.constraints.shading import new_layer
from genres.kit.sat.model import FALSE, Assignment, Clause

Names = Mapping[Cell, Mapping[Hashable, int]]
"""For each cell and some sizes or shapes, a literal that holds if its group has that one."""


class Neighbours(OfGroups):
    """Clusters that share an edge have sizes so related, or with no relation, different shapes."""

    relation: Relation | None = None
    corners: bool = False
    """So do those that meet at a corner."""
    fault = "two neighbouring groups would be too alike"

    def _name(self, cells: Collection[Cell]) -> Hashable:
        return len(cells) if self.relation else canonical(cells)

    def _clash(self, one: Hashable, other: Hashable) -> bool:
        return not self.relation.allows(str(one), str(other)) if self.relation else one == other

    def _pairs(self, puzzle: Givens) -> list[Sequence[Cell]]:
        return [*(Steps(((1, -1), (1, 1))).of(puzzle) if self.corners else ()), *puzzle.grid.pairs]

    def _names(self, encoder: Encoder) -> Names:
        model, puzzle = encoder.model, encoder.puzzle
        if self.relation and {EqualsApart(), GivenSize()} <= set(encoder.certain):
            labels = small_sizes(encoder)
            numbers = GivenSize().given(puzzle).items()
            model.clauses += [(labels[cell][n],) for cell, n in numbers if n in labels[cell]]
            return cast("Names", labels)
        rules = (
            c for c in puzzle.conditions if isinstance(c, EachGroup) and c.groups == self.groups
        )
        ways: dict[Cell, dict[Hashable, list[int]]] = {cell: {} for cell in encoder.grid.cells}
        for cell, shapes in next(
            filter(None, (rule.labels(encoder) for rule in rules)), {}
        ).items():
            for shape, label in shapes.items():
                ways[cell].setdefault(len(shape) if self.relation else shape, []).append(label)
        return {c: {name: model.any_of(*own) for name, own in ways[c].items()} for c in ways}

    def encode(self, encoder: Encoder) -> None:
        model, grouping = encoder.model, self.groups.grouping(encoder)
        names, pairs = self._names(encoder), self._pairs(encoder.puzzle)
        for a, b in encoder.grid.pairs:
            link, first, second = grouping.links[a][b], names[a], names[b]
            if self.relation:
                clashes = (pair for pair in product(first, second) if self._clash(*pair))
            else:
                clashes = ((shape, shape) for shape in first if shape in second)
            model.clauses += [(-first[one], -second[other], link) for one, other in clashes]

        def cuts(holds: Assignment) -> Iterator[Clause]:
            group = {cell: cells for cells in grouping.groups(holds) for cell in cells}
            met = {
                (group[a][0], group[b][0]): (a, b) for a, b in pairs if a in group and b in group
            }
            for a, b in met.values():
                if group[a] is not group[b] and self._clash(*map(self._name, (group[a], group[b]))):
                    named = names[b].get(self._name(group[b]))
                    other = (
                        [-named] if named and named in holds else grouping.is_not_group(group[b])
                    )
                    yield [*grouping.is_not_group(group[a]), *other]

        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        groups = self.groups.of(puzzle, solution)
        names = [self._name(cells) for cells in groups]
        at = {cell: index for index, cells in enumerate(groups) for cell in cells}
        met = {(at[a], at[b]) for a, b in self._pairs(puzzle) if a in at and b in at}
        return not any(a != b and self._clash(names[a], names[b]) for a, b in met)


class AllDiffer(OfGroups):
    """No two groups anywhere have the same size, or the same shape."""

    by_shape: bool
    fault = "two groups would be alike"

    def _name(self, cells: Collection[Cell]) -> Hashable:
        return canonical(cells) if self.by_shape else len(cells)

    def encode(self, encoder: Encoder) -> None:
        model, grouping = encoder.model, self.groups.grouping(encoder)
        rules = (c for c in encoder.puzzle.conditions if isinstance(c, EachGroup))
        known = [
            s
            for c in rules
            if c.groups == self.groups
            for s in c.trait.shapes(encoder.puzzle) or ()
        ]
        alike: dict[Hashable, list[int]] = {}
        for shape in dict.fromkeys(known or [s for n in (1, 2, 3) for s in polyominoes(n)]):
            alike.setdefault(self._name(shape), []).extend(grouping.placed(shape).values())
        for literals in alike.values():
            at_most_one(model, literals)

        def cuts(holds: Assignment) -> Iterator[Clause]:
            first: dict[Hashable, list[Cell]] = {}
            for cells in grouping.groups(holds):
                if (other := first.setdefault(self._name(cells), cells)) is not cells:
                    yield [*grouping.is_not_group(cells), *grouping.is_not_group(other)]

        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        names = [self._name(cells) for cells in self.groups.of(puzzle, solution)]
        return len(set(names)) == len(names)


class CutInto(Condition):
    """The cells can be cut into pieces of one size. The cut is no part of the solution."""

    state: State
    size: int
    unlike: bool = False
    """Pieces of one shape share no edge."""
    fault = "the cells could not be cut into such pieces"
    is_vague = True
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        room = [cell for cell, literal in layer.items() if literal != FALSE]
        covers: dict[Cell, list[int]] = {cell: [] for cell in layer}
        for shape in polyominoes(self.size):
            alike = new_layer(model, grid)
            for cells in placements(grid, shape, room):
                pick = model.var()
                model.clauses += [(-pick, n) for cell in cells for n in (layer[cell], alike[cell])]
                for cell in cells:
                    covers[cell].append(pick)
                rim = {near for cell in cells for near in grid.neighbours[cell]}.difference(cells)
                model.clauses += [(-pick, -alike[near]) for near in sorted(rim) if self.unlike]
        for cell, picks in covers.items():
            model.add(-layer[cell], *picks)
            at_most_one(model, picks)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        groups = puzzle.grid.groups(self.state.cells(solution))
        return all(len(g) % self.size == 0 and self._cuts(puzzle.grid, set(g), {}) for g in groups)

    def _cuts(self, grid: Grid, left: set[Cell], taken: Mapping[Cell, Polyomino]) -> bool:
        if not left:
            return True
        row, col = min(left)
        for shape, pose in ((s, pose) for s in polyominoes(self.size) for pose in poses(s)):
            cells = {(row + down, col + right - pose[0][1]) for down, right in pose}
            if not cells <= left or any(len(g) % self.size for g in grid.groups(left - cells)):
                continue
            beside = {taken.get(near) for cell in cells for near in grid.neighbours[cell]}
            after = {**taken, **dict.fromkeys(cells, shape)}
            if not (self.unlike and shape in beside) and self._cuts(grid, left - cells, after):
                return True
        return False


class OneTetromino(Condition):
    """One in each region. It knows only the four that fill no 2x2 block."""

    clue_fault = "could not hold just one tetromino"
    is_vague = True
    uses = (Feature.REGIONS,)

    @property
    def presumes(self) -> list[Condition]:
        return [NoBlock(SHADED)]

    def encode(self, encoder: Encoder) -> None:
        model = encoder.model
        for first, region in model.each(encoder.puzzle.rooms):
            shapes = zip(_shapes_at(encoder)[first], _LITS, strict=True)
            pieces = [
                (n, cells) for n, s in shapes for cells in placements(encoder.grid, s, region)
            ]
            picks = one_piece(model, encoder.layer(SHADED), region, [cells for _, cells in pieces])
            model.clauses += [(-p, shape) for p, (shape, _) in zip(picks, pieces, strict=True)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return len(_tetrominoes(puzzle, solution)) == len(puzzle.region_cells)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cells in (cells for cells in puzzle.region_cells if len(cells) < 4):
            yield ROOMS.flaw(cells, "is too small for a tetromino: give it at least 4 cells")


_LITS = [canonical(drawn_cells(LETTERED[f"{letter}4"])) for letter in "LITS"]


@shared
def _shapes_at(encoder: Encoder) -> dict[Cell, range]:
    """For each cell and each shape, that its region holds that shape."""
    own = [(region, encoder.model.vars(len(_LITS))) for region in encoder.puzzle.region_cells]
    return {cell: shapes for region, shapes in own for cell in region}


class UnlikeNeighbours(Condition):
    @property
    def presumes(self) -> list[Condition]:
        return [OneTetromino()]

    def encode(self, encoder: Encoder) -> None:
        shaded, shapes = encoder.layer(SHADED), _shapes_at(encoder)
        for a, b in encoder.grid.pairs:
            if shapes[a] != shapes[b]:
                alike = zip(shapes[a], shapes[b], strict=True)
                encoder.model.clauses += [(-shaded[a], -shaded[b], -x, -y) for x, y in alike]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        alike: dict[object, list[Cell]] = {}
        for piece in _tetrominoes(puzzle, solution):
            alike.setdefault(_shape(piece), []).extend(piece)
        return all(len(g) == 4 for cells in alike.values() for g in puzzle.grid.groups(cells))


def _tetrominoes(puzzle: Givens, solution: Solution) -> list[set[Cell]]:
    pieces = map(SHADED.cells(solution).intersection, puzzle.region_cells)
    return [piece for piece in pieces if len(piece) == 4 and is_connected(puzzle.grid, piece)]


def _shape(piece: set[Cell]) -> tuple[int, ...]:
    """The distances between a tetromino's cells tell it from the others, however it lies."""
    return tuple(sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(piece, 2)))


_SIZE = Vocabulary[int]("polyominoes", "Shapes of one size")
for _name, _size in SIZES.items():
    _SIZE.word(_name, _size)
_TURNED = "Shapes are the same even if one is turned or mirrored."


@RULES.phrase(
    "each [outlined] region holds {n} {cells} {polyominoes}",
    note="Two in one region share no edge.",
)
def _pieces(scene: Scene, count: int, state: State, size: int) -> Meaning:
    if (
        (count, state, size) == (1, SHADED, 4)
        and scene.has(NoBlock(SHADED))
        and not scene.form.holes
    ):
        return OneTetromino()
    each = EachGroup(Coloured(state, in_rooms=True), Sized(HowMany.just(size)))
    return [Quota(ROOMS, HowMany.just(count * size), state), each]


@RULES.phrase("{groups} that share an edge differ in shape", note=_TURNED)
def _unlike(scene: Scene, groups: Clusters) -> Meaning:
    if isinstance(groups, Coloured) and not groups.in_rooms:
        raise MisfitError("two groups of one colour never share an edge; they may “touch”")
    tetrominoes = _pieces(Scene(scene.form), 1, SHADED, 4)
    lits = (
        scene.has(NoBlock(SHADED), *cast("list[Condition]", tetrominoes)) and not scene.form.holes
    )
    return UnlikeNeighbours() if lits and groups == Coloured(SHADED, True) else Neighbours(groups)


@RULES.phrase("the sizes of {groups} that share an edge {relation}")
def _sizes_related(scene: Scene, groups: Clusters, relation: Relation) -> Meaning:
    _unlike(scene, groups)
    return Neighbours(groups, relation)


RULES.add("{groups} that touch differ in shape", partial(Neighbours, corners=True), _TURNED)
RULES.add("the sizes of {groups} that touch {relation}", partial(Neighbours, corners=True))
RULES.add("no two {groups} have the same size", partial(AllDiffer, by_shape=False))
RULES.add("no two {groups} have the same shape", partial(AllDiffer, by_shape=True), _TURNED)
RULES.add("the {cells} can be cut into {polyominoes}", CutInto)
RULES.add(
    "the {cells} can be cut into {polyominoes} so that equal shapes share no edge",
    partial(CutInto, unlike=True),
    _TURNED,
)
