"""Regions whose area lies between their two numbers, as in Araf."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.forms.partition import Partition, regions_in
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Numeric, Offer, Snag, Watch
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.grid import Cell, Solution
from genres.kit.rules.areas import CluesEach
from genres.kit.rules.pairing import Pairing
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import add_up, at_most_one, reaches
from genres.kit.sat.constraints.flood import Members, distances, join_up
from genres.kit.sat.constraints.owners import joined_to, one_owner_each, walled_in
from genres.kit.sat.model import FALSE, TRUE

_MOST_STEPS = 20_000
"""Past this many cells times steps, a region is joined up lazily, which is far slower."""
_CLOSE_BY = 5


class AreaBetween(Numeric):
    """Each region is grown from its larger number, which bounds how far it can reach."""

    uses = SolvedBy("a division into regions", (Partition,)), Number

    def takes(self, reading: Reading) -> bool:
        return not reading.lettered  # A letter for a bound could not be deciphered.

    @property
    def presumes(self) -> list[Condition]:
        return [CluesEach(2)]

    def encode(self, encoder: Encoder) -> None:
        model, numbers, cells = encoder.model, _circles(encoder.puzzle), len(encoder.grid.cells)
        meanings = {
            cell: encoder.meanings((None, cell), number, _most(encoder.puzzle))
            for cell, number in numbers.items()
            if number is not None
        }
        below = {c: min(meanings[c], default=cells) if c in meanings else 0 for c in numbers}
        above = {c: max(meanings[c], default=0) if c in meanings else cells + 1 for c in numbers}
        switched = CluesEach(2) not in encoder.certain
        others = [] if switched else sorted(below.values())[: max(0, len(below) // 2 - 1)]
        room = cells - sum(max(2, number + 1) for number in others)
        regions = {
            cell: _region(encoder, cell, min(above[cell] - 1, room), below) for cell in above
        }
        if switched:
            _owned_where_read(encoder, meanings, regions)
        else:
            one_owner_each(model, encoder.grid.cells, regions.values())

        limit = max((number + 1 for own in meanings.values() for number in own), default=0)
        areas = {
            cell: add_up(model, [[member] for member in members.values()], min(above[cell], limit))
            for cell, members in regions.items()
        }
        for cell, own in model.each(meanings):
            for (number, meant), (larger, members) in product(own.items(), regions.items()):
                if larger == cell and members:
                    model.add(-meant, -members[cell], -reaches(areas[cell], number))
                elif cell in members:
                    model.add(-meant, -members[cell], reaches(areas[larger], number + 1))

    def snags(self, encoder: Encoder) -> Iterator[Snag | Watch] | None:
        literal = encoder.puzzle.reading is LITERALLY
        return Pairing(encoder, CluesEach(2), self).snags() if literal else None

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        numbers, most = _circles(puzzle), _most(puzzle)
        for pair, area in _pairs(puzzle, solution):
            said = tuple(numbers[cell] for cell in pair)
            meant = [
                (area - 1, area + 1) if n is None else puzzle.reading.meanings(n, most)
                for n in said
            ]
            yield said, {(a, b) for a, b in product(*meant) if min(a, b) < area < max(a, b)}

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        """The numbers that leave the area least room."""
        numbers = _circles(puzzle)
        for pair, area in _pairs(puzzle, solution):
            smaller, larger = sorted(
                pair, key=lambda c: area if numbers[c] is None else numbers[c] or 0
            )
            yield from ((smaller, Number(area - 1)), (larger, Number(area + 1)))

    def refute(self, puzzle: Givens) -> str | None:
        numbers, cells = list(_circles(puzzle).values()), len(puzzle.grid.cells)
        half, odd = divmod(len(numbers), 2)
        if odd:
            return f"its {len(numbers)} circles cannot pair off"
        least = sum(max(2, n + 1) for n in sorted(n or 0 for n in numbers)[:half])
        most = sum(sorted(cells if n is None else n - 1 for n in numbers)[half:])
        if least > cells:
            return f"its regions need {least} cells, and the grid has {cells}"
        return f"its regions cannot fill the grid's {cells} cells" if most < cells else None

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        """A new pair takes two cells from the region that it stands in."""
        for solution in solutions:
            region = regions_in(solution)[solution[cell]]
            old = [own for own in region if own in puzzle.clues]
            shrunk = {old[0]: Number(len(region) - 3), old[1]: Number(len(region) - 1)}
            for near in puzzle.grid.neighbours[cell]:
                if near in region and near not in old and len(region) > 3:
                    yield {cell: Number(1), near: Number(3), **shrunk}


def _region(encoder: Encoder, clue: Cell, most: int, below: Mapping[Cell, int]) -> Members:
    """The clue's region if it is the larger of two, and else no cell. It has up to `most` cells."""
    model, grid = encoder.model, encoder.grid
    blank = set(grid.cells).difference(below)
    nearby = distances(grid, [clue], blank, most - 2)
    partners = {
        near
        for cell in nearby
        for near in grid.neighbours[cell]
        if near != clue and below.get(near, most) < most
    }
    if most < 2 or not partners:
        return {}
    distance = distances(grid, [clue], blank | partners, most - 1)
    members = dict(zip(reversed(distance), model.vars(len(distance)), strict=True))
    model.clauses += [(-member, members[clue]) for member in members.values()]
    others = [members[cell] for cell in sorted(partners)]
    model.add(-members[clue], *others)
    at_most_one(model, others)
    walled_in(model, division(encoder), members)
    if len(distance) * most <= _MOST_STEPS:
        join_up(model, grid, members, distance, most - 1, stride=2)
    else:
        joined_to(model, grid, clue, members)
    return dict(sorted(members.items()))


def _owned_where_read(
    encoder: Encoder, numbered: Mapping[Cell, object], regions: Mapping[Cell, Members]
) -> None:
    """Behind a switch a number may read as `?`, and then its region may have no members.

    Two circles that are joined need only their own numbers. A `?` could reach any cell, so that
    every cell has an owner needs them all.
    """
    model, read = encoder.model, dict.fromkeys(regions, TRUE)
    for cell, _ in model.each(numbered):
        read[cell] = model.var()
        model.add(read[cell])
    for clue in regions:
        partners = _joined_nearby(encoder, clue)
        at_most_one(model, list(partners.values()))
        for other, joined in partners.items():
            either = regions[clue].get(other, FALSE), regions[other].get(clue, FALSE)
            model.add(-read[clue], -read[other], -joined, *either)
    all_read = -model.any_of(FALSE, *[-literal for literal in read.values()])
    for cell, walls in division(encoder).walls.items():
        model.add(FALSE, *[-wall for wall in walls.values()])
        owners = tuple(members[cell] for members in regions.values() if cell in members)
        model.add(-all_read, *owners)
        at_most_one(model, owners)


def _joined_nearby(encoder: Encoder, clue: Cell) -> dict[Cell, int]:
    """For the circles close by, a literal that holds if no wall cuts a short way there."""
    model, clues, walls = encoder.model, encoder.puzzle.clues, division(encoder).walls
    way = distances(encoder.grid, [clue], set(walls).difference(clues), _CLOSE_BY)
    joined = {clue: TRUE}
    for cell in way:
        for near, wall in walls[cell].items():
            if near != clue and (near in way or near in clues):
                model.add(-joined[cell], wall, joined.setdefault(near, model.var()))
    return {cell: literal for cell, literal in joined.items() if cell not in way}


def _circles(puzzle: Givens) -> dict[Cell, int | None]:
    """Any other clue is as good as a `?`."""
    return dict.fromkeys(puzzle.clues) | puzzle.numbers


def _most(puzzle: Givens) -> int:
    """Past the area of the grid all numbers say the same."""
    return len(puzzle.grid.cells) + 1


def _pairs(puzzle: Givens, solution: Solution) -> list[tuple[list[Cell], int]]:
    """The clues and the area of each region that has two."""
    areas, held = Counter(solution.values()), dict[str, list[Cell]]()
    for cell in puzzle.clues:
        held.setdefault(solution[cell], []).append(cell)
    return [(pair, areas[region]) for region, pair in held.items() if len(pair) == 2]


RULES.word("each region's size is between its two numbers", AreaBetween(), "It equals neither.")
