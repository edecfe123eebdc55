"""The rules that clauses leave out, as a person sees them on a half-filled board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.declaring.forms.facts import Between
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Snag, Watch
from genres.kit.explaining.formula import Cause, Formula, Switches
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, cell_name
from genres.kit.rules import loops
from genres.kit.rules.cells import Connected
from genres.kit.rules.sizes import GroupSize
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.connectivity import ConnectedCuts, EdgeCuts
from genres.kit.sat.model import Assignment
from genres.kit.shapes import edge_of

Join = Callable[[int, Assignment], Cause | None]
"""Gives a clause that fails, now that this literal is true."""


class Groups:
    """Cells that must join up, or reach the edge, and are walled in."""

    def __init__(self, switches: Switches, rule: ConnectedCuts | EdgeCuts) -> None:
        self.switches, self.layer, self.board = switches, rule.layer, bitboard(rule.grid)
        self.to_edge = isinstance(rule, EdgeCuts)
        self.absent = [-literal for literal in rule.layer.values()]
        self.watched = {*self.absent, *rule.layer.values()}

    def __call__(self, literal: int, true: Assignment) -> Cause | None:
        if literal not in self.watched:
            return None
        board = self.board
        inside = board.where(self.layer.values(), true)
        room = board.everything ^ board.where(self.absent, true)
        reached = board.flood(board.edge if self.to_edge else inside & -inside, room)
        if not (lost := inside & ~reached):
            return None
        apart = [board.flood(lost & -lost, room), *[reached] * (not self.to_edge)]
        wall = board.around(min(apart, key=int.bit_count))
        if not self.to_edge:
            wall &= board.around(
                board.flood(max(apart[::-1], key=int.bit_count), ~wall & board.everything)
            )
        near = board.around(wall)
        ends = [next(board.cells(inside & side & near or inside & side)) for side in apart]
        layer = self.layer
        return self.switches, [-layer[c] for c in ends] + [layer[c] for c in board.cells(wall)]


class EarlyLoop:
    """A loop that closes while some line is left out of it."""

    def __init__(self, switches: Switches, ends: dict[int, tuple[Cell, Cell]]) -> None:
        self.switches, self.ends = switches, ends
        self.at: dict[Cell, list[tuple[int, Cell]]] = {}
        for literal, (a, b) in ends.items():
            self.at.setdefault(a, []).append((literal, b))
            self.at.setdefault(b, []).append((literal, a))

    def __call__(self, literal: int, true: Assignment) -> Cause | None:
        if literal not in self.ends:
            return None
        (start, point), path = self.ends[literal], [literal]
        while point != start:
            onward = [way for way in self.at[point] if way[0] in true and way[0] != path[-1]]
            if len(onward) != 1:
                return None
            line, point = onward[0]
            path.append(line)
        left_out = next((line for line in self.ends if line in true and line not in path), None)
        return (self.switches, [-line for line in (*path, left_out)]) if left_out else None


class Sizes:
    """A number's group that grows too large, meets another number, or runs out of room."""

    def __init__(self, formula: Formula, size: GroupSize) -> None:
        puzzle = formula.puzzle
        self.size, self.board = size, bitboard(puzzle.grid)
        self.layer, self.colour = (
            formula.encoder.layer(size.state),
            puzzle.genre.form.colour(size.state),
        )
        self.absent = [-literal for literal in self.layer.values()]
        self.numbers = {c: number for c, number in size.numbers(puzzle).items() if number}

    def __call__(self, _: int, true: Assignment) -> Snag | None:
        board, layer = self.board, self.layer
        inside, outside = board.where(layer.values(), true), board.where(self.absent, true)
        groups = {c: board.flood(board.bit[c], inside) for c in self.numbers if layer[c] in true}
        for place, group in groups.items():
            if group.bit_count() > self.numbers[place]:
                return self._snag("{0} would count too many", [place], group)
            for other in groups:
                if groups[other] == group and self.numbers[other] != self.numbers[place]:
                    words = f"{{0}} and {{1}} would be in one {self.colour} region"
                    return self._snag(words, [place, other], group)
        cramped = (self._cramped(place, groups, outside) for place in groups)
        return next(filter(None, cramped), None)

    def _cramped(self, place: Cell, groups: Mapping[Cell, int], outside: int) -> Snag | None:
        board, number = self.board, self.numbers[place]
        if groups[place].bit_count() == number:
            return None
        rivals, barred = {}, outside
        for other, own in self.numbers.items():
            if own != number:
                rivals[other] = board.around(groups[other]) if other in groups else board.bit[other]
                barred |= rivals[other]
        room = board.flood(groups[place], board.everything & ~barred)
        if room.bit_count() >= number:
            return None
        rim = board.around(room)
        left, met, held = rim & ~outside, [], 0
        for other, cells in rivals.items():
            if cells & left:
                left, held = left & ~cells, held | groups.get(other, 0)
                met.append(other)
        words = f"{{0}} would have room for only {room.bit_count()} of its cells"
        if met:
            words += ", as it must keep clear of " + listed(f"{{{n + 1}}}" for n in range(len(met)))
        return self._snag(words, [place, *met], held | board.bit[place], rim & outside)

    def _snag(self, words: str, clues: Sequence[Cell], inside: int, outside: int = 0) -> Snag:
        cells, layer = self.board.cells, self.layer
        literals = [layer[c] for c in cells(inside)] + [-layer[c] for c in cells(outside)]
        return Snag(self.size, literals, words, clues)


class Rim:
    """Two colours that each join up cannot alternate round the edge."""

    def __init__(self, formula: Formula, joined: Connected) -> None:
        rows, cols = formula.puzzle.grid.all_rows, formula.puzzle.grid.all_columns
        ring = rows[0][1:] + cols[-1][1:] + rows[-1][-2::-1] + cols[0][-2::-1]
        self.joined, self.of = joined, formula.facts.of
        self.ring = [abs(formula.encoder.layer(joined.state)[cell]) for cell in ring]

    def __call__(self, literal: int, true: Assignment) -> Snag | None:
        if abs(literal) not in self.ring:
            return None
        start = self.ring.index(abs(literal))
        onward = self.ring[start + 1 :] + self.ring[:start]
        known = [mark for own in onward for mark in (own, -own) if mark in true]
        alike = [mark for mark in known if self.of[mark].holds == self.of[literal].holds]
        if not alike or known[0] in alike or known[-1] in alike:
            return None
        before, after = (cell_name(self.of[mark].cell) for mark in (known[-1], known[0]))
        words = (
            f"the colours would alternate round the edge, and joining {before} to {after} "
            f"would split the other colour"
        )
        return Snag(self.joined, [literal, known[-1], known[0], alike[0]], words)


def _watched(formula: Formula, watch: Watch, literal: int, true: Assignment) -> Cause | None:
    return formula.cause(snag) if (snag := watch(literal, true)) else None


def joins(formula: Formula) -> Iterator[Join]:
    watches = list(formula.watches)
    if formula.puzzle.reading is LITERALLY:
        watches += [Sizes(formula, c) for c in formula.rule_switch if isinstance(c, GroupSize)]
    both, grid = {Connected(SHADED), Connected(UNSHADED)}, formula.puzzle.grid
    joined = any(both.issubset(rule.conditions) for rule in formula.puzzle.in_force)
    if joined and min(grid.rows, grid.cols) > 1:
        watches.append(Rim(formula, Connected(SHADED)))
    yield from (partial(_watched, formula, watch) for watch in watches)
    form, facts = formula.puzzle.genre.form, formula.facts.of
    lines = {lit: (f.cell, f.other) for lit, f in facts.items() if f.other and f.holds}
    if form.loop is Between.LINE:
        for condition, switch in formula.rule_switch.items():
            if isinstance(condition, loops.OneLoop):
                yield EarlyLoop(frozenset([switch]), lines)
    elif form.loop is Between.BORDER:
        edges = {literal: edge_of(wall) for literal, wall in lines.items()}
        yield from (EarlyLoop(frozenset(basis), edges) for _, *basis in formula.enclosures())
        return
    for switches, cuts in formula.lazy_rules():
        if isinstance(cuts, ConnectedCuts | EdgeCuts) and cuts.grid == formula.puzzle.grid:
            yield Groups(switches, cuts)
