"""What each group holds."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.rule import Numeric, Offer, Shortcut
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Solution
from genres.kit.rules.areas import CluesEach
from genres.kit.rules.cells import OneClueEach
from genres.kit.rules.groups import Clusters, Coloured, DrawnRegions, OfGroups
from genres.kit.rules.oblongs import Oblongs
from genres.kit.rules.words import RULES, Clues, HowMany, Meaning, Scene
from genres.kit.sat.constraints.counting import add_up, count_in, reaches
from genres.kit.sat.constraints.drainage import drains
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause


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


@RULES.phrase("each {groups} holds {how_many} {clues}", "each {groups} holds {how_many} {cells}")
def _holding(scene: Scene, groups: Clusters, amount: HowMany, marks: Clues | State) -> Meaning:
    if marks == Clues() and amount.least == amount.limit:
        if groups == DrawnRegions():
            return CluesEach(amount.least)
        if isinstance(groups, Coloured) and not groups.in_rooms and amount.least == 1:
            return OneClueEach(groups.state)
    return GroupsHold(groups, amount, marks)


RULES.add("the numbers in each {groups} add up to its size", SizeIsSum)
