"""Members who set puzzles: from sending one in to hearing how it went."""

from dataclasses import dataclass, replace

from bot.core.calendar import days, editing, loading
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.ranking import calibration
from bot.core.record import (
    contests,
    exposure,
    feedback,
    insiders,
    likenesses,
    lookup,
    outbox,
    series,
    servers,
    submissions,
)
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.feedback import Opinion
from bot.core.record.insiders import Role
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Kind, when
from bot.core.record.submissions import Stage, Submission
from bot.core.settings import Slot
from bot.core.storage.database import Db
from bot.core.times import HOUR

MAX_WAITING = 100
"""In one server."""
_GONE = "That submission is not waiting any more."


@dataclass(frozen=True)
class Trial:
    """One tester's go."""

    name: str
    result: Result | None


@dataclass(frozen=True)
class Reception:
    puzzle: Puzzle
    trials: list[Trial]
    closed: bool
    """Until then it has the testers' opinions alone, and no starters or times."""
    starters: int
    times: list[int]
    """Of the ranked solves, without penalties, quickest first."""
    opinions: list[Opinion]


def check_room(db: Db, visit: Visit) -> None:
    """Before any proof."""
    guild = visit.server
    most = servers.settings_of(db, guild).submissions
    waiting = submissions.waiting(db, guild)
    if not most:
        raise RefusedError("This server takes no submissions.")
    if sum(sent.player == visit.player for sent in waiting) >= most:
        raise RefusedError(f"You have {most} waiting, which is the limit. Withdraw one first.")
    if len(waiting) >= MAX_WAITING:
        raise RefusedError("The organisers have all the submissions they can hold. Try later.")


def submit(db: Db, visit: Visit, proved: ProvedPuzzle) -> Submission:
    check_room(db, visit)
    guild, sheet = visit.server, replace(proved.sheet, author=proved.sheet.author or visit.name)
    # Being shown it would turn a ranked try into none, wiping its penalties and its last place.
    for puzzle in contests.unsolved_by(db, guild, visit.player, visit.now):
        if puzzle.sheet.fingerprint == sheet.fingerprint:
            raise RefusedError(f"That is the grid of {puzzle.path}. Send a puzzle of your own.")
    for earlier in submissions.sent_by(db, guild, visit.player):
        was = earlier.sheet
        if earlier.stage in (Stage.WAITING, Stage.ACCEPTED):
            if was.fingerprint == sheet.fingerprint:
                raise RefusedError("You have sent that puzzle already.")
        elif (was.genre_title, was.size) == (sheet.genre_title, sheet.size):
            # It may be the same one, touched up.
            exposure.pass_between(db, guild, was.fingerprint, sheet.fingerprint)
    if proved.portrait:  # A submission is stored without it.
        likenesses.remember(db, proved.portrait)
    results.show_to_organiser(db, visit, [sheet.fingerprint])
    servers.remember_name(db, guild, visit.player, visit.name)
    text = "A member has sent in a puzzle."
    outbox.alert(db, guild, f"submission:{visit.now // HOUR}", text, visit.now)
    return submissions.add(db, guild, visit.player, replace(proved, sheet=sheet), visit.now)


def withdraw(db: Db, visit: Visit, number: int) -> Submission:
    sent = _waiting(db, visit, number)
    if sent.player != visit.player:
        raise RefusedError(_GONE)
    submissions.end(db, sent, Stage.WITHDRAWN)
    return sent


def own(db: Db, visit: Visit) -> tuple[list[Submission], list[Puzzle]]:
    """A member's submissions that are in no contest, and their puzzles that are."""
    sent = submissions.sent_by(db, visit.server, visit.player)
    numbers = insiders.set_by(db, visit.server, visit.player)
    return (
        [each for each in sent if each.stage in (Stage.WAITING, Stage.DECLINED)],
        [contests.puzzle_by_id(db, number) for number in numbers],
    )


def inbox(db: Db, visit: Visit) -> list[tuple[Submission, str]]:
    """What is waiting, each with its setter's name."""
    waiting = submissions.waiting(db, visit.server)
    names = servers.names_of(db, visit.server, {sent.player for sent in waiting})
    return [(sent, names[sent.player]) for sent in waiting]


def places(db: Db, visit: Visit) -> tuple[list[str], list[Contest]]:
    """The series that have a queue, and the contests that can still take a puzzle."""
    unclosed = contests.unclosed(db, visit.server, visit.now)
    return (
        [
            each.name
            for each in series.all_of(db, visit.server)
            if each.settings.slot is not Slot.NONE
        ],
        [contest for contest in unclosed if days.has_room(db, contest, visit.now)],
    )


def examine(db: Db, visit: Visit, number: int) -> tuple[Submission, ProvedPuzzle]:
    sent = _waiting(db, visit, number)
    results.show_to_organiser(db, visit, [sent.sheet.fingerprint])
    return sent, submissions.as_sent(db, sent)


def accept(
    db: Db, visit: Visit, number: int, contest: str | None = None, in_series: str | None = None
) -> Puzzle:
    sent, proved = examine(db, visit, number)
    puzzle = loading.place_puzzle(db, visit, proved, contest, in_series)
    submissions.accept(db, sent, puzzle.id)
    loading.admit(db, replace(visit, player=sent.player), puzzle, Role.SETTER)
    text = (
        f"Your puzzle “{sent.title}” has been accepted, and is due to open {when(puzzle.opens)}. "
        "You are unranked on it alone. After the close I will tell you how it went."
    )
    outbox.owe(db, puzzle, Kind.NOTICE, "accepted", visit.now, player=sent.player, text=text)
    return puzzle


def decline(db: Db, visit: Visit, number: int, word: str) -> Submission:
    sent = _waiting(db, visit, number)
    submissions.end(db, sent, Stage.DECLINED, word)
    text = f"Your puzzle “{sent.title}” was declined: {word}"
    key = f"declined {sent.id}"
    outbox.owe(db, sent.guild, Kind.NOTICE, key, visit.now, player=sent.player, text=text)
    return sent


def name(db: Db, visit: Visit, which: int | str, member: Visit, role: Role) -> Puzzle:
    """Let one member into one puzzle that is still to come."""
    puzzle = editing.editable(db, visit, which)
    loading.admit(db, member, puzzle, role)
    servers.remember_name(db, visit.server, member.player, member.name)
    if role is Role.TESTER:
        text = (
            f"You are asked to test “{puzzle.title}” before {when(puzzle.opens)}. It is among "
            "your puzzles in the server, and you are unranked on it alone. Its setter gets your "
            "time, rating and comment."
        )
        outbox.owe(db, puzzle, Kind.NOTICE, "tester", visit.now, player=member.player, text=text)
    return puzzle


def report_for(db: Db, visit: Visit, which: int) -> Reception:
    """For its setter, or for an organiser: comments can give the puzzle away."""
    puzzle = lookup.puzzle_for(db, visit, which)
    if not visit.organising and insiders.of_puzzle(db, puzzle).get(visit.player) is not Role.SETTER:
        raise RefusedError("That is for the puzzle's setter.")
    if visit.organising:
        results.show_to_organiser(db, visit, [puzzle.sheet.fingerprint])
    return report(db, puzzle.id, visit.now)


def report(db: Db, number: int, now: int) -> Reception:
    puzzle = contests.puzzle_by_id(db, number)
    roles = insiders.of_puzzle(db, puzzle)
    testers = servers.names_of(db, puzzle.contest.guild, insiders.testers(db, puzzle))
    trials = [
        Trial(called, result)
        for player, called in testers.items()
        if (result := results.result_of(db, puzzle, player)) or player in roles
    ]
    if not puzzle.contest.is_closed(now):
        return Reception(puzzle, trials, False, 0, [], feedback.opinions_on(db, puzzle, testers))
    opinions = feedback.opinions_on(db, puzzle)
    sql = "SELECT count(*) FROM results WHERE puzzle = ? AND unranked IS NOT 'exposed'"
    times = calibration.field_times(db, puzzle)
    return Reception(puzzle, trials, True, db.value(sql, puzzle.id), times, opinions)


def _waiting(db: Db, visit: Visit, number: int) -> Submission:
    sent = submissions.find(db, visit.server, number)
    if not sent or sent.stage is not Stage.WAITING:
        raise RefusedError(_GONE)
    return sent
