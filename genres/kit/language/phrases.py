"""Reading one phrase in the scene of a genre."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, TypeVar

from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition
from genres.kit.grammar import MisfitError, Parse, Vocabulary
from genres.kit.rules.words import Scene
from genres.kit.scan import modules_in

T = TypeVar("T")


@cache
def load_library() -> None:
    """Importing a module of the library adds its phrases."""
    modules_in("genres.kit.rules")


@lru_cache(maxsize=4096)
def _parses(vocabulary: Vocabulary[T], text: str) -> list[Parse[T]]:
    load_library()
    return vocabulary.parses(text)


def read(vocabulary: Vocabulary[T], text: str, scene: Scene | None) -> tuple[T, Parse[T]]:
    """Raises MisfitError, with no message if the text is no such phrase at all."""
    return readings(vocabulary, text, scene)[0]


def readings(vocabulary: Vocabulary[T], text: str, scene: Scene | None) -> list[tuple[T, Parse[T]]]:
    """Each that suits the scene. There is at least one."""
    found, errors = [], []
    for parse in _parses(vocabulary, text):
        try:
            meaning = parse.meaning(scene)
            if scene:
                _must_suit(scene.form, conditions_in(meaning))
        except MisfitError as error:
            errors.append(error)
        else:
            found.append((meaning, parse))
    if not found:
        raise errors[0] if errors else MisfitError()
    return found


def conditions_in(meaning: object) -> list[Condition]:
    items = meaning if isinstance(meaning, Sequence) else [meaning]
    return [item for item in items if isinstance(item, Condition)]


def _must_suit(form: Form, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        for need in condition.needs:
            if isinstance(need, SolvedBy) and not need.suits(form.first):
                raise MisfitError(f"it is about {need.what}")
        if form.holes and not condition.takes_holes:
            raise MisfitError("it does not allow for holes in the grid")


def fine_print(parse: Parse[Any]) -> list[str]:
    """The notes of every phrase in it."""
    numbers = [slot for slot in parse.slots if isinstance(slot, int)]
    own = parse.phrase.note.replace("{n}", str(numbers[0])) if numbers else parse.phrase.note
    inner = (fine_print(slot) for slot in parse.slots if not isinstance(slot, int))
    return [note for note in (*chain(*inner), own) if note]


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()
