"""What a server may choose. `config.yaml` gives defaults, which its organisers override."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.core.times import HOUR, MINUTE, SECOND, clock_text

MAX_TEAMS = 25
MAIN = "main"
"""The series that every server has."""
AWARD_ROLES = ("winner_role", "grandmaster_role", "master_role", "expert_role")
GIVEN_ROLES = ("reminder_role", *AWARD_ROLES)
ROLES = (*GIVEN_ROLES, "ping_role")
"""All that a player can get from the bot."""
SERVER_WIDE = (
    "organiser_role",
    "organiser_channel",
    "contact",
    "timezone",
    "submissions",
    "races",
    "race_channel",
)
"""The settings in which series cannot differ."""


class Visibility(StrEnum):
    LIVE = auto()
    HIDDEN = auto()


class Release(StrEnum):
    TOGETHER = auto()
    DAILY = auto()


class Verdicts(StrEnum):
    INSTANT = auto()
    AT_END = "at-end"


class Slot(StrEnum):
    """How often a series opens the next contest in its queue."""

    WEEKLY = auto()
    DAILY = auto()
    NONE = auto()


@dataclass(frozen=True, kw_only=True)
class Settings:
    channel: int | None = None
    organiser_role: int | None = None
    organiser_channel: int | None = None
    """Where warnings and claims are reported. Without it they go to `contact`."""
    contact: int | None = None
    """An organiser; at first, the one who set the server up."""
    reminder_role: int | None = None
    winner_role: int | None = None
    grandmaster_role: int | None = None
    master_role: int | None = None
    expert_role: int | None = None
    ping_role: int | None = None
    """Mentioned whenever puzzles open."""
    threads: bool = False
    autopilot: bool = False
    autopilot_genres: tuple[str, ...] = ()
    """Empty for all that can be generated."""
    autopilot_sizes: tuple[int, ...] = ()
    """Sides, spread over the week like the next. Empty for autopilot's own rise."""
    autopilot_difficulty: tuple[str, ...] = ()
    submissions: int = 3
    """How many puzzles a member may have waiting for the organisers; 0 to take none."""
    races: bool = True
    race_channel: int | None = None
    """The only one in which a race may be opened."""

    timezone: str = "UTC"
    slot: Slot = Slot.WEEKLY
    weekday: int = 0
    """Of the weekly slot; Monday is 0."""
    time: str = "18:00"
    days_open: int = 1
    """In a daily series, how long each day's puzzle can be played ranked."""
    leaderboard: Visibility = Visibility.LIVE
    release: Release = Release.TOGETHER
    season_weeks: int = 12
    season_best: int = 8
    divisions: int = 1
    teams: tuple[int, ...] = ()
    """Roles. A member with several plays for the first."""
    team_best: int = 3
    """How many of a team's members score in a contest."""

    points: int = 100
    grandmaster_bonus: int = 50
    """In per cent of the puzzle's points, like the next two."""
    master_bonus: int = 30
    expert_bonus: int = 15
    penalty: int = MINUTE
    wait_after: int = 3
    """The count of wrong entries that brings the first wait."""
    first_wait: int = 30 * SECOND
    wait_growth: float = 2.0
    longest_wait: int = HOUR
    max_wrong: int = 10
    """The count of wrong entries that turns a puzzle into practice; 0 for no limit."""
    verdicts: Verdicts = Verdicts.INSTANT
    wrong_costs: int = 0
    """What each wrong entry takes of a puzzle's points, in per cent."""
    best: int = 0
    """How many of a player's puzzles count in a contest; 0 for all."""
    limit: int = 0
    """Of a round's one clock; 0 for any other contest. Only a contest's own file sets it."""
    time_bonus: int = 0
    """Points for each full minute that a round's finisher has left."""

    @property
    def extra_days(self) -> int:
        """How long a contest stays open after its slot."""
        return self.days_open - 1 if self.slot is Slot.DAILY else 0

    @property
    def scoring(self) -> list[str]:
        """What a player should know before they start, in plain sentences."""
        costs = [f"adds {clock_text(self.penalty)} to your time"] * bool(self.penalty)
        costs += [f"takes {self.wrong_costs}% of the puzzle's points"] * bool(self.wrong_costs)
        if self.verdicts is Verdicts.AT_END:
            lines = ["Verdicts come at the close. Your last entry for each puzzle counts."]
        else:
            lines = [f"A wrong answer {' and '.join(costs)}."] * bool(costs)
        best = "puzzle counts" if self.best == 1 else f"{self.best} puzzles count"
        return lines + [f"Your best {best}."] * bool(self.best)

    def clashes(self) -> Iterator[tuple[str, str]]:
        """Fields that do not go with the others, each with the cure."""
        if self.season_best > self.season_weeks:
            yield "season_best", f"a season has only {self.season_weeks} weeks; lower this"
        if len(self.teams) > MAX_TEAMS:
            yield "teams", f"there can be {MAX_TEAMS} teams; name fewer"
        if self.first_wait > self.longest_wait:
            yield "first_wait", "`first_wait` is longer than `longest_wait`; change one of them"
        if self.organiser_role and self.organiser_role in (getattr(self, n) for n in ROLES):
            yield "organiser_role", "the bot gives this role to players; choose another"
