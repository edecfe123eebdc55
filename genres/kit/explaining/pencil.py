"""Pencilling in what follows at once, one mark at a time, with a record of why.

It is unit propagation that halts at every literal a person would write down. The solver's own is
faster, but cannot say which clause gave what.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat

from genres.kit.explaining.formula import Argument, Cause, Formula, Link, Switches
from genres.kit.explaining.joins import joins
from genres.kit.grid import Cell, block_round
from genres.kit.sat.model import Assignment

_JOIN = 40
"""Literals propagated that cost as much as checking a join."""


class Pencil:
    def __init__(self, formula: Formula) -> None:
        self.facts = facts = formula.facts
        self.joins, self.placed = list(joins(formula)), formula.place.keys()
        self.work = 0
        self.true: Assignment = set()
        self.ready: dict[int, list[Cause]] = {}
        """Marks that follow at once from those written, and are not written yet."""
        self._traced: dict[int, list[Argument]] = {}
        """The first arguments for each of those, which may wait for many steps."""
        self._why: dict[int, Cause] = {}
        """For each true literal that is not a mark of its own."""
        self._trail: list[int] = []
        self._watching: defaultdict[int, list[tuple[Switches, list[int]]]] = defaultdict(list)
        self._implied: defaultdict[int, list[tuple[int, Cause, bool]]] = defaultdict(list)
        """By a clause of two, what each literal gives, and whether that is a mark."""
        # People see at a glance which choices a cell has left, and note only what a clue removes.
        chosen = facts.choosing
        self._glanced = {lit for lit, f in facts.of.items() if not f.holds and f.cell in chosen}
        self._noted = formula.puzzle.genre.form.in_houses
        self._unnoted = defaultdict[Cell, list[int]](list)
        for note in () if self._noted else facts.notes:
            self._unnoted[facts.of[note].cell].append(note)
        self._queue: deque[tuple[int, Cause]] = deque()

        units = []
        for switches, literals in (*formula.clauses, *formula.patterns):
            if facts.unseen and not facts.unseen.isdisjoint(map(abs, literals)):
                continue
            cause = switches, list(literals)
            if len(literals) == 2:
                for one, other in literals, literals[::-1]:
                    self._implied[-one].append((other, cause, self._is_mark(other, cause)))
            elif len(literals) > 2:
                self._watching[literals[0]].append(cause)
                self._watching[literals[1]].append(cause)
            elif literals:
                units.append(cause)
        for cause in units:
            if (literal := cause[1][0]) not in self.true:
                if self._is_mark(literal, cause):
                    self._queue.append((literal, cause))
                else:
                    self._why[literal] = cause
                    self._spread(literal)
        self._collect()

    def write(self, literals: Iterable[int]) -> None:
        """In ink: they are true."""
        for literal in literals:
            self.ready.pop(literal, None)
            if self._why.pop(literal, None):  # Arguments that went through it can now stop there.
                self._traced.clear()
            if literal not in self.true:
                self._spread(literal)
            # What a filled cell holds is the plainest reason for all that it does not.
            for note in self._unnoted.get(self.facts.of[literal].cell, ()):
                if note in self._why and (own := self.facts.of[literal]).holds and not own.other:
                    self._why[note] = frozenset(), [note, -literal]
        self._collect()

    def at_once(self) -> Iterator[Argument]:
        for literal, causes in self.ready.items():
            traced = self._traced.setdefault(literal, [])
            for cause in causes[len(traced) : 4]:
                link = self._link(literal, cause)
                traced.append(Argument(literal, link.switches, link.premises, link.focus))
            yield from traced

    def suppose_not(
        self, literal: int, depth: int, aside: int = 0
    ) -> tuple[Argument | None, list[int]]:
        """How the opposite breaks a rule within so many marks, and the marks that were tried.

        At a halt it goes on with a mark nearby whose own opposite breaks one within `aside`.
        """
        marks: dict[int, Cause | Argument | None] = {}
        move: tuple[int, Cause | Argument | None] | None = -literal, None
        start, broken, nearby = len(self._trail), None, dict[int, None]()
        while move and len(marks) < depth:
            mark, marks[mark] = move
            if broken := self._spread(mark) or self._cut_off(mark):
                break
            while self._queue and self._queue[0][0] in self.true:
                self._queue.popleft()
            if aside:
                nearby |= self._beside[abs(mark)]
            move = self._queue.popleft() if self._queue else self._probe(nearby, aside)
        argument = self._refutation(literal, marks, broken) if broken else None
        self.work += len(self._trail) - start + len(marks) * len(self.joins) * _JOIN
        self.true.difference_update(erased := self._trail[start:])
        deque(map(self._why.pop, erased, repeat(None)), maxlen=0)
        del self._trail[start:]
        self._queue.clear()
        return argument, list(marks)

    def _probe(self, nearby: dict[int, None], depth: int) -> tuple[int, Argument] | None:
        for literal in list(nearby):
            del nearby[literal]
            undecided = literal not in self.true and -literal not in self.true
            if undecided and (argument := self.suppose_not(literal, depth)[0]):
                return literal, argument
        return None

    @cached_property
    def _beside(self) -> dict[int, dict[int, None]]:
        """For each mark, those of its own cells, and for a cell's mark, of the cells round it."""
        of, at = self.facts.of, defaultdict[Cell, list[int]](list)
        for literal, fact in of.items():
            for cell in () if fact.cell in self.facts.choosing else fact.cells:
                at[cell].append(literal)
        return {
            literal: dict.fromkeys(
                near
                for cell in (fact.cells if fact.other else block_round(fact.cell))
                for near in at[cell]
            )
            for literal, fact in of.items()
            if literal > 0
        }

    def _refutation(
        self, literal: int, marks: dict[int, Cause | Argument | None], broken: Cause
    ) -> Argument:
        """Only the marks that lead to the break."""
        links = [self._link(None, broken)]
        needed = set(links[0].premises)
        for mark, why in reversed(marks.items()):
            if why and mark in needed:
                if isinstance(why, Argument):
                    aside = why.chain if why.chain[1:] else ()
                    links.append(Link(mark, why.switches, why.premises, why.focus, aside))
                else:
                    links.append(self._link(mark, why))
                needed |= links[-1].premises
        switches = frozenset().union(*(link.switches for link in links))
        premises = frozenset(needed - marks.keys())
        return Argument(literal, switches, premises, links[0].focus, tuple(reversed(links)))

    def _link(self, literal: int | None, cause: Cause) -> Link:
        """Traces a clause back through helper variables, as far as written marks."""
        switches, premises = set(cause[0]), set()
        todo = [-other for other in cause[1] if other != literal]
        seen = set(todo)
        for reached in todo:
            if why := self._why.get(reached):
                switches |= why[0]
                new = [-other for other in why[1] if other != reached and -other not in seen]
                seen.update(new)
                todo += new
            else:
                premises.add(reached)
        focus = tuple(other for other in cause[1] if other in self.facts.of)
        return Link(literal, frozenset(switches), frozenset(premises), focus)

    def _cut_off(self, mark: int) -> Cause | None:
        for join in self.joins:
            if cause := join(mark, self.true):
                return cause
        return None

    def _is_mark(self, literal: int, cause: Cause) -> bool:
        if literal in self._glanced:
            plain = self.placed.isdisjoint(cause[0]) and all(map(self.facts.of.get, cause[1]))
            return self._noted and not plain
        return literal in self.facts.of

    def _collect(self) -> None:
        for literal, cause in self._queue:
            self.ready.setdefault(literal, []).append(cause)
        self.ready = {lit: causes for lit, causes in self.ready.items() if lit not in self.true}
        self._queue.clear()
        self._trail.clear()

    def _spread(self, first: int) -> Cause | None:
        """Sets a literal and all that follows short of a mark. Gives a clause that fails."""
        true, why, todo = self.true, self._why, [first]
        true.add(first)
        try:
            for literal in todo:
                for other, cause, is_mark in self._implied.get(literal, ()):
                    if other in true:
                        continue
                    if -other in true:
                        return cause
                    if is_mark:
                        self._queue.append((other, cause))
                    else:
                        true.add(other)
                        why[other] = cause
                        todo.append(other)
                if self._watching.get(-literal) and (broken := self._watch_anew(-literal, todo)):
                    return broken
            return None
        finally:
            self._trail += todo

    def _watch_anew(self, false: int, todo: list[int]) -> Cause | None:
        """Each longer clause is watched at its first two literals, and this one has failed."""
        true, watching, kept, broken = self.true, self._watching, [], None
        for cause in watching[false]:
            clause = cause[1]
            other = clause[0]
            if other == false:
                other = clause[0] = clause[1]
                clause[1] = false
            if other in true or broken:
                kept.append(cause)
                continue
            for index in range(2, len(clause)):
                if -(free := clause[index]) not in true:
                    clause[1], clause[index] = free, false
                    watching[free].append(cause)
                    break
            else:
                kept.append(cause)
                if -other in true:
                    broken = cause
                elif self._is_mark(other, cause):
                    self._queue.append((other, cause))
                else:
                    true.add(other)
                    self._why[other] = cause
                    todo.append(other)
        watching[false] = kept
        return broken
