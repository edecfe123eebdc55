"""Undo what editors, Windows and chat programs do to a text file. Line numbers stay as they are."""

import re

import chardet

_ENCODINGS = "ascii utf-8 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp932"
_ASCII_LINE = rb"(?<![^\r\n])[\t -~]*[\r\n]"
"""It says nothing of the encoding, and a file has enough of them to outvote its title."""
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\xd0\xcf\x11\xe0": "an Office document",
}
_LINE_END = "(?<!\r)\r*\n|[\r\x85\u2028\u2029]"
_WIDE_BLANKS = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
_COMMENT = r"(?<!\S)#(?![vV]{2}) ?[^\W\d_]{2}.*"
"""In a grid, # before a word; but `#vv.` is a row typed without blanks."""


def decode(data: bytes) -> str:
    """Text with plain line ends. Raises ValueError with the cure."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise ValueError(f"this is {kind}; save it as plain text")
    found = chardet.detect(
        re.sub(_ASCII_LINE, b"", data),
        include_encodings=_ENCODINGS.split(),
        no_match_encoding="cp932",
        max_bytes=len(data) + 1,
    )
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise ValueError("this is not text in an encoding I know; save it as UTF-8") from None
    return re.sub(_LINE_END, "\n", text).replace("\ufeff", "").rstrip("\0\x1a")


def mended(text: str, blocks: tuple[str, ...], tab_width: int) -> str:
    """Mend what YAML would refuse or misread, where only one thing can have been meant.

    `blocks` names the fields that hold rows of cells.
    """
    if text.lstrip().startswith(("{", "[", "//")):
        # JSON, where people add comments, and writers split an emoji into two escapes.
        text = re.sub(r"(?m)^[ \t]*//.*", "", text)
        text = re.sub(r"\\\\|\\u(d[89ab]..)\\u(d[c-f]..)", _joined, text, flags=re.IGNORECASE)
    lines = re.sub(_WIDE_BLANKS, " ", text).split("\n")
    block_depth, is_grid = None, False
    for number, line in enumerate(lines):
        body = line.lstrip(" \t\u200b")
        indent = line[: len(line) - len(body)].replace("\u200b", "")
        depth = len(indent.expandtabs(tab_width))
        if block_depth is not None and (depth > block_depth or not body):
            # Tabs past the block's own indent may be a spreadsheet's empty cells.
            if is_grid:
                body = re.sub(_COMMENT, "", body)
            spaced = indent.startswith(" " * (block_depth + 1))
            lines[number] = (indent if spaced else indent.expandtabs(tab_width)) + body
            continue
        block_depth = None
        body = re.sub(r"^-\t", "- ", body).rstrip(" \t")
        body = re.sub(r"^((?:- +)?[A-Za-z_]+)： ?", r"\1: ", body)  # from a Japanese keyboard
        header = re.fullmatch(r"(- +)?(\w+) *:(?:\s+([|>][-+\d]*))?(\s+#.*)?", body)
        if header and header[2].lower() in blocks and (header[3] or _rows_follow(lines, number)):
            # The explicit indent lets a first row be the most indented, and any row start with #.
            body = f"{header[1] or ''}{header[2]}: |1"
            block_depth, is_grid = depth + len(header[1] or ""), True
        elif header and header[3]:  # Prose, whose lines are not fields whatever they look like.
            block_depth, is_grid = depth + len(header[1] or ""), False
        lines[number] = "" if re.fullmatch(r"```\w*", body) else " " * depth + body
    return "\n".join(lines)


def _rows_follow(lines: list[str], number: int) -> bool:
    """Whether a field with nothing after its colon has bare rows below, and not a YAML list."""
    below = lines[number + 1].strip() if number + 1 < len(lines) else ""
    return bool(below) and not below.startswith(("- ", "[", '"', "'"))


def _joined(escapes: re.Match[str]) -> str:
    try:
        return bytes.fromhex(escapes[1] + escapes[2]).decode("utf-16-be")
    except (TypeError, ValueError):
        return escapes[0]
