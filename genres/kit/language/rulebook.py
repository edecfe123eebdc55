"""From phrases to rules, and to all that those need of a genre."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any, TypeVar, cast

from genres.kit.declaring.forms.areas import Areas
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.layered import Layered
from genres.kit.declaring.forms.objects import Objects
from genres.kit.declaring.forms.rays import Rays
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.needs import Feature, Option, is_kind
from genres.kit.declaring.parts.part import Field, Part
from genres.kit.declaring.puzzle import Regions
from genres.kit.declaring.rule import Condition, Numeric, Rule
from genres.kit.givens.clues import ClueKind
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grammar import MisfitError, Parse, Vocabulary, words_of
from genres.kit.language.errors import DefinitionError, PhraseError, UnfoundedError, Where
from genres.kit.language.phrases import conditions_in, fine_print, read, sentence
from genres.kit.rules.areas import EqualsApart, SizeWritten
from genres.kit.rules.bridges import CoverOnce
from genres.kit.rules.cells import CutOut
from genres.kit.rules.readings import Liars
from genres.kit.rules.words import CLUES, RULES, SOLUTIONS, Meaning, Rewrite, Scene

T = TypeVar("T")

_SAMPLES = ("3", "0", "1,1", "2>", "w", "b", "w4", "g", "#", "^", "~", "o", "t", "x", "c")
"""Two kinds of clue that can read one of these alike cannot share a grid."""


@dataclass(frozen=True)
class RuleLine:
    """One rule. Several phrases may share one sentence for players."""

    phrases: tuple[str, ...]
    says: str = ""
    when: tuple[tuple[str, str], ...] = ()
    """The option and the choice under which alone it applies."""
    where: Where = field(default=(), compare=False)

    @property
    def written(self) -> Field:
        return {"; ".join(self.phrases): self.says} if self.says else "; ".join(self.phrases)


@dataclass(frozen=True)
class Rulebook:
    form: Form
    task: str
    rules: tuple[Rule, ...]
    reading: Reading
    kinds: tuple[ClueKind, ...]
    parts: tuple[Part[Any], ...]
    options: tuple[Option, ...]
    regions: Regions
    diagonals: bool


FOUNDATIONS: dict[type, Collection[Condition]] = {
    Areas: (SizeWritten(), EqualsApart()),
    Rays: (CoverOnce(),),
}
"""Without these, a form's cells could not be told from what they say."""


def form_of(solution: str, also: str, phrases: Iterable[str] = ()) -> tuple[Form, str]:
    """With its task. A phrase may give it holes."""
    form, parse = meaning_of(SOLUTIONS, solution, None, ("solution",))
    task = fine_print(parse)
    if also:
        over, parse = meaning_of(SOLUTIONS, also, None, ("also",))
        if not isinstance(over, Objects) or isinstance(form, Objects):
            cure = "stars, tents, lamps or mines, over a solution of some other kind"
            raise DefinitionError(f"a second layer is {cure}", ("also",))
        task.append(f"Also place {over.noun}s in some cells.")
    if any(_cuts_holes(phrase) for phrase in phrases):
        if not form.takes_holes:
            raise DefinitionError(f"a grid for “{solution}” cannot have holes", ("solution",))
        form = replace(form, holes=True)
    if also:
        form = Layered(form, cast("Objects", over), holes=form.holes)
    return form, " ".join(task)


def _cuts_holes(phrase: str) -> bool:
    with suppress(MisfitError):
        return "hole" in words_of(phrase) and read(RULES, phrase, Scene(SHADING))[0] == CutOut()
    return False


def meaning_of(
    vocabulary: Vocabulary[T], text: str, scene: Scene | None, where: Where
) -> tuple[T, Parse[T]]:
    try:
        return read(vocabulary, text, scene)
    except MisfitError as error:
        why = (
            f"does not suit this genre: {error}"
            if error.args
            else f"is no {vocabulary.name} that I know"
        )
        raise PhraseError(f"“{text}” {why}", where, text, vocabulary, scene) from None


def compiled(
    solution: str, also: str, clues: Sequence[str], lines: Sequence[RuleLine], *, literal: bool
) -> Rulebook:
    """Raises DefinitionError. With `literal`, numbers mean what they say, whatever the lines."""
    form, task = form_of(solution, also, (phrase for line in lines for phrase in line.phrases))
    scene = Scene(form, _alone(form, lines))
    rules, rewrites, told = list[Rule](), list[tuple[Rewrite, RuleLine]](), set[str]()
    for line in lines:
        parsed = [meaning_of(RULES, phrase, scene, line.where) for phrase in line.phrases]
        own = [meaning for meaning, _ in parsed if isinstance(meaning, Rewrite)]
        if literal and any(rewrite.reading for rewrite in own):
            continue
        rewrites += [(rewrite, line) for rewrite in own]
        rules.append(_rule(form, line, parsed, told))
        _must_be_new(rules, line)
    rules, reading = _rewritten(rules, rewrites)
    _must_be_founded(form, rules, lines)

    declared = [meaning_of(CLUES, text, scene, ("clues",))[0] for text in clues]
    terms = [*declared, form, *(condition for rule in rules for condition in rule.conditions)]
    needs = [*dict.fromkeys(need for term in terms for need in term.needs)]
    regions = Regions.OPTIONAL if Feature.BOXES in needs else Regions.NEVER
    return Rulebook(
        form,
        task,
        tuple(rules),
        reading,
        _kinds([need for need in needs if is_kind(need)]),
        _parts([need for need in needs if isinstance(need, Part)]),
        (*(need for need in needs if isinstance(need, Option)), *_choices(lines)),
        Regions.REQUIRED if Feature.REGIONS in needs and Feature.BOXES not in needs else regions,
        Feature.DIAGONALS in needs,
    )


def _alone(form: Form, lines: Sequence[RuleLine]) -> set[Condition]:
    """What the phrases mean when none knows of the others."""
    found = set[Condition]()
    for phrase in (phrase for line in lines if not line.when for phrase in line.phrases):
        with suppress(MisfitError):
            found.update(conditions_in(read(RULES, phrase, Scene(form))[0]))
    return found


def _rule(
    form: Form, line: RuleLine, parsed: Sequence[tuple[Meaning, Parse[Meaning]]], told: set[str]
) -> Rule:
    """`told` has the fine print that earlier rules gave."""
    conditions = tuple(c for meaning, _ in parsed for c in conditions_in(meaning))
    needs = [need for condition in conditions for need in condition.needs]
    words = []
    for phrase, (_, parse) in zip(line.phrases, parsed, strict=True):
        notes = [note for note in dict.fromkeys(fine_print(parse)) if note not in told]
        words += [form.told(sentence(phrase)), *notes]
        told.update(notes if not line.says and not line.when else ())
    text = line.says or " ".join(words)
    for option in (need for need in needs if isinstance(need, Option) and not line.says):
        text = re.sub("(?i)the given number of", f"{{{option.name}}}", text)
    # A rule that is only about an optional part is no rule in a puzzle without one.
    parts = [{n for n in each.needs if isinstance(n, Part) and n.optional} for each in conditions]
    about = set.intersection(*parts) if parts else set()
    return Rule("; ".join(line.phrases), text, dict(line.when), conditions, next(iter(about), None))


def _must_be_new(rules: Sequence[Rule], line: RuleLine) -> None:
    *earlier, rule = rules
    known = {c for other in earlier if other.when in ({}, rule.when) for c in other.conditions}
    if rule.conditions and known.issuperset(rule.conditions):
        raise DefinitionError(f"“{rule.name}” is a rule already; remove it", line.where)


def _rewritten(
    rules: list[Rule], rewrites: Sequence[tuple[Rewrite, RuleLine]]
) -> tuple[list[Rule], Reading]:
    reading: Reading | None = LITERALLY
    # Liars come last, for they hide the counts that others would change.
    for rewrite, line in sorted(rewrites, key=lambda each: isinstance(each[0], Liars)):
        try:
            changed = rewrite.change([c for rule in rules for c in rule.conditions])
            if rewrite.reading and not (
                reading := reading and reading.followed_by(rewrite.reading)
            ):
                raise MisfitError("its numbers are already read in another way")
        except MisfitError as error:
            raise DefinitionError(
                f"“{line.phrases[0]}” does not suit: {error}", line.where
            ) from None
        own = ((rule, [changed.get(c, c) for c in rule.conditions]) for rule in rules)
        rules = [replace(rule, conditions=tuple(filter(None, new))) for rule, new in own]
    assert reading
    numeric = [c for rule in rules for c in rule.conditions if isinstance(c, Numeric)]
    if reading is not LITERALLY and not (numeric and all(c.takes(reading) for c in numeric)):
        line = next(line for rewrite, line in rewrites if rewrite.reading)
        why = "the numbers here cannot be read so" if numeric else "no number here counts anything"
        raise DefinitionError(f"“{line.phrases[0]}” does not suit: {why}", line.where)
    return rules, reading


def _must_be_founded(form: Form, rules: Sequence[Rule], lines: Sequence[RuleLine]) -> None:
    """Some rules, and some forms, make sense only beside certain others."""
    always = {condition for rule in rules if not rule.when for condition in rule.conditions}
    wanted: list[tuple[str, Where, Collection[Condition]]]
    wanted = [("this kind of solution", ("solution",), FOUNDATIONS.get(type(form.first), ()))]
    where = {"; ".join(line.phrases): line.where for line in lines}
    for rule in rules:
        presumed = [other for each in rule.conditions for other in each.presumes]
        wanted.append((f"“{rule.name}”", where[rule.name], {*presumed} - {*rule.conditions}))
    for name, place, conditions in wanted:
        for missing in (condition for condition in conditions if condition not in always):
            raise UnfoundedError(f"{name} needs another rule", place, missing, Scene(form, always))


def _kinds(needed: Sequence[ClueKind]) -> tuple[ClueKind, ...]:
    covered = [simpler for kind in needed for simpler in kind.stands_for]
    kinds = tuple(kind for kind in needed if kind not in covered)
    for word, (one, other) in product(_SAMPLES, combinations(kinds, 2)):
        if one.read(word, LITERALLY) and other.read(word, LITERALLY):
            why = f"`{word}` in a grid could be {one.how}, or {other.how}"
            raise DefinitionError(f"two kinds of clue are written alike: {why}", ("rules",))
    return kinds


def _parts(needed: Sequence[Part[Any]]) -> tuple[Part[Any], ...]:
    by_field: dict[str, Part[Any]] = {}
    for part in needed:
        if not (joined := by_field.get(part.field, part).joined(part)):
            cure = "say which sides each is about, as in “a number above or left of the grid”"
            raise DefinitionError(f"two rules read `{part.field}` differently; {cure}", ("rules",))
        by_field[part.field] = joined
    return tuple(by_field.values())


def _choices(lines: Sequence[RuleLine]) -> Iterator[Option]:
    choices: dict[str, dict[str, None]] = {}
    for name, choice in (pair for line in lines for pair in line.when):
        choices.setdefault(name, {})[choice] = None
    return (Option(name, next(iter(own)), tuple(own)) for name, own in choices.items())
