"""YAML as a tree of text that remembers its lines. Nothing is converted, run or overwritten."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import yaml

from bot.authoring import limits
from bot.authoring.problems import InputError, Problem
from bot.authoring.reading.saved_text import decode, mended

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTE = "put the value in double quotes"
_CURES = {
    "mapping values are not allowed": (
        f"check the indentation and the space after each colon; if a value holds a colon, {_QUOTE}"
    ),
    "unexpected ':'": "put a space after each colon",
    "simple key": "write `name: value`, or for a grid `grid: |` with its rows indented below",
    "cannot start any token": f"if a value starts with @, ` or %, {_QUOTE}",
    "scanning an a": f"if a value starts with * or &, {_QUOTE}",
    "nesting depth": f"keep to {limits.NESTING} levels",
    "escape": "write a backslash inside 'single quotes'",
    "quoted scalar": "close the quotation mark",
    "flow": "close the bracket, and put a comma between its items",
    "block scalar": f"start the text on the line below the |, or {_QUOTE}",
}


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | Fields | None"
    line: int | None = None
    literal: bool = False
    """A `|` block: its text starts on the next line, and has the file's own line breaks."""
    folded: str = ""
    """Text over several lines, which YAML has joined into one, as it was typed."""
    bare: bool = False
    """Unquoted text with no colon after it."""
    comment: str = ""
    """What YAML cut from the end of unquoted text, from the `#` on."""


@dataclass(frozen=True)
class Field:
    name: str
    line: int | None
    node: Node


@dataclass(frozen=True)
class Fields:
    """A mapping as written, repeats included."""

    own: list[Field]
    merged: list[Field]
    """Brought in by `<<`; its own fields override these."""


def read_document(data: bytes, file: str, blocks: tuple[str, ...] = ()) -> Node:
    """Raises InputError."""
    if len(data) > limits.FILE_BYTES:
        message = f"this file is over {limits.FILE_BYTES // limits.MB} MB; split it"
        raise InputError([Problem(message, file)])
    try:
        text = decode(data)
    except ValueError as error:
        raise InputError([Problem(str(error), file)]) from None
    if odd := re.search("[\0-\b\v-\x1f\x7f-\x9f\ufffe\uffff]", text):
        message = f"there is a control character (U+{ord(odd[0]):04X}); save this as plain text"
        raise InputError([Problem(message, file, text.count("\n", 0, odd.start()) + 1)])
    if text.count("\n") > limits.LINES:
        raise InputError([Problem(f"this file is over {limits.LINES:,} lines; split it", file)])
    problems = []
    # YAML has no tab indents. Only the editor knew how wide they were, so try the usual widths.
    for tab_width in (2, 4, 8) if re.search(r"(?m)^ *\t", text) else (2,):
        try:
            return _Builder(mended(text, blocks, tab_width), file).document()
        except yaml.MarkedYAMLError as error:
            problems.append(_syntax_problem(error, file))
        except (yaml.YAMLError, UnicodeError) as error:
            problems.append(Problem(f"this is not valid YAML: {error}", file))
    raise InputError([max(problems, key=lambda problem: problem.line or 0)])


def node_of(value: object, line: int | None = None) -> Node:
    """The tree for values that the YAML reader did not give, such as a form's."""
    if isinstance(value, Node):
        return value
    if isinstance(value, Mapping):
        fields = [Field(str(name), line, node_of(item, line)) for name, item in value.items()]
        return Node(Fields(fields, []), line)
    if isinstance(value, list | tuple):
        return Node([node_of(item, line) for item in value], line)
    return Node(None if value is None else str(value), line)


def _syntax_problem(error: yaml.MarkedYAMLError, file: str) -> Problem:
    said = " ".join(filter(None, (error.problem, error.context)))
    cure = next((cure for words, cure in _CURES.items() if words in said), None)
    # What was left open is found far below the place to mend.
    unclosed = error.context_mark and re.search("quoted|flow|simple key", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    cure = cure or "write `name: value`, indented like its neighbours"
    return Problem(
        f"this is not valid YAML ({said}); {cure}", file, mark.line + 1 if mark else None
    )


class _Builder:
    """Builds from the parser's events, so that a limit stops it before the work is done."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.lines = file, text.split("\n")
        self.events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.values = self.characters = self.aliases = 0

    def document(self) -> Node:
        root = Node(None, 1)
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, 0)).value:
                if root.value:
                    raise self.refusal(event, "a second document starts here; remove the `---`")
                root = node
        return root

    def refusal(self, event: Any, message: str) -> InputError:
        return InputError([Problem(message, self.file, event.start_mark.line + 1)])

    def count(self, event: Any, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > limits.VALUES or self.characters > 2 * limits.FILE_BYTES:
            raise self.refusal(event, "this file holds too much, counting its aliases; split it")

    def node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if depth > limits.NESTING:
            raise self.refusal(event, f"this is nested too deep; keep to {limits.NESTING} levels")
        if event.tag and not event.tag.endswith((":str", ":int", ":timestamp")):
            raise self.refusal(event, f"text that starts with ! is a tag in YAML; {_QUOTE}")
        values, characters = self.values, self.characters
        self.count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event)
        else:
            items = []
            while not isinstance(item := next(self.events), yaml.CollectionEndEvent):
                items.append(self.node(item, depth + 1))
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Node(items if is_list else self.fields(event, items), event.start_mark.line + 1)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - values, self.characters - characters
        return node

    def alias(self, event: Any) -> Node:
        self.aliases += 1
        if self.aliases > limits.ALIASES:
            raise self.refusal(event, f"a file may have {limits.ALIASES:,} aliases; use fewer")
        if event.anchor not in self.anchors:
            raise self.refusal(event, f"text that starts with * is an alias in YAML; {_QUOTE}")
        node, values, characters = self.anchors[event.anchor]
        self.count(event, values, characters)
        return node

    def scalar(self, event: Any) -> Node:
        start, end = event.start_mark, event.end_mark
        if event.style not in (None, "", ">"):
            return Node(event.value, start.line + 1, literal=event.style == "|")
        line = self.lines[end.line] if end.line < len(self.lines) else ""
        after = line[end.column : end.column + 200].strip()
        typed = []
        if end.line > start.line:
            first = [] if event.style else [self.lines[start.line][start.column :]]
            typed = [*first, *self.lines[start.line + 1 : end.line], line[: end.column]]
        return Node(
            None if event.value in ("", "~", "null") else event.value,
            start.line + 1,
            folded="\n".join(map(str.strip, typed)).strip(),
            bare=not after.startswith(":"),
            comment=after if after.startswith("#") and not event.style else "",
        )

    def fields(self, event: Any, items: list[Node]) -> Fields:
        own: list[Field] = []
        merged: list[Field] = []
        for key, node in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str):
                raise self.refusal(event, f"a field needs a name; if this is text, {_QUOTE}")
            previous = own[-1].node.value if own else None
            if key.value == "<<":
                for other in node.value if isinstance(node.value, list) else [node]:
                    if not isinstance(other.value, Fields):
                        raise self.refusal(event, "`<<` needs an alias of some fields")
                    merged += other.value.own + other.value.merged
                    self.count(event, len(other.value.merged), 0)
            elif (
                event.flow_style
                and node.value is None
                and key.bare
                and isinstance(previous, str)
                and len(previous) < limits.ANSWER_LENGTH
            ):
                # In `{rows: 2, 4}`, YAML takes the 4 for a field of its own.
                own[-1] = replace(own[-1], node=Node(f"{previous}, {key.value}", node.line))
            else:
                own.append(Field(key.value, key.line, node))
        return Fields(own, merged)
