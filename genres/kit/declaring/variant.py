"""A variant: rules or parts added to a genre, or its numbers read differently."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.rule import Numeric, Rule
from genres.kit.givens.reading import Reading
from genres.kit.scan import scan
from genres.kit.value import Value


class Variant(Value):
    name: str
    rules: tuple[Rule, ...] = ()
    parts: tuple[Part[Any], ...] = ()
    reading: Reading | None = None
    forms: tuple[Form, ...] = ()
    """The forms that it makes sense for, if not all."""
    diagonals: bool = False
    """It is shown by a line along each long diagonal."""
    words: str = ""
    """A pattern for what else setters say of it, in a link's title and rules text."""

    def suits(self, form: Form, rules: Sequence[Rule]) -> bool:
        has = {condition for rule in rules for condition in rule.conditions}
        numeric = [condition for condition in has if isinstance(condition, Numeric)]
        if self.reading and self.reading.lettered and any(c.only_bounds for c in numeric):
            return False
        return (
            (form in self.forms or not self.forms)
            and not any(has.issuperset(rule.conditions) for rule in self.rules)
            and (bool(numeric) or not self.reading)
        )

    def change(self, rules: tuple[Rule, ...], form: Form) -> tuple[Rule, ...]:
        """A subclass may also rewrite the genre's own."""
        return rules + self.rules


@cache
def every_variant() -> dict[str, Variant]:
    """Those that a file can name."""
    return {variant.name: variant for variant in scan("genres.variants", Variant)}
