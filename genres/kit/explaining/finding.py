"""Finding the next step: the cheapest argument, and of equals the nearest to the last."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import inf

from genres.kit.explaining.cores import Cores
from genres.kit.explaining.faults import NAMED
from genres.kit.explaining.formula import Argument, Formula
from genres.kit.explaining.nearby import CloseStudy
from genres.kit.explaining.pencil import Pencil
from genres.kit.grid import Cell, block_round
from genres.kit.sat.search import Search

_ENOUGH = 5
"""Arguments of one kind to choose among. Looking further seldom finds a better one."""
_LONGEST = 150
"""Marks in a trial."""
_PAIRS_WORK = 60_000
"""What one step may spend on pairs of clues, in literals propagated."""
_LISTED = 16
"""Open cells of two clues, past which nobody could list their ways."""
_ASIDES_WORK = 100_000
"""What one step may spend on trials with shorter ones inside."""
_WITH_ASIDES = 16
"""Marks in such a trial."""
_FEW = 3
"""Such trials to choose among."""
_ROUNDS = (100, 1_000_000), (1000, 2_000_000)
"""Of a full search: the conflicts for each mark, and the work by which that round must find one."""
_CASES_WORK = 400_000
"""Past this, it makes do with those that it has found."""
_PARING_WORK = 800_000
_STAMINA = 5_000_000
"""What a walkthrough's full searches may take before each is allowed less."""
_NEEDED_IN_A_ROW = 8
"""Where so many of the furthest clues are needed, the nearer ones will be too."""
_FAR = 6
"""Cells from the last step, past which all marks are as far."""
_ROUTINE = 8
"""Marks after which a step that only continues lines is long enough."""


class Finder:
    def __init__(self, formula: Formula, goal: Sequence[int]) -> None:
        self.goal = goal
        """Marks that the puzzle is known to force."""
        self.formula, self.facts, self.cores = formula, formula.facts, Cores(formula)
        self.pencil = Pencil(formula)
        self._sieve = None if self.pencil.joins else Search(formula.model)
        """Propagates far faster than the pencil, but keeps no causes and sees no joins."""
        self.written: dict[int, None] = {}
        self.look_at([(0, 0)])
        self.nearby = CloseStudy(formula)
        self._cost = cache(self._weigh)  # On a large grid, thousands wait for their turn.
        self._last_cost = 0.0
        self._resisted = Counter[int]()
        """How often a full search has failed to prove each mark."""
        self._harmless: set[int] = set()
        """Literals that the sieve lets pass, as the marks now stand."""
        self._spare: dict[int, None] = {}
        """Marks that looking ahead has shown, and no step has used yet."""
        self._in_vain: dict[tuple[int, int], tuple[int, set[Cell]]] = {}
        """By mark and aside, how deep its opposite held, until a mark is made by these cells."""
        if self._sieve:
            self._sieve.add([switch] for switch in formula.reason)

    def close(self) -> None:
        """Frees its solvers. The collector cannot see their size, so it would come too late."""
        for search in filter(None, (self.cores, self._sieve, *self.nearby.solvers.values())):
            search.solver.delete()

    @property
    def work(self) -> int:
        return (
            len(self.formula.clauses) * 10 + self.cores.work + self.nearby.work + self.pencil.work
        )

    @property
    def _zeal(self) -> float:
        """The share of its usual work that a full search gets."""
        return min(1, _STAMINA / self.cores.work) ** 2

    def look_at(self, cells: Iterable[Cell]) -> None:
        self._last, self._away = set(cells), dict[Cell, int]()

    def write(self, literals: Sequence[int]) -> None:
        self.written |= dict.fromkeys(literals)
        self.pencil.write(literals)
        if self._sieve:
            self._sieve.add([literal] for literal in literals)
            self._harmless.clear()
        marked = {cell for literal in literals for cell in self.facts.of[literal].cells}
        cells = {near for cell in marked for near in block_round(cell)}
        self._in_vain = {key: at for key, at in self._in_vain.items() if cells.isdisjoint(at[1])}

    def advance(self) -> list[Argument]:
        """Writes the marks of the next step. One argument may build on those before it."""
        arguments = self._next()
        self.write([argument.literal for argument in arguments])
        self.look_at(self.facts.of[argument.literal].cell for argument in arguments)
        # A line is drawn on for as long as it has only one way to go.
        while all(map(self._is_routine, arguments)) and len(arguments) < _ROUTINE:
            onward = {a.literal: a for a in self.pencil.at_once() if self._is_routine(a)}
            near = [
                argument for argument in onward.values() if self._distance(argument.literal) < 3
            ]
            if not near:
                break
            arguments += near
            self.write([argument.literal for argument in near])
            self.look_at(self.facts.of[argument.literal].cell for argument in arguments)
        return arguments

    def _is_routine(self, argument: Argument) -> bool:
        sides = all(self.facts.of[literal].other for literal in argument.focus)
        plain = not (argument.chain or argument.by_cases or self.formula.places(argument.switches))
        return plain and sides and len(argument.premises) < len(argument.focus) <= 4

    def _next(self) -> list[Argument]:
        found: list[Argument] = []
        # Each way of looking is tried only while all that is found costs more than it might.
        for good_enough, arguments in (
            (1.0, self.pencil.at_once()),
            (2.0, self._by_one_clue()),
            (3.0, self._looking_ahead(3)),
            (self._last_cost - 0.5, self._looking_again()),
            (5.0, self._looking_ahead(8)),
            (5.0, self._by_two_clues()),
            (8.0, self._looking_ahead(25)),
            (12.0, self._looking_ahead(_WITH_ASIDES, 1)),
            (20.0, self._looking_ahead(_LONGEST)),
            (20.0, self._looking_ahead(_WITH_ASIDES, 4)),
        ):
            found += arguments
            if found and min(map(self._cost, found)) < good_enough + 1:
                break
        best = self._best(found or self._by_cases())
        self._last_cost = self._cost(best)
        self._spare |= {argument.literal: None for argument in found if argument.chain}
        return self._with_its_like(best, found)

    def _weigh(self, argument: Argument) -> float:
        places = len(self.formula.places(argument.switches))
        rules = len(argument.switches & self.formula.rules)
        note = argument.literal in self.facts.notes
        effort = places + rules / 4 + len(argument.moves) / 3 + min(len(argument.premises), 16) / 20
        return effort + argument.by_cases * 2.5 + note * 0.5

    def _best(self, found: Sequence[Argument]) -> Argument:
        costs = [*map(self._cost, found)]
        limit = min(costs) + _FAR / 8
        close = (argument for argument, cost in zip(found, costs, strict=True) if cost <= limit)
        return min(close, key=lambda a: self._cost(a) + min(self._distance(a.literal), _FAR) / 8)

    def _distance(self, literal: int) -> int:
        if (cell := self.facts.of[literal].cell) not in self._away:
            self._away[cell] = min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in self._last)
        return self._away[cell]

    def _open(self, literals: Iterable[int]) -> list[int]:
        return [literal for literal in literals if literal not in self.pencil.true]

    def _by_one_clue(self) -> Iterator[Argument]:
        for place in self.nearby.scope:
            yield from self._forced([place])

    def _by_two_clues(self) -> Iterator[Argument]:
        reach = {place: set(self._open(scope)) for place, scope in self.nearby.scope.items()}
        cells = {at: {self.facts.of[literal].cell for literal in own} for at, own in reach.items()}
        pairs = [
            (a, b)
            for a, b in combinations(reach, 2)
            if not reach[a].isdisjoint(reach[b]) and len(cells[a] | cells[b]) <= _LISTED
        ]
        pairs.sort(key=lambda pair: min(map(self._distance, reach[pair[0]] & reach[pair[1]])))
        limit = self.nearby.work + _PAIRS_WORK
        for pair in pairs:
            if found := self._forced(pair):
                yield from (replace(argument, by_cases=True) for argument in found)
            if found or self.nearby.work > limit:
                return

    def _forced(self, places: Iterable[Cell]) -> list[Argument]:
        return self.nearby.forced(places, self.pencil.true, self.written)

    def _looking_again(self) -> Iterator[Argument]:
        """They may have become easier since."""
        self._spare = dict.fromkeys(self._open(self._spare))
        for literal in sorted(self._spare, key=self._distance)[: 4 * _ENOUGH]:
            if argument := self.pencil.suppose_not(literal, _LONGEST)[0]:
                yield argument

    def _looking_ahead(self, depth: int, aside: int = 0) -> Iterator[Argument]:
        pencil, count = self.pencil, 0
        limit, most = (pencil.work + _ASIDES_WORK, _FEW) if aside else (inf, 2 * _ENOUGH)
        if aside == 1 and not pencil.joins:  # Clauses have forced all that it could.
            return
        marks = self.facts.wanted if aside else self.facts.truths
        for literal in sorted(self._open(marks), key=self._distance):
            if count == most or pencil.work > limit:
                return
            if literal in pencil.ready or self._in_vain.get((literal, aside), (0,))[0] >= depth:
                continue
            if not aside and self._is_harmless(-literal):
                continue
            argument, tried = pencil.suppose_not(literal, depth, aside)
            if argument:
                count += 1
                yield argument
            else:
                cells = {self.facts.of[mark].cell for mark in tried}
                self._in_vain[literal, aside] = depth if len(tried) == depth else _LONGEST, cells

    def _is_harmless(self, literal: int) -> bool:
        """What follows from a literal that breaks nothing breaks nothing either."""
        if self._sieve and literal not in self._harmless:
            holds, following = self._sieve.follows(literal)
            self._harmless.update(following if holds else ())
            return holds
        return bool(self._sieve)

    def _by_cases(self) -> list[Argument]:
        if self._in_vain:  # A far mark may have changed them.
            self._in_vain = {key: at for key, at in self._in_vain.items() if key[1]}
            if found := list(self._looking_ahead(_LONGEST)):
                return found
        return [replace(min(self._searched() or self._vouched(), key=self._price), by_cases=True)]

    def _searched(self) -> list[Argument]:
        """The nearest marks that give way soon. One that has not goes to the back of the queue."""
        everything, cores, found = frozenset(self.formula.reason), self.cores, list[Argument]()
        left, began = sorted(self._open(self.facts.truths), key=self._distance), cores.work
        zeal = self._zeal
        for conflicts, work in _ROUNDS:
            patience = max(_ROUNDS[0][0], round(conflicts * zeal))
            for literal in sorted(left, key=self._resisted.__getitem__):
                limit = began + zeal * (_CASES_WORK if found else work)
                if len(found) == 4 * _ENOUGH or cores.work > limit:
                    break
                own, witness = cores.forced(everything, [literal], self.written, patience=patience)
                if witness and literal in self.goal:
                    raise ValueError("only a puzzle with one solution can be explained")
                found += own
                self._resisted[literal] += not own
            if found:
                break
        return found

    def _vouched(self) -> list[Argument]:
        """All the clues and rules force the goal, as its proof has shown. Nobody could follow how.

        A search without the proof's shortcuts may take minutes to do with a clue or two fewer.
        """
        everything, left = frozenset(self.formula.reason), self._open(self.goal)
        nearest = sorted(left, key=self._distance)[: 4 * _ENOUGH]
        return [Argument(literal, everything, frozenset()) for literal in nearest]

    def _price(self, argument: Argument) -> float:
        """Its reasons for each mark that it leads to, so that few such steps are needed."""
        _, following = self.pencil.suppose_not(-argument.literal, _WITH_ASIDES, 1)
        return len(argument.switches) / len(following)

    def _with_its_like(self, best: Argument, found: Sequence[Argument]) -> list[Argument]:
        """And the others that have the same reason."""
        if len(best.chain) > 1:
            return [best]
        is_vouched = not best.premises and best.switches == self.formula.reason.keys()
        if best.by_cases and not is_vouched:
            best = self._pared(best)
        places = self.formula.places(best.switches)
        if best.by_cases and len(places) > 2:
            return [best]
        if not places:
            # A rule that holds everywhere is one reason only where it is used on the same marks.
            found = [other for other in found if other.premises == best.premises]
        elif len(places) <= 1 + best.by_cases:
            found = [*found, *self._forced(sorted(places))]
        elif len(places) > NAMED:  # So many clues are a reason for anything.
            beside = set(self.facts.of[best.literal].cells)
            found = [other for other in found if beside & set(self.facts.of[other.literal].cells)]
        alike = {best.literal: best}
        within = best.switches.union(*map(self.nearby.switches.__getitem__, places))
        for other in found:
            same = other.switches <= within and self.formula.places(other.switches) == places
            if same and len(other.chain) <= 1 and other.by_cases <= best.by_cases:
                alike.setdefault(other.literal, other)
        return [self._plainest(argument) for argument in alike.values()]

    def _plainest(self, argument: Argument) -> Argument:
        """Of a clue with several rules, by an earlier one if that will do, for it is more basic."""
        places, rules = self.formula.places(argument.switches), self.formula.rules
        own = frozenset[int]().union(*map(self.nearby.switches.__getitem__, places))
        counts = any(self.formula.reason[switch].reads_number for switch in argument.switches)
        if self.formula.snag_of(argument):
            return argument
        if len(places) == 1 and not counts and min(own & rules) not in argument.switches:
            last = max(own & rules & argument.switches)
            switches = argument.switches.union(own).difference(s for s in rules & own if s >= last)
            if earlier := self.cores.proved(replace(argument, switches=switches)):
                return self._pared(earlier)
        return argument if argument.focus or argument.chain else self._pared(argument)

    def _pared(self, argument: Argument) -> Argument:
        """Without the clues, the rules and then the marks that it can spare, furthest first."""
        row, col = self.facts.of[argument.literal].cell

        def far(cell: Cell) -> int:
            return -abs(cell[0] - row) - abs(cell[1] - col)

        place, of, cores = self.formula.place, self.facts.of, self.cores
        places = self.formula.places(argument.switches)
        few = 0 < len(places) <= 2 and places <= self.nearby.scope.keys()
        if few and self.nearby.cores(places).proved(argument):
            cores = self.nearby.cores(places)
        clues = sorted(argument.switches & place.keys(), key=lambda switch: far(place[switch]))
        rules = sorted(argument.switches - place.keys(), reverse=True)
        order = [*clues, *rules] if argument.by_cases else []
        work = _PARING_WORK * self._zeal
        pared = cores.pared(argument, order, work, _NEEDED_IN_A_ROW, self.written)
        marks = sorted(pared.premises, key=lambda literal: far(of[literal].cell))
        return replace(cores.pared(pared, marks, work / 4), by_cases=argument.by_cases)
