"""Every setting that an organiser can change. A line of `PAGES` shows it and puts it in a form."""

from calendar import day_name
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from bot.core.record.series import Series
from bot.core.settings import MAX_TEAMS, SERVER_WIDE, Settings
from bot.core.times import clock_text
from bot.discord_ui.message import Box, Message, Picker, button, note, rows
from bot.discord_ui.text import plain
from bot.discord_ui.views.panel import HOME, back, ref

_PICKERS = {
    "channel": Picker.CHANNEL,
    "role": Picker.ROLE,
    "contact": Picker.USER,
    "teams": Picker.ROLE,
}
_SPREAD = "One for all days, or up to seven, from Monday"


def _listed(items: tuple[object, ...]) -> str:
    return ", ".join(map(str, items))


@dataclass(frozen=True)
class Setting:
    label: str
    about: str = ""
    write: Callable[[Any], str] = str
    """As its reader in `SETTING_READERS` takes it."""
    choices: tuple[str, ...] = ()
    """Needed only where the type does not say."""
    empty: str = "none"


PAGES: Mapping[str, Mapping[str, Setting]] = {
    "Posts": {
        "channel": Setting("Channel"),
        "release": Setting("Puzzles open", "A week's together, or one daily"),
        "leaderboard": Setting("Leaderboard", "Live, or hidden until the close"),
        "threads": Setting("Solvers' threads", "One for each puzzle, entered by solving it"),
        "ping_role": Setting("Ping at each opening", "Players opt in to this role"),
    },
    "Calendar": {
        "slot": Setting("Slot", "How often the next in the queue opens; none for events"),
        "weekday": Setting(
            "Day", "When a weekly contest opens", day_name.__getitem__, tuple(day_name)
        ),
        "time": Setting("Time", "When puzzles open, such as 18:00"),
        "days_open": Setting("Days that a daily stays open"),
    },
    "Autopilot": {
        "autopilot": Setting("Autopilot", "Generates puzzles when none are queued"),
        "autopilot_genres": Setting("Genres", "In turn: sudoku, masyu", _listed, empty="all"),
        "autopilot_sizes": Setting("Sizes", f"{_SPREAD}: 6, 8, 10", _listed, empty="rising"),
        "autopilot_difficulty": Setting(
            "Difficulty", f"{_SPREAD}: easy, medium, hard", _listed, empty="rising"
        ),
    },
    "Points": {
        "points": Setting("Points", "For a puzzle that names none"),
        "grandmaster_bonus": Setting("Grandmaster bonus", write="{}%".format),
        "master_bonus": Setting("Master bonus", write="{}%".format),
        "expert_bonus": Setting("Expert bonus", write="{}%".format),
        "best": Setting("Puzzles that count", "Each player's best", lambda n: str(n or "all")),
    },
    "Penalties": {
        "penalty": Setting("Time for a wrong answer", "Such as 1:00", clock_text),
        "max_wrong": Setting("Most wrong answers", "Then it is practice; 0 for no limit"),
        "wrong_costs": Setting("Points for a wrong answer", "The share it takes", "{}%".format),
        "verdicts": Setting("Verdicts", "At the end, each puzzle's last entry counts"),
    },
    "Waits": {
        "wait_after": Setting("Wrong answers before a wait"),
        "first_wait": Setting("First wait", "Such as 0:30", clock_text),
        "wait_growth": Setting("Growth", "Each wait is this many times the last", "{:g}".format),
        "longest_wait": Setting("Longest wait", "Such as 1h", clock_text),
    },
    "Season": {
        "season_weeks": Setting("Contests in a season"),
        "season_best": Setting("Contests that count", "Each player's best"),
        "divisions": Setting("Divisions", "Up to 5, by rating, fixed for a season; 1 for none"),
        "teams": Setting("Teams", "Each role is a team", _listed),
        "team_best": Setting("Members who score", "Each team's best in a contest"),
    },
    "Roles": {
        "reminder_role": Setting("Reminder", "Players opt in, and it is pinged on the last day"),
        "winner_role": Setting("Winner", "Of the last contest"),
        "grandmaster_role": Setting("Grandmaster", "For such a time in the last contest"),
        "master_role": Setting("Master"),
        "expert_role": Setting("Expert"),
    },
    "Server": {
        "timezone": Setting("Time zone", "A place, such as Europe/Berlin"),
        "organiser_role": Setting("Organisers", "Besides Manage Server", empty="server managers"),
        "organiser_channel": Setting("Channel for warnings", "A private one"),
        "contact": Setting("Or else warn", "By direct message", empty="the owner"),
        "submissions": Setting("Submissions", "How many a member may have waiting; 0 for none"),
    },
    "Races": {
        "races": Setting("Races", "Whether members may open them"),
        "race_channel": Setting("Only in", empty="any channel"),
    },
}
_EVERY = {name: setting for page in PAGES.values() for name, setting in page.items()}


def box(name: str, settings: Settings) -> Box:
    setting, value = _EVERY[name], getattr(settings, name)
    made = Box(name, setting.label, about=setting.about, required=not isinstance(value, tuple))
    if picker := _picker(name):
        most = MAX_TEAMS if isinstance(value, tuple) else 1
        shown = setting.write(value) if value else None
        return replace(made, picker=picker, value=shown, required=name == "channel", most=most)
    if isinstance(value, bool):
        return replace(made, choices=("on", "off"), value="on" if value else "off")
    choices = tuple(map(str, type(value))) if isinstance(value, Enum) else setting.choices
    return replace(made, choices=choices, value=setting.write(value))


def screen(one: Series | None, settings: Settings) -> Message:
    """Of a series, or with none of the whole server."""
    pages = [name for name, page in PAGES.items() if (page.keys() <= {*SERVER_WIDE}) == (not one)]
    fields = {page: "\n".join(_line(name, settings) for name in PAGES[page]) for page in pages}
    where = ref(one) if one else HOME
    buttons = [button("Change" if page == "Server" else page, "set", where, page) for page in pages]
    buttons += [] if one else [button("Your genres", "genres", where)]
    text = "A contest keeps what it opened with." if one else "Each series has more of its own."
    title = f"Settings · {plain(one.name)}" if one else "Settings"
    return note(title, text, fields=fields, items=rows([*buttons, back(one)]))


def _line(name: str, settings: Settings) -> str:
    setting, made = _EVERY[name], box(name, settings)
    shown = f"**{plain(made.value or '')}**"
    if made.picker:
        shown = " ".join(f"<{made.picker.value}{each}>" for each in made.picked)
    return f"{setting.label}: {shown if made.value else setting.empty}"


def _picker(name: str) -> Picker | None:
    return _PICKERS.get(name.rpartition("_")[2])
