"""A puzzle's clauses, each with the rules and clues that it comes from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.encoding import Reason, switch_rules
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.forms.digits import stated_numbers
from genres.kit.declaring.forms.facts import Between, Fact, Facts
from genres.kit.declaring.forms.outline import corners
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition, Numeric, Snag, Watch
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import Connected, ReachesEdge
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.shading import no_checkerboard
from genres.kit.sat.model import FALSE, TRUE, Clause, Cuts, Model

Switches = frozenset[int]
"""Stand for some reasons. What needs none is true of anything written in the form."""
Cause = tuple[Switches, Sequence[int]]
"""A clause, and whose it is."""


@dataclass(frozen=True)
class Link:
    """One move of an argument: these reasons and marks give this mark, or else a contradiction."""

    literal: int | None
    switches: Switches
    premises: frozenset[int]
    focus: tuple[int, ...] = ()
    """The marks of the clause that clinches it."""
    aside: tuple["Link", ...] = ()
    """If it takes a trial of its own, what follows from the opposite."""


@dataclass(frozen=True, eq=False)
class Argument:
    """Why a true literal must hold, given earlier ones."""

    literal: int
    switches: Switches
    premises: frozenset[int]
    focus: tuple[int, ...] = ()
    chain: tuple[Link, ...] = ()
    """What follows from supposing the opposite. Unless it takes cases, the last link breaks."""
    by_cases: bool = False

    @property
    def moves(self) -> list[Link]:
        return [move for link in self.chain for move in (*link.aside, link)]


class Formula:
    def __init__(self, puzzle: Puzzle, solution: Solution) -> None:
        self.puzzle, self.model, form = puzzle, Model(), puzzle.genre.form
        self.encoder = Encoder(self.model, puzzle, form.layer, ())
        visible, self.switch = switch_rules(self.encoder, form, puzzle.in_force)
        self.facts = Facts(self.encoder, solution)
        form.list_marks(self.facts, self.encoder, visible)
        self._rule_of = {c: rule for rule in puzzle.in_force for c in rule.conditions}
        self.rule_switch = {c: self.switch[Reason(rule)] for c, rule in self._rule_of.items()}
        self.reason = {switch: reason for reason, switch in self.switch.items()}
        self.place = {s: why.place for s, why in self.reason.items() if why.place is not None}
        self.rules = frozenset(self.reason.keys() - self.place.keys())
        self._snags: dict[frozenset[int], dict[Switches, Snag]] = {}
        self.patterns: list[Cause] = []
        """The clauses of those that are known from the start."""
        self.watches: list[Watch] = []
        self._no_crossings()
        self._shortcuts()
        if form.sized:
            self._sizes()
        retold = self._retell()
        self.clauses = [c for c in self._owned(self.model.clauses) if retold.isdisjoint(c[0])]

    def cause(self, snag: Snag) -> Cause:
        rule = self._rule_of[snag.condition]
        reasons = Reason(rule), *(Reason(rule, snag.condition, place) for place in snag.clues)
        switches = frozenset(filter(None, map(self.switch.get, reasons)))
        switches |= {self.rule_switch[condition] for condition in snag.leans_on}
        clause = [-literal for literal in dict.fromkeys(snag.literals) if literal != TRUE]
        self._snags.setdefault(frozenset(clause), {}).setdefault(switches, snag)
        return switches, clause

    def snag_of(self, move: Argument | Link) -> Snag | None:
        """The one that clinches it."""
        found = self._snags.get(frozenset(move.focus), {})
        return next((snag for own, snag in found.items() if own <= move.switches), None)

    def places(self, switches: Iterable[int]) -> set[Cell]:
        return {self.place[switch] for switch in switches if switch in self.place}

    def lazy_rules(self) -> Iterator[tuple[Switches, Cuts]]:
        for cuts in self.model.lazy:
            switches = []
            while isinstance(cuts, partial):
                switch, cuts = cuts.args
                switches.append(switch)
            if set(self.switch.values()).issuperset(switches):
                yield frozenset(switches), cuts

    def _retell(self) -> set[int]:
        """Lists the conditions' snags. Gives the switches whose clauses they stand in for."""
        retold = set[Condition | None]()
        for condition in self._rule_of:
            self.watches += condition.watches(self.encoder, self.facts)
            if (snags := condition.snags(self.encoder)) is not None:
                retold.add(condition)
                for snag in snags:
                    if not isinstance(snag, Snag):
                        self.watches.append(snag)
                    elif FALSE not in snag.literals:
                        self.patterns.append(self.cause(snag))
        return {
            switch
            for why, switch in self.switch.items()
            if retold.issuperset([why.condition] if why.place else why.rule.conditions)
        }

    def _owned(self, clauses: Iterable[Clause]) -> Iterator[tuple[Switches, list[int]]]:
        off = {-switch for switch in self.reason}
        shared: dict[tuple[int, ...], Switches] = {}
        for clause in clauses:
            if TRUE not in clause:
                count = 0
                while count < len(clause) and clause[count] in off:
                    count += 1
                if (head := tuple(clause[:count])) not in shared:
                    shared[head] = frozenset(-literal for literal in head)
                yield shared[head], [lit for lit in dict.fromkeys(clause[count:]) if lit != -TRUE]

    def enclosures(self) -> Iterator[tuple[State, int, int]]:
        """A colour that joins up while the other reaches the edge, and those rules' switches."""
        for one, joined in self.rule_switch.items():
            if isinstance(one, Connected) and ReachesEdge(~one.state) in self.rule_switch:
                yield one.state, joined, self.rule_switch[ReachesEdge(~one.state)]

    def _no_crossings(self) -> None:
        """Every solver learns that two colours cannot cross, and no search could show it."""
        model, grid = self.model, self.encoder.grid
        for state, joined, out in self.enclosures():
            with model.only_if(joined), model.only_if(out):
                no_checkerboard(model, grid, self.encoder.layer(state))
                if self.puzzle.genre.form.loop is Between.BORDER:
                    for corner in corners(grid):
                        gaps = (Fact(a, Between.BORDER, False, b) for a, b in corner)
                        known = filter(None, map(self.facts.literal.get, gaps))
                        model.clauses += combinations(known, 3)

    def _sizes(self) -> None:
        """People carry a region's number along with it, which borders alone cannot do."""
        model, stated = self.model, stated_numbers(self.puzzle)
        sizes = sorted(set(stated.values()))
        labels = {cell: {size: model.var() for size in sizes} for cell in self.encoder.grid.cells}
        for own in labels.values():
            at_most_one(model, list(own.values()))
        for why, switch in self.switch.items():
            if why.place in stated and why.place and why.reads_number:
                model.add(
                    -self.switch[Reason(why.rule)], -switch, labels[why.place][stated[why.place]]
                )
        # It takes a lazy rule to keep regions of one size apart.
        apart = next(switches for switches, _ in self.lazy_rules() if len(switches) == 1)
        for (first, second), wall in division(self.encoder).between.items():
            for a, b in zip(labels[first].values(), labels[second].values(), strict=True):
                model.clauses += (wall, -a, b), (wall, a, -b), (-min(apart), -wall, -a, -b)

    def _shortcuts(self) -> None:
        """Those that follow from rules alone are known tricks, as far as they speak of marks."""
        first = self.model.top + 1
        of_clues = {reason.condition for reason in self.switch}
        general = {c for c in self.rule_switch if c not in of_clues and not isinstance(c, Numeric)}
        for shortcut in self.puzzle.genre.shortcuts:
            basis = shortcut.rests_on
            if basis and general.issuperset(basis) and not (shortcut.makes or shortcut.replaces):
                with ExitStack() as stack:
                    for switch in {self.rule_switch[condition] for condition in basis}:
                        stack.enter_context(self.model.only_if(switch))
                    shortcut.encode(self.encoder)
        self.facts.unseen.update(range(first, self.model.top + 1))
