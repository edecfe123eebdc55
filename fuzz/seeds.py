"""Where each target starts: valid inputs made from our own examples, and words to splice in."""

import io
import json
import zipfile
from collections.abc import Iterator

from bot.authoring.reading.uploads import sample_upload
from fuzz.targets import SHAPES
from genres import all_genres
from genres.kit.keys import Marks
from genres.kit.links import write_links
from genres.kit.links.penpa.packing import unpack
from genres.kit.links.penpa.writer import SITE
from genres.kit.notation import puzzle_fields, read_example

# Coverage cannot steer inside `re` and `json`, so their words are handed over.
_ODD = "٣ ² ３ İ ß \u2028 \u200b \ufeff \x85 " + "9" * 40
WORDS = {
    "contest": "&a *a <<: !!set !!binary ? --- %YAML \\ud800 \\0 0001-01-01 9999-12-31 24:00 "
    "+23:59 nan 1e999 image: url: key: rows: kind: answer: standards: stars: regions: other "
    f"timezone: opens: closes: penalty: testers: points: ../ {_ODD}",
    "grid": f"→ ● 1,? 2> \t \r\n \\n 0000000 {_ODD}",
    "address": f"v:/ b/ d/ f/ _edit %2F %25 &amp; p=http:// pzprv3/ 64/64/ 1/1/ {_ODD}",
    "penpa": 'null NaN true -1 1e999 [] {} [[]] "" "\\ud800" E" _3 _5 "7" [0,0,1,0,0,0,0,0] ★ ? '
    '"arrow_fouredge_B" "star" "circle_M" "freelineE" "irregular" 90,-1 &#1; stars '
    f'"30":4 "30":[1,1,"2"] "30,31":2 {_ODD}',
    "answer": f"|| ``` ** “ ” > 、 。 1️⃣ ﷺ ⑩ {_ODD}",
}


def seeds() -> Iterator[tuple[str, bytes]]:
    """Pairs of a target's name and an input."""
    for number, genre in enumerate(all_genres()):
        puzzle = read_example(genre, genre.examples[0])
        fields, links = puzzle_fields(puzzle), write_links(puzzle, Marks(genre.key, (0,), (1,)))
        blocks = f"{fields.get('grid', '')}|{fields.get('regions', '')}"
        drawing = "\n".join(unpack(links["penpa"].removeprefix(SITE)))
        yield "grid", bytes([number]) + blocks.encode()
        yield "contest", json.dumps({**fields, "key": {"rows": [1]}}).encode()
        yield from (("penpa", bytes([choice]) + drawing.encode()) for choice in (0, number + 1))
        yield from (("address", link.encode()) for link in links.values())
    for number in range(len(SHAPES)):
        for typed in ("21,13", "||1 2 3||", "1,2,3", "1223, 4444", '**"ABC, DEF."**'):
            yield "answer", bytes([number]) + typed.encode()
    yield "contest", sample_upload().data
    yield "contest", _EVERY_FIELD.encode()
    yield "contest", _EVERY_FIELD.encode("utf-16")
    yield "contest", _zipped(_EVERY_FIELD)


def _zipped(text: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("week/contest.yaml", text)
    return buffer.getvalue()


_EVERY_FIELD = """\
id: week
timezone: Europe/Berlin
opens: 2027-01-04 18:00
closes: 2027-01-11T18:00+01:00
penalty: 1:00
puzzles:
  - id: a
    genre: cave
    opens: 2027-01-05 6pm
    points: 50
    grid: |
      3 .
      . .
    key: {rows: [1, 2], columns: 2, kind: shaded}
    answer: 0,1,1
    standards: &times {grandmaster: 4:45, master: 8m, expert: 1h}
  - {id: b, url: "https://puzz.link/p?cave/2/2/3", standards: *times}
  - {id: c, genre: other, rules: Any, image: c.png, answer: [ABC, "D,E"]}
"""
