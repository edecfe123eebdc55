"""Divisions by rating. They are stored when drawn, so that no ruling moves anybody in a season."""

from dataclasses import dataclass

from bot.core.ranking import history
from bot.core.record import series
from bot.core.record.series import Series
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Draw:
    count: int
    """0 if the season has no divisions."""
    rows: str
    """Its part of the table, as SQL."""

    def of(self, db: Db, player: int) -> int:
        return int(db.value(f"SELECT {self._division('?')}", player))

    def only(self, division: int, table: str) -> str:
        return f"SELECT * FROM ({table}) t WHERE {self._division('t.player')} = {division}"

    def _division(self, player: str) -> str:
        return f"coalesce((SELECT division {self.rows} AND player = {player}), {self.count})"


def draw(db: Db, guild: int, now: int) -> None:
    """Split the rated players evenly, in each series whose season is yet to have divisions."""
    wanting = [one for one in series.all_of(db, guild) if one.settings.divisions > 1]
    for one in wanting if wanting and history.is_current(db, guild, now) else ():
        season = history.open_season(db, one)
        if not drawn(db, one, season).count:
            db.change(
                """INSERT INTO divisions
                   SELECT ?1, ?2, ?3, player, 1 + ahead * ?4 / rated, ?4 FROM (
                       SELECT player, rank() OVER (ORDER BY rating DESC) - 1 AS ahead,
                              count(*) OVER () AS rated
                       FROM careers WHERE guild = ?1 AND solves)
                   WHERE rated >= ?4""",
                *(guild, one.name, season, one.settings.divisions),
            )


def drawn(db: Db, home: Series, season: int) -> Draw:
    name = db.value("SELECT quote(?)", home.name)
    rows = f"FROM divisions WHERE guild = {home.guild} AND series = {name} AND season = {season}"
    count = home.settings.divisions > 1 and db.value(f"SELECT out_of {rows} LIMIT 1")
    return Draw(count or 0, rows)
