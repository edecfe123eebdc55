"""A player's own data, in every server: a copy of it, and its deletion."""

from dataclasses import asdict
from typing import Any

from bot.core.judging import guesses, results
from bot.core.record import contests, exposure, games, rulings, submissions, writes
from bot.core.record.contests import Origin, Puzzle
from bot.core.storage.database import Db, listed

CONTESTS_A_WRITE = 20
_PLAYED = "puzzle IN (SELECT puzzle FROM results WHERE player = ?1)"
_BY_PUZZLE = {
    "starts": f"{_PLAYED} AND player = ?1",
    "entries": f"{_PLAYED} AND player = ?1",
    "misfits": "player = ?1",
    "resignations": "player = ?1",
    "opinions": "player = ?1",
    "insiders": "player = ?1",
    "claims": "player = ?1",
    "practice": "player = ?1",
    "attempts": "player = ?1",
    "hints": "player = ?1",
    "saves": "player = ?1",
    "replay_consents": "player = ?1",
    "results": "player = ?1",
}
_OTHERS = (
    "names",
    "testers",
    "finishes",
    "finishers",
    "careers",
    "held_answers",
    "role_grants",
    "conversations",
    "entrants",
    "best_times",
    "race_ratings",
    "subscribers",
    "divisions",
    "team_members",
)


def export(db: Db, player: int) -> dict[str, Any]:
    """Instants are milliseconds since 1970."""
    data: dict[str, Any] = {"player": str(player)}
    for table, condition in _BY_PUZZLE.items():
        sql = f"""SELECT abs(c.guild) AS guild, c.series, c.slug || '/' || p.slug AS path, t.*
                  FROM (SELECT * FROM {table} WHERE {condition}) t
                  JOIN puzzles p ON p.id = t.puzzle JOIN contests c ON c.id = p.contest"""
        data[table] = [_portable(dict(row)) for row in db.rows(sql, player)]
    for table in _OTHERS:
        rows = db.rows(f"SELECT * FROM {table} WHERE player = ?", player)
        data[table] = [_portable(dict(row)) for row in rows]
    data["submissions"] = [
        {"guild": str(sent.guild), "at": sent.at, "stage": sent.stage, "word": sent.word}
        | {"puzzle": asdict(sent.sheet)}
        for sent in submissions.of_player(db, player)
    ]
    seen = exposure.chosen_by(db, player)
    data["grids_seen"] = [{"grid": grid, "at": at} for grid, at in seen.items()]
    data["notices"] = db.column("SELECT text FROM posts WHERE player = ? AND text != ''", player)
    data["rulings"] = [
        {"action": type(ruling.action).__name__, "at": ruling.at, "state": ruling.state}
        for ruling in rulings.about_player(db, player)
    ]
    return data


def delete_oldest(db: Db, player: int, now: int) -> bool:
    """A share of a long record, so that others' writes get a turn. False once `delete` is brief."""
    sql = """SELECT DISTINCT c.id FROM results r CROSS JOIN puzzles p ON p.id = r.puzzle
             CROSS JOIN contests c ON c.id = p.contest
             WHERE r.player = ? AND c.closes <= ? ORDER BY c.closes LIMIT ?"""
    oldest = db.column(sql, player, now, CONTESTS_A_WRITE)
    if len(oldest) < CONTESTS_A_WRITE:
        return False
    met = contests.played_by(db, player, oldest)
    _erase(db, player, met, f"AND puzzle IN {listed(puzzle.id for puzzle in met)}")
    _correct_standings(db, met, now)
    return True


def delete(db: Db, player: int, now: int) -> None:
    """What stays is a masked note of the puzzles met, so that none can be tried ranked again."""
    met = contests.played_by(db, player)
    _erase(db, player, met)
    active = [r for r in rulings.about_player(db, player) if r.state is rulings.State.ACTIVE]
    for contest, _ in rulings.disqualified(active):
        for puzzle in contests.puzzles_of(db, contests.contest_by_id(db, contest)):
            exposure.note_puzzle(db, puzzle, player, exposure.ERASED)
            met.append(puzzle)

    if not met:  # A restore must still know not to bring the rest back.
        exposure.note_grid(db, 0, "player", player, exposure.ERASED)
    db.change("DELETE FROM starts WHERE player = ? AND withdrawn", player)
    for race in games.entered_by(db, player, Origin.RACE):  # Its post names them.
        writes.unsettle(db, race)
    # Role grants stay until the roles are next brought up to date, which takes them back.
    for table in {*_OTHERS, "rulings", "posts", "submissions"} - {"role_grants"}:
        db.change(f"DELETE FROM {table} WHERE player = ?", player)
    _correct_standings(db, met, now)


def _erase(db: Db, player: int, met: list[Puzzle], only: str = "") -> None:
    for puzzle in met:
        guesses.keep_count(db, puzzle, player)
        exposure.note_erased(db, puzzle, player)
    for table, condition in _BY_PUZZLE.items():
        db.change(f"DELETE FROM {table} WHERE {condition} {only}", player)


def _correct_standings(db: Db, met: list[Puzzle], now: int) -> None:
    for played in {puzzle.contest.id: puzzle.contest for puzzle in met}.values():
        results.standings_changed(db, played, f"deletion {now}", now, edit_only=True)


def _portable(row: dict[str, Any]) -> dict[str, Any]:
    """With Discord's ids as text, since JSON readers round numbers of that size."""
    ids = ("guild", "player", "event", "role", "channel", "heard")
    return {name: str(value) if name in ids else value for name, value in row.items()}
