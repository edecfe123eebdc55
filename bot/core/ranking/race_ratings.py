"""A rating for races alone. Races are soon forgotten, so each is rated once, at its end."""

from collections.abc import Mapping

from bot.core.judging.referee import Result, Unranked
from bot.core.ranking import rating
from bot.core.ranking.rating import Skill
from bot.core.record import games, outages
from bot.core.record.contests import Contest
from bot.core.storage.database import Db, listed


def places(field: Mapping[int, Result]) -> dict[int, int]:
    """From 1, best first. All without a ranked solve share the last."""
    times = {who: r.ms if r.counts and r.ms is not None else 2**62 for who, r in field.items()}
    first: dict[int, int] = {}
    ordered = enumerate(sorted(times, key=times.__getitem__), 1)
    return {who: first.setdefault(times[who], place) for place, who in ordered}


def of(db: Db, guild: int, player: int) -> int | None:
    sql = "SELECT mu, sigma FROM race_ratings WHERE guild = ? AND player = ?"
    return next((Skill(*row).rating for row in db.rows(sql, guild, player)), None)


def table_sql(guild: int) -> str:
    return f"""SELECT player, {rating.SQL} AS score, 0 AS ms, 0 AS count FROM race_ratings
               WHERE guild = {guild}"""


def rate(db: Db, race: Contest, field: Mapping[int, Result]) -> None:
    """An outage lowers nobody's rating, as in a contest."""
    placed = places({who: r for who, r in field.items() if r.unranked is not Unranked.EXPOSED})
    if len(placed) < 2 or not any(result.counts for result in field.values()):
        return
    sql = (
        f"SELECT player, mu, sigma FROM race_ratings WHERE guild = ? AND player IN {listed(placed)}"
    )
    before = dict.fromkeys(placed, Skill())
    before |= {who: Skill(mu, sigma) for who, mu, sigma in db.rows(sql, race.guild)}
    after, heats = dict(before), rating.count_of_heats(len(placed))
    for heat in (list(placed)[first::heats] for first in range(heats)):
        skills = rating.after_heat([before[who] for who in heat], [placed[who] for who in heat])
        after |= dict(zip(heat, skills, strict=True))
    for who in outages.held_up(db, race, placed):
        after[who] = after[who].no_worse_than(before[who])
    rows = [(who, race.guild, *skill) for who, skill in after.items()]
    db.change_each("REPLACE INTO race_ratings {rows}", rows)
    figures = {who: (new.rating, new.rating - before[who].rating) for who, new in after.items()}
    games.note_ratings(db, race, figures)
