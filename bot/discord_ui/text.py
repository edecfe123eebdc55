"""Words for Discord. Whatever a user wrote goes through `plain` or `code`, and stays text."""

import re
from functools import lru_cache
from itertools import accumulate

from bot.core.record.outbox import WHEN
from bot.core.times import SECOND

_GAP = "\N{ZERO WIDTH SPACE}"
# Controls, and the marks that reverse the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]")

_ADDRESS = re.compile(r"https?://[\w!#$%&'()*+,./:;=?@~-]+")


@lru_cache(maxsize=512)  # Every reply of a rush has the same titles and instructions.
def plain(text: str) -> str:
    """No markup, mention, timestamp or link. `escape_markdown` leaves several of those alone."""
    text = re.sub(r"[\\*_~|`\[\]<]", r"\\\g<0>", _UNPRINTABLE.sub(" ", text))
    text = re.sub(r"^( *)([>#+-])", r"\1\\\2", text, flags=re.MULTILINE)
    text = re.sub(r"^( *\d+)\.(?= )", r"\1\\.", text, flags=re.MULTILINE)
    return re.sub(r"(@(?=everyone|here|[!&]?\d)|:(?=//)|discord\.(?=gg))", rf"\1{_GAP}", text)


def linked(text: str) -> str:
    """As `plain`, but a web address can be clicked. It always shows where it leads."""
    shown, done = [], 0
    for found in _ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?'*")
        if address.count(")") > address.count("("):
            address = address.rstrip(")").rstrip(".,;:!?")
        if address.partition("://")[2]:
            # Between angle brackets, Discord reads no markup.
            inert = address.replace("@everyone", "%40everyone").replace("@here", "%40here")
            shown += [plain(text[done : found.start()]), f"<{inert}>"]
            done = found.start() + len(address)
    return "".join([*shown, plain(text[done:])])


def uncut(text: str, room: int = 1024) -> str:
    """For words that a solver needs whole. The default is the room in a field."""
    return shown if len(shown := linked(text)) <= room else verbatim(text)


def verbatim(text: str) -> str:
    """As a block, which needs no escapes, so that much markup takes no more room."""
    fenceless = _UNPRINTABLE.sub(" ", text).replace("```", "\N{MODIFIER LETTER GRAVE ACCENT}" * 3)
    return f"```\n{fenceless}\n```"


def prose(text: str) -> str:
    """One of our own sentences, which may quote a user. Keeps its `names` and its instants."""
    parts = re.split(r"`([\w .:/-]+)`", text)
    shown = "".join(code(part) if n % 2 else plain(part) for n, part in enumerate(parts))
    return WHEN.sub(r"<t:\1:f>", shown)


def code(text: str, longest: int = 300) -> str:
    inert = (
        _UNPRINTABLE.sub(" ", " ".join(text.splitlines()))
        .replace("`", "'")
        .replace("||", f"|{_GAP}|")
    )
    return f"`{clip(inert.replace('@', f'@{_GAP}'), longest) or ' '}`"


def clip(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip("\\") + "…"


def lines_within(lines: list[str], longest: int, total: int = 0) -> str:
    """As many whole lines as fit, and a count of the rest. They may be the first of `total`."""
    if len(text := "\n".join(lines)) <= longest and total <= len(lines):
        return text
    ends = accumulate(len(line) + 1 for line in lines)
    kept = [line for line, end in zip(lines, ends, strict=True) if end <= longest - 23]
    kept = kept or [clip(lines[0], longest - 24)]
    rest = max(total, len(lines)) - len(kept)
    return "\n".join([*kept, f"… and {rest} more"] if rest else kept)


def date(at: int) -> str:
    return f"<t:{at // SECOND}:f>"


def countdown(at: int) -> str:
    return f"<t:{at // SECOND}:R>"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
