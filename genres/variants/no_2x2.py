"""No 2x2 block of one colour."""

from collections.abc import Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import SHADED, UNSHADED, State
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.forms.outline import Outline
from genres.kit.declaring.forms.shading import Shading
from genres.kit.declaring.rule import Rule, rule
from genres.kit.declaring.variant import Variant
from genres.kit.rules.cells import NoBlock


class NoBlocks(Variant):
    state: State = SHADED

    def suits(self, form: Form, rules: Sequence[Rule]) -> bool:
        has_colours = isinstance(form, Shading) and KeyKind.UNSHADED in form.kinds
        return has_colours and super().suits(form, rules)

    def change(self, rules: tuple[Rule, ...], form: Form) -> tuple[Rule, ...]:
        if not isinstance(form, Outline):
            return rules + self.rules
        side = "inside" if form.inside == self.state else "outside"
        return (*rules, replace(self.rules[0], text=f"No 2x2 block is all {side} the loop."))


def _no_blocks(colour: str, state: State) -> Variant:
    name = f"no-{colour}-2x2"
    added = rule(name, f"No 2x2 block is all {colour}.", NoBlock(state))
    return NoBlocks(name, rules=(added,), words="no 2x2", state=state)


NO_SHADED_2X2 = _no_blocks("shaded", SHADED)
NO_UNSHADED_2X2 = _no_blocks("unshaded", UNSHADED)
