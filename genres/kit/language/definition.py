"""A definition: a genre as plain data, with whatever it takes from others written out."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from operator import add
from typing import Any

from genres.kit.declaring.needs import Option
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import Example, Genre, Regions
from genres.kit.declaring.variant import Variant
from genres.kit.givens.coding.codec import PuzzLink
from genres.kit.grammar import words_of
from genres.kit.language.errors import DefinitionError
from genres.kit.language.looks import look_of
from genres.kit.language.rulebook import RuleLine, compiled
from genres.kit.rules.places import usual_boxes


@dataclass(frozen=True, kw_only=True)
class Definition:
    name: str
    own: bool = False
    """It is a setter's, so that only what it says, and not its name, tells what it is."""
    title: str
    credit: str = ""
    aliases: tuple[str, ...] = ()
    same_as: str = ""
    solution: str = ""
    also: str = ""
    """A second layer."""
    clues: tuple[str, ...] = ()
    """Kinds of clue besides those that its rules speak of."""
    task: str = ""
    lines: tuple[RuleLine, ...] = ()
    key: str = ""
    look: tuple[str, ...] = ()
    penpa: tuple[str, ...] = ()
    examples: str = "[]"
    """As JSON, like `link`, so that the whole can be hashed."""
    link: str = "{}"

    @property
    def frozen(self) -> dict[str, Field]:
        """The fields of a definition that needs no other."""
        if not self.own:
            return {}
        options: dict[str, dict[str, list[Field]]] = {}
        for line in self.lines:
            for option, choice in line.when:
                options.setdefault(option, {}).setdefault(choice, []).append(line.written)
        written: dict[str, Field] = {
            **{name: getattr(self, name) for name in ("title", "credit", "solution", "also")},
            "clues": list(self.clues),
            "task": self.task,
            "rules": [line.written for line in self.lines if not line.when],
            "options": options,
            "key": self.key,
            "look": list(self.look),
            "examples": json.loads(self.examples),
        }
        return {name: value for name, value in written.items() if value}

    @property
    def meaning(self) -> list[str]:
        """It is part of a fingerprint, so it must never change for the same definition."""
        lines = ((*chain(*line.when), phrase) for line in self.lines for phrase in line.phrases)
        said = [("solution", self.solution), ("also", self.also), *lines]
        return sorted({" ".join(words_of(" ".join(words))) for words in said})

    def genre(self, variants: tuple[Variant, ...] = (), *, literal: bool = False) -> Genre:
        return _genre(self, tuple(sorted(variants, key=lambda each: each.name)), literal)

    def puzzlink(self) -> PuzzLink | None:
        if not (link := json.loads(self.link)):
            return None
        from genres.kit.links.bodies import body_named  # Most commands need no link.

        body = reduce(add, map(body_named, link["body"].split(" + ")))
        return PuzzLink(tuple(link["names"]), body, link.get("harmless", ""), link.get("flags", {}))


@lru_cache(maxsize=2048)
def _genre(definition: Definition, variants: tuple[Variant, ...], literal: bool) -> Genre:
    added = (RuleLine((phrase,), where=("variants",)) for each in variants for phrase in each.rules)
    rulebook = compiled(
        definition.solution,
        definition.also,
        definition.clues,
        [*definition.lines, *added],
        literal=literal,
    )
    form = rulebook.form
    key = definition.key or form.kinds[0]
    if key not in form.kinds:
        raise DefinitionError(
            f"the key cannot be `{key[:30]}`; use {' or '.join(form.kinds)}", ("key",)
        )
    return Genre(
        name=definition.name,
        title=definition.title,
        aliases=definition.aliases,
        same_as=definition.same_as or None,
        credit=definition.credit,
        origin=definition,
        variants=variants,
        form=form,
        task=definition.task or rulebook.task,
        key=key,
        rules=rulebook.rules,
        read_as=rulebook.reading,
        examples=tuple(
            _example(each, rulebook.options) for each in json.loads(definition.examples)
        ),
        clue_kinds=rulebook.kinds,
        regions=rulebook.regions,
        default_regions=usual_boxes if rulebook.regions is Regions.OPTIONAL else None,
        parts=rulebook.parts,
        options=rulebook.options,
        look=look_of(definition.look, rulebook),
        penpa_tags=definition.penpa,
    )


def _example(written: Mapping[str, Any], options: Sequence[Option]) -> Example:
    parts = dict(written)
    given = {o.name: parts.pop(o.name) for o in options if o.name in parts}
    chosen = {
        name: int(v) if re.fullmatch("[0-9]{1,3}", str(v)) else v for name, v in given.items()
    }
    return Example(parts.pop("grid", None), parts.pop("regions", None), chosen, parts)
