"""Telling a setter what the booklets' fonts cannot print."""

from dataclasses import replace

from bot.core.content import ProvedPuzzle
from genres.kit.drawing.typeface import MISSING, printable

_PRINTED = ("title", "author", "opus", "theme", "note", "instruction")


def checked(puzzle: ProvedPuzzle, texts: dict[str, str] | None = None) -> ProvedPuzzle:
    """With a warning if a PDF would show boxes for some of these words, or else of its own."""
    sheet = puzzle.sheet
    texts = texts or {f"`{name}`": getattr(sheet, name) for name in _PRINTED} | {
        "`name`": sheet.genre_title,
        "`rules`": " ".join(sheet.rules),
    }
    if not (lacking := [name for name, text in texts.items() if MISSING in printable(text)]):
        return puzzle
    warning = (
        f"PDFs show boxes for some of {' and '.join(lacking)}: they print Latin, Greek, Cyrillic, "
        "Chinese, Japanese and Korean. Discord and the board show it all."
    )
    return replace(puzzle, warnings=(*puzzle.warnings, warning))
