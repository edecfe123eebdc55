"""Puzzles that members have sent in."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.core.content import Pictures, ProvedPuzzle, Sheet
from bot.core.storage import json_columns
from bot.core.storage.database import Db

_ENDED_KEPT = 20
"""For each member."""


class Stage(StrEnum):
    WAITING = auto()
    ACCEPTED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class Submission:
    id: int
    guild: int
    player: int
    at: int
    sheet: Sheet
    stage: Stage
    puzzle: int | None
    """What it has become, once accepted."""
    word: str
    """From whoever declined it."""

    @property
    def title(self) -> str:
        return self.sheet.title or self.sheet.genre_title


def add(db: Db, guild: int, player: int, proved: ProvedPuzzle, now: int) -> Submission:
    number = db.insert(
        "submissions",
        guild=guild,
        player=player,
        at=now,
        sheet=json_columns.dump(proved.sheet),
        picture=proved.pictures.puzzle,
        solution=proved.pictures.solution,
        example=proved.pictures.example,
        warnings=json.dumps(proved.warnings),
    )
    return _submissions(db, "id = ?", number)[0]


def find(db: Db, guild: int, number: int) -> Submission | None:
    return next(iter(_submissions(db, "guild = ? AND id = ?", guild, number)), None)


def waiting(db: Db, guild: int) -> list[Submission]:
    return _submissions(db, "guild = ? AND puzzle IS NULL AND ended IS NULL ORDER BY id", guild)


def sent_by(db: Db, guild: int, player: int) -> list[Submission]:
    return _submissions(db, "guild = ? AND player = ? ORDER BY id DESC", guild, player)


def of_player(db: Db, player: int) -> list[Submission]:
    return _submissions(db, "player = ? ORDER BY id", player)


def became(db: Db, puzzle: int) -> Submission | None:
    return next(iter(_submissions(db, "puzzle = ?", puzzle)), None)


def as_sent(db: Db, submission: Submission) -> ProvedPuzzle:
    sql = "SELECT warnings, picture, solution, example FROM submissions WHERE id = ?"
    warnings, *pictures = db.rows(sql, submission.id)[0]
    return ProvedPuzzle(
        "puzzle", submission.sheet, Pictures(*pictures), warnings=tuple(json.loads(warnings))
    )


def accept(db: Db, submission: Submission, puzzle: int) -> None:
    db.change("UPDATE submissions SET puzzle = ? WHERE id = ?", puzzle, submission.id)


def revise(db: Db, submission: Submission, proved: ProvedPuzzle) -> None:
    """Should it be taken out of its contest, what waits is the version that was last seen."""
    sql = """UPDATE submissions SET sheet = ?, picture = ?, solution = ?, example = ?, warnings = ?
             WHERE id = ?"""
    sheet, warnings = json_columns.dump(proved.sheet), json.dumps(proved.warnings)
    db.change(sql, sheet, *vars(proved.pictures).values(), warnings, submission.id)


def end(db: Db, submission: Submission, stage: Stage, word: str = "") -> None:
    sql = """UPDATE submissions SET ended = ?, word = ?, picture = x'', solution = NULL,
             example = NULL WHERE id = ?"""
    db.change(sql, stage, word, submission.id)
    sql = """DELETE FROM submissions WHERE id IN (SELECT id FROM submissions
             WHERE guild = ? AND player = ? AND ended IS NOT NULL
             ORDER BY id DESC LIMIT -1 OFFSET ?)"""
    db.change(sql, submission.guild, submission.player, _ENDED_KEPT)


def _submissions(db: Db, condition: str, *parameters: object) -> list[Submission]:
    sql = f"""SELECT id, guild, player, at, sheet, ended, puzzle, word FROM submissions
              WHERE {condition}"""
    return [
        Submission(
            *(number, guild, player, at, json_columns.load(Sheet, sheet)),
            Stage(ended or (Stage.ACCEPTED if puzzle else Stage.WAITING)),
            *(puzzle, word),
        )
        for number, guild, player, at, sheet, ended, puzzle, word in db.rows(sql, *parameters)
    ]
