"""What a drawing's tags, title and rules say of its genre and options, and how ours say it."""

import html
import re
from collections.abc import Iterator, Sequence

from genres.kit.genre import Genre, Option, Regions
from genres.kit.links.assembly import check_agreement, usual_regions
from genres.kit.links.errors import GenreNeededError, LinkError, foreign, quoted, variant
from genres.kit.links.penpa.document import Document
from genres.kit.puzzle import Options, Puzzle

IRREGULAR = "irregular"
"""The tag for regions of the setter's own, in a genre that has usual ones."""
_HARMLESS_TAGS = {IRREGULAR, "noconflict", "latin", "nonalphanumeric", "puzzlehunt"}

_VARIANTS = (
    "anti ?king|anti ?knight|no ?knight step|non ?consecutive|consecutive|diagonal|disjoint|killer"
    "|thermo|kropki|xv|sandwich|windoku|toroidal|cylindrical|liar|knapp daneben|off by one|cipher"
    "|encrypted|pata|line|like loop|like|islands?|pentominous|product|full|fuzzy|deformable|double"
    "|inverse|inverted|no 2x2|no rectangles?|no squares?|deficit|surplus|regional|hex|products"
)
_PLAIN_WORDS = (
    "a|an|the|my|our|another|just|s|of|first|second|new|daily|weekly|[a-z]+day|easy|medium|hard"
    r"|tough|mini|small|little|tiny|big|large|giant|classic|standard|normal|plain|vanilla|simple"
    r"|example|sample|practice|puzzle|by|no|stars?|[0-9x]+|irregular|jigsaw"
)
_EXTRA_RULE = (
    r"knight['’]?s move|same digit.{1,60}king['’]?s move|king['’]?s move.{1,60}same digit"
    r"|anti-?(?:knight|king)|non-?consecutive|main diagonals?|grid wraps|toroidal"
)
_BUILDS_ON_RULES = (
    r"rules(?: apply)?[.:,;]?\s{1,9}(?:\([^()]{0,400}\)\.?\s{1,9})?"
    r"(?:also|additionally|in addition|however|except|but)"
)
_COUNTS = ("one", "two", "three", "four", "five", "six")
_MAX_TITLE = 60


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
    _check_plain(genre, title, document.rules)
    if not (asked or tagged) and (word := _qualifier(genre, title)):
        raise GenreNeededError(
            f"It has no genre tag, and {quoted(word)} in its title may name a variant of "
            f"{genre.title}; a variant needs genre 'other'."
        )
    return genre


def stated_options(document: Document, genre: Genre) -> Options:
    """Those that the title, or else the rules, state once and without doubt."""
    options: dict[str, int | str] = {}
    for option in genre.options:
        for text in (document.rules, _unquoted(document.title)):
            if len(values := set(_stated(option, text.lower()))) == 1:
                options[option.name] = values.pop()
    return options


def write_tags(puzzle: Puzzle) -> list[str]:
    genre = puzzle.genre
    if genre.regions is Regions.OPTIONAL and puzzle.regions != usual_regions(puzzle):
        return [genre.name, IRREGULAR]
    return [genre.penpa_tags[0] if genre.penpa_tags and not genre.same_as else genre.name]


def write_title(puzzle: Puzzle, title: str) -> str:
    """The genre and its options, then the setter's title in quotes, where it is never read."""
    parts = [puzzle.genre.title]
    for name, value in puzzle.options.items():
        count = f"{value} {name.removesuffix('s') if value == 1 else name}"
        parts.append(count if isinstance(value, int) else f"{name}: {value}")
    own = re.sub('["“”]', "'", " ".join(title.split())[:_MAX_TITLE])
    text = ", ".join(parts) + (f' "{own}"' if own else "")
    # The page shows a title as HTML, and a header is split at commas.
    return html.escape(text, quote=False).replace("%", "&#37;").replace(",", "%2C")


def _unquoted(title: str) -> str:
    return re.sub('["“][^"“”]*["”]', ",", title).lower()


def _squash(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _tagged(tags: Sequence[str], genres: Sequence[Genre]) -> list[Genre]:
    by_tag = {_squash(t): g for g in genres if not g.same_as for t in (*g.aliases, *g.penpa_tags)}
    by_tag |= {_squash(genre.name): genre for genre in genres}
    found = [by_tag[tag] for tag in map(_squash, tags) if tag in by_tag]
    for tag in tags:
        if _squash(tag) not in by_tag and _squash(tag) not in _HARMLESS_TAGS:
            raise variant(f"the tag {quoted(tag)}") if found else foreign(tag)
    return list(dict.fromkeys(found))


def _name_pattern(genre: Genre) -> str:
    """Matches `Star Battle`, `starbattle`, and `Cave (Twilight)` for Twilight Cave."""
    patterns = []
    for name in (genre.name, genre.title, *genre.aliases):
        first, *rest = re.findall(r"\w+", name.lower())
        patterns.append("[ -]?".join([first, *rest]))
        patterns += [rf"{' '.join(rest)} \({first}\)"] if rest else []
    return rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])"


def _titled(title: str, genres: Sequence[Genre]) -> Genre | None:
    """The genre with the longest name in the title, unless another is named apart from it."""
    found = [(match, g) for g in genres if (match := re.search(_name_pattern(g), title))]
    if not found:
        return None
    best, genre = max(found, key=lambda pair: (len(pair[0][0]), _squash(pair[1].name) in title))
    inside = all(best.start() <= other.start() < best.end() for other, _ in found)
    return genre if inside else None


def _check_plain(genre: Genre, title: str, rules: str) -> None:
    """Looks for the variants that leave no mark on the grid. No list of them can be complete."""
    name, words = _name_pattern(genre), re.sub("[-_]", " ", title)
    kinds, extra = _VARIANTS, _EXTRA_RULE
    if genre.puzzlink:  # The others are variants themselves, and are described as such.
        kinds += "|variant|variation|twilight"
        extra += f"|{_BUILDS_ON_RULES}|varia(?:nt|tion) of {name}"
    beside = rf"\b({kinds}) {name}|{name} ({kinds})\b|{name}[ :(\[]+({kinds}) ?(?:[)\],]|$)"
    if found := re.search(beside, words):
        raise _worded(f"title has {quoted(next(filter(None, found.groups())))}", genre)
    if re.search(rf"\b(?:{extra})\b", rules.lower()):
        raise _worded("rules text has an extra rule", genre)


def _worded(what: str, genre: Genre) -> LinkError:
    return LinkError(
        f"The link's {what}, so this looks like a variant: set it as genre 'other'. "
        f"If it is plain {genre.title}, take those words out in Penpa+ and share it again."
    )


def _qualifier(genre: Genre, title: str) -> str | None:
    """An unknown word just before the genre's name, or after it in brackets or "with"."""
    name = _name_pattern(genre)
    for pattern in (rf"\b(\w+)[ -]{name}", rf"{name}(?: ?[(\[]| with )(\w+)"):
        if (found := re.search(pattern, title)) and not re.fullmatch(_PLAIN_WORDS, found[1]):
            return found[1]
    return None


def _stated(option: Option, text: str) -> Iterator[int | str]:
    if option.choices:
        yield from (choice for choice in option.choices if f"{option.name}: {choice}" in text)
        return
    noun = rf"(?:{option.name.removesuffix('s')}s?\b|[★☆⭐*])"
    # "No two stars touch" and "two stars cannot touch" are not counts.
    counted = rf"(?<!no )(?<!any )(?<![\w#.])([0-9]{{1,2}}|{'|'.join(_COUNTS)})[ -]?{noun}"
    for count in re.findall(rf"{counted}(?! (?:can|may|must not|do not|never|battle))", text):
        yield int(count) if count.isdigit() else _COUNTS.index(count) + 1
