"""What an organiser was shown of a proposed ruling, so that Confirm can tell what has changed."""

from dataclasses import dataclass, replace

from bot.core.record import contests
from bot.core.record.outbox import when
from bot.core.record.rulings import Ruling
from bot.core.repairs.forecast import Forecast
from bot.core.storage import json_columns
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Preview:
    closes: int
    closed: bool
    public: int
    """How many of the puzzles concerned have a public key."""
    editions: tuple[int, ...]
    warning: str = ""
    checksum: int = 0
    """Of the changes to results. It names no player."""
    takes_solves: bool = False
    repeated: bool = False

    def with_effect(self, warning: str, found: Forecast) -> "Preview":
        takes = bool(found.solves_lost)
        return replace(self, warning=warning, checksum=found.checksum, takes_solves=takes)

    def news_since(self, old: "Preview") -> list[str]:
        found = {
            f"The close has moved to {when(self.closes)}.": self.closes != old.closes,
            "The contest has closed.": self.closed and not old.closed,
            "The answers have been published.": self.public > old.public,
            "A grid has been replaced.": self.editions != old.editions,
            "Its effect on results is different.": self.checksum != old.checksum,
        }
        return [news for news, holds in found.items() if holds]

    def is_covered_by(self, old: "Preview") -> bool:
        """Results alone stop a ruling only once, or in a rush it could never be confirmed."""
        checksum = old.checksum if old.repeated else self.checksum
        return old == replace(self, checksum=checksum, repeated=old.repeated)


def of_contest(db: Db, ruling: Ruling, now: int) -> Preview:
    """How things stand before the ruling."""
    contest = contests.contest_by_id(db, ruling.contest)
    puzzles = [p for p in contests.puzzles_of(db, contest) if ruling.puzzle in (None, p.id)]
    public = sum(puzzle.public is not None for puzzle in puzzles)
    editions = tuple(puzzle.edition for puzzle in puzzles if ruling.puzzle)
    return Preview(contest.closes, contest.is_closed(now), public, editions)


def last(db: Db, ruling: Ruling) -> Preview | None:
    text = db.value("SELECT shown FROM previews WHERE ruling = ?", ruling.id)
    return json_columns.load(Preview, text) if text else None


def keep(db: Db, ruling: Ruling, preview: Preview) -> None:
    db.change("REPLACE INTO previews VALUES (?, ?)", ruling.id, json_columns.dump(preview))


def forget(db: Db, ruling: Ruling) -> None:
    db.change("DELETE FROM previews WHERE ruling = ?", ruling.id)
