"""Taking typed values out of a document, and noting every problem on the way."""

import re
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.authoring.problems import InputError, Problem, did_you_mean, quoted
from bot.authoring.reading.document import Field, Fields, Node
from bot.authoring.reading.values import Reader, items_in, tidy
from genres.kit.declaring.puzzle import Genre

T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    """Where problems are noted, and which file and puzzle they belong to."""

    file: str = ""
    puzzle: str = ""
    problems: list[Problem] = field(default_factory=list)
    in_chat: bool = False
    """The fields are a command's options or a form's boxes, so advice must not be about YAML."""
    genres: dict[str, Genre | None] = field(default_factory=dict)
    """The setter's own, by their squashed names. One that could not be read is None."""

    def called(self, name: str) -> str:
        return "`link`" if self.in_chat and name == "url" else f"`{name}`"

    def note(self, message: str, line: int | None, cell: str = "") -> None:
        self.problems.append(Problem(message, self.file, line, self.puzzle, cell))

    def in_puzzle(self, name: str) -> "Place":
        return replace(self, puzzle=name, problems=[])

    def refuse_if_any(self) -> None:
        if self.problems:
            raise InputError(sorted(self.problems, key=lambda problem: problem.line or 0))


class Section:
    """One mapping. Its fields are known by being asked for; `close` reports the rest."""

    def __init__(self, node: Node, place: Place, what: str) -> None:
        self.place, self.line, self._what = place, node.line, what
        self._fields: dict[str, Field] = {}
        self._repeats: list[tuple[Field, Field]] = []
        self._asked: dict[str, None] = {}
        self._stray = None
        if isinstance(node.value, Fields):
            for own in node.value.own:
                if (first := self._fields.setdefault(_plain(own.name), own)) is not own:
                    self._repeats.append((first, own))
            for merged in node.value.merged:
                self._fields.setdefault(_plain(merged.name), merged)
        else:
            self._stray = node.value

    @property
    def is_mapping(self) -> bool:
        return self._stray is None

    @property
    def names(self) -> list[str]:
        return list(self._fields)

    def __contains__(self, name: str) -> bool:
        return name in self._fields and self._fields[name].node.value not in (None, "")

    def line_of(self, name: str) -> int | None:
        return self._fields[name].line if name in self._fields else self.line

    def note(self, name: str, message: str) -> None:
        self.place.note(message, self.line_of(name))

    def node(self, name: str) -> Node | None:
        """The field as written, unless it is absent or empty."""
        self._asked[name] = None
        return self._fields[name].node if name in self else None

    def comment(self, name: str) -> str:
        return self._fields[name].node.comment if name in self._fields else ""

    def take(self, name: str, read: Reader[T]) -> T | None:
        """The field's value; None if it is absent, or has a problem, which is then noted."""
        node = self.node(name)
        return self._read(name, node, read) if node else None

    def take_all(self, name: str, read: Reader[T], most: int, *, split: bool = False) -> list[T]:
        """A list, or one value. With `split`, `2, 4` is a list too."""
        if not (node := self.node(name)):
            return []
        items = []
        for item in node.value if isinstance(node.value, list) else [node]:
            if split and isinstance(item.value, str):
                items += [Node(word, item.line) for word in items_in(item.value)]
            else:
                items.append(item)
        if len(items) > most:
            self.note(name, f"`{name}` may list at most {most:,}; keep fewer")
            return []
        return [value for item in items if (value := self._read(name, item, read)) is not None]

    def section(self, name: str) -> "Section":
        return Section(self.node(name) or Node(None, self.line), self.place, f"`{name}`")

    def forbid(self, name: str, why: str) -> None:
        if self.node(name):
            self.note(name, why)
        del self._asked[name]
        self._fields.pop(name, None)

    def close(self) -> None:
        if self._stray is not None:
            found = "plain text" if isinstance(self._stray, str) else "a list"
            example = next(iter(self._asked), "name")
            message = f"{self._what} should be fields such as `{example}: …`, not {found}"
            self.place.note(message, self.line)
        for first, again in self._repeats:
            where = f" (first on line {first.line})" if first.line else ""
            self.place.note(f"{quoted(again.name)} is given twice{where}; keep one", again.line)
        for count, name in enumerate(name for name in self._fields if name not in self._asked):
            typed, colon, _ = self._fields[name].name.partition(":")
            typed, cure = typed + colon, "put a space after the colon" if colon else "remove it"
            if not colon and count < 20:  # Guessing is slow, and a flood gains nothing.
                cure = did_you_mean(name, self._asked)
            self.note(name, f"{quoted(typed)} is not a field of {self._what}; {cure}")

    def _read(self, name: str, node: Node, read: Reader[T]) -> T | None:
        try:
            if not isinstance(node.value, str):
                raise ValueError("expected one value; if this is text, put it in double quotes")
            return read(node.value)
        except ValueError as error:
            self.place.note(f"{self.place.called(name)}: {error}", node.line)
            return None


def _plain(name: str) -> str:
    return re.sub("[ -]", "_", tidy(name).casefold())
