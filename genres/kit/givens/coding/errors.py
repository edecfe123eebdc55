"""Why a link cannot be used. No message repeats the link, which may hold the solution."""

import re


class LinkError(ValueError):
    """A link that is damaged, too large, or holds a puzzle that we cannot express."""


class GenreNeededError(LinkError):
    """A Penpa+ drawing that does not say which genre it is."""


class WordingError(LinkError):
    """A title or rules text that may declare a variant. Only the setter can say."""

    def __init__(self, place: str, words: str, genre: str) -> None:
        super().__init__(place, words, genre)
        words = " ".join(words.split())
        self.doubt = f"The link's {place} says “{words[:200]}{'…' * (len(words) > 200)}”"
        self.genre = genre

    def __str__(self) -> str:
        return f"{self.doubt}, which looks like a variant of {self.genre}."


def marked_variant(name: str) -> LinkError:
    return variant(f"its author's mark for extra rules (v: {quoted(name)})")


def variant(what: str) -> LinkError:
    return LinkError(
        f"This puzzle has {what}, so it is a variant that cannot be proved here. "
        "Set it as genre 'other', with a picture and its rules."
    )


def no_number(where: str) -> LinkError:
    return LinkError(
        f"This puzzle has letters or signs {where}, where a number would stand. "
        "If they are a cipher, name that variant; if they are no clues, remove them."
    )


def foreign(name: str) -> LinkError:
    return LinkError(
        f"The link is for {quoted(name)}, which is not one of our genres. "
        "Set it as genre 'other', with a picture and its rules."
    )


def damaged(what: str) -> LinkError:
    return LinkError(
        f"The link is damaged: {what}. Copy the whole address again; "
        "if Discord cuts it short, attach it as a text file."
    )


def quoted(name: str) -> str:
    """A name taken from a link, made short and harmless."""
    return repr(re.sub(r"[^\w -]", "", name[:24]))
