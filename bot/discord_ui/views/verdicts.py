"""What a player is told about an answer."""

from discord import ButtonStyle, ui

from bot.core.judging.referee import Result, bonus, bonus_percent
from bot.core.playing.unaddressed import Unclear
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking.scorecards import Scorecard
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.times import SECOND, clock_text
from bot.discord_ui.message import AMBER, CHOICES, GREEN, RED, Message, button, menu, note
from bot.discord_ui.text import code, count, countdown, date, plain, uncut


def name_of(puzzle: Puzzle) -> str:
    return plain(title_of(puzzle))


def title_of(puzzle: Puzzle) -> str:
    """With its genre, unless that says nothing new. Not escaped."""
    title, genre = puzzle.title, puzzle.sheet.genre_title
    return title if puzzle.is_named_by_genre or genre in ("Puzzle", title) else f"{title} ({genre})"


def listed_name(puzzle: Puzzle) -> str:
    """With the id that commands take."""
    named = puzzle.sheet.title or puzzle.is_named_by_genre
    return f"`{puzzle.slug}` {name_of(puzzle) if named else plain(puzzle.sheet.genre_title)}"


def brief(result: Result) -> str:
    standard = result.standard.title() if result.standard else ""
    unranked = "kept without points" if result.is_kept else "unranked"
    parts = [clock_text(result.ms or 0), standard, unranked * bool(result.unranked)]
    return ", ".join(filter(None, parts))


def arithmetic(puzzle: Puzzle, result: Result) -> str:
    if not result.standard:
        return str(result.points)
    share = f"{bonus_percent(puzzle.contest.terms, result.standard)}% for {result.standard.title()}"
    return f"{puzzle.points} + {bonus(puzzle, result.standard)} ({share}) = {result.points}"


def round_so_far(card: Scorecard, now: int) -> str:
    points = count(card.points, "point")
    if not card.unsolved:
        bonus = f", with a time bonus of {card.bonus}" * bool(card.bonus)
        return f"Round finished in **{clock_text(card.ms)}**: **{points}**{bonus}."
    if card.is_in_grace(now):
        return f"Your time is up, with **{points}**. {_go_on(card)}"
    if card.is_over(now):
        return f"Your time is up, with **{points}**. Nothing more counts."
    left = f"**{clock_text(card.ends - now)}** left (ends {countdown(card.ends)})"
    return f"{left} · {card.unsolved} to solve · {points} so far"


def verdict(judged: Verdict | Unclear, visit: Visit, streak: int = 0) -> Message:
    if isinstance(judged, Unclear):
        return _question(judged)
    card = judged.scorecard
    is_late = judged.past_limit and not judged.result.is_kept
    if card and is_late and judged.outcome in (Outcome.CORRECT, Outcome.WRONG):
        return _too_late(judged, card, visit.now)
    message = _outcome(judged, visit)
    if streak:
        first = message.embeds[0]
        first.description = f"{first.description}\nStreak: **{count(streak, 'day')}** 🔥"
    if card:
        message.embeds[0].add_field(name="Round", value=round_so_far(card, visit.now), inline=False)
    return message


def _too_late(judged: Verdict, card: Scorecard, now: int) -> Message:
    right = "is" if judged.outcome is Outcome.CORRECT else "is not"
    lines = [
        f"{code(judged.entry)} {right} the key, but came too late to count.",
        f"You have {count(card.points, 'point')}.",
    ]
    if card.is_in_grace(now):
        lines.append(_go_on(card))
    return note(f"Time is up · {name_of(judged.puzzle)}", "\n".join(lines), AMBER)


def _go_on(card: Scorecard) -> str:
    return (
        f"But I was away, so **send what you have solved** until {date(card.grace_ends)}. "
        "It is kept, without points."
    )


def _outcome(judged: Verdict, visit: Visit) -> Message:
    if judged.outcome in (Outcome.CORRECT, Outcome.ALREADY_SOLVED):
        return _solved(judged, visit)
    puzzle, entry = judged.puzzle, code(judged.entry)
    items = [button("Submit", "submit", puzzle.id, style=ButtonStyle.primary)]
    if judged.event is not None:
        items.append(button("Claim", "claim", puzzle.id, judged.event))
    match judged.outcome:
        case Outcome.MALFORMED:
            title, lines = "Malformed entry", [plain(judged.entry)]
        case Outcome.REPEATED:
            title, lines = "Already tried", [f"You have sent {entry} before."]
        case Outcome.TOO_SOON:
            title, lines = "Please wait", [f"{entry} came too soon."]
        case _:
            title, lines = "Wrong", [f"{entry} is not the key."]
    lines += judged.cost
    wrong = judged.outcome is Outcome.WRONG
    if wrong and judged.event is not None:
        lines.append("If you are sure of your grid, Claim asks an organiser to look.")
    if judged.next_try > visit.now:
        lines.append(f"You can answer again {countdown(judged.next_try + SECOND - 1)}.")
    fields = {} if wrong else {"Answer key": uncut(puzzle.sheet.how_to_answer)}
    title += f" · {name_of(puzzle)}"
    return note(title, "\n".join(lines), RED if wrong else AMBER, fields, items)


def _question(held: Unclear) -> Message:
    title, why = "Which puzzle is that for?", "It could be for more than one."
    if held.may_be_talk:
        title, why = "Is that an answer?", "If not, ignore this: it has cost nothing."
    only, *others = held.puzzles
    if others:
        options = [(puzzle.id, f"{title_of(puzzle)} · {puzzle.path}") for puzzle in held.puzzles]
        items: list[ui.Item[ui.View]] = [
            menu("Choose the puzzle", options[n : n + CHOICES], "held", held.event, *[n] * bool(n))
            for n in range(0, min(len(options), 5 * CHOICES), CHOICES)
        ]
    else:
        title = f"Is that your answer to {name_of(only)}?"
        items = [button("Send as answer", "held", held.event, only.id, style=ButtonStyle.primary)]
    timing = "Choose within a minute, and your answer keeps the time at which you sent it."
    return note(title, f"{why} {timing}", AMBER, items=items)


def _solved(judged: Verdict, visit: Visit) -> Message:
    puzzle, result = judged.puzzle, judged.result
    lines = _time_lines(judged) if result.ms is not None else []
    if judged.hinted:  # A standard is for a solve without help.
        lines = [*lines[:1], "💡 Solved with hints."]
    lines += judged.cost or [f"Points: {arithmetic(puzzle, result)}"]
    if judged.rank:
        lines.append(f"Rank: **{judged.rank[0]}** of {judged.rank[1]} so far")
    elif result.counts and puzzle.contest.is_hidden(visit.now):
        lines.append(f"Ranks are hidden until the close, {countdown(puzzle.contest.closes)}.")
    lines += judged.amends
    title = "Correct" if judged.outcome is Outcome.CORRECT else "Already solved"
    items = next_steps(puzzle, in_server=bool(visit.guild), practice=judged.practice)
    return note(f"{title} · {name_of(puzzle)}", "\n".join(lines), GREEN, items=items)


def next_steps(
    puzzle: Puzzle, *, in_server: bool = True, practice: bool = False
) -> list[ui.Item[ui.View]]:
    """Three fill a phone's row. A practice solve is not stored, so it cannot be shared."""
    items: list[ui.Item[ui.View]] = [
        button("Review", "review", puzzle.id) if practice else button("Share", "share", puzzle.id),
        button("Rate", "rate", puzzle.id),
    ]
    if not in_server:
        return items
    onward = button("Next puzzle", "next", puzzle.id, style=ButtonStyle.primary)
    return [onward, *items]


def _time_lines(judged: Verdict) -> list[str]:
    puzzle, result = judged.puzzle, judged.result
    ms, standards = result.ms or 0, puzzle.sheet.standards
    penalties = "no penalties"
    if result.wrong:
        added = clock_text(judged.penalties)
        penalties = f"including {added} for {count(result.wrong, 'wrong entry', 'wrong entries')}"
    lines = [f"Time: **{clock_text(ms)}**, {penalties}"]
    if result.standard:
        limit = clock_text(standards.times[result.standard])
        lines.append(f"Standard: **{result.standard.title()}** ({limit})")
    in_round = puzzle.contest.is_round and result.started is not None
    if not in_round and (level := standards.next_up(ms)):
        limit_ms = standards.times[level]
        gap = clock_text(ms - limit_ms)
        lines.append(f"{gap} faster would have been {level.title()} ({clock_text(limit_ms)}).")
    return lines
