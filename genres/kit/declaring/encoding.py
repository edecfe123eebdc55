"""From a list of rules to a formula, and to a verdict on a filled board."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.rule import Condition, Numeric, Rule, Shortcut
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Claim
from genres.kit.grid import Cell, Solution
from genres.kit.sat.model import Model, Visible


def encode(
    model: Model, puzzle: Givens, form: Form, rules: Sequence[Rule], shortcuts: Sequence[Shortcut]
) -> Visible:
    """The fastest formula."""
    conditions = dict.fromkeys(condition for rule in rules for condition in rule.conditions)
    certain = {c for c in conditions if puzzle.reading is LITERALLY or not isinstance(c, Numeric)}
    encoder = Encoder(model, puzzle, form.layer, certain)
    late, replaced, made = [], set[Condition](), False
    for shortcut in shortcuts:
        taken = (made and shortcut.makes) or not replaced.isdisjoint(shortcut.replaces)
        if not taken and certain.issuperset(shortcut.rests_on + shortcut.replaces):
            replaced.update(shortcut.replaces)
            if shortcut.makes:
                made = True
                shortcut.encode(encoder)
            else:
                late.append(shortcut)
    visible = _visible(encoder, form)
    for condition in conditions:
        if condition not in replaced:
            condition.encode(encoder)
    for shortcut in late:
        shortcut.encode(encoder)
    return visible


def _visible(encoder: Encoder, form: Form) -> Visible:
    visible = form.visible(encoder)
    if holes := encoder.puzzle.holes:
        form.leave_blank(encoder, sorted(holes))
    return visible


class Reason(NamedTuple):
    """A whole rule, or what one of its conditions asks of one clue."""

    rule: Rule
    condition: Condition | None = None
    place: Cell | None = None

    @property
    def reads_number(self) -> bool:
        """With all such reasons of a place switched off, its clue reads as `?`."""
        return isinstance(self.condition, Numeric)


def switch_rules(
    encoder: Encoder, form: Form, rules: Sequence[Rule]
) -> tuple[Visible, dict[Reason, int]]:
    """A formula without shortcuts, and a literal for each reason, which binds only while it holds.

    A clue's reason needs its rule's too. What follows from some reasons is true of every solution,
    if the board is certain of nothing.
    """
    model, switches = encoder.model, dict[Reason, int]()

    def switch(*reason: object) -> int:
        return switches.setdefault(Reason._make(reason), model.var())

    visible = _visible(encoder, form)
    for rule in rules:
        with model.only_if(switch(rule, None, None)):
            for condition in rule.conditions:
                model.switch_for = partial(switch, rule, condition)
                condition.encode(encoder)
    model.switch_for = None
    return visible, switches


def broken(puzzle: Givens, solution: Solution, rules: Sequence[Rule]) -> Iterator[Rule]:
    if puzzle.reading is LITERALLY:
        yield from (r for r in rules if not all(c.holds(puzzle, solution) for c in r.conditions))
        return
    # Another reading may tie one rule's numbers to another's, so it judges them together.
    accepted: list[Claim] = []
    for rule in rules:
        numeric = [c for c in rule.conditions if isinstance(c, Numeric)]
        claims = [claim for condition in numeric for claim in condition.claims(puzzle, solution)]
        holds = all(c.holds(puzzle, solution) for c in rule.conditions if c not in numeric)
        if holds and (not claims or puzzle.reading.fits(accepted + claims)):
            accepted += claims
        else:
            yield rule
