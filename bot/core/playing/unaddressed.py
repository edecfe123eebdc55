"""An answer that does not say which puzzle it is for. A guess of ours could cost a penalty."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core import letters
from bot.core.answers import Judgement, Style, has_line_labels, judge
from bot.core.errors import RefusedError
from bot.core.grids import is_grid
from bot.core.playing import answering, deadlines, several
from bot.core.playing.several import Several
from bot.core.playing.verdict import Verdict
from bot.core.record import contests, lookup, outages
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import DAY, MINUTE

HELD_FOR = DAY
PROMPT = MINUTE
"""A held answer keeps its time for this long. Longer, and it could be checked before it is used."""
_MOST_HELD = 3
_LATELY = 15 * MINUTE
_KEY_LIKE = re.compile(r"\d\s*[,;]\s*\d|\d{5}|^/answer\s")
"""Lines of digits, a long run of them, or a command that was typed out and not picked."""
_FEW_WORDS = 4


@dataclass(frozen=True)
class Unclear:
    """The answer is held, with its timestamp, until the player picks one of these."""

    puzzles: list[Puzzle]
    event: int
    may_be_talk: bool = False
    """Nothing shows that it was meant as an answer at all."""


def answer(
    db: Db, visit: Visit, typed: str, may_be_talk: bool = False
) -> Verdict | Unclear | Several:
    """Judge it if only one puzzle can be meant, or if it is written `id: answer`.

    A plain message `may_be_talk`. Where any text can be a key, it then waits for a press.
    """
    puzzles = running(db, visit)
    if found := labelled(db, visit, puzzles, typed):
        return found
    resting = [p for p in contests.in_practice(db, visit.guild, visit.player) if p not in puzzles]
    started = puzzles + resting
    meant = _among(puzzles, typed) or _among(resting, typed)
    if len(started) > 1 and len(meant) == 1 and (event := _last_held(db, visit)):
        return answer_held(db, visit, event, meant[0].id)  # A reply to "Which puzzle?"
    if named := _named(db, visit, puzzles, resting, typed):
        puzzles, typed, may_be_talk = named, typed.partition(":")[2], False
    else:
        puzzles += [p for p in resting if _could_be_key(p, typed)]
        puzzles += [p for p in _just_solved_with(db, visit, typed) if p not in puzzles]
        may_be_talk = may_be_talk and _takes_any_text(p for p in puzzles if _could_be_key(p, typed))
    if not puzzles:
        raise RefusedError(
            "You have no puzzle running, so that was not judged. "
            "Start a puzzle in the server first."
        )
    if len(puzzles) == 1 and not may_be_talk:
        return answering.answer(db, visit, puzzles[0].id, typed)
    if not any(_could_be_key(puzzle, typed) for puzzle in puzzles):
        raise RefusedError(
            "That cannot be the key of any puzzle that you have running. No penalty. "
            f"To hear why, name the puzzle, as in `{puzzles[0].slug}: 21,22`."
        )
    in_rounds = sum(puzzle.contest.is_round for puzzle in puzzles)
    if in_rounds:
        puzzles.sort(key=lambda puzzle: not _could_be_key(puzzle, typed))
    # Whoever solves a round on paper may type all the keys before choosing their puzzles.
    _hold(db, visit, typed, _MOST_HELD + in_rounds)
    return Unclear(puzzles, visit.event, may_be_talk)


def labelled(
    db: Db, visit: Visit, puzzles: list[Puzzle], typed: str, least: int = 2
) -> Several | None:
    """Judge it if it is a list of answers to these puzzles, or to others of their contests."""
    if sum(map(typed.count, ":：")) < least:
        return None
    names = several.names_in(db, visit, dict.fromkeys(puzzle.contest for puzzle in puzzles))
    parts = several.split(typed, names)
    fit = (any(_could_be_key(p, key) for p in names.get(n.casefold(), ())) for n, key in parts)
    # `A: 21 B: 22` may also be the two lines of one key.
    is_one = has_line_labels(typed) and any(_could_be_key(puzzle, typed) for puzzle in puzzles)
    if len(parts) < least or ((is_one or len(parts) == 1) and not all(fit)):
        return None
    return several.answer(db, visit, parts, names)


def answer_held(db: Db, visit: Visit, event: int, puzzle: int) -> Verdict:
    held = db.rows(
        """DELETE FROM held_answers WHERE player = ? AND event = ? AND max(at, asked_late) > ?
           RETURNING at, text, asked_late""",
        *(visit.player, event, visit.now - HELD_FOR),
    )
    if not held:
        raise RefusedError("That answer is no longer waiting. Send it again.")
    sent, text, asked_late = held[0]
    # Going back past a later entry would cancel its penalty, and so make it a free guess.
    sql = "SELECT 1 FROM entries WHERE puzzle = ? AND player = ? AND (at, event) > (?, ?)"
    at = sent
    is_slow = visit.now - sent > PROMPT and not asked_late
    if is_slow or db.value(sql, puzzle, visit.player, sent, 0):
        last = _cut_off(db, visit, lookup.puzzle_for(db, visit, puzzle)) - 1
        in_time = sent <= last and not db.value(sql, puzzle, visit.player, last, event)
        at = min(visit.now, last) if in_time else visit.now
    return answering.answer(db, replace(visit, now=at, event=event), puzzle, text)


def ask_late(db: Db, player: int, event: int, now: int) -> None:
    """The bot missed this message, so its sender is not there to choose promptly."""
    sql = "UPDATE held_answers SET asked_late = ? WHERE player = ? AND event = ?"
    db.change(sql, now, player, event)


def expire(db: Db, now: int) -> None:
    db.change("DELETE FROM held_answers WHERE max(at, asked_late) <= ?", now - HELD_FOR)


def running(db: Db, visit: Visit) -> list[Puzzle]:
    """The puzzles on which the player's clock ran at that instant, or else ran out lately."""
    away = (outage.began for outage in outages.during(db, visit.now, visit.now))
    closed_since = min([visit.now - DAY, *away])
    found = contests.on_clock(db, visit.guild, visit.player, visit.now, closed_since)
    sql = "SELECT puzzle FROM practice WHERE player = ? AND since > ?"
    practising = db.column(sql, visit.player, visit.now - DAY)
    # One that has just closed may still be meant, unless the player has since begun another.
    sql = "SELECT max(started) FROM results WHERE player = ? AND started <= ?"
    since = max(visit.now - _LATELY, db.value(sql, visit.player, visit.now) or 0)
    live = [
        p
        for p in found
        if p.id in practising
        or _cut_off(db, visit, p) > since
        or deadlines.is_in_grace(db, visit, p)
    ]
    return live or found


def looks_like_answer(db: Db, visit: Visit, text: str) -> bool:
    """By public facts alone: whether a message to the bot in a channel may give a key away."""
    text = letters.folded(text).strip()
    if _KEY_LIKE.search(text) or _ends_in_bare_digits(text):
        return True
    label, _, rest = text.partition(":")
    puzzles = running(db, visit)
    lettered = [p for p in puzzles if p.sheet.key.shape.style in (Style.LETTERS, Style.SPARSE)]
    if any(_could_be_key(puzzle, part) for puzzle in lettered for part in (text, rest)):
        return True
    return 0 < len(rest.split()) <= _FEW_WORDS and _takes_any_text(_among(puzzles, label))


def _cut_off(db: Db, visit: Visit, puzzle: Puzzle) -> int:
    """The first instant at which this player's answer is too late."""
    ends = deadlines.round_ends(db, puzzle, visit.player)
    return puzzle.contest.closes if ends is None else ends + 1


def _ends_in_bare_digits(text: str) -> bool:
    """Whether digits stand with no words: alone, after a label or in markup."""
    *words, tail = re.split(r"[^\W\d]", text)
    if words:
        tail = "".join(re.split(r":\s|\|\||`", tail, maxsplit=1)[1:])
    return any(map(str.isdecimal, tail))


def _could_be_key(puzzle: Puzzle, typed: str) -> bool:
    return judge(puzzle.sheet.key, typed)[0] is not Judgement.MALFORMED


def _hold(db: Db, visit: Visit, typed: str, most: int) -> None:
    sql = "REPLACE INTO held_answers (player, event, at, text) VALUES (?, ?, ?, ?)"
    db.change(sql, visit.player, visit.event, visit.now, typed)
    db.change(
        """DELETE FROM held_answers WHERE player = ?1 AND event NOT IN (
               SELECT event FROM held_answers WHERE player = ?1 ORDER BY at DESC LIMIT ?2)""",
        *(visit.player, most),
    )


def _last_held(db: Db, visit: Visit) -> int | None:
    sql = "SELECT event FROM held_answers WHERE player = ? AND at > ? ORDER BY at DESC"
    event: int | None = db.value(sql, visit.player, visit.now - _LATELY)
    return event


def _takes_any_text(puzzles: Iterable[Puzzle]) -> bool:
    return any(puzzle.sheet.key.shape.style is Style.FREE for puzzle in puzzles)


def _just_solved_with(db: Db, visit: Visit, typed: str) -> list[Puzzle]:
    """A key sent twice must not be charged to another puzzle. Only their own entry is compared."""
    found = {}
    for puzzle_id, text in db.rows(
        """SELECT r.puzzle, e.text FROM results r CROSS JOIN entries e USING (puzzle, player)
           WHERE r.player = ?1 AND r.solved BETWEEN ?2 AND ?3 AND e.at = r.solved
           UNION ALL SELECT puzzle, NULL FROM attempts
           WHERE player = ?1 AND solved AND began + coalesce(ms, 0) >= ?2""",
        *(visit.player, visit.now - _LATELY, visit.now),
    ):
        puzzle = contests.puzzle_by_id(db, puzzle_id)
        key = puzzle.sheet.key  # Practice keeps no entries.
        own = key if text is None or is_grid(text) else replace(key, accepted=(text,))
        if (
            visit.guild in (None, puzzle.contest.guild)
            and judge(own, typed)[0] is Judgement.CORRECT
        ):
            found[puzzle_id] = puzzle
    return [*found.values()]


def _named(
    db: Db, visit: Visit, puzzles: list[Puzzle], resting: list[Puzzle], typed: str
) -> list[Puzzle]:
    """By `id: answer`. Failing a running one, one beside it, lest another be charged."""
    label, colon, rest = typed.partition(":")
    if not colon or has_line_labels(typed) or _is_one_key(puzzles, label, rest):
        return []
    weeks = dict.fromkeys(puzzle.contest for puzzle in puzzles)
    beside = (p for week in weeks for p in contests.puzzles_of(db, week) if p.opens <= visit.now)
    found = _among(puzzles, label) or _among(beside, label)
    # Weeks share ids, and a round's number may be another puzzle's id, so any may be meant.
    if label.strip().isdigit():
        found += several.names_in(db, visit, weeks).get(label.strip(), [])
    found += _among(resting, label)
    return list({puzzle.id: puzzle for puzzle in found}.values())


def _is_one_key(puzzles: list[Puzzle], label: str, rest: str) -> bool:
    """Where any text can be a key, `1:30` is likely one, and `1: 30` an answer to puzzle 1."""
    if not label.strip().isdigit() or rest[:1].isspace() or not _takes_any_text(puzzles):
        return False
    like_a_time = len(rest) <= len("30") or ":" in rest
    return like_a_time or not any(puzzle.contest.is_round for puzzle in puzzles)


def _among(puzzles: Iterable[Puzzle], label: str) -> list[Puzzle]:
    wanted = label.strip().casefold()
    return [p for p in puzzles if wanted in (p.slug.casefold(), p.path.casefold())]
