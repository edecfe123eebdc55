"""Direct messages about a player's own result and streaks."""

from bot.core.playing.subscriptions import Lapse, Placing
from bot.core.ranking.standings import group_name
from bot.core.record.contests import Contest
from bot.core.times import clock_text
from bot.discord_ui.message import AMBER, GREEN, Item, Message, button, note
from bot.discord_ui.text import count, countdown, lines_within, plain
from bot.discord_ui.views.tables import streak_text
from bot.discord_ui.views.verdicts import brief


def subscribed(guild: int) -> Message:
    return Message(
        "I will send you your result when a contest closes, and warn you before a streak ends. "
        "Keep direct messages from this server on.",
        items=[_stop(guild)],
    )


def placing(contest: Contest, found: Placing, channel: int | None) -> Message:
    before, after = found.rating
    places = [
        f"{group_name(board.group)}: **{row.rank}** of {board.players}{' 🏆' * (row.rank == 1)}"
        + f" · {count(row.score, 'point')} · {clock_text(row.ms)}" * (not board.group)
        for board, row in found.places
    ]
    lines = [
        *(places or ["No ranked solve this time."]),
        f"Rating: **{after}** ({after - before:+})",
        f"The full results are in <#{channel}>." * bool(channel),
    ]
    solves = [f"{plain(puzzle.title)}: {brief(result)}" for puzzle, result in found.solves]
    fields = {"Your solves": lines_within(solves, 1024)}
    title = f"Your result · {plain(contest.title)}"
    return note(title, "\n".join(lines), GREEN, fields, [_stop(contest.guild)])


def lapse(contest: Contest, found: Lapse, channel: int | None) -> Message:
    where = f" in <#{channel}>" * bool(channel)
    lines = [*map(streak_text, found.streaks), f"It ends {countdown(found.at)}."]
    lines[-1] += f" To keep it, solve the latest puzzle{where}."
    return note("Keep your streak 🔥", "\n".join(lines), AMBER, items=[_stop(contest.guild)])


def _stop(guild: int) -> Item:
    return button("Stop these messages", "unsubscribe", guild)
