"""Regions that are a white part and a grey part of one shape. Sets of cells are bits here."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from genres.kit.grid import Cell
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause, Model

_SMALL = 3
"""Parts up to this size are paired off beforehand, and larger ones as guesses show them."""
_MOST_LISTED = 1000
"""A number with more shapes than this is left to the guesses too."""
_LARGEST = 30
"""And so is any larger number."""


class Twins:
    def __init__(
        self, model: Model, division: Division, grey: Collection[Cell], sizes: Mapping[Cell, int]
    ) -> None:
        """`sizes` are those that some cells' parts are known to have."""
        self.model, self.division, self.sizes = model, division, sizes
        self.board = board = bitboard(division.grid)
        cells = board.of(division.cells)
        self.colours = cells & ~board.of(grey), cells & board.of(grey)
        self.sides = {
            board.bit[cell]: [(board.bit[n], wall) for n, wall in walls.items() if wall != TRUE]
            for cell, walls in division.walls.items()
        }
        self.numbered = board.of(sizes)
        self.sized = {n: board.of(c for c in sizes if sizes[c] == n) for n in {*sizes.values()}}
        self.parts: dict[int, int] = {}
        self.picks: dict[int, int] = {}
        for size in range(1, _SMALL + 1):
            for seed in _bits(cells & ~self.numbered):
                own = self._colours(seed)[0] & ~self.numbered & -seed
                for part in self._grown(seed, size, own):
                    model.add(-self._part(part), *self._picks(part))
        model.lazy.append(self._cuts)

    def list_parts(self, cell: Cell, size: int) -> bool:
        """Gives the cell a part of this size, unless there are too many to choose from."""
        seed = self.board.bit[cell]
        room = self._room(self._colours(seed)[0], size)
        if size > _LARGEST:
            return False
        listed = list(islice(self._grown(seed, size, room), _MOST_LISTED))
        if len(listed) == _MOST_LISTED:
            return False
        chosen = [FALSE]
        for part in listed:
            if picks := self._picks(part):
                chosen.append(self._part(part))
                self.model.add(-chosen[-1], *picks)
        self.model.add(*chosen)
        return True

    def _colours(self, bits: int) -> tuple[int, int]:
        """The cells of its colour, and those of the other."""
        white, grey = self.colours
        return (grey, white) if bits & grey else (white, grey)

    def _room(self, bits: int, size: int) -> int:
        return bits & ~self.numbered | bits & self.sized.get(size, 0)

    def _grown(self, part: int, size: int, room: int) -> Iterator[int]:
        """Each way to grow it to that size."""
        if part.bit_count() >= size:
            yield from [part] * (part.bit_count() == size)
            return
        for cell in _bits(self.board.around(part) & room):
            if self.board.flood(part, room | part).bit_count() < size:
                return
            yield from self._grown(part | cell, size, room)
            room &= ~cell

    def _poses(self, cells: list[int]) -> Iterator[list[int]]:
        """The steps in bits from the first cell to each, turned and mirrored every way."""
        stride = self.board.stride
        top, left = divmod(cells[0].bit_length() - 1, stride)
        places = [divmod(cell.bit_length() - 1, stride) for cell in cells]
        for a, b in (stride, 1), (stride, -1), (1, stride), (-1, stride):
            steps = [(row - top) * a + (col - left) * b for row, col in places]
            yield steps
            yield [-step for step in steps]

    def _twins(self, part: int) -> set[int]:
        """The sets of the other colour that have its shape, and share an edge with it."""
        size, found = part.bit_count(), set[int]()
        if part != self._room(part, size):
            return found
        room = self._room(self._colours(part)[1], size)
        rim = self.board.around(part) & room
        for steps in self._poses([*_bits(part)]) if rim else ():
            starts, touching, least = room, 0, min(steps)
            for step in steps:
                starts &= room >> step if step > 0 else room << -step
                touching |= rim >> step if step > 0 else rim << -step
            if starts := starts & touching:
                pose = sum(1 << step - least for step in steps)
                found.update(pose * start >> -least for start in _bits(starts))
        return found

    def _walls(self, bits: int, among: int) -> list[int]:
        """What holds if no wall parts the set, and walls close it off from those other cells."""
        return [
            -wall if near & bits else wall
            for cell in _bits(bits)
            for near, wall in self.sides[cell]
            if near & among and (near > cell or not near & bits)
        ]

    def _part(self, part: int) -> int:
        if part not in self.parts:
            walls = self._walls(part, self._colours(part)[0])
            self.parts[part] = -self.model.any_of(FALSE, *[-wall for wall in walls])
        return self.parts[part]

    def _picks(self, part: int) -> list[int]:
        """For each of its twins, a literal that makes the two a region."""
        model, found = self.model, []
        for twin in self._twins(part):
            if (region := part | twin) not in self.picks:
                pick = self.picks[region] = model.var()
                across = [
                    -wall if near & region else wall
                    for half in (part, twin)
                    for other in [self._colours(half)[1]]
                    for cell in _bits(half)
                    for near, wall in self.sides[cell]
                    if near & other
                ]
                model.clauses += [(-pick, n) for n in (self._part(part), self._part(twin), *across)]
            found.append(self.picks[region])
        return found

    def _cuts(self, holds: Assignment) -> Iterator[Clause]:
        board, (white, grey) = self.board, self.colours
        for first, cells in self.division.regions(holds).items():
            if first != cells[0]:
                continue
            region = board.of(cells)
            parts = [*board.groups(region & white), *board.groups(region & grey)]
            if len(parts) == 2 and parts[1] in self._twins(parts[0]):
                continue
            if (region & white).bit_count() != (region & grey).bit_count():
                yield [FALSE, *[-wall for wall in self._walls(region, ~region)]]
            for part in parts:
                yield self._cut(part, holds)

    def _cut(self, part: int, holds: Assignment) -> Clause:
        """Some of it fits nowhere, or else it needs what each of its twins now lacks."""
        own, room = self._colours(part)
        cells, seen = [part & -part], part & -part
        for cell in cells:
            cells += (new := [*_bits(self.board.around(cell) & part & ~seen)])
            seen |= sum(new)
        most = 0
        for steps in self._poses(cells):
            starts = room
            for count, step in enumerate(steps, 1):
                if not (starts := starts & (room >> step if step > 0 else room << -step)):
                    break
                most = max(most, count)
        if most < len(cells):
            some = sum(cells[: most + 1])
            return [FALSE, *[-wall for wall in self._walls(some, some)]]
        lacks = (
            next((wall for wall in self._walls(part | twin, -1) if wall not in holds), TRUE)
            for twin in self._twins(part)
        )
        return [FALSE, *[-wall for wall in self._walls(part, own)], *lacks]


def _bits(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest
