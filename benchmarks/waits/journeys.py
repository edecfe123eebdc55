"""What people do in Discord and on the board, step by step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.passes import Door


class Who(Enum):
    NEWCOMER = auto()
    REGULAR = auto()
    """Has played every contest."""
    ORGANISER = auto()


@dataclass(frozen=True)
class Act:
    """A slash command, a button on the last reply, or, in lower case, the form that it opened."""

    name: str
    answer: str
    """A pattern in the reply that ends the wait, so that no refusal is timed in its place."""
    typed: Mapping[str, str] = field(default_factory=dict)
    """A value in capitals stands for one that the server's scene has."""


_OPEN, _PAST = {"puzzle": "OPEN"}, {"puzzle": "PAST"}
_GRID, _WHY = "puzzle.png", {"why": "A test"}
_TABLE = r"user\d+"
_CONTEST = Act("/organise panel", "Move the close", {"contest": "now"})
_CONFIRM = Act("Confirm", "Undo")

IN_DISCORD = [
    (Who.NEWCOMER, [Act("/help", "How to play")]),
    (Who.NEWCOMER, [Act("/rules", "Cave", {"genre": "cave"})]),
    (Who.NEWCOMER, [Act("/remind", "reminder role")]),
    (Who.NEWCOMER, [Act("/puzzles", "Now", {"contest": "now"})]),
    (
        Who.NEWCOMER,
        [
            Act("/start", _GRID, _OPEN),
            Act("/answer", "Claim", _OPEN | {"answer": "MISS"}),
            Act("/giveup", "Keep solving", _OPEN),
            Act("Keep solving", _GRID),
            Act("Submit", "answer"),
            Act("its form", "Share", {"answer": "KEY"}),
            Act("Share", "Post here"),
        ],
    ),
    *(
        (Who.REGULAR, [Act("/leaderboard", _TABLE, {"view": view} | _OPEN)])
        for view in ("week", "puzzle", "season", "all-time", "rating")
    ),
    (Who.REGULAR, [Act("/stats", r"\.png")]),
    (
        Who.REGULAR,
        [
            Act("/review", r"\.png", _PAST),
            Act("Walkthrough", "step 1 of"),
            Act("Next", "step 2 of"),
        ],
    ),
    (Who.REGULAR, [Act("/start", _GRID, _PAST), Act("Hint", r"\.png")]),
    (
        Who.NEWCOMER,
        [Act("/practice", _GRID), Act("/practice", _GRID, {"genre": "tapa", "size": "SIZE"})],
    ),
    (Who.NEWCOMER, [Act("/race", "You are in")]),
    (Who.NEWCOMER, [Act("/setter check", r"\.png", {"file": "DRAFT"})]),
    (Who.NEWCOMER, [Act("/setter submit", "Withdraw", {"file": "DRAFT"})]),
    (Who.NEWCOMER, [Act("/setter puzzles", "puzzles")]),
    (Who.ORGANISER, [Act("/organise panel", "Settings"), Act("Settings", "Your genres")]),
    (Who.ORGANISER, [Act("/organise add", r"\.png", {"file": "DRAFT"})]),
    (Who.ORGANISER, [Act("/organise generate", r"\.png", {"genre": "cave", "size": "SIZE"})]),
    (Who.ORGANISER, [Act("/organise load", "Fresh", {"file": "CONTEST"})]),
    (Who.ORGANISER, [_CONTEST, Act("Export", r"\.json")]),
    (
        Who.ORGANISER,
        [
            Act("/organise panel", "Void", _OPEN),
            Act("Void", "why"),
            Act("its form", "Confirm", _WHY),
            _CONFIRM,
        ],
    ),
    (
        Who.ORGANISER,
        [
            _CONTEST,
            Act("Move the close", "closes"),
            Act("its form", "Confirm", _WHY | {"closes": "now"}),
            _CONFIRM,
        ],
    ),
    (Who.REGULAR, [Act("/privacy", "Export"), Act("Export my data", "my-data")]),
    (
        Who.REGULAR,
        [
            Act("/privacy", "Export"),
            Act("Delete my data", "Delete everything"),
            Act("Delete everything", "has been deleted"),
        ],
    ),
]

ON_THE_BOARD: dict[str, tuple[Door, str, dict[str, object]]] = {
    "lobby": (Door.LOBBY, "now", {}),
    "start": (Door.LOBBY, "now", {"puzzle": "OPEN"}),
    "board": (Door.BOARD, "OPEN", {}),
    "save": (Door.BOARD, "OPEN", {"grid": "GRID", "after": 0, "moves": "MOVES"}),
    "submit": (Door.BOARD, "OPEN", {"grid": "GRID", "marks": "MARKS"}),
    "consent": (Door.BOARD, "OPEN", {"given": True}),
    "standings": (Door.STANDINGS, "now", {}),
    "replay": (Door.REPLAY, "PAST", {}),
    "step": (Door.BOARD, "PAST", {"index": 20}),
    "hint": (Door.BOARD, "PAST", {"grid": "PAST GRID", "marks": []}),
}
"""Each call, with its pass's door and subject, and what it sends."""
