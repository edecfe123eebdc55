"""What a drawing's tags, title and rules say of its genre and options, and how ours say it."""

import html
import re
from collections.abc import Iterator, Sequence

from genres.kit.declaring.needs import Option
from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Regions
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.coding.errors import GenreNeededError, WordingError, foreign, quoted, variant
from genres.kit.layout import squash
from genres.kit.links.assembly import check_agreement, usual_regions
from genres.kit.links.penpa import doubts
from genres.kit.links.penpa.document import Document

IRREGULAR = "irregular"
"""The tag for regions of the setter's own, in a genre that has usual ones."""
_HARMLESS_TAGS = {IRREGULAR, "noconflict", "latin", "nonalphanumeric", "puzzlehunt"}

_COUNTS = ("one", "two", "three", "four", "five", "six")
_MAX_TITLE = 60
_EVERYDAY = {"box", "canal", "islands", "mosaic"}
"""Aliases that in a title are more likely its theme."""


def choose_genre(document: Document, genres: Sequence[Genre], asked: Genre | None) -> Genre:
    title = _unquoted(document.title)
    tagged = _tagged(document.tags, genres)
    titled = _titled(title, genres)
    if asked:
        check_agreement(asked, tagged)
        genre = asked
    elif len(tagged) == 1:
        # Penpa+ has no tags for rare genres, so their setters pick the nearest.
        genre = titled if titled and not titled.puzzlink and tagged[0].puzzlink else tagged[0]
    elif titled and not tagged:
        genre = titled
    else:
        raise GenreNeededError("It has no single genre tag or title.")
    if genre.puzzlink and titled and not titled.puzzlink:
        check_agreement(genre, [titled])
    return genre


def check_plain(document: Document, puzzle: Puzzle, genres: Sequence[Genre]) -> None:
    """Looks for the variants that leave no mark on the grid."""
    genre = puzzle.genre
    kin = [g for g in genres if (g.same_as or g.name) == (genre.same_as or genre.name)] or [genre]
    # Genres that puzz.link lacks are variants themselves, and are described as such.
    is_variant = puzzle.is_varied or not (genre.plain or genre).puzzlink
    # What names the variants that it is known to be raises no doubt. What names another does.
    known = "|".join(_variant_words(puzzle)) or "(?!)"
    title = re.sub(rf"(?i)\b(?:{known})\b", "", _unquoted(document.title))
    text = "\n".join(line for line in document.rules.split("\n") if line not in puzzle.rules)
    name = "|".join(map(_name_pattern, kin))
    rivals = "|".join(_name_pattern(g) for g in genres if g not in kin and not is_variant)
    if doubts.in_title(title, name, rivals or "(?!)", is_variant=is_variant):
        raise WordingError("title", document.title, genre.title)
    usual = [rule for g in kin for rule in g.rule_sentences(puzzle.options)]
    if is_variant:
        text = re.sub(rf"(?i)\b(?:an? )?(?:{known}|{name}) (?:variant|variation)\b", "", text)
    name = rf"(?:(?:{known}) )?(?:{name})"
    if sentence := doubts.in_rules(text, name, puzzle.rules + usual, puzzle.grid.cols):
        raise WordingError("rules text", sentence, genre.title)


def tagged_variants(document: Document) -> list[Variant]:
    tags = set(map(squash, document.tags))
    return [each for name, each in every_variant().items() if squash(name) in tags]


def check_tagged_parts(document: Document, puzzle: Puzzle) -> None:
    for part in puzzle.genre.parts:
        if part.title and squash(part.title) in map(squash, document.tags) and not part.of(puzzle):
            raise variant(f"the tag {quoted(part.title.lower())} but no {part.field}")


def stated_options(document: Document, genre: Genre) -> Options:
    """Those that the title, or else the rules, state once and without doubt."""
    options: dict[str, int | str] = {}
    for option in genre.options:
        for text in (document.rules, _unquoted(document.title)):
            if len(values := set(_stated(option, text.lower()))) == 1:
                options[option.name] = values.pop()
    return options


def write_tags(puzzle: Puzzle) -> list[str]:
    genre, variants = puzzle.genre, [each.name for each in puzzle.genre.variants]
    if genre.regions is Regions.OPTIONAL and puzzle.regions != usual_regions(puzzle):
        return [genre.name, IRREGULAR, *variants]
    own = genre.penpa_tags[0] if genre.penpa_tags and not genre.same_as else genre.name
    return [own, *variants]


def write_rules(puzzle: Puzzle) -> str:
    """Only a variant's, for the title alone would not tell them."""
    return "\n".join(puzzle.rules) if puzzle.is_varied else ""


def write_title(puzzle: Puzzle, title: str) -> str:
    """The genre and its options, then the setter's title in quotes, where it is never read."""
    parts = [puzzle.genre.title, *(each.name for each in puzzle.genre.variants)]
    for name, value in puzzle.options.items():
        count = f"{value} {name.removesuffix('s') if value == 1 else name}"
        parts.append(count if isinstance(value, int) else f"{name}: {value}")
    own = re.sub('["“”]', "'", " ".join(title.split())[:_MAX_TITLE])
    text = ", ".join(parts) + (f' "{own}"' if own else "")
    # The page shows a title as HTML, and a header is split at commas.
    return html.escape(text, quote=False).replace("%", "&#37;").replace(",", "%2C")


def _variant_words(puzzle: Puzzle) -> Iterator[str]:
    for each in puzzle.genre.variants:
        yield from filter(None, (each.name.replace("-", "[ -]?"), each.words))
    yield from (f"{part.title}(meters?)?" for part, _ in puzzle.given_parts if part.title)


def _unquoted(title: str) -> str:
    return re.sub('["“][^"“”]*["”]', ",", title).lower()


def _tagged(tags: Sequence[str], genres: Sequence[Genre]) -> list[Genre]:
    by_tag = {squash(t): g for g in genres if not g.same_as for t in (*g.aliases, *g.penpa_tags)}
    by_tag |= {squash(genre.name): genre for genre in genres}
    found = [by_tag[tag] for tag in map(squash, tags) if tag in by_tag]
    # Penpa+ lists `killer` beside `classic`, as a kind of Sudoku.
    by_part = {squash(part.title): g for g in genres for part in g.parts if part.title}
    found = found or [by_part[tag] for tag in map(squash, tags) if tag in by_part]
    titles = (part.title for genre in found for part in genre.parts if part.title)
    known = {*by_tag, *_HARMLESS_TAGS, *map(squash, (*every_variant(), *titles))}
    for tag in tags:
        if squash(tag) not in known:
            raise variant(f"the tag {quoted(tag)}") if found else foreign(tag)
    return list(dict.fromkeys(found))


def _name_pattern(genre: Genre) -> str:
    """Matches `Star Battle`, `starbattle`, and `Cave (Twilight)` for Twilight Cave."""
    patterns = []
    for name in (genre.name, genre.title, *(a for a in genre.aliases if a not in _EVERYDAY)):
        first, *rest = re.findall(r"\w+", name.lower())
        patterns.append("[ -]?".join([first, *rest]))
        patterns += [rf"{' '.join(rest)} \({first}\)"] if rest else []
    return rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])"


def _titled(title: str, genres: Sequence[Genre]) -> Genre | None:
    """The genre with the longest name in the title, unless another is named apart from it."""
    found = [(match, g) for g in genres if (match := re.search(_name_pattern(g), title))]
    if not found:
        return None
    best, genre = max(found, key=lambda pair: (len(pair[0][0]), squash(pair[1].name) in title))
    inside = all(best.start() <= other.start() < best.end() for other, _ in found)
    return genre if inside else None


def _stated(option: Option, text: str) -> Iterator[int | str]:
    if option.choices:
        yield from (choice for choice in option.choices if f"{option.name}: {choice}" in text)
        return
    noun = rf"(?:{option.name.removesuffix('s')}s?\b|[★☆⭐*])"
    # "No two stars touch" and "two stars cannot touch" are not counts.
    counted = rf"(?<!no )(?<!any )(?<![\w#.])([0-9]{{1,2}}|{'|'.join(_COUNTS)})[ -]?{noun}"
    for count in re.findall(rf"{counted}(?! (?:can|may|must not|do not|never|battle))", text):
        yield int(count) if count.isdigit() else _COUNTS.index(count) + 1
