"""A setter's own genres: a file's `genres`, or one puzzle's `definition`."""

from bot.authoring import limits
from bot.authoring.problems import quoted
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.document import Fields, Node, read_document
from bot.authoring.reading.section import Place, Section
from bot.authoring.reading.values import tidy
from genres import own_genres
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import Genre, InvalidPuzzleError
from genres.kit.language.errors import DefinitionError, Where
from genres.kit.layout import squash
from genres.kit.notation import read_example


def read_own_genres(section: Section) -> None:
    """Adds those under `genres` to the place's. A faulty one is noted, and stands as None."""
    if not (node := section.node("genres")):
        return
    if not isinstance(node.value, Fields):
        cure = "below it write a name, as in `my-genre:`, and below that its fields"
        section.note("genres", f"`genres` holds definitions; {cure}")
    elif len(node.value.own) > limits.OWN_GENRES:
        section.note("genres", f"define at most {limits.OWN_GENRES} genres in a file")
    else:
        _as_data(node, section.place)  # For names that are given twice.
        for field in node.value.own:
            name = _name(field.name)
            section.place.genres[squash(name)] = _defined(
                name, field.node, section.place, field.line
            )


def genres_in(data: bytes, file: str) -> list[Genre]:
    """Those that a file defines, whatever else it holds. Raises InputError."""
    root = read_document(data, file, ("grid", "regions"))
    read_own_genres(Section(root, place := Place(file), "a contest"))
    place.refuse_if_any()
    return [genre for genre in place.genres.values() if genre]


def read_genre(section: Section, *also: str) -> Genre | None:
    """A puzzle's. None if it names none, or if there is a problem, which is noted."""
    place, named = section.place, section.node("genre")
    typed = named.value if named and isinstance(named.value, str) else ""
    if node := section.node("definition"):
        if not typed:
            section.note("definition", "name this genre too, as in `genre: my-genre`")
        return _defined(_name(typed), node, place, section.line_of("definition")) if typed else None
    if squash(typed) in place.genres:
        return place.genres[squash(typed)]
    own = [genre.name for genre in place.genres.values() if genre]
    return section.take("genre", lambda text: parse_genre(text, *own, *also))


def _name(typed: str) -> str:
    return "-".join(tidy(typed).casefold().replace("_", " ").split())


def _defined(name: str, node: Node, place: Place, line: int | None) -> Genre | None:
    try:
        known = filter(None, place.genres.values())
        genre = own_genres({name: _as_data(node, Place())}, known)[name]
        for example in genre.examples:
            read_example(genre, example)
        return genre
    except InvalidPuzzleError as error:
        message = f"genre {quoted(name)}: in its `example`, {error.flaws[0].message}"
        place.note(message, _line_of(node, ("example",)) or line)
        return None
    except DefinitionError as error:
        line = _line_of(node, error.where[1:]) or line
        place.note(f"genre {quoted(name)}: {error}", line)
        return None


def _as_data(node: Node, place: Place) -> Field:
    """Its keys may be rules, so they stay as they were typed."""
    if isinstance(node.value, list):
        return [_as_data(item, place) for item in node.value]
    if not isinstance(node.value, Fields):
        return node.value or ""
    found: dict[str, Field] = {}
    for field in node.value.own:
        if field.name in found:
            place.note(f"{quoted(field.name)} is given twice; keep one", field.line)
        found[field.name] = _as_data(field.node, place)
    return {field.name: _as_data(field.node, place) for field in node.value.merged} | found


def _line_of(node: Node, where: Where) -> int | None:
    """Of the deepest thing on that way that the file has."""
    if not where:
        return None
    if isinstance(node.value, Fields):
        field = next((field for field in node.value.own if field.name == where[0]), None)
        return (_line_of(field.node, where[1:]) or field.line) if field else None
    if isinstance(node.value, list) and isinstance(where[0], int) and where[0] < len(node.value):
        item = node.value[where[0]]
        return _line_of(item, where[1:]) or item.line
    return None
