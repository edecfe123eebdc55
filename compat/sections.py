"""Released readers of fields, whose first argument was named `form`."""

from collections.abc import Callable
from inspect import signature
from typing import Any, TypeVar

from bot.authoring.reading import clue_fields, puzzle_fields
from bot.authoring.reading.section import Section

T = TypeVar("T")


def _taking_form(read: Callable[..., T]) -> Callable[..., T]:
    def adapter(form: Section, *args: Any, **kwargs: Any) -> T:
        return read(form, *args, **kwargs)

    old = signature(read)
    first, *rest = old.parameters.values()
    vars(adapter)["__signature__"] = old.replace(parameters=[first.replace(name="form"), *rest])
    return adapter


read_clues = _taking_form(clue_fields.read_clues)
read_options = _taking_form(clue_fields.read_options)
read_link = _taking_form(clue_fields.read_link)
read_puzzle_fields = _taking_form(puzzle_fields.read_puzzle_fields)
cut_short = _taking_form(puzzle_fields.cut_short)
