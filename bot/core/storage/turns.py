"""A write too long to keep players waiting for is done in turns, and is still one transaction.

Work that has done its share raises `UnfinishedError`. Its changes are rolled back, others write,
and it runs again from the top with its `Notes`. Only the last turn commits, so a kill leaves all
of it or none.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

T = TypeVar("T")

WATCHES = tuple(
    f"""CREATE TEMP TRIGGER {table}_{change} AFTER {change} ON {table}
        BEGIN SELECT touch({row}.{who}, {row}.at); END"""
    for table, who in (
        ("starts", "player"),
        ("entries", "player"),
        ("resignations", "player"),
        ("exposures", "mask"),
    )
    for change, row in (("insert", "NEW"), ("update", "NEW"), ("delete", "OLD"))
)
"""Have a connection report every change to the record, whatever code makes it."""


class UnfinishedError(Exception):
    def __init__(self, steps: Iterable[object] = ()) -> None:
        """`steps` are brief and need no database. They are taken before the next turn."""
        self.steps = steps


@dataclass(eq=False)
class Notes:
    """What a write carries from one turn to the next."""

    touched: list[int | bytes] = field(default_factory=list)
    """The players, by id or by mask, whose records others have changed."""
    latest: int = 0
    """The last instant among those changes."""
    data_version: int = 0
    """SQLite's, which tells of writes by other programs."""
    _kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)

    def kept(self, name: Hashable, basis: object, begin: Callable[[], T]) -> T:
        """Work in hand, begun again if what it rests on has changed."""
        basis = (basis, self.data_version)
        if name not in self._kept or self._kept[name][0] != basis:
            self._kept[name] = (basis, begin())
        return cast(T, self._kept[name][1])

    def gathered(self, name: Hashable, basis: object, steps: Iterable[T]) -> list[T]:
        """What `steps` gives, worked out between two turns."""
        found: list[T] = self.kept(name, basis, list)
        if not found:
            raise UnfinishedError(map(found.append, steps))
        return found
