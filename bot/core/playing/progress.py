"""What one player sees of their own play: the puzzle list, a review, and their statistics."""

from collections import Counter
from dataclasses import dataclass

from bot.core.content import Standard
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.mistakes import diagnose, wrong_lines
from bot.core.judging.referee import Entry, Result
from bot.core.playing import deadlines
from bot.core.ranking import race_ratings, standings, streaks
from bot.core.ranking.rating import Skill
from bot.core.ranking.streaks import Streak
from bot.core.record import contests, conversations, games, lookup, servers
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.settings import MAIN, Verdicts
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Listed:
    puzzle: Puzzle
    result: Result | None
    solvers: int | None
    """None while the leaderboard is hidden."""
    time_is_up: bool = False
    """The close has come, or the limit of the player's round."""
    answered: bool = False
    """An entry waits for its verdict."""


@dataclass(frozen=True)
class Review:
    puzzle: Puzzle
    result: Result | None
    key: str
    solution: bytes | None
    entries: list[tuple[Entry, list[str] | None]]
    """Each with what was wrong with it, or None if it was right."""
    wrong_lines: list[int]
    """Of the last wrong entry."""

    @property
    def disputable(self) -> int | None:
        """The event of a last entry that is wrong, where this is the player's first verdict."""
        if self.puzzle.contest.terms.verdicts is Verdicts.INSTANT or not self.entries:
            return None
        entry, faults = self.entries[-1]
        return None if faults is None else entry.event


@dataclass(frozen=True)
class Stats:
    name: str
    solves: int
    points: int
    standards: Counter[Standard]
    streak: int
    """The main series' contests in a row with a solve. One still open does not break it."""
    bests: list[tuple[str, int, int]]
    """Genre, solves and best time, most played first."""
    ratings: list[tuple[int, int]]
    """The close of each contest played, and the rating after it."""
    streaks: tuple[Streak, ...]
    race_rating: int | None
    practice_bests: dict[str, int]
    """By variety. Only the player is shown them."""


def listing(db: Db, visit: Visit, which: int | str | None = None) -> list[Listed]:
    """One contest's puzzles, or all the current ones, or failing that the last contest's."""
    if which:
        puzzles = lookup.puzzles_in(db, visit, lookup.contest_for(db, visit, which))
    elif not (puzzles := lookup.current_puzzles(db, visit)):
        past = contests.last_closed(db, visit.server, visit.now)
        puzzles = lookup.puzzles_in(db, visit, past[0]) if past else []
    return [
        Listed(
            puzzle,
            results.result_of(db, puzzle, visit.player),
            None if puzzle.contest.is_hidden(visit.now) else standings.place_on(db, puzzle, 0)[1],
            deadlines.time_is_up(db, visit, puzzle),
            puzzle.id in results.answered(db, puzzle.contest, visit.player),
        )
        for puzzle in puzzles
    ]


def next_opening(db: Db, visit: Visit) -> int | None:
    at: int | None = db.value(
        """SELECT min(p.opens) FROM contests c JOIN puzzles p ON p.contest = c.id
           WHERE c.guild = ? AND c.closes > ?2 AND p.opens > ?2 AND NOT c.withheld""",
        *(visit.server, visit.now),
    )
    return at


def review(db: Db, visit: Visit, which: int | str) -> Review:
    puzzle = lookup.past_puzzle(db, visit, which)
    if not puzzle.contest.is_closed(visit.now) or puzzle.contest.withheld:
        raise RefusedError("A puzzle can be reviewed once its contest has closed.")
    waits = conversations.hold_keys(db, puzzle.contest, visit.now)
    if waits or puzzle.contest.is_sealed or deadlines.is_in_grace(db, visit, puzzle):
        raise RefusedError("I am still taking answers that were held up. Try again later.")
    results.show_after_close(db, visit, puzzle)
    if puzzle.contest.origin is Origin.PRACTICE:
        games.end(db, puzzle.contest, visit.now)  # A solve after this sets no best time.
    referee = results.referee_for(db, puzzle)
    entries = referee.with_misfits(results.record_of(db, puzzle, visit.player)).entries
    wrong = [entry for entry in entries if not referee.is_right(visit.player, entry)]
    slips = puzzle.sheet.near_misses
    return Review(
        puzzle,
        results.result_of(db, puzzle, visit.player),
        referee.key.canonical,
        contests.pictures_of(db, puzzle).solution,
        [(e, diagnose(referee.key, slips, e.text) if e in wrong else None) for e in entries],
        wrong_lines(referee.key, wrong[-1].text) if wrong else [],
    )


def stats(db: Db, visit: Visit, player: int) -> Stats:
    guild = visit.server
    unclosed = contests.unclosed(db, guild, visit.now)
    secret = {c.id for c in unclosed if c.is_hidden(visit.now) and player != visit.player}
    rows = db.rows(
        f"""SELECT c.id AS contest, e.genre_title, r.ms, r.standard, r.points,
                json_extract(c.terms, '$.limit') AS in_round,
                json_extract(c.terms, '$.best') AS best FROM results r
            CROSS JOIN puzzles p ON p.id = r.puzzle CROSS JOIN contests c ON c.id = p.contest
            CROSS JOIN editions e ON e.id = p.edition
            WHERE r.player = ? AND c.guild = ? AND {standings.KEPT}""",
        *(player, guild),
    )
    solves = [row for row in rows if row["contest"] not in secret]
    times: dict[str, list[int]] = {}
    for row in solves:
        if not row["in_round"]:  # There, a time includes other puzzles.
            times.setdefault(row["genre_title"], []).append(row["ms"])
    points = sum(row["points"] for row in solves if not (row["in_round"] or row["best"]))
    for number in {row["contest"] for row in solves if row["in_round"] or row["best"]}:
        totals = standings.totals(db, contests.contest_by_id(db, number), [player])
        points += sum(total.score for total in totals.values())
    sql = """SELECT closes, mu, sigma FROM finishes WHERE player = ? AND guild = ?
             ORDER BY closes, contest"""
    return Stats(
        name=servers.name_of(db, guild, player),
        solves=len(solves),
        points=points,
        standards=Counter(Standard(row["standard"]) for row in solves if row["standard"]),
        streak=streaks.of_contests(db, visit, player, MAIN),
        streaks=tuple(streaks.of_player(db, visit, player)),
        bests=sorted(((g, len(ms), min(ms)) for g, ms in times.items()), key=lambda b: -b[1]),
        ratings=[(at, Skill(mu, sigma).rating) for at, mu, sigma in db.rows(sql, player, guild)],
        race_rating=race_ratings.of(db, guild, player),
        practice_bests=games.best_times(db, player) if player == visit.player else {},
    )
