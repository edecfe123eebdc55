"""A server's series, for its organisers."""

from calendar import day_name

from bot.core.record.series import Series
from bot.core.repairs.overview import Overview
from bot.core.settings import Settings, Slot
from bot.discord_ui.message import AMBER, GREEN, Message, button, note
from bot.discord_ui.text import count, date


def slot_text(settings: Settings) -> str:
    if settings.slot is Slot.NONE:
        return "none; each contest has its own dates"
    day = "Every day" if settings.slot is Slot.DAILY else day_name[settings.weekday]
    return f"{day} {settings.time}, `{settings.timezone}`"


def unit(settings: Settings) -> str:
    return "day" if settings.slot is Slot.DAILY else "week"


def listing(found: Overview) -> Message:
    blocks = [f"**{one.name}**\n{_lines(_facts(one, found))}" for one, _ in found.series]
    advice = "To make another: `/organise series name:daily channel:`"
    return note("Series", "\n\n".join([*blocks, advice]))


def page(one: Series, found: Overview, troubles: list[str]) -> Message:
    settings = one.settings
    facts = _facts(one, found) | {
        "Ping": f"<@&{settings.ping_role}>" if settings.ping_role else "nobody",
        "Leaderboard": settings.leaderboard,
        "Season": f"best {settings.season_best} of {settings.season_weeks} contests",
    }
    ways = "load or reschedule" if settings.slot is Slot.NONE else "load, add or generate"
    advice = (
        f"Fill it with /organise {ways}, and `series:{one.name}`. "
        "/organise scoring and roles take that too."
    )
    idle = not one.is_main and all(contest.series != one.name for contest, _ in found.contests)
    return note(
        f"Series · {one.name}",
        _lines(facts),
        AMBER if troubles else GREEN,
        {"⚠️ To fix": "\n".join(troubles), "Next": advice},
        [button("Remove this series", "unseries", one.name)] if idle else [],
    )


def _facts(one: Series, found: Overview) -> dict[str, str]:
    settings = one.settings
    queue = count(sum(contest.series == one.name for contest, _ in found.contests), "contest")
    if settings.autopilot and settings.slot is not Slot.NONE:
        queue += ", then autopilot"
    elif empty := dict(found.series).get(one):
        queue += f"; empty from {date(empty)}"
    channel = f"<#{settings.channel}>" if settings.channel else "none"
    return {"Channel": channel, "Slot": slot_text(settings), "Queue": queue}


def _lines(facts: dict[str, str]) -> str:
    return "\n".join(f"{name}: {value}" for name, value in facts.items())
