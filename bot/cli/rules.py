"""`rules`: the language in which genres are defined."""

from typing import Annotated

import typer


def rules(
    word: Annotated[
        str, typer.Argument(metavar="[WORD]", help="A genre, or a word of the phrases you want.")
    ] = "",
) -> None:
    """List the phrases that a definition can use, or print a genre's definition."""
    from bot.authoring.reading.manual import rules_text

    print(rules_text(word))
