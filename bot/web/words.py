"""What the pages say of a puzzle and a verdict. It is plain text, and the pages keep it so."""

from bot.core.playing.boards import Sitting
from bot.core.playing.replays import Replays
from bot.core.playing.verdict import UNRANKED, Outcome, Verdict
from bot.core.record.contests import Puzzle
from bot.core.times import clock_text


def title(puzzle: Puzzle) -> str:
    return puzzle.sheet.title or puzzle.sheet.genre_title


def byline(puzzle: Puzzle) -> str:
    sheet = puzzle.sheet
    genre, author = sheet.title and sheet.genre_title, sheet.author and f"by {sheet.author}"
    points = "" if puzzle.contest.is_game else f"{puzzle.points} points"
    return " · ".join(filter(None, [genre, author, sheet.grade, points]))


def notices(sitting: Sitting, now: int) -> list[str]:
    """What stays in sight above the grid."""
    told = [f"Erratum: {text}" for text in sitting.errata]
    result, card = sitting.result, sitting.scorecard
    if sitting.in_grace and not sitting.practice:
        told.append("Your time is up, but I was away: submit what you have solved, and it is kept.")
    elif sitting.practice or (sitting.puzzle.contest.is_closed(now) and result.ms is None):
        told += ["Practice: this contest has closed."] * (not sitting.puzzle.contest.is_game)
    elif result.unranked:
        told.append(UNRANKED[result.unranked])
    elif card and card.unsolved and card.is_over(now):
        told.append("Your time is up. Nothing more counts.")
    elif sitting.puzzle.id in sitting.answered:
        told.append("You have an entry in. Submit replaces it.")
    return told


def consent(puzzle: Puzzle, given: bool) -> dict[str, object]:
    """The box by which a player lets others watch their solve."""
    words = "If mine is the fastest solve, others may watch it after the close."
    if puzzle.contest.is_game:
        words = "Others may watch my solve after the race."
    return {"words": words, "given": given}


def replay_notices(found: Replays) -> list[str]:
    told = ["You made no moves on the board."] * (not found.has_own)
    if len(found.recordings) > found.has_own:
        return told
    if found.puzzle.contest.is_game:
        return [*told, "No other racer has shared a replay yet."]
    return told + ["The winner has not shared a replay."] * (not found.is_among_fastest)


def verdict(judged: Verdict) -> dict[str, object]:
    """`outcome` picks its look. Nothing here says where a grid is wrong."""
    match judged.outcome:
        case Outcome.MALFORMED:
            heading, lines = "Not finished", [judged.entry, *judged.cost]
        case Outcome.REPEATED:
            heading, lines = "Still wrong", ["You have sent this grid before.", *judged.cost]
        case Outcome.TOO_SOON:
            heading, lines = "Please wait", judged.cost
        case Outcome.WRONG:
            heading, lines = "Wrong", judged.cost
        case Outcome.RECORDED:
            heading, lines = "Recorded", judged.cost
        case Outcome.CORRECT:
            heading, lines = "Correct", _score(judged)
        case Outcome.ALREADY_SOLVED:
            heading, lines = "Already solved", _score(judged)
    lines += judged.amends
    counts = judged.result.is_kept or judged.practice
    if judged.outcome is Outcome.CORRECT and not counts:
        heading = "Correct, but unranked"
    said = {"heading": heading, "lines": lines, "counts": counts, "spots": []}
    return {"outcome": judged.outcome.name.lower(), **said}


def _score(judged: Verdict) -> list[str]:
    result, card, lines = judged.result, judged.scorecard, []
    if result.ms is not None:
        added = clock_text(judged.penalties)
        lines.append(clock_text(result.ms) + f", with {added} in penalties" * bool(result.wrong))
    if result.standard:
        lines.append(f"{result.standard.title()} standard")
    if judged.practice:
        lines.append("Practice, with hints" if judged.hinted else "Practice, unranked")
        lines += judged.personal_best
    elif judged.cost:
        lines += judged.cost
    else:
        rank = f" · rank {judged.rank[0]} of {judged.rank[1]} so far" if judged.rank else ""
        score = "Finished" if judged.puzzle.contest.is_game else f"{result.points} points"
        lines.append(score + rank)
    if card:
        state = f"{card.unsolved} to solve" if card.unsolved else f"done in {clock_text(card.ms)}"
        lines.append(f"Round: {state}, {card.points} points")
    return lines
