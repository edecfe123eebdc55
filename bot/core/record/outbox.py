"""What the bot owes to channels and people. A post has a key, so it is owed once."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from hashlib import blake2b
from typing import NamedTuple

from bot.core.record import writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db, listed
from bot.core.times import DAY, HOUR, MINUTE, SECOND

LONGEST_PAUSE = 5 * MINUTE
PRIVATE_PATIENCE = 3 * DAY
WHEN = re.compile("\N{OBJECT REPLACEMENT CHARACTER}([0-9]+);")
"""Matches what `when` writes, with the seconds since 1970 as its group."""


class Kind(StrEnum):
    """Most urgent first."""

    OPENING = auto()
    INSTRUCTIONS = auto()  # a round's booklet, days ahead
    CARD = auto()
    RESULTS = auto()
    REMINDER = auto()
    NEWS = auto()
    ANSWERS = auto()
    CORRECTION = auto()  # an edit of the results
    REVISION = auto()  # an edit of the answers
    BELL = auto()  # to one player, near the end of their round and at it
    LAPSE = auto()  # to a subscriber, whose streak is about to end
    ALERT = auto()  # to the organisers
    THREAD = auto()
    ROLES = auto()
    REPORT = auto()  # to a setter, on how a puzzle went
    NOTICE = auto()  # to one player; late, as these go slowly
    PLACING = auto()  # to a subscriber, on how they did

    @property
    def urgency(self) -> int:
        return _URGENCY[self]

    @property
    def is_public(self) -> bool:
        return self.urgency <= Kind.REVISION.urgency


EDITS = {Kind.CORRECTION: Kind.RESULTS, Kind.REVISION: Kind.ANSWERS}
_URGENCY = {kind: position for position, kind in enumerate(Kind)}
_PUBLIC = ", ".join(f"'{kind}'" for kind in Kind if kind.is_public)


class Queue(NamedTuple):
    """A server's posts go out one at a time, in two queues, so that no server holds up another."""

    guild: int
    public: bool


@dataclass(frozen=True)
class Post:
    id: int
    guild: int
    kind: Kind
    contest: int | None
    puzzle: int | None
    player: int | None
    text: str
    """Plain, but for instants written by `when`."""
    due: int
    failures: int
    tried: int | None
    """If set, Discord may have the message already, in `channel`."""
    channel: int | None
    message: int | None
    reference: str
    """Short and unique. Printed on the message, so that a lost reply can be looked for."""
    edit_only: bool = False
    """An edit that is never posted anew, even if the message cannot be reached."""

    @property
    def seems_hopeless(self) -> bool:
        return self.failures >= 3


def when(at: int) -> str:
    """An instant in a post's text, for the front end to show in each reader's own time."""
    return f"\N{OBJECT REPLACEMENT CHARACTER}{at // SECOND};"


def owe(
    db: Db,
    about: int | Contest | Puzzle,
    kind: Kind,
    key: object,
    due: int,
    *,
    player: int | None = None,
    text: str = "",
    edit_only: bool = False,
) -> None:
    """Owe a post about a server, a contest or a puzzle, unless one with its key was ever owed."""
    owe_each(db, about, kind, key, due, {player: text}, edit_only=edit_only)


def owe_each(
    db: Db,
    about: int | Contest | Puzzle,
    kind: Kind,
    key: object,
    due: int,
    texts: Mapping[int | None, str],
    *,
    edit_only: bool = False,
) -> None:
    """`owe`, with a text for each of many players."""
    puzzle = about.id if isinstance(about, Puzzle) else None
    owner = about.contest if isinstance(about, Puzzle) else about
    guild, contest = (owner, None) if isinstance(owner, int) else (owner.guild, owner.id)
    shared = (guild, str(kind), contest, puzzle, int(edit_only), due, due)  # These bind faster.
    db.change_each(
        """INSERT OR IGNORE INTO posts
           (key, player, text, guild, kind, contest, puzzle, edit_only, due, next_try) {rows}""",
        [(f"{kind}:{contest}:{puzzle}:{who}:{key}", who, texts[who], *shared) for who in texts],
    )


def alert(db: Db, guild: int, key: object, text: str, now: int) -> None:
    owe(db, guild, Kind.ALERT, key, now, text=text)


def correct_results(
    db: Db, contest: Contest, cause: str, now: int, *, edit_only: bool = False
) -> None:
    # One not yet tried may be half drawn from the old standings, so it is owed afresh.
    afresh = cancel(db, contest, Kind.RESULTS)
    if afresh:
        writes.set_wake(db, contest, 0)
    sql = "SELECT 1 FROM posts WHERE contest = ? AND kind = 'results' AND tried IS NOT NULL"
    if posted := db.value(sql, contest.id):
        owe(db, contest, Kind.CORRECTION, cause, now, edit_only=edit_only)
    if afresh or posted:
        owe(db, contest, Kind.ROLES, cause, now)


def queues(db: Db, now: int) -> list[Queue]:
    """Those with something to send."""
    # From one server to the next in the index, so that a long queue costs no more than a short.
    sql = """
        WITH RECURSIVE owing(guild) AS (
            SELECT min(guild) FROM posts INDEXED BY posts_owed WHERE state = 'owed'
            UNION ALL SELECT (SELECT min(guild) FROM posts INDEXED BY posts_owed
                              WHERE state = 'owed' AND guild > owing.guild)
                      FROM owing WHERE guild IS NOT NULL)
        SELECT DISTINCT guild, kinds.value FROM owing, json_each(?) kinds WHERE EXISTS (
            SELECT 1 FROM posts INDEXED BY posts_owed
            WHERE state = 'owed' AND guild = owing.guild AND kind = kinds.key AND next_try <= ?)"""
    kinds = json.dumps({kind: kind.is_public for kind in Kind})
    return [Queue(guild, bool(public)) for guild, public in db.rows(sql, kinds, now)]


def next_in(db: Db, queue: Queue, now: int) -> Post | None:
    sql = """SELECT * FROM posts INDEXED BY posts_owed
             WHERE state = 'owed' AND guild = ? AND kind = ? AND next_try <= ?
             ORDER BY next_try, due, id LIMIT 1"""
    kinds = (kind for kind in Kind if kind.is_public == queue.public)
    return next((post for kind in kinds for post in _posts(db, sql, queue.guild, kind, now)), None)


def companions(db: Db, post: Post, series: str, now: int) -> list[Post]:
    """What an owed post could carry: due in its series, with no try of its own. Latest first."""
    sql = f"""SELECT * FROM posts INDEXED BY posts_owed
              WHERE state = 'owed' AND guild = ? AND kind IN ({_PUBLIC}) AND next_try <= ?
                  AND (tried IS NULL OR carrier IS NOT NULL) AND id != ?3
                  AND (SELECT state FROM posts WHERE id = ?3) = 'owed'
                  AND (SELECT series FROM contests WHERE id = posts.contest) = ?
              ORDER BY due DESC, id"""
    return _posts(db, sql, post.guild, now, post.id, series)


def begin(db: Db, posts: Sequence[Post], channel: int, now: int) -> bool:
    """Note a try before it is made, since a crash would hide how it went. The first post carries
    the rest. False if any is no longer owed."""
    carrier, owed = posts[0].id, f"id IN {listed(post.id for post in posts)} AND state = 'owed'"
    if db.value(f"SELECT count(*) FROM posts WHERE {owed}") < len(posts):
        return False
    db.change("UPDATE posts SET carrier = NULL WHERE carrier = ?", carrier)
    sql = f"UPDATE posts SET tried = ?, channel = ?, carrier = nullif(?, id) WHERE {owed}"
    return bool(db.change(sql, now, channel, carrier))


def sent(db: Db, post: Post, message: int | None) -> None:
    sql = "UPDATE posts SET state = 'sent', message = ? WHERE id = ?2 OR carrier = ?2"
    db.change(sql, message, post.id)


def drop(db: Db, post: Post) -> None:
    db.change("UPDATE posts SET state = 'dropped' WHERE id = ?", post.id)


def give_up(db: Db, post: Post, now: int, trouble: str | None = None) -> None:
    """Drop a post that can never be delivered. `trouble` is for the organisers."""
    _tell(db, post, now, trouble)
    drop(db, post)


def failed(db: Db, post: Post, now: int, trouble: str | None = None) -> None:
    """Try again later. `trouble` is something that only an organiser can mend."""
    _tell(db, post, now, trouble)
    if not post.kind.is_public and now - post.due > PRIVATE_PATIENCE:
        drop(db, post)
        return
    again = now + min(SECOND << min(post.failures, 20), LONGEST_PAUSE)
    db.change("UPDATE posts SET failures = failures + 1, next_try = ? WHERE id = ?", again, post.id)
    db.change("UPDATE posts SET next_try = ? WHERE carrier = ?", again, post.id)
    # The rest of the series' posts wait too, to stay in order, unless this one seems hopeless.
    if post.kind.is_public and (trouble or not post.seems_hopeless):
        sql = f"""UPDATE posts SET next_try = ?
                  WHERE guild = ? AND state = 'owed' AND kind IN ({_PUBLIC})
                      AND (SELECT series FROM contests WHERE id = posts.contest)
                          IS (SELECT series FROM contests WHERE id = ?)"""
        db.change(sql, again, post.guild, post.contest)


def retry_now(db: Db, guild: int) -> None:
    sql = "UPDATE posts SET next_try = due, failures = 0 WHERE guild = ? AND state = 'owed'"
    db.change(sql, guild)


def cancel(db: Db, contest: Contest, *kinds: Kind) -> int:
    """Forget posts that have not gone out, so that they can be owed again. Gives their count."""
    sql = "DELETE FROM posts WHERE contest = ? AND kind = ? AND state != 'sent' AND tried IS NULL"
    return sum(db.change(sql, contest.id, kind) for kind in kinds)


def keys_owed(db: Db, contest: Contest, kind: Kind) -> list[str]:
    """Sent or not, oldest first. Each ends with the key that `owe` was given."""
    sql = "SELECT key FROM posts WHERE contest = ? AND kind = ? ORDER BY id"
    return db.column(sql, contest.id, kind)


def forget_unsent(db: Db, contest: Contest) -> None:
    db.change("DELETE FROM posts WHERE contest = ? AND state != 'sent'", contest.id)


def move_threads(db: Db, contest: Contest, closes: int) -> None:
    """Those that wait for the close follow it."""
    sql = """UPDATE posts SET due = ?1, next_try = ?1
             WHERE contest = ?2 AND kind = 'thread' AND state = 'owed' AND due = ?3"""
    db.change(sql, closes, contest.id, contest.closes)


def edited_by(db: Db, edit: Post) -> Post | None:
    sql = """SELECT * FROM posts WHERE contest = ? AND kind = ? AND puzzle IS ? AND state = 'sent'
             ORDER BY id DESC LIMIT 1"""
    return next(iter(_posts(db, sql, edit.contest, EDITS[edit.kind], edit.puzzle)), None)


def copies(db: Db, edit: Post) -> list[Post]:
    """The post that an edit is of, and each earlier edit that had to be posted anew."""
    if not (first := edited_by(db, edit)):
        return []
    sql = """SELECT * FROM posts
             WHERE contest = ? AND kind = ? AND puzzle IS ? AND id > ? AND message IS NOT NULL"""
    return [first, *_posts(db, sql, edit.contest, edit.kind, edit.puzzle, first.id)]


def message_of(db: Db, post: Post) -> list[Post]:
    """All that went out in one message with a post, the carrier first."""
    sql = """WITH first(id) AS (SELECT coalesce(carrier, id) FROM posts WHERE id = ?)
             SELECT * FROM posts WHERE id IN first OR carrier IN first ORDER BY carrier"""
    return _posts(db, sql, post.id)


def recent_alerts(db: Db, guild: int, now: int) -> list[Post]:
    """Whether or not they could be delivered."""
    sql = "SELECT * FROM posts WHERE guild = ? AND key GLOB 'alert:*' AND due > ?"
    return _posts(db, f"{sql} ORDER BY id DESC LIMIT 8", guild, now - 7 * DAY)


def overdue(db: Db, now: int) -> dict[int, int]:
    """The count of public posts over an hour late, by server."""
    sql = f"""SELECT guild, count(*) FROM posts INDEXED BY posts_owed
              WHERE state = 'owed' AND due < ? AND kind IN ({_PUBLIC}) GROUP BY guild"""
    return db.mapping(sql, now - HOUR)


def _tell(db: Db, post: Post, now: int, trouble: str | None) -> None:
    """Once a day, however many posts meet the same trouble."""
    if trouble:
        alert(db, post.guild, f"{trouble}:{now // DAY}", trouble, now)


def _posts(db: Db, sql: str, *parameters: object) -> list[Post]:
    return [
        Post(
            *(row["id"], row["guild"], Kind(row["kind"])),
            *(row["contest"], row["puzzle"], row["player"], row["text"], row["due"]),
            *(row["failures"], row["tried"], row["channel"], row["message"]),
            blake2b(
                f"{row['guild']}:{row['key']}".encode(), key=db.salt, digest_size=4
            ).hexdigest(),
            edit_only=bool(row["edit_only"]),
        )
        for row in db.rows(sql, *parameters)
    ]
