"""What a number sees across is multiplied by what it sees down."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.rule import Condition, Rule
from genres.kit.declaring.variant import Variant
from genres.kit.rules.counts import Sight

_TEXT = (
    "But the cells seen are not added up: the count across is multiplied by the count down, "
    "and each includes the number's own cell."
)


def _sees(condition: Condition) -> TypeGuard[Sight]:
    return isinstance(condition, Sight) and condition.itself


class Product(Variant):
    def suits(self, form: Form, rules: Sequence[Rule]) -> bool:
        return any(_sees(condition) for rule in rules for condition in rule.conditions)

    def change(self, rules: tuple[Rule, ...], form: Form) -> tuple[Rule, ...]:
        return tuple(_multiplied(r) if any(map(_sees, r.conditions)) else r for r in rules)


def _multiplied(rule: Rule) -> Rule:
    conditions = (replace(c, multiplied=True) if _sees(c) else c for c in rule.conditions)
    return replace(rule, text=f"{rule.text} {_TEXT}", conditions=tuple(conditions))


PRODUCT = Product("product", words="products|multipl(y|ied)")
