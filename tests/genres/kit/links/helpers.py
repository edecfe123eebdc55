"""Links made without our writer, from the formats' own arithmetic."""

import base64
import json
import zlib

from genres import all_genres, find_genre
from genres.kit.links import read_link
from genres.kit.links.sudokupad.lzstring import compress
from genres.kit.notation import text_rows

PENPA = "https://swaroopg92.github.io/penpa-edit/#m=edit&p="


def read(url, genre=None, **options):
    return read_link(url, all_genres(), genre=genre and find_genre(genre), options=options)


def clues(puzzle):
    return " / ".join(text_rows(puzzle.grid, puzzle.clues))


def regions(puzzle):
    return " / ".join(text_rows(puzzle.grid, puzzle.regions))


def deflated(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def checked(sketch, lists=None, *, shaded=(), lines=(), edges=(), numbers=(), symbols=()):
    """A link for solving, with an answer check."""
    check = json.dumps(lists or [shaded, lines, edges, [], numbers, symbols])
    return f"{sketch.url.replace('m=edit', 'm=solve')}&a={deflated(check)}"


def pad_link(data, prefix="fpuzzles"):
    text = data if isinstance(data, str) else json.dumps(data)
    return f"https://sudokupad.app/{prefix}{compress(text)}"


class Sketch:
    """A Penpa+ drawing with a margin of one cell, so that row -1 is above the board."""

    def __init__(self, rows=2, cols=3, *, tags=(), title="", rules="", view="0,1,1", grid="square"):
        self.width, self.block = cols + 6, (cols + 6) * (rows + 6)
        self.header = (
            f"{grid},{cols + 2},{rows + 2},38,{view},0,0,0,0,0,0,0,0,"
            f"Title: {title.replace(',', '%2C')},Author: ,,{rules.replace(',', '%2C')}"
        )
        self.cells = [self.at(row, col) for row in range(rows) for col in range(cols)]
        self.layers, self.lines = {}, {17: json.dumps(list(tags))}

    def at(self, row, col):
        return (row + 3) * self.width + col + 3

    def corner(self, row, col):
        """The cell's top left one."""
        return self.block + self.at(row - 1, col - 1)

    def put(self, layer, key, value):
        self.layers.setdefault(layer, {})[key] = value
        return self

    def number(self, row, col, text, style=1, kind="1"):
        return self.put("number", self.at(row, col), [text, style, kind])

    def symbol(self, row, col, style, shape):
        return self.put("symbol", self.at(row, col), [style, shape, 1])

    def shade(self, row, col, colour):
        return self.put("surface", self.at(row, col), colour)

    def line(self, start, end, style=2, layer="lineE"):
        return self.put(layer, f"{self.corner(*start)},{self.corner(*end)}", style)

    @property
    def text(self):
        steps = [b - a for a, b in zip([0, *self.cells], self.cells, strict=False)]
        lines = {0: self.header, 1: "[0,0,0,0]", 3: json.dumps(self.layers), 5: json.dumps(steps)}
        return "\n".join((lines | self.lines).get(number, "") for number in range(19))

    @property
    def url(self):
        return PENPA + deflated(self.text.replace("z", "zZ"))
