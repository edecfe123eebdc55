"""Contest files for tests, and ways to read them."""

import io
import zipfile

import pytest
from PIL import Image

from bot.authoring.problems import InputError
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload

CONTEST = """\
id: week-1
title: Café week
timezone: Europe/Berlin
opens: 2027-01-04 18:00
closes: 2027-01-11 18:00
penalty: 1:00
puzzles:
  - id: monday
    genre: winddraughts
    opus: 0123
    grid: |
      17 . . . 17 .
      . . 17 . . .
      17 . . . 1 <
      . . 17 17 . .
      . 17 . . . .
      . . . . 4 .
    key: {rows: [2, 4]}
    answer: 6,5
    standards: {grandmaster: 4:45, master: 8:00, expert: 16:00}
"""

UNIQUE = "genre: cave\ngrid: . . . / . 3 . / 3 . . / 3 . 3\n"
AMBIGUOUS = "genre: cave\ngrid: . . . / . . . / 3 . . / 3 . 3\n"
IMPOSSIBLE = "genre: cave\ngrid: 2 . . / . . . / . . . / 6 . .\n"
INVALID = "genre: cave\ngrid: . . . / . x . / . . .\n"
OTHER = "genre: other\nrules: Find the words.\nimage: words.png\nanswer: ABC,DEF\n"


def contest_of(*puzzles, header="id: week\n"):
    entries = ("- " + puzzle.strip().replace("\n", "\n  ") + "\n" for puzzle in puzzles)
    return f"{header}puzzles:\n{''.join(entries)}"


def upload(text, extras=None):
    return Upload("week.yaml", text.encode() if isinstance(text, str) else text, extras or {})


def read(text, extras=None, zone="UTC", **how):
    return read_contest(text if isinstance(text, Upload) else upload(text, extras), zone, **how)


def problems(text, extras=None, **how):
    with pytest.raises(InputError) as refusal:
        read(text, extras, **how)
    return [str(problem) for problem in refusal.value.problems]


def picture(size=(40, 30), mode="RGB", colour="red", kind="PNG", **how):
    Image.new(mode, size, colour).save(saved := io.BytesIO(), kind, **how)
    return saved.getvalue()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Upload("week.zip", saved.getvalue())
