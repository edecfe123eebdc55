"""`rules`: the language in which genres are defined."""

from pathlib import Path
from typing import Annotated

import typer


def rules(
    word: Annotated[
        str, typer.Argument(metavar="[WORD]", help="A genre, a word, or a file that has `genres:`.")
    ] = "",
) -> None:
    """List the phrases that have a word, print a genre's definition, or preview a file's rules."""
    from bot.authoring import limits
    from bot.authoring.files import read_file
    from bot.authoring.reading.manual import players_rules, rules_text

    if (path := Path(word)).suffix:
        print(players_rules(read_file(path, limits.FILE_BYTES), path.name))
    else:
        print(rules_text(word))
