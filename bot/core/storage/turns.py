"""A write too long to keep players waiting for is done in turns, and is still one transaction.

Work that has done its share raises `UnfinishedError`. Its changes are rolled back, others write,
and it runs again from the top with its `Notes`. Only the last turn commits, so a kill leaves all
of it or none.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

T = TypeVar("T")

WATCHES = tuple(
    f"""CREATE TEMP TRIGGER {table}_{change} AFTER {change} ON {table}
        BEGIN SELECT touch(NEW.at); END"""
    for table in ("starts", "entries", "misfits", "resignations", "exposures")
    for change in ("insert", "update")
)
"""Have a connection report the time of all that is added to the record, whatever code adds it."""


class UnfinishedError(Exception):
    pass


@dataclass(eq=False)
class Notes:
    """What a write carries from one turn to the next."""

    latest: int = 0
    """The last instant of what others have added to the record meanwhile."""
    data_version: int = 0
    """SQLite's, which tells of writes by other programs."""
    _kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)

    def kept(self, name: Hashable, basis: object, begin: Callable[[], T]) -> T:
        """Work in hand, begun again if what it rests on has changed."""
        basis = (basis, self.data_version)
        if name not in self._kept or self._kept[name][0] != basis:
            self._kept[name] = (basis, begin())
        return cast(T, self._kept[name][1])
