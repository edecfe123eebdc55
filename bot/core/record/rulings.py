"""What an organiser can rule, and the rulings that stand."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import Any, get_args

from bot.core.errors import RefusedError
from bot.core.storage import json_columns
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Accept:
    event: int


@dataclass(frozen=True)
class Reject:
    event: int


@dataclass(frozen=True)
class AddKey:
    key: str
    only: bool = False
    """The keys before it were wrong."""


@dataclass(frozen=True)
class Replace:
    edition: int
    restart_clocks: bool = False
    text: str = ""
    """What has changed. Like an erratum, it is for those who have seen the grid."""


@dataclass(frozen=True)
class Void:
    pass


@dataclass(frozen=True)
class Erratum:
    text: str


@dataclass(frozen=True)
class Deadline:
    closes: int


@dataclass(frozen=True)
class SetTime:
    ms: int


@dataclass(frozen=True)
class Credit:
    """Off every clock. Like `Overtime`, it is no longer made, but stored ones hold."""

    began: int
    ended: int


@dataclass(frozen=True)
class Overtime:
    """A round begun before `begun_by`, and running when the bot went away, lasts to `until`."""

    away: int
    until: int
    closes: int
    """The contest closes no sooner."""
    begun_by: int

    def is_for(self, began: int, ends: int) -> bool:
        return began < self.begun_by and self.away < ends < self.until - 1


@dataclass(frozen=True)
class Disqualify:
    pass


@dataclass(frozen=True)
class Reinstate:
    pass


@dataclass(frozen=True)
class Undo:
    ruling: int


Action = (
    Accept | Reject | AddKey | Replace | Void | Erratum | Deadline | SetTime | Credit | Overtime
    | Disqualify | Reinstate | Undo
)  # fmt: skip
_ACTIONS: dict[str, type[Action]] = {kind.__name__: kind for kind in get_args(Action)}


class State(StrEnum):
    PROPOSED = auto()
    ACTIVE = auto()
    UNDONE = auto()


@dataclass(frozen=True)
class Ruling:
    id: int
    contest: int
    puzzle: int | None
    player: int | None
    action: Action
    organiser: int
    why: str
    at: int
    state: State


def action_text(action: Action) -> str:
    """For storage. The class's name is part of the format, so a rename needs a migration."""
    return f"{type(action).__name__} {json_columns.dump(action)}"


def propose(db: Db, contest: int, puzzle: int | None, action: Action, **columns: object) -> int:
    about = {"contest": contest, "puzzle": puzzle, "action": action_text(action)}
    return db.insert("rulings", state=State.PROPOSED, **about, **columns)


def put_in_force(db: Db, ruling: Ruling) -> None:
    sql = "UPDATE rulings SET state = 'active', at = ?, action = ? WHERE id = ?"
    db.change(sql, ruling.at, action_text(ruling.action), ruling.id)
    if isinstance(ruling.action, Undo):
        db.change("UPDATE rulings SET state = 'undone' WHERE id = ?", ruling.action.ruling)


def withdraw(db: Db, proposal: Ruling) -> None:
    db.change("DELETE FROM rulings WHERE id = ?", proposal.id)


def about_player(db: Db, player: int) -> list[Ruling]:
    """Those in force and those undone, oldest first."""
    return _rulings(db, "player = ? AND state != 'proposed' ORDER BY at, id", player)


def newest(db: Db, guild: int, limit: int, offset: int) -> list[Ruling]:
    condition = """contest IN (SELECT id FROM contests WHERE guild = ?) AND state != 'proposed'
                   ORDER BY at DESC, id DESC LIMIT ? OFFSET ?"""
    return _rulings(db, condition, guild, limit, offset)


def in_force(db: Db, contest: int) -> list[Ruling]:
    """Oldest first."""
    return [ruling for ruling in made(db, contest) if ruling.state is State.ACTIVE]


def made(db: Db, contest: int) -> list[Ruling]:
    """Those in force and those undone, oldest first."""
    condition = "contest = ? AND state != 'proposed' ORDER BY at, id"
    read = partial(_rulings, db, condition, contest)
    return list(db.cached(("rulings", contest), stamp(db, contest), read))


def stamp(db: Db, contest: int) -> int | None:
    """Differs whenever `made` does."""
    found: int | None = db.value("SELECT rulings_stamp FROM contests WHERE id = ?", contest)
    return found


def at_stake(db: Db, ruling: Ruling) -> Action:
    """Its action or, for an undo, the one that it takes back."""
    if isinstance(ruling.action, Undo):
        return _rulings(db, "id = ?", ruling.action.ruling)[0].action
    return ruling.action


def disqualified(rulings: Iterable[Ruling]) -> set[tuple[int, int | None]]:
    """The contests and players that these rulings, oldest first, leave barred."""
    last = {
        (ruling.contest, ruling.player): ruling.action
        for ruling in rulings
        if isinstance(ruling.action, Disqualify | Reinstate)
    }
    return {who for who, action in last.items() if isinstance(action, Disqualify)}


def ruling_by_id(db: Db, guild: int, ruling: int) -> Ruling:
    condition = "id = ? AND (SELECT guild FROM contests c WHERE c.id = contest) = ?"
    if found := _rulings(db, condition, ruling, guild):
        return found[0]
    raise RefusedError("There is no such ruling here.")


def _rulings(db: Db, condition: str, *parameters: object) -> list[Ruling]:
    found = []
    for row in db.rows(f"SELECT * FROM rulings WHERE {condition}", *parameters):
        kind, _, fields = row["action"].partition(" ")
        parsed: dict[str, Any] = {
            "action": json_columns.load(_ACTIONS[kind], fields),
            "state": State(row["state"]),
        }
        found.append(Ruling(**(dict(row) | parsed)))
    return found
