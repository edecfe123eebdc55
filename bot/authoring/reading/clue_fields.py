"""The fields that make a provable puzzle: its grid or link, its options and its key."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.authoring import limits
from bot.authoring.drafts import Clues, Invalid
from bot.authoring.problems import Problem
from bot.authoring.reading.document import Fields, Node
from bot.authoring.reading.section import Section
from bot.authoring.reading.values import items_in, one_of, parse_flag, tidy, whole_number
from bot.authoring.reading.web_links import is_web_link
from genres import all_genres, part_fields
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import Flaw, Genre, InvalidPuzzleError, Options, Puzzle
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.clues import Symbol
from genres.kit.grid import MAX_SIDE, cell_name
from genres.kit.keys import Marks
from genres.kit.notation import puzzle_fields, read_clue, read_fields
from genres.kit.solving.typed import read_typed

BLOCKS = ("grid", "regions")
_USUAL = ("id", "genre", "url", *BLOCKS, "variants", "key", "answer", "title", "standards")
_COUNT = whole_number(1, MAX_SIDE)
GENRE_NEEDED = "this link does not say which genre it is; name it with `genre`"


def read_clues(section: Section, genre: Genre | None) -> Clues | Invalid | None:
    """None if a problem, which is noted, leaves no puzzle to speak of."""
    known = len(section.place.problems)
    variants = read_variants(section)
    varied = _varied(section, genre, variants)
    options = read_options(section, varied)
    grid, regions = (_block(section, name) for name in BLOCKS)
    url = section.take("url", str)
    nodes = {name: section.node(name) for name in part_fields() if name not in options}
    parts = {name: _plain(section, node) for name, node in nodes.items() if node}
    section.node("plain")  # It is read with the link.
    key = section.section("key")
    if url is None and grid and "pzprv3" in grid:
        url, grid = grid, None
    if url is not None and (grid or regions):
        _note_both(section, "`grid` and `regions`")
    sound = len(section.place.problems) == known

    def laid_out() -> Clues | None:
        if not (varied and grid and "?" in grid) or str(read_clue(varied, "?")) == "?":
            return None
        return _laid_out(varied, grid, lambda g: read_typed(varied, g, regions, options, parts))

    found: Puzzle | Invalid | None = None
    words = ""
    try:
        if sound and url is not None and (genre or "genre" not in section):
            linked = read_link(section, url, genre, options, variants)
            found = linked and _with_parts(section, linked, parts)
            words = text_of_link(url) if linked else ""
        elif sound and varied:
            found = read_typed(varied, grid, regions, options, parts)
    except InvalidPuzzleError as error:
        found = Invalid(tuple(_placed(section, error.flaws)), laid_out())

    puzzle = found if isinstance(found, Puzzle) else None
    kind, rows, columns = read_key(key, puzzle.genre if puzzle else genre, puzzle)
    if not isinstance(found, Puzzle):
        return found
    marks = Marks(kind or found.genre.key, rows, columns) if rows or columns else None
    return Clues(found, marks, kind, words, bare.layout if (bare := laid_out()) else ())


def _laid_out(genre: Genre, grid: str, read: Callable[[str], Puzzle]) -> Clues | None:
    """Without its `?`, whose cells are found by writing a clue in their place."""
    symbols = [kind for kind in genre.clue_kinds if isinstance(kind, Symbol)]
    for clue in ["?", *symbols, *(each for kind in genre.clue_kinds for each in kind.simplest())]:
        with suppress(InvalidPuzzleError):
            bare, full = (read(grid.replace("?", word)) for word in (".", str(clue)))
            if layout := tuple(cell for cell in full.clues if cell not in bare.clues):
                return Clues(bare, layout=layout)
    return None


def _note_both(section: Section, fields: str) -> None:
    link = section.place.called("url")
    section.note("url", f"{link} stands in place of {fields}; keep one or the other")


def _with_parts(section: Section, linked: Puzzle, parts: Mapping[str, Field]) -> Puzzle | None:
    """The file may add what a link lacks: puzz.link has no cages, and no total of mines."""
    if both := parts.keys() & linked.parts.keys():
        _note_both(section, f"`{min(both)}`")
        return None
    if foreign := parts.keys() - {part.field for part in linked.genre.parts}:
        name = min(foreign)
        section.note(name, f"{linked.genre.title} has no given {name}; remove `{name}`")
        return None
    return read_fields(linked.genre, {**puzzle_fields(linked), **parts})


def read_variants(section: Section) -> list[Variant]:
    known = every_variant()

    def read(text: str) -> list[Variant]:
        words = tidy(text).strip("[]()")
        # Blanks part the names in a list, so those inside a name go first.
        for name in known:
            words = re.sub(rf"(?i)\b{name.replace('-', '[ _-]?')}\b", name, words)
        return [known[one_of(known)(word)] for word in items_in(words)]

    return [each for some in section.take_all("variants", read, len(known)) for each in some]


def _varied(section: Section, genre: Genre | None, variants: Sequence[Variant]) -> Genre | None:
    try:
        return genre and genre.varied(*variants)
    except ValueError as error:
        section.note("variants", f"{error}; remove it")
        return genre


def _plain(section: Section, node: Node) -> Field:
    """A part's field as text, lists and mappings, for the part to read."""
    if isinstance(node.value, list):
        return [_plain(section, item) for item in node.value]
    if not isinstance(node.value, Fields):
        return node.folded or node.value or ""
    inner = Section(node, section.place, "it")
    found = {name: _plain(section, inner.node(name) or Node(None)) for name in inner.names}
    inner.close()
    return found


def read_options(section: Section, genre: Genre | None) -> Options:
    own = {option.name: option for option in genre.options} if genre else {}
    # Every genre is slow to read, and is needed only for a field that may be another's option.
    strange = set(section.names) - own.keys() - {*part_fields(), *_USUAL}
    every = {o.name: o for other in all_genres() for o in other.options} if strange else {}
    every |= own
    parts = {part.field for part in genre.parts} if genre else set()
    options: dict[str, int | str] = {}
    for name in (name for name in every if name not in parts):
        if genre and name not in own:
            cure = "the clues go in `grid`" if name == "clues" else "remove it"
            section.forbid(name, f"{genre.title} has no `{name}`; {cure}")
            continue
        choices = every[name].choices
        value = section.take(name, one_of(choices)) if choices else section.take(name, _COUNT)
        if value is not None:
            options[name] = value
    return options


def _block(section: Section, name: str) -> str | None:
    """Rows of cells: a block of text, a list of rows, or a list of lists."""
    node = section.node(name)
    if (node and node.folded) or (section.comment(name) and not (node and node.literal)):
        section.note(
            name,
            f"write `{name}: |` and the rows below it; "
            "without the |, YAML joins the rows and takes # for a comment",
        )
        return None
    if node is None or isinstance(node.value, str):
        return section.take(name, str)
    rows = [_row(row) for row in node.value] if isinstance(node.value, list) else [None]
    if None in rows:
        section.note(
            name, f"`{name}` should be rows of cells; write `{name}: |` and the rows below it"
        )
        return None
    return "\n".join(map(str, rows))


def _row(node: Node) -> str | None:
    if isinstance(node.value, list):
        cells = [cell.value or cell.comment or "." for cell in node.value]
        plain = [cell for cell in cells if isinstance(cell, str)]
        return " ".join(plain) if len(plain) == len(cells) else None
    if not isinstance(node.value, str) or node.comment:
        return None
    # Where - is the empty cell, the dash that seems to start a list item may be one too.
    return None if "-" in node.value.split() else node.value


def read_link(
    section: Section,
    url: str,
    genre: Genre | None,
    options: Options,
    variants: Sequence[Variant] = (),
) -> Puzzle | None:
    """The link's puzzle, whatever its clues. No message repeats it: it may hold the solution."""
    # Slow to import, and most files have no link.
    from genres.kit import links

    plain = bool(section.take("plain", parse_flag))
    place, line = section.place, section.line_of("url")
    try:
        return links.read_link(
            url.strip(), all_genres(), genre=genre, options=options, plain=plain, variants=variants
        )
    except links.WordingError as error:
        say = "add `plain: true`" if place.file or place.in_chat else "add --plain"
        name = "name it in `variants`" if place.file or place.in_chat else "give --variants"
        message = f"{error} If it is one, {name} or set it as `genre: other`; if it is not, {say}."
        place.problems.append(Problem(message, place.file, line, place.puzzle, doubt=str(error)))
    except links.GenreNeededError as error:
        problem = Problem(f"{GENRE_NEEDED}. {error}", place.file, line, place.puzzle)
        place.problems.append(replace(problem, why_no_genre=str(error)))
    except links.LinkError as error:
        offer = " To run it unproved, set `genre: other`."
        section.note("url", str(error) + offer * bool(place.file and is_web_link(url)))
    return None


def text_of_link(url: str) -> str:
    """The title and rules text of a link that has been read."""
    from genres.kit.links import link_text

    return link_text(url.strip())


def _placed(section: Section, flaws: list[Flaw]) -> Iterator[Problem]:
    place = section.place
    for flaw in flaws[: limits.FLAWS_SHOWN]:
        cell = cell_name(flaw.cell) if flaw.cell else ""
        yield Problem(flaw.message, place.file, _line(section, flaw), place.puzzle, cell)
    if (more := len(flaws) - limits.FLAWS_SHOWN) > 0:
        message = f"and {more} more in this grid; is the genre right?"
        yield Problem(message, place.file, _line(section, flaws[-1]), place.puzzle)


def _line(section: Section, flaw: Flaw) -> int | None:
    """The line of the file on which a flaw's row stands."""
    node = section.node(flaw.field) if flaw.field in section else None
    lines: list[int | None] = []
    if node and isinstance(node.value, list):
        lines = [row.line for row in node.value]
    elif node and node.literal and node.line:
        rows = enumerate(str(node.value).split("\n"), node.line + 1)
        lines = [number for number, row in rows if row.strip()]
    if flaw.cell and flaw.cell[0] < len(lines):
        return lines[flaw.cell[0]]
    return section.line_of("url" if "url" in section else flaw.field)


def read_key(
    section: Section, genre: Genre | None, puzzle: Puzzle | None
) -> tuple[str | None, tuple[int, ...], tuple[int, ...]]:
    rows = _lines(section, "rows", puzzle.grid.rows if puzzle else MAX_SIDE)
    columns = _lines(section, "columns", puzzle.grid.cols if puzzle else MAX_SIDE)
    genres = [*filter(None, [genre]), *all_genres()] if "kind" in section else []
    kind = section.take("kind", one_of(dict.fromkeys(k for g in genres for k in g.form.kinds)))
    section.close()
    if kind and genre and kind not in (fit := genre.form.kinds):
        # Where the genre is also drawn as a loop, that drawing's words mean its colours.
        sides: dict[str, str] = {KeyKind.INSIDE: KeyKind.UNSHADED, KeyKind.OUTSIDE: KeyKind.SHADED}
        if any(other.same_as == genre.name and kind in other.form.kinds for other in all_genres()):
            return sides.get(kind, kind), rows, columns
        section.note("kind", f"a {genre.title} key cannot be `{kind}`; use {' or '.join(fit)}")
    return kind, rows, columns


def _lines(section: Section, name: str, count: int) -> tuple[int, ...]:
    def read(text: str) -> int:
        word = tidy(text)
        if not word.isdecimal() or len(word) > 9:
            raise ValueError("list each one by its number, as in 2, 4")
        if not 1 <= int(word) <= count:
            raise ValueError(f"there is no {name[:-1]} {word}; count from 1 to {count}")
        return int(word) - 1

    numbers = section.take_all(name, read, MAX_SIDE, split=True)
    if len(set(numbers)) < len(numbers):
        section.note(name, f"`{name}` has the same one twice; list each once")
    return tuple(sorted(set(numbers)))
