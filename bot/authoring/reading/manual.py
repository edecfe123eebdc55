"""What `gridmaster rules` prints."""

from bot.authoring.problems import InputError, did_you_mean, quoted
from bot.authoring.reading.own_genres import genres_in
from genres import find_genre, genre_names
from genres.kit.language.manual import definition_text, phrase_list


def players_rules(data: bytes, file: str) -> str:
    """Of each genre that a file defines. Raises InputError."""
    if not (genres := genres_in(data, file)):
        raise InputError(f"{file} defines no genre; put yours under `genres:`")
    told = (
        [genre.title, *genre.rule_sentences({o.name: o.default or "N" for o in genre.options}, ())]
        for genre in genres
    )
    return "\n\n".join("\n- ".join(lines) for lines in told)


def rules_text(word: str) -> str:
    """A genre's definition, or else the phrases with that word. Raises InputError."""
    text, lines = word and definition_text(word), list(phrase_list(word))
    if text and (find_genre(word) or len(lines) == 1):
        return text.rstrip()
    if len(lines) == 1:
        cure = did_you_mean(word, genre_names())
        raise InputError(f"{quoted(word)} is no genre, and no phrase has it; {cure}")
    return "\n".join(lines)
