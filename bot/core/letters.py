"""Unicode's normal forms, for text that anybody may send."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby

_MEANINGFUL = ("<super>", "<sub>", "<fraction>", "<circle>")


def composed(text: str) -> str:
    """NFC: one way to write each accented letter."""
    return text if text.isascii() else _compose(unicodedata.normalize("NFD", c) for c in text)


def folded(text: str) -> str:
    """NFKC: also one width and one typeface."""
    return text if text.isascii() else _compose(unicodedata.normalize("NFKD", c) for c in text)


def narrowed(text: str) -> str:
    """As `folded`, but ², ₂, ½ and ② stay, since 2³ is not 23."""
    if text.isascii():
        return text
    return _compose(
        c
        if unicodedata.decomposition(c).startswith(_MEANINGFUL)
        else unicodedata.normalize("NFKD", c)
        for c in text
    )


def _compose(pieces: Iterable[str]) -> str:
    # `normalize` sorts a run of accents by insertion, which is quadratic, so it gets them sorted.
    runs = groupby("".join(pieces), key=lambda c: unicodedata.combining(c) > 0)
    ordered = "".join(c for _, run in runs for c in sorted(run, key=unicodedata.combining))
    return unicodedata.normalize("NFC", ordered)
