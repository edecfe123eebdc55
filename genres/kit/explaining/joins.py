"""The rules that clauses leave out, as a person sees them on a half-filled board."""

from collections.abc import Callable, Iterator
from functools import partial

from genres.kit.declaring.forms.facts import Between
from genres.kit.declaring.rule import Watch
from genres.kit.explaining.formula import Cause, Formula, Switches
from genres.kit.grid import Cell
from genres.kit.rules import loops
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


def _watched(formula: Formula, watch: Watch, literal: int, true: Assignment) -> Cause | None:
    return formula.cause(snag) if (snag := watch(literal, true)) else None


def joins(formula: Formula) -> Iterator[Join]:
    yield from (partial(_watched, formula, watch) for watch in formula.watches)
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
