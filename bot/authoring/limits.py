"""Bounds on what a setter may send, all far above real use. docs/contest-file.md lists them."""

from bot.core.content import MAX_PUZZLES

MB = 2**20

FILE_BYTES = 4 * MB
LINES = 100_000
NESTING = 20
VALUES = 200_000
"""In one file, counting what each alias stands for."""
ALIASES = 1000
CONTEST_PUZZLES = MAX_PUZZLES
FILE_PUZZLES = 2000
"""For commands that only look at puzzles."""

OWN_GENRES = 100
UPLOAD_BYTES = 25 * MB
ZIP_ENTRIES = 1000
ZIP_BYTES = 100 * MB
IMAGE_BYTES = 10 * MB
IMAGE_PIXELS = 30_000_000
CONTEST_IMAGE_BYTES = 50 * MB
"""Both as sent and as stored."""
TOO_MANY_PICTURES = f"the contest's pictures are over {CONTEST_IMAGE_BYTES // MB} MB; shrink them"

SOLVER_SECONDS = 60.0
SOLVER_MEMORY_MB = 2048

ID_LENGTH = 32
LINE_LENGTH = 100
NAME_LENGTH = 50
LINK_LENGTH = 250_000
NOTE_LENGTH = 1000
RULES_LENGTH = 2500
RULES = 100
ANSWER_LENGTH = 1000
ANSWERS = 20
TESTERS = 100

PROBLEMS_SHOWN = 100
FLAWS_SHOWN = 20
"""For one grid: past that, it is the wrong genre or not a grid at all."""
