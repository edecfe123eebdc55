"""Why a link cannot be used. No message repeats the link, which may hold the solution."""

import re


class LinkError(ValueError):
    """A link that is damaged, too large, or holds a puzzle that we cannot express."""


class GenreNeededError(LinkError):
    """A Penpa+ drawing that does not say which genre it is."""


def variant(what: str) -> LinkError:
    return LinkError(
        f"This puzzle has {what}, so it is a variant that cannot be proved here. "
        "Set it as genre 'other', with a picture and its rules."
    )


def foreign(name: str) -> LinkError:
    return LinkError(
        f"The link is for {quoted(name)}, which is not one of our genres. "
        "Set it as genre 'other', with a picture and its rules."
    )


def damaged(what: str) -> LinkError:
    return LinkError(f"The link is damaged: {what}. Copy the whole address again.")


def quoted(name: str) -> str:
    """A name taken from a link, made short and harmless."""
    return repr(re.sub(r"[^\w -]", "", name[:24]))
