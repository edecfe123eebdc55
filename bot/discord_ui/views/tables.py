"""Leaderboards, statistics and a player's review of a puzzle."""

from bot.authoring.printouts.charts import Chart
from bot.core.content import Standard
from bot.core.grids import is_grid
from bot.core.playing.progress import Review, Stats
from bot.core.ranking.standings import EVERYONE, TEAMS, Leaderboard, Row, Scope, group_name
from bot.core.ranking.streaks import Streak
from bot.core.settings import MAIN
from bot.core.times import clock_text
from bot.discord_ui.message import Item, Message, button, menu, note
from bot.discord_ui.text import clip, code, count, countdown, lines_within, plain
from bot.discord_ui.views.verdicts import arithmetic, brief, name_of

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_IF_EMPTY = {
    Scope.PUZZLE: "No ranked solves yet.",
    Scope.WEEK: "No ranked solves yet.",
    Scope.RACES: "Nobody has raced yet. /race opens one.",
}


def name(row: Row) -> str:
    return named(row.name)


def named(player: str) -> str:
    return plain(clip(player, 32))


def place(rank: int) -> str:
    return _MEDALS.get(rank, f"`{rank}.`")


def row_text(
    row: Row, scope: Scope, *, own: bool = False, unit: str = "week", group: int = EVERYONE
) -> str:
    time, points = clock_text(row.ms), f"{row.score} pts"
    facts = {
        Scope.PUZZLE: [time, f"{row.count} wrong" if row.count else "", points],
        Scope.WEEK: [points, time, f"{row.count} {'scored' if group == TEAMS else 'solved'}"],
        Scope.RATING: [str(row.score), count(row.count, unit)],
        Scope.RACES: [str(row.score)],
    }.get(scope, [points, count(row.count, unit)])
    who = f"**{name(row)} (you)**" if own else name(row)
    return " · ".join(filter(None, [f"{place(row.rank)} {who}", *facts]))


def leaderboard(board: Leaderboard, player: int) -> Message:
    lines, last = [], None
    for row in board.rows:
        if last and row.position != last + 1:
            lines.append("⋯")
        is_own = row.player == player
        lines.append(row_text(row, board.scope, own=is_own, unit=board.unit, group=board.group))
        last = row.position
    if board.hidden_until:
        lines = [f"Hidden until the close, {countdown(board.hidden_until)}."]
    elif not lines:
        lines = [_IF_EMPTY.get(board.scope, "This fills as contests close.")]
    own = [
        f"{plain(p.title)}: {brief(r)}" + ("" if r.unranked else f" · {arithmetic(p, r)} pts")
        for p, r in board.own
    ]
    title = f"Leaderboard · {plain(board.title)}" + f" · {group_name(board.group)}" * bool(
        board.group
    )
    message = note(title, "\n".join(lines), fields={"Your solves": lines_within(own, 1024)})
    where, page = ("page", board.scope, board.subject), board.page
    if board.pages > 1:
        rest = (board.series, board.group)
        message.items = [
            button("Previous", *where, page - 1, *rest, disabled=page == 0),
            button("Next", *where, page + 1, *rest, disabled=page + 1 == board.pages),
        ]
    if board.groups:
        groups = menu("Another table", board.choices, *where, 0, board.series)
        message.items = [*message.items, groups]
    if board.players:
        who = "team" if board.group == TEAMS else "player"
        footer = f"{count(board.players, who)} · page {board.page + 1} of {board.pages}"
        message.embeds[0].set_footer(text=footer)
    return message


def subscribe() -> Item:
    return button("Send me my results", "subscribe")


def streak_text(streak: Streak) -> str:
    length = count(streak.length, "day" if streak.in_days else "contest")
    return f"{'Daily' if streak.in_days else 'Weekly'} streak in {streak.series}: {length} in a row"


def stats(found: Stats, shown_as: str, chart: Chart | None) -> Message:
    lines, fields = ["No ranked solves to show yet. /puzzles lists what is open."], {}
    if found.solves or found.ratings:
        lines = [
            f"{count(found.solves, 'solve')}, {count(found.points, 'point')}",
            *map(streak_text, found.streaks or [Streak(MAIN, found.streak, in_days=False)]),
            *([f"Rating: **{found.ratings[-1][1]}**"] if found.ratings else []),
        ]
        bests = [f"{name}: {clock_text(ms)} ({count(n, 'solve')})" for name, n, ms in found.bests]
        fields = {
            "Standards met": " · ".join(f"{s.title()} {found.standards[s]}" for s in Standard),
            "Best times": lines_within(bests, 1024),
        }
    if found.race_rating is not None:
        lines.append(f"Race rating: **{found.race_rating}**")
    practice = [f"{variety}: {clock_text(ms)}" for variety, ms in found.practice_bests.items()]
    fields["Best times in practice"] = lines_within(practice, 1024)
    message = note(f"Statistics · {plain(shown_as)}", "\n".join(lines), fields=fields)
    return message.show("rating.png", chart.png, chart.alt) if chart else message


def review(found: Review, picture: bytes | None) -> Message:
    result, entries = found.result, []
    for entry, faults in found.entries:
        at = (
            f" at {clock_text(max(0, entry.at - result.started))}"
            if result and result.started
            else ""
        )
        mark = "✅" if faults is None else "❌"
        sent = "Your grid" if is_grid(entry.text) else code(entry.text, 80)
        entries.append(f"{mark} {sent}{at}. {plain(' '.join(faults or ()))}")
    lines = [f"The key is {code(found.key, 1500)}."]
    if result and result.ms is not None:
        lines.append(f"Your result: {brief(result)}.")
    if found.wrong_lines and found.puzzle.sheet.proved:
        lines.append("The picture marks where your last wrong entry differs.")
    items = [button("Practise", "start", found.puzzle.id)]
    if found.puzzle.sheet.source:
        items.append(button("Walkthrough", "walk", found.puzzle.id))
    if found.disputable:
        items.append(button("Claim", "claim", found.puzzle.id, found.disputable))
    message = note(
        f"Review · {name_of(found.puzzle)}",
        "\n".join(lines),
        fields={"Your entries": lines_within(entries, 1024) or "None."},
        items=items,
    )
    return message.show("solution.png", picture, f"The solution of {found.puzzle.title}")
