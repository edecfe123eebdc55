"""Reading a definition's fields, and writing out what it takes from other genres."""

import json
import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from genres.kit.declaring.forms.objects import Objects
from genres.kit.declaring.parts.part import Field
from genres.kit.givens.clues import ClueKind
from genres.kit.grammar import MisfitError, spellings, words_of
from genres.kit.language.definition import Definition
from genres.kit.language.errors import DefinitionError, UnknownGenreError, Where
from genres.kit.language.looks import LOOKS
from genres.kit.language.phrases import conditions_in, read
from genres.kit.language.rulebook import RuleLine, form_of
from genres.kit.rules.words import CLUES, RULES, Scene

MOST_PHRASES, PHRASE_LENGTH, TEXT_LENGTH = 30, 200, 400
MOST_WORDS = 3000
"""In characters, of all that players read."""
_EXAMPLE_LENGTH = 3000
_LIST_LENGTH = 40

OWN_FIELDS = (
    *("title", "credit", "base", "borrow", "solution", "also", "clues", "task", "rules"),
    *("drop", "change", "reword", "options", "key", "look", "example", "examples"),
)
_OUR_FIELDS = (*OWN_FIELDS, "aliases", "same_as", "puzzlink", "penpa")

Lookup = Callable[[str], Definition | None]


def read_definition(name: str, written: Field, lookup: Lookup, *, own: bool) -> Definition:
    """Raises DefinitionError. `lookup` gives the genres that it may start from or borrow."""
    if not isinstance(written, Mapping):
        raise DefinitionError("a definition is fields such as `base: …` and `rules: …`")
    known = OWN_FIELDS if own else _OUR_FIELDS
    for unknown in (each for each in written if each not in known):
        near = get_close_matches(unknown, known, 1)
        cure = f"did you mean `{near[0]}`?" if near else f"use {', '.join(known)}"
        raise DefinitionError(f"“{unknown[:30]}” is not a field of a genre; {cure}", (unknown,))
    fields = _Fields(written, lookup)
    start = fields.start()
    examples = fields.listed("examples") or fields.listed("example")
    definition = Definition(
        name=name,
        own=own,
        title=fields.text("title", 60) or name.replace("-", " ").title(),
        credit=fields.text("credit"),
        aliases=fields.words("aliases"),
        same_as=fields.text("same_as"),
        solution=fields.text("solution") or start.solution,
        also=fields.text("also") or start.also,
        clues=tuple(dict.fromkeys((*fields.words("clues"), *start.clues))),
        task=fields.text("task") or ("" if {"solution", "also"} & {*written} else start.task),
        key=fields.text("key"),
        look=(*start.look, *fields.words("look", LOOKS)),
        penpa=fields.words("penpa"),
        examples=json.dumps(examples),
        link=json.dumps(written.get("puzzlink", {})),
    )
    if not definition.solution:
        raise DefinitionError("say what players draw, as in `solution: shading`, or give a `base`")
    if len(definition.examples) > _EXAMPLE_LENGTH or not all(
        isinstance(e, Mapping) for e in examples
    ):
        raise DefinitionError("an example is a small puzzle's fields, such as `grid`", ("example",))
    added = [*fields.lines(written.get("rules"), ("rules",)), *fields.options()]
    phrases = [phrase for line in (*start.lines, *added) for phrase in line.phrases]
    form = form_of(definition.solution, definition.also, phrases)[0]
    lines = (
        *sorted([*fields.edited(start.lines, Scene(form)), *added], key=lambda n: bool(n.when)),
    )
    _must_be_bounded(lines)
    key = definition.key or start.key * (start.key in form.kinds)
    return replace(definition, lines=lines, key=key)


def _must_be_bounded(lines: Sequence[RuleLine]) -> None:
    if not lines:
        raise DefinitionError("there are no rules; list them under `rules:`", ("rules",))
    if sum(len(line.phrases) for line in lines) > MOST_PHRASES:
        raise DefinitionError(f"keep to {MOST_PHRASES} rules in all", ("rules",))
    if sum(len(line.says or " ".join(line.phrases)) for line in lines) > MOST_WORDS:
        raise DefinitionError(f"keep the rules to {MOST_WORDS:,} characters in all", ("rules",))


class _Fields:
    def __init__(self, written: Mapping[str, Field], lookup: Lookup) -> None:
        self.written, self.lookup = written, lookup

    def text(self, name: str, most: int = TEXT_LENGTH) -> str:
        return _text(self.written.get(name, ""), (name,), most)

    def listed(self, name: str) -> list[Field]:
        return _items(self.written.get(name), (name,))

    def words(self, name: str, allowed: Collection[str] = ()) -> tuple[str, ...]:
        items = [_text(item, (name,), PHRASE_LENGTH) for item in self.listed(name)]
        words = tuple(word.strip() for item in items for word in item.split(",") if word.strip())
        for word in (word for word in words if allowed and word not in allowed):
            raise DefinitionError(f"“{word}” is not a {name}; use {', '.join(allowed)}", (name,))
        return words

    def start(self) -> Definition:
        """Its base, with all that it borrows. Borrowed objects become a second layer."""
        named = [("base", self.text("base"))] + [("borrow", name) for name in self.words("borrow")]
        start = Definition(name="", title="", solution=self.text("solution"))
        sources = [(source, self._genre(source, name)) for source, name in named if name]
        kinds = {kind for _, each in sources if sources[1:] for kind in each.genre().clue_kinds}
        for source, other in sources:
            own = other.lines if not kinds else _about_own_clues(other, kinds)
            lines = tuple(replace(line, where=(source,)) for line in own)
            if source == "base" or not start.solution:
                start = replace(other, lines=lines)
                continue
            objects, form = (form_of(each.solution, "")[0] for each in (other, start))
            if isinstance(objects, Objects) and not isinstance(form, Objects):
                start = replace(start, also=other.solution, task="")
            clues = (*start.clues, *other.clues)
            start = replace(start, lines=(*start.lines, *lines), clues=clues)
        return start

    def _genre(self, source: str, name: str) -> Definition:
        if not (other := self.lookup(name)):
            raise UnknownGenreError(f"“{name[:40]}” is not a genre I know", (source,), name)
        return other

    def lines(self, written: Field | None, where: Where) -> list[RuleLine]:
        return [_line(item, (*where, n)) for n, item in enumerate(_items(written, where))]

    def options(self) -> Iterator[RuleLine]:
        for option, choices in _pairs(self.written.get("options"), ("options",)):
            if not re.fullmatch("clues|reading|version", option):
                cure = "call it `clues`, `reading` or `version`"
                raise DefinitionError(f"“{option[:30]}” cannot be an option; {cure}", ("options",))
            for choice, rules in _pairs(choices, ("options", option)):
                own = self.lines(rules, ("options", option, choice))
                yield from (replace(line, when=((option, choice),)) for line in own)

    def edited(self, lines: Sequence[RuleLine], scene: Scene) -> list[RuleLine]:
        """After `drop`, `change` and `reword`. A rule that two genres share is kept once."""
        lines, seen = list(lines), set[object]()
        for n, line in enumerate(lines):
            own = {(line.when, _sense(phrase, scene)): phrase for phrase in line.phrases}
            lines[n] = _keeping(line, [own[sense] for sense in own if sense not in seen])
            seen.update(own)
        for n, phrase in enumerate(self.listed("drop")):
            at, rest = _found(lines, _text(phrase, ("drop", n)), scene, ("drop", n))
            lines[at] = rest
        for phrase, new in _pairs(self.written.get("change"), ("change",)):
            at, rest = _found(lines, phrase, scene, ("change", phrase))
            new_lines = self.lines(new, ("change", phrase))
            lines[at : at + 1] = [rest, *(replace(line, when=rest.when) for line in new_lines)]
        for phrase, says in _pairs(self.written.get("reword"), ("reword",)):
            at, _ = _found(lines, phrase, scene, ("reword", phrase))
            lines[at] = replace(lines[at], says=_text(says, ("reword", phrase)))
        return [line for line in lines if line.phrases]


def _about_own_clues(genre: Definition, kinds: Collection[ClueKind]) -> Iterator[RuleLine]:
    """In a hybrid, what one genre says of its "clues" is not said of the other's."""
    own, scene = genre.genre().clue_kinds, Scene(genre.genre().form)
    texts = (next(spellings(phrase.pattern)) for phrase in CLUES.phrases)
    names = [text for text in texts if read(CLUES, text, scene)[0].kind in own]

    def narrowed(phrase: str) -> list[str]:
        words = phrase.split()
        rest = words[words[0].lower() in ("each", "every", "all") :]
        if words_of(" ".join(rest[:2])) != ("clue", "is"):
            return [phrase]
        return [f"{name} are {' '.join(rest[2:])}" for name in names]

    for line in genre.lines:
        phrases = tuple(new for phrase in line.phrases for new in narrowed(phrase))
        if phrases == line.phrases or len(own) in (len(kinds), 0) or len(names) != len(own):
            yield line
        else:
            yield replace(line, phrases=phrases, says=line.says * ("clue" not in line.says.lower()))


def _sense(phrase: str, scene: Scene) -> Hashable:
    """The same for two ways to say one thing."""
    with suppress(MisfitError):
        return frozenset(conditions_in(read(RULES, phrase, scene)[0])) or words_of(phrase)
    return words_of(phrase)


def _keeping(line: RuleLine, phrases: Sequence[str]) -> RuleLine:
    """Its sentence for players is true only of all its phrases."""
    return (
        line if len(phrases) == len(line.phrases) else replace(line, phrases=(*phrases,), says="")
    )


def _found(
    lines: Sequence[RuleLine], phrase: str, scene: Scene, where: Where
) -> tuple[int, RuleLine]:
    """The line with that rule, and what it would be without."""
    wanted = {_sense(part, scene) for part in phrase.split(";")}
    for at, line in enumerate(lines):
        rest = [own for own in line.phrases if _sense(own, scene) not in wanted]
        if len(line.phrases) - len(rest) == len(wanted):
            return at, _keeping(line, rest)
    own = "; ".join(f"“{own}”" for line in lines for own in line.phrases)
    cure = f"it has {own}" if own else "give a `base`"
    raise DefinitionError(
        f"“{phrase}” is not a rule of the genre that this starts from; {cure}", where
    )


def _line(written: Field, where: Where) -> RuleLine:
    if isinstance(written, Mapping) and len(written) != 1:
        raise DefinitionError("start each rule on a line of its own, with `- `", where)
    phrases, says = next(iter(written.items())) if isinstance(written, Mapping) else (written, "")
    own = (_text(phrase, where, PHRASE_LENGTH) for phrase in _text(phrases, where).split(";"))
    return RuleLine(tuple(filter(None, own)) or ("",), _text(says, where), where=where)


def _text(written: Field, where: Where, most: int = TEXT_LENGTH) -> str:
    if not isinstance(written, str):
        raise DefinitionError(
            "expected one line of text here; if it has a `: `, put it in quotes", where
        )
    if len(written) > most:
        raise DefinitionError(f"keep this to {most} characters", where)
    return " ".join(written.split())


def _items(written: Field | None, where: Where) -> list[Field]:
    """A list, the lines of a block, or just one."""
    if isinstance(written, str):
        written = [line.strip().removeprefix("- ") for line in written.splitlines() if line.strip()]
    items = written if isinstance(written, list) else [written] if written else []
    if len(items) > _LIST_LENGTH:
        raise DefinitionError(f"list at most {_LIST_LENGTH} here", where)
    return items


def _pairs(written: Field | None, where: Where) -> list[tuple[str, Field]]:
    """A mapping, or a list of them."""
    mappings = _items(written, where)
    if not all(isinstance(each, Mapping) and len(each) <= _LIST_LENGTH for each in mappings):
        raise DefinitionError(f"below `{where[-1]}`, write a line of `this: that` for each", where)
    pairs = (pair for each in mappings if isinstance(each, Mapping) for pair in each.items())
    return [(_text(name, where), value) for name, value in pairs]
