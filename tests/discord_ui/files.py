"""Small contests of our own, as an organiser would attach them."""

import textwrap

from genres import find_genre
from genres.kit.links.penpa.packing import pack, unpack
from genres.kit.links.penpa.writer import SITE, write_penpa
from genres.kit.notation import read_puzzle

GENRE = find_genre("cave")

CAVE = ". . . 4 2\n. . . . .\n6 7 7 7 5\n. . . . .\n5 5 . . ."
CAVE_KEY = "21,1"
"""Of rows 2 and 4."""
CAVE_LINK = "https://puzz.link/p?cave/5/5/i42k67775k55i"
AMBIGUOUS = ". . .\n. 3 .\n. . .\n. . ."


def worded_link(title, rules=""):
    header, *rest = unpack(write_penpa(read_puzzle(GENRE, CAVE), None, "").removeprefix(SITE))
    fields = header.split(",")
    fields[15], fields[18] = f"Title: {title}", rules
    return SITE + pack([",".join(fields), *rest])


def contest_file(slug="week-1", grid=CAVE, top="", extra=""):
    text = f"id: {slug}\ntitle: First week\n{top}\npuzzles:\n" + textwrap.indent(
        f"- id: monday\n  genre: cave\n  title: Small start\n  key: {{rows: [2, 4]}}\n  {extra}\n"
        f"  grid: |\n{textwrap.indent(grid, '    ')}\n",
        "  ",
    )
    return f"{slug}.yaml", text.encode()
