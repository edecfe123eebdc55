"""The bodies of puzz.link's addresses, by the names that definitions use.

Each module here has a table, `BODIES`.
"""

from functools import cache
from typing import cast

from genres.kit.givens.coding.codec import Codec
from genres.kit.scan import modules_in


@cache
def body_named(name: str) -> Codec:
    tables = (module.BODIES for module in modules_in(__name__))
    return cast("Codec", next(table[name] for table in tables if name in table))
