"""Giving up, sharing a result and rating a puzzle."""

from discord import ButtonStyle, ui

from bot.core.playing.finishing import Shared
from bot.core.record.contests import Puzzle
from bot.core.record.feedback import COMMENT_LENGTH, STARS, Opinion
from bot.discord_ui.message import AMBER, Box, Message, button, form, note
from bot.discord_ui.text import count, countdown, plain
from bot.discord_ui.views.verdicts import brief, name_of, next_steps

_ANONYMOUS = "The setter sees this, without your name."


def question(puzzle: Puzzle) -> Message:
    return note(
        f"Give up on {name_of(puzzle)}?",
        f"That ends your ranked attempt for good. The solution comes {_at_the_close(puzzle)}.",
        AMBER,
        items=[
            button("Give up", "resigned", puzzle.id, style=ButtonStyle.danger),
            button("Keep solving", "start", puzzle.id),
        ],
    )


def given_up(puzzle: Puzzle) -> Message:
    review = "Review" if puzzle.contest.is_game else "/review"
    return note(
        f"Given up · {name_of(puzzle)}",
        f"You can still finish it, unranked. {review} shows the solution {_at_the_close(puzzle)}.",
        items=next_steps(puzzle),
    )


def _at_the_close(puzzle: Puzzle) -> str:
    contest = puzzle.contest
    return "when the race ends" if contest.is_game else f"at the close, {countdown(contest.closes)}"


def shared_text(shared: Shared) -> str:
    """Nothing here comes from the grid, the key or an entry."""
    puzzle, result = shared.puzzle, shared.result
    if result is None:
        outcome = "Played. Results are hidden until the close."
    elif result.ms is None:
        outcome = "🏳️ This one beat me."
    else:
        slips = count(result.wrong, "wrong entry", "wrong entries") if result.wrong else "first try"
        outcome = f"✅ {brief(result)} · {slips}"
    return f"🧩 {name_of(puzzle)} · {plain(puzzle.contest.title)}\n{outcome}"


def to_share(shared: Shared, *, may_post: bool) -> Message:
    """The text stands alone, so that a long press copies just that."""
    post = button("Post here", "post", shared.puzzle.id, style=ButtonStyle.primary)
    return Message(shared_text(shared), items=[post] if may_post else [])


def rating(puzzle: int, opinion: Opinion) -> Message:
    stars = [
        button(
            f"{n} ★",
            *("stars", puzzle, n),
            style=ButtonStyle.primary if n == opinion.stars else ButtonStyle.secondary,
        )
        for n in STARS
    ]
    given = " ".join(filter(None, ["★" * (opinion.stars or 0), plain(opinion.comment)]))
    return note(
        "Thank you" if given else "How was it?",
        f"{given}\n\n{_ANONYMOUS}".strip(),
        items=[*stars, button("Comment", "comment", puzzle)],
    )


def comment_form(puzzle: int) -> ui.Modal:
    hint = "It replaces any earlier comment."
    box = Box("text", "Your comment", hint, long=True, about=_ANONYMOUS, longest=COMMENT_LENGTH)
    return form("A word for the setter", [box], "commented", puzzle)
