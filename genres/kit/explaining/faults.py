"""What would go wrong: the half of an argument that says why a mark cannot be otherwise."""

from collections.abc import Collection, Iterable, Sequence

from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Condition
from genres.kit.explaining.formula import Formula
from genres.kit.explaining.naming import Names
from genres.kit.explaining.steps import Fact

NAMED = 4
"""Clues that a sentence has room for."""


class Faults:
    """It knows no rule. It asks the form, and then each condition, until one can say."""

    def __init__(self, formula: Formula, names: Names, start: Iterable[Fact]) -> None:
        self.formula, self.names, self.form = formula, names, formula.puzzle.genre.form
        self.board = set(start)
        """Every mark so far. A count takes in some that the argument could do without."""

    def of(self, reasons: Sequence[Reason], marks: Collection[Fact], clash: Sequence[Fact]) -> str:
        """`marks` break these reasons, and the last straw is the `clash` of some of them."""
        clash = clash or [*marks]
        clues = {self.names.clue(why): why.place for why in reasons if why.place is not None}
        if len(clues) > NAMED:
            return f"the {len(clues)} marked clues could not all hold"
        every = [c for why in reasons for c in why.rule.conditions if not c.on_sight]
        every = list(dict.fromkeys(every))
        suspects = [c for c in every if not clues or any(why.condition == c for why in reasons)]
        formula, board = self.formula, {*self.board, *marks, *clash}
        impasse = Impasse(
            formula.encoder, formula.facts, board, clash, clues, suspects, self.form.cells_called
        )
        # Only a suspect may answer without seeing the break, so the others are asked first.
        asked: list[Form | Condition] = [self.form.first, *sorted(every, key=suspects.__contains__)]
        said = next(filter(None, (each.explain(impasse) for each in asked)), "")
        if not clues:
            names = {why.rule.name for why in reasons if {*why.rule.conditions} & {*every}}
            return said or (
                f"“{names.pop()}” would fail" if len(names) == 1 else "a rule would fail"
            )
        if said:
            others = [name for name in clues if name not in said]
            return f"{said}, given {listed(others)}" if others else said
        together = "would fail", "could not both hold", "could not all hold"
        return f"{listed(clues)} {together[min(len(clues), 3) - 1]}"
