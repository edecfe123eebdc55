"""From a player's record and the rulings in force to their result. Pure, so it can be replayed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import permutations
from math import inf
from typing import NamedTuple

from bot.core.answers import (
    AnswerKey,
    MalformedError,
    Shape,
    divides_further,
    gist,
    narrowed_to,
    read_entry,
    readings,
    same_entry,
)
from bot.core.content import Sheet, Standard
from bot.core.grids import grids_in, is_grid
from bot.core.judging.points import points_for
from bot.core.record.contests import Puzzle
from bot.core.record.outages import Outage
from bot.core.record.rulings import (
    Accept,
    AddKey,
    Credit,
    Erratum,
    Overtime,
    Replace,
    Ruling,
    SetTime,
    State,
    Undo,
    disqualified,
)
from bot.core.settings import Settings


class Entry(NamedTuple):
    at: int
    event: int
    text: str
    decided: int = 0
    """When its sender last had a say in it, such as in choosing its puzzle."""


@dataclass
class Record:
    """What one player did on one puzzle, in order of time."""

    starts: list[int] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    exposed: int | None = None
    """When they first saw it without a ranked clock."""
    resignations: list[int] = field(default_factory=list)
    """When they gave up."""
    misfits: list[Entry] = field(default_factory=list)
    """Malformed when they were sent, and so as typed."""


class Unranked(StrEnum):
    VOID = auto()
    DISQUALIFIED = auto()
    EXPOSED = auto()
    LATE = auto()
    GUESSES = auto()  # the contest's `max_wrong` was reached
    PUBLIC = auto()  # started when the key was public
    GAVE_UP = auto()
    HELD_UP = auto()  # late, in an outage's grace: still a solve, for a streak


@dataclass(frozen=True, slots=True)
class Result:
    started: int | None
    solved: int | None = None
    ms: int | None = None
    """With penalties."""
    wrong: int = 0
    standard: Standard | None = None
    points: int = 0
    unranked: Unranked | None = None

    @property
    def counts(self) -> bool:
        return self.ms is not None and self.unranked is None

    @property
    def is_kept(self) -> bool:
        """As a solve, with or without points."""
        return self.counts or self.unranked is Unranked.HELD_UP

    def solving_time(self, terms: Settings) -> int | None:
        """Without penalties. A time that an organiser has set may be less than they come to."""
        if self.ms is None:
            return None
        penalties = self.wrong * terms.penalty
        return self.ms - penalties if penalties < self.ms else self.ms


def _read(shape: Shape, typed: Iterable[Entry]) -> Iterator[Entry]:
    """Those that have this shape, in canonical form."""
    for entry in typed:
        with suppress(MalformedError):
            yield entry._replace(text=read_entry(shape, entry.text))


class Referee:
    """One puzzle under its rulings."""

    def __init__(
        self,
        puzzle: Puzzle,
        rulings: Iterable[Ruling],
        sheet_of: Callable[[int], Sheet],
        outages: Sequence[Outage] = (),
    ) -> None:
        """`sheet_of(0)` is the puzzle as first loaded; other numbers are editions."""
        self.puzzle, self._outages = puzzle, outages
        shown = (puzzle.public, puzzle.contest.revealed)
        self._public = min((at for at in shown if at is not None), default=None)
        """Since when a player could know the key, or which entries were right."""
        self.errata: list[str] = []
        self._restarts: list[int] = []
        self._old_keys: list[tuple[int, AnswerKey]] = []
        self._withdrawn: list[tuple[int, int]] = []
        """When each replacement that has been undone was on show."""
        self._credits: list[tuple[int, int]] = []
        self._overtimes: list[Overtime] = []
        self._accepted: set[tuple[int | None, int]] = set()
        self._set_times: dict[int | None, tuple[int, int]] = {}

        made = [ruling for ruling in rulings if ruling.puzzle in (None, puzzle.id)]
        rulings = [ruling for ruling in made if ruling.state is State.ACTIVE]
        self._replaced = {r.id: r.at for r in made if isinstance(r.action, Replace)}
        self._disqualified = {player for _, player in disqualified(rulings)}
        was_replaced = any(isinstance(ruling.action, Replace) for ruling in rulings)
        self._sheet = sheet_of(0) if was_replaced else puzzle.sheet
        self.key = self._sheet.key
        self._loose_until = self._sheet.loose_until
        editions = [r.action.edition for r in made if isinstance(r.action, Replace)]
        sheets = [sheet_of(edition) for edition in (0, *editions)] if editions else []
        self._redrawn = {
            (a.key.grid, b.key.grid)
            for a, b in permutations(sheets, 2)
            if a.fingerprint == b.fingerprint and a.key.grid and b.key.grid
        }
        """One solution as two boards take it, such as a Cave's shading and its loop."""
        for ruling in rulings:
            self._heed(ruling, sheet_of)

    def _heed(self, ruling: Ruling, sheet_of: Callable[[int], Sheet]) -> None:
        match ruling.action:
            case Accept(event):
                self._accepted.add((ruling.player, event))
            case AddKey(key, only):
                self._add_key(key, only)
            case Replace(edition, restart_clocks, text):
                self._replace(sheet_of(edition), ruling.at, restart_clocks)
                self.errata += filter(None, [text])
            case Erratum(text):
                self.errata.append(text)
            case SetTime(ms):
                self._set_times[ruling.player] = (ruling.at, ms)
            case Credit(began, ended):
                self._credits.append((began, ended))
            case Overtime():
                self._overtimes.append(ruling.action)
            case Undo(target) if target in self._replaced:
                self._withdrawn.append((self._replaced[target], ruling.at))

    def _add_key(self, key: str, only: bool) -> None:
        old = self.key
        self.key = replace(old, accepted=(*(() if only else old.accepted), key))
        if only:  # A wrong key that outlived a replacement was wrong before it too.
            self._old_keys = [(at, self.key if was == old else was) for at, was in self._old_keys]

    def _replace(self, sheet: Sheet, at: int, restart_clocks: bool) -> None:
        old = self._sheet
        # A proved key is never wrong: if it differs, other lines are marked. Its instruction is
        # in our words, which differ between versions.
        if old.proved:
            remarked = sheet.key.canonical != old.key.canonical
        else:
            remarked = sheet.instruction != old.instruction
        changed = remarked or sheet.fingerprint != old.fingerprint
        if restart_clocks or changed:
            # Whoever solved what they were shown keeps that solve.
            self._old_keys.append((at, self.key))
        if restart_clocks:
            self._restarts.append(at)
        if changed or sheet.key != self._sheet.key:  # Otherwise added keys still hold.
            self.key = sheet.key
        self.key = replace(self.key, grid=sheet.key.grid)
        self._sheet = sheet

    def grid_since(self, now: float = inf) -> int:
        """When the grid on show at that instant took the place of another; 0 for the first."""
        return max((at for at, _ in self._old_keys if at <= now), default=0)

    def has_grid(self, record: Record, now: int) -> bool:
        """Whether the player's latest Start showed the grid that is on show at that instant."""
        last = max((at for at in record.starts if at <= now), default=-1)
        withdrawn = any(shown <= last < undone <= now for shown, undone in self._withdrawn)
        return last >= self.grid_since(now) and not withdrawn

    def is_right(self, player: int, entry: Entry) -> bool:
        return (
            self._matches(self.key, entry)
            or (player, entry.event) in self._accepted
            or any(entry.at < until and self._matches(key, entry) for until, key in self._old_keys)
        )

    def _matches(self, key: AnswerKey, entry: Entry) -> bool:
        # The first release kept too little of an entry to judge it afresh, so its verdict stands.
        if entry.at <= self._loose_until:
            return key.matches_loosely(entry.text)
        redrawn = ((key.grid, grid) in self._redrawn for grid in grids_in(entry.text))
        return key.matches(entry.text) or any(redrawn)

    def _repeats(self, entry: Entry, earlier: Entry) -> bool:
        if entry.at <= self._loose_until:
            return not readings(entry.text).isdisjoint(readings(earlier.text))
        return same_entry(entry.text, earlier.text)

    def charged(self, player: int, entries: Sequence[Entry], at: float = inf) -> list[Entry]:
        """Distinct wrong entries before a right one, since the grid on show `at` came in."""
        found: list[Entry] = []
        tried: dict[str, list[int]] = {}
        since = self.grid_since(at)
        for entry in entries:
            if self.is_right(player, entry):
                break
            if entry.at < since:
                continue
            alike = tried.setdefault(gist(entry.text), [])
            same = next((n for n in alike if self._repeats(entry, found[n])), None)
            if same is None:
                alike.append(len(found))
                found.append(entry)
            elif entry.at > self._loose_until and divides_further(entry.text, found[same].text):
                # Or after `12345`, every way to divide it would be a free guess.
                found[same] = found[same]._replace(text=entry.text)
        return found

    def result(self, player: int, record: Record) -> Result:
        record = self._without_hindsight(self.with_misfits(record))
        solved = self._solved(player, record)
        since = max((at for at in self._restarts if solved is None or at <= solved), default=0)
        started = next((at for at in record.starts if at >= since), None)
        wrong = self._wrong(player, record)
        ms = None
        if player in self._set_times:
            ruled, ms = self._set_times[player]
            solved = min(solved or ruled, ruled, self.puzzle.contest.closes - 1)
        elif solved is not None and record.starts:
            began = started if started is not None and started <= solved else record.starts[0]
            ms = self.on_clock(began, solved) + wrong * self.puzzle.contest.terms.penalty
        unranked = self._unranked(player, record, solved)
        if ms is None:
            return Result(started, wrong=wrong, unranked=unranked)
        # A round's clock tells nothing of the time spent on one puzzle.
        standard = None if self.puzzle.contest.is_round else self.puzzle.sheet.standards.met(ms)
        points = 0 if unranked else points_for(self.puzzle, standard, wrong)
        return Result(started, solved, ms, wrong, standard, points, unranked)

    def with_misfits(self, record: Record) -> Record:
        """Once a ruling has made a misfit right, all of its shape are entries at their own times.

        So the wrong ones before it are charged, and misfits are no way to guess for free.
        """
        for until, key in [*self._old_keys, (inf, self.key)] if record.misfits else ():
            early = [entry for entry in record.misfits if entry.at < until]
            if right := next((e for e in _read(key.shape, early) if key.matches(e.text)), None):
                shape = narrowed_to(key.shape, right.text)
                # A later try at the shape that was stated does not take the right answer back.
                fit = {entry.event for entry in _read(shape, record.entries)}
                kept = [e for e in record.entries if e < right or e.event in fit or is_grid(e.text)]
                return replace(record, entries=sorted([*kept, *_read(shape, early)]), misfits=[])
        return record

    def _solved(self, player: int, record: Record) -> int | None:
        return next((e.at for e in record.entries if self.is_right(player, e)), None)

    def _wrong(self, player: int, record: Record) -> int:
        """In a round an unsolved puzzle's penalties count too, so they stop with ranked play."""
        charged = self.charged(player, record.entries)
        contest = self.puzzle.contest
        if not (contest.is_round and charged and record.starts):
            return len(charged)
        resigned = (at for at in record.resignations if at >= self.grid_since())
        ends = min(self.round_ends(record.starts[0]), (self._public or inf) - 1, *resigned)
        return sum(entry.at <= ends for entry in charged[: contest.terms.max_wrong or None])

    def grace_ends(self, due: int) -> int:
        """The last instant at which an answer that has missed `due` is kept; 0 if none is."""
        return max((o.until for o in self._outages if o.began < due <= o.until), default=0)

    def round_ends(self, began: int) -> int:
        """The last instant that counts: the limit, under stored rulings, or else the close."""
        contest = self.puzzle.contest
        ends, reached = began + contest.terms.limit, began
        for start, end in sorted(self._credits):
            start = max(start, reached)
            if start <= ends and end > start:
                ends, reached = ends + (end - start), end
        for overtime in self._overtimes:
            if overtime.is_for(began, ends):
                ends = overtime.until - 1
        return min(ends, contest.closes - 1)

    def _without_hindsight(self, record: Record) -> Record:
        """An entry keeps an earlier time only if decided before giving up or seeing the key."""
        known = min(inf if at is None else at for at in (self._public, record.exposed))

        def is_late(e: Entry) -> bool:
            return e.decided >= known or any(e.at < at <= e.decided for at in record.resignations)

        if not any(map(is_late, record.entries)):
            return record
        dated = (e._replace(at=max(e.at, e.decided)) if is_late(e) else e for e in record.entries)
        return replace(record, entries=sorted(dated))

    def on_clock(self, began: int, ended: int) -> int:
        """The time between two instants, less credited outages. Overlapping ones count once."""
        ms, reached = ended - began, began
        for start, end in sorted(self._credits):
            start, end = max(start, reached), min(end, ended)
            if end > start:
                ms, reached = ms - (end - start), end
        return ms

    def _unranked(self, player: int, record: Record, solved: int | None) -> Unranked | None:
        if self.puzzle.voided:
            return Unranked.VOID
        if player in self._disqualified:
            return Unranked.DISQUALIFIED
        closes = self.puzzle.contest.closes
        # Practice after the close does not unmake a ranked try that ended with it.
        if record.exposed is not None and record.exposed <= min(solved or closes, closes - 1):
            return Unranked.EXPOSED
        # A public key never ranks. A time set by an organiser is nothing that the player did.
        public = self._public
        if public is not None and player not in self._set_times:
            if record.starts and record.starts[0] >= public:
                return Unranked.PUBLIC
            closes = min(closes, public)
        if self.gave_up(record, solved) and player not in self._set_times:
            return Unranked.GAVE_UP
        if self.puzzle.contest.is_round and record.starts and player not in self._set_times:
            closes = min(closes, self.round_ends(record.starts[0]) + 1)
        if self._guessed(player, record, solved):
            return Unranked.GUESSES
        if solved is None or solved < closes:
            return None
        is_kept = solved <= self.grace_ends(closes) and (public is None or solved < public)
        return Unranked.HELD_UP if is_kept else Unranked.LATE

    def gave_up(self, record: Record, solved: int | None = None) -> bool:
        """Before solving, and on that same grid: one that was replaced may have been broken."""
        until = solved or inf
        return any(self.grid_since(until) <= at <= until for at in record.resignations)

    def _guessed(self, player: int, record: Record, solved: int | None) -> bool:
        """Counted on the grid that was solved, so that no later replacement ranks a found key."""
        cap = self.puzzle.contest.terms.max_wrong
        if not cap or len(record.entries) < cap or player in self._set_times:
            return False
        return len(self.charged(player, record.entries, solved or inf)) >= cap
