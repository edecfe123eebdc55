"""What would go wrong: the half of an argument that says why a mark cannot be otherwise."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Condition
from genres.kit.explaining.formula import Formula
from genres.kit.explaining.naming import Names
from genres.kit.explaining.steps import Fact
from genres.kit.sat.model import TRUE

NAMED = 4
"""Clues that a sentence has room for."""


class Fault(NamedTuple):
    words: str
    is_vague: bool = False
    """They say what would fail, but not how."""


class Faults:
    """It knows no rule. It asks the form, and then each condition, until one can say."""

    def __init__(self, formula: Formula, names: Names, start: Iterable[Fact]) -> None:
        self.formula, self.names, self.form = formula, names, formula.puzzle.genre.form
        self.board = set[Fact]()
        """Every mark so far. A count takes in some that the argument could do without."""
        self._true = {TRUE}
        self.write([*start])

    def write(self, marks: Collection[Fact]) -> None:
        self.board.update(marks)
        self._true.update(self._literals(marks))

    def of(
        self, reasons: Sequence[Reason], marks: Collection[Fact], clash: Sequence[Fact]
    ) -> Fault:
        """`marks` break these reasons, and the last straw is the `clash` of some of them."""
        clash = clash or [*marks]
        clues = {self.names.clue(why): why.place for why in reasons if why.place is not None}
        if len(clues) > NAMED:
            return Fault(f"the {len(clues)} marked clues could not all hold", is_vague=True)
        every = [c for why in reasons for c in why.rule.conditions if not c.on_sight]
        every = list(dict.fromkeys(every))
        suspects = [c for c in every if not clues or any(why.condition == c for why in reasons)]
        formula, board = self.formula, self.board.union(marks, clash)
        true, called = self._true.union(self._literals([*marks, *clash])), self.form.cells_called
        impasse = Impasse(
            formula.encoder, formula.facts, board, true, clash, clues, suspects, called
        )
        # Only a suspect may answer without seeing the break, so the others are asked first.
        asked: list[Form | Condition] = [self.form.first, *sorted(every, key=suspects.__contains__)]
        for each in asked:
            if said := each.explain(impasse):
                others = [name for name in clues if name not in said]
                words = f"{said}, given {listed(others)}" if others else said
                return Fault(words, isinstance(each, Condition) and each.is_vague)
        names = {why.rule.name for why in reasons if {*why.rule.conditions} & {*every}}
        blamed = listed(clues) if clues else f"“{names.pop()}”" if len(names) == 1 else "a rule"
        together = f"could not {'both' if len(clues) == 2 else 'all'} hold"
        return Fault(f"{blamed} {together if len(clues) > 1 else 'would fail'}", is_vague=True)

    def _literals(self, marks: Iterable[Fact]) -> Iterable[int]:
        return filter(None, map(self.formula.facts.literal.get, marks))
