"""The panel's first screens: the whole server, and a series."""

from calendar import day_name
from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.series import Series
from bot.core.repairs.overview import Overview
from bot.core.settings import Slot
from bot.core.times import clock_text
from bot.discord_ui.message import AMBER, BLUE, Item, Message, button, menus, note, route_id, rows
from bot.discord_ui.text import count, countdown, date, lines_within, plain, prose

Subject = Series | Contest | Puzzle | None
"""What a screen is about. None is the whole server."""
HOME = "home"


def ref(subject: Subject) -> str:
    """For a custom id."""
    if isinstance(subject, Series):
        return f"s.{subject.name}"
    return f"{'p' if isinstance(subject, Puzzle) else 'c'}.{subject.id}" if subject else HOME


def act(label: str, name: str, subject: Subject, *more: object, main: bool = False) -> Item:
    style = ButtonStyle.primary if main else ButtonStyle.secondary
    return button(label, name, ref(subject), *more, style=style)


def back(to: Subject | str, label: str = "Back") -> Item:
    return button(label, "show", to if isinstance(to, str) else ref(to))


def ways_to_fill(into: Series | Contest) -> list[Item]:
    return [act("Add a puzzle", "add", into, "", main=True), act("Generate", "generate", into)]


def player_menu(subject: Subject, prompt: str = "Open a player") -> Item:
    return ui.UserSelect(placeholder=prompt, custom_id=route_id("player", ref(subject)))


def offer() -> Message:
    """Public when the bot joins a server. Each press checks the right."""
    items = [
        act("Weekly contest", "series", None, Slot.WEEKLY, main=True),
        act("Daily puzzle", "series", None, Slot.DAILY, main=True),
        act("Timed round", "round", None, main=True),
    ]
    text = (
        "I run logic-puzzle contests, with your puzzles or my own. "
        "A server manager can start one here, and find everything else under `/organise panel`."
    )
    return note("What shall we run?", text, items=items)


def home(found: Overview, troubles: Sequence[str], now: int) -> Message:
    needs = [*troubles, *(f"{plain(c.title)}: {state(c, now)}" for c in found.held)]
    fields = {"⚠️ Needs attention": lines_within(needs, 1000)}
    options = [(ref(c), c.title) for c in found.held]
    for one, empty in found.series:
        running = [c for c, _ in found.contests if c.series == one.name and not c.withheld]
        coming = [c for c in running if c.opens > now]
        shown = [*running[: len(running) - len(coming)][-3:], *coming[:1]]
        lines = [f"**{plain(c.title)}** · {state(c, now)}" for c in shown]
        lines += [f"and {len(running) - len(shown)} more"] * (len(running) > len(shown))
        if running or empty or not one.is_main:
            text = lines_within([*lines, *_empty_from(one, empty)], 380)
            fields[f"{plain(one.name)} · {_slot(one)}"] = text or "Nothing is open or queued."
        options += [(ref(one), f"Series: {one.name}"), *((ref(c), c.title) for c in shown)]
    waiting = {
        "claims": found.claims,
        "submissions": found.submissions,
        "warnings": len(found.alerts) + len(found.suspicious),
    }
    items = rows(
        menus("Open a series or contest", options, "show", most=2),
        [player_menu(None)],
        [act(f"{what.title()} ({n})", what, None, main=True) for what, n in waiting.items() if n],
        [act("New…", "new", None), act("Settings", "settings", None), act("Rulings", "log", None)],
    )
    return note("Organising", colour=AMBER if needs else BLUE, fields=fields, items=items)


def warnings(found: Overview) -> Message:
    fast = [f"{plain(who)}: {plain(p.path)} in {clock_text(ms)}" for p, who, ms in found.suspicious]
    alerts = [f"{countdown(post.due)}: {prose(post.text)}" for post in found.alerts]
    fields = {"Unusually fast": lines_within(fast, 1000)}
    return note("This week's warnings", lines_within(alerts, 3500), AMBER, fields, [back(None)])


def series(
    one: Series, found: Overview, past: Sequence[Contest], troubles: Sequence[str], now: int
) -> Message:
    own = [(c, size) for c, size in found.contests if c.series == one.name]
    channel = f" in <#{one.settings.channel}>" if one.settings.channel else ""
    lines = [f"**{plain(c.title)}** · {count(n, 'puzzle')}\n{state(c, now)}" for c, n in own]
    text = [
        f"{_slot(one)}{channel}",
        lines_within(lines, 3000) or "Nothing is open or queued.",
        *_empty_from(one, dict(found.series).get(one)),
    ]
    options = [(ref(c), c.title) for c, _ in own] + [(ref(c), f"Closed: {c.title}") for c in past]
    events, idle = one.settings.slot is Slot.NONE, not options
    items = rows(
        menus("Open a contest", options, "show", most=3),
        [
            *([act("New round", "round", one, main=True)] if events else ways_to_fill(one)),
            act("Load a file", "load", one),
        ],
        [
            act("Settings", "settings", one),
            act("Try the sample", "sample", one) if idle else None,
            act("Remove", "remove", one) if idle and not one.is_main else None,
            back(None),
        ],
    )
    fields = {"⚠️ Needs attention": lines_within([*troubles], 1000)}
    colour = AMBER if troubles else BLUE
    return note(f"Series · {plain(one.name)}", "\n\n".join(text), colour, fields, items)


def state(contest: Contest, now: int) -> str:
    if contest.origin is Origin.DRAFT:
        return "a draft, which players cannot see"
    if contest.withheld:
        return "missed, and waiting for new dates"
    if contest.is_closed(now):
        return f"closed {date(contest.closes)}"
    if contest.is_open(now):
        return f"open until {date(contest.closes)}"
    return f"opens {date(contest.opens)}"


def _slot(one: Series) -> str:
    settings = one.settings
    if settings.slot is Slot.NONE:
        return "Events with their own dates"
    day = "Every day" if settings.slot is Slot.DAILY else f"{day_name[settings.weekday]}s"
    return f"{day} at {settings.time}"


def _empty_from(one: Series, empty: int | None) -> list[str]:
    if not empty:
        return []
    if one.settings.autopilot:
        return ["Autopilot fills any gap."]
    return [f"Needs puzzles for {date(empty)}."]
