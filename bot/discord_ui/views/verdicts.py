"""What a player is told about an answer."""

from discord import ButtonStyle, ui

from bot.core.judging.points import bonus, bonus_percent, forfeit
from bot.core.judging.referee import Result
from bot.core.playing.several import Several
from bot.core.playing.unaddressed import Unclear
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking.scorecards import Scorecard
from bot.core.record.contests import Puzzle
from bot.core.record.games import Variety
from bot.core.record.lookup import Visit
from bot.core.times import SECOND, clock_text
from bot.discord_ui.message import AMBER, CHOICES, GREEN, RED, Message, button, menu, note
from bot.discord_ui.text import (
    clip,
    code,
    count,
    countdown,
    date,
    lines_within,
    plain,
    prose,
    uncut,
)

_MARKS = dict.fromkeys(Outcome, "⚠️") | {
    Outcome.CORRECT: "✅",
    Outcome.ALREADY_SOLVED: "✅",
    Outcome.WRONG: "❌",
    Outcome.RECORDED: "📝",
}


def name_of(puzzle: Puzzle) -> str:
    return plain(title_of(puzzle))


def title_of(puzzle: Puzzle) -> str:
    """With its genre, unless that says nothing new. Not escaped."""
    return puzzle.title if puzzle.is_named_by_genre else puzzle.sheet.with_genre(puzzle.title)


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
    terms, steps = puzzle.contest.terms, []
    if standard := result.standard:
        share = f"{bonus_percent(terms, standard)}% for {standard.title()}"
        steps.append(f"+ {bonus(puzzle, standard)} ({share})")
    if lost := forfeit(puzzle, result.wrong):
        steps.append(f"− {lost} ({terms.wrong_costs}% a wrong entry)")
    return f"{puzzle.points} {' '.join(steps)} = {result.points}" if steps else str(result.points)


def round_so_far(card: Scorecard, now: int) -> str:
    points, sealed = count(card.points, "point"), card.unanswered is not None
    if not card.unsolved and not sealed:
        bonus = f", with a time bonus of {card.bonus}" * bool(card.bonus)
        return f"Round finished in **{clock_text(card.ms)}**: **{points}**{bonus}."
    if card.is_over(now):
        score = ". Verdicts come at the close" if sealed else f", with **{points}**"
        rest = _go_on(card) if card.is_in_grace(now) else "Nothing more counts."
        return f"Your time is up{score}. {rest}"
    left = f"**{clock_text(card.ends - now)}** left (ends {countdown(card.ends)})"
    if sealed:
        return f"{left} · {f'{card.unanswered} to answer' if card.unanswered else 'all answered'}"
    return f"{left} · {card.unsolved} to solve · {points} so far"


def verdict(judged: Verdict | Unclear | Several, visit: Visit, streak: int = 0) -> Message:
    if isinstance(judged, Several):
        return _several(judged, visit)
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


def _several(judged: Several, visit: Visit) -> Message:
    lines, claims = [], []
    for label, one in judged.answers:
        words = f"⚠️ {prose(one)}" if isinstance(one, str) else _in_a_line(one, visit)
        lines.append(f"**{plain(label)}** {words}")
        if isinstance(one, Verdict) and one.event is not None:
            claims.append(button(f"Claim {clip(label, 20)}", "claim", one.puzzle.id, one.event))
    cards = [one.scorecard for one in judged.verdicts if one.scorecard]
    fields = {"Round": round_so_far(cards[-1], visit.now) if cards else ""}
    return note("Your answers", lines_within(lines, 4000), fields=fields, items=claims[:10])


def _in_a_line(judged: Verdict, visit: Visit) -> str:
    result, said = judged.result, f"{_MARKS[judged.outcome]} {judged.outcome.value}"
    if judged.outcome in (Outcome.CORRECT, Outcome.ALREADY_SOLVED) and result.counts:
        return f"{said}: {count(result.points, 'point')}."
    if judged.outcome is Outcome.RECORDED and not judged.unranked:
        return f"{said}: {code(judged.entry, 60)}"
    why = [plain(judged.entry)] * (judged.outcome is Outcome.MALFORMED)
    return " ".join([f"{said}.", *why, *judged.cost, *_wait(judged, visit)])


def _wait(judged: Verdict, visit: Visit) -> list[str]:
    again = f"You can answer again {countdown(judged.next_try + SECOND - 1)}."
    return [again] * (judged.next_try > visit.now)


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
    puzzle, entry, outcome = judged.puzzle, code(judged.entry), judged.outcome
    title = f"{outcome.value} · {name_of(puzzle)}"
    if outcome is Outcome.RECORDED:
        items = [button("Next puzzle", "next", puzzle.id, style=ButtonStyle.primary)]
        items = [*items * bool(visit.guild), button("Change", "submit", puzzle.id)]
        return note(title, "\n".join([entry, *judged.cost, *judged.amends]), items=items)
    said = {
        Outcome.MALFORMED: plain(judged.entry),
        Outcome.REPEATED: f"You have sent {entry} before.",
        Outcome.TOO_SOON: f"{entry} came too soon.",
        Outcome.WRONG: f"{entry} is not the key.",
    }
    lines, wrong = [said[outcome], *judged.cost], outcome is Outcome.WRONG
    items = [button("Submit", "submit", puzzle.id, style=ButtonStyle.primary)]
    if judged.event is not None:
        items.append(button("Claim", "claim", puzzle.id, judged.event))
        lines += ["If you are sure of your grid, Claim asks an organiser to look."] * wrong
    fields = {} if wrong else {"Answer key": uncut(puzzle.sheet.how_to_answer)}
    text = "\n".join(lines + _wait(judged, visit))
    return note(title, text, RED if wrong else AMBER, fields, items)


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
    points = [] if puzzle.contest.is_game else [f"Points: {arithmetic(puzzle, result)}"]
    lines += (judged.cost or points) + judged.personal_best
    if judged.rank:
        lines.append(f"Rank: **{judged.rank[0]}** of {judged.rank[1]} so far")
    elif result.counts and puzzle.contest.is_hidden(visit.now):
        lines.append(f"Ranks are hidden until the close, {countdown(puzzle.contest.closes)}.")
    lines += judged.amends
    title = judged.outcome.value
    items = next_steps(puzzle, in_server=bool(visit.guild), practice=judged.practice)
    return note(f"{title} · {name_of(puzzle)}", "\n".join(lines), GREEN, items=items)


def next_steps(
    puzzle: Puzzle, *, in_server: bool = True, practice: bool = False
) -> list[ui.Item[ui.View]]:
    """Three fill a phone's row. A practice solve is not stored, so it cannot be shared."""
    if puzzle.contest.is_game and practice:
        return [another(puzzle), button("Review", "review", puzzle.id)] * in_server
    if puzzle.contest.is_game:
        return [button("Standings", "race-show", puzzle.contest.id)] if in_server else []
    items: list[ui.Item[ui.View]] = [
        button("Review", "review", puzzle.id) if practice else button("Share", "share", puzzle.id),
        button("Rate", "rate", puzzle.id),
    ]
    if not in_server:
        return items
    onward = button("Next puzzle", "next", puzzle.id, style=ButtonStyle.primary)
    return [onward, *items]


def another(puzzle: Puzzle, style: ButtonStyle = ButtonStyle.primary) -> ui.Item[ui.View]:
    return button("Another", "practice", *Variety.of(puzzle.sheet), style=style)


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
