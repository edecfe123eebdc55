"""Rulings in words, and who is told of them. Only organisers read an organiser's reason."""

from bot.core.calendar import publicity
from bot.core.record import contests, rulings, servers
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.record.outbox import when
from bot.core.record.rulings import Ruling
from bot.core.storage.database import Db
from bot.core.times import clock_text


def summary(db: Db, ruling: Ruling) -> str:
    """Names no key and no erratum's text, so that reading the log unranks nobody."""
    contest = contests.contest_by_id(db, ruling.contest)
    what = contests.puzzle_by_id(db, ruling.puzzle).path if ruling.puzzle else contest.slug
    who = servers.name_of(db, contest.guild, ruling.player) if ruling.player else ""
    action = ruling.action
    match action:
        case rulings.Accept() | rulings.Reject():
            return f"{type(action).__name__} an entry by {who} on {what}"
        case rulings.AddKey(_, only):
            return f"{'Replace the key of' if only else 'Add a key to'} {what}"
        case rulings.Replace(_, restart_clocks):
            return f"Replace {what}{' and restart its clocks' if restart_clocks else ''}"
        case rulings.Void():
            return f"Void {what}"
        case rulings.Erratum():
            return f"Post an erratum to {what}"
        case rulings.Deadline(closes):
            return f"Move the close of {what} to {when(closes)}"
        case rulings.SetTime(ms):
            return f"Set the time of {who} on {what} to {clock_text(ms)}"
        case rulings.Credit(began, ended):
            return f"Credit the outage of {clock_text(ended - began)} at {when(began)} in {what}"
        case rulings.Overtime(away, until):
            return f"Let rounds of {what} cut short from {when(away)} last to {when(until)}"
        case rulings.Disqualify() | rulings.Reinstate():
            return f"{type(action).__name__} {who} in {what}"
        case rulings.Undo(target):
            undone = summary(db, rulings.ruling_by_id(db, contest.guild, target))
            return f"Undo #{target} ({undone})"


def organisers_names(db: Db, visit: Visit, made: list[Ruling]) -> dict[int, str]:
    known = {r.organiser: servers.name_of(db, visit.server, r.organiser) for r in made}
    return known | {visit.player: visit.name}


def news(db: Db, contest: Contest, ruling: Ruling, now: int) -> tuple[str, str]:
    """For the channel, and for those who have started. An erratum may give away the grid."""
    action, undone = rulings.at_stake(db, ruling), isinstance(ruling.action, rulings.Undo)
    if isinstance(action, rulings.Overtime):
        return f"The extra time is withdrawn. The close is {when(contest.closes)}.", ""
    if isinstance(action, rulings.Deadline):
        is_practice = publicity.is_public(db, contest) and not contest.is_closed(now)
        caution = " The answers are out, so new solves are unranked." * is_practice
        return f"The close has moved to {when(contest.closes)}.{caution}", ""
    puzzle = contests.puzzle_by_id(db, ruling.puzzle) if ruling.puzzle else None
    if not puzzle or puzzle.opens > now:
        return "", ""
    match action:
        case rulings.Void():
            state = "counts again" if undone else "is void, and counts for nobody"
            return f"{puzzle.title} {state}.", ""
        case rulings.Erratum() if undone:
            return (text := f"The erratum to {puzzle.title} is withdrawn."), text
        case rulings.Erratum(text):
            public = f"There is an erratum to {puzzle.title}. It is shown with the grid."
            return public, f"Erratum to {puzzle.title}: {text}"
        case rulings.Replace(_, restart_clocks, what):
            change = "is no longer replaced" if undone else "has been corrected"
            text = f"{puzzle.title} {change}. Press Start to see it as it now stands."
            if restart_clocks and not undone:
                text += " If you have not solved it, your clock starts again then."
            return text, text if undone else f"{text} {what}".strip()
        case rulings.AddKey() if contest.is_closed(now):
            return f"The key of {puzzle.title} has changed. A review shows it as it now stands.", ""
        case rulings.Reject() if not undone:
            return "", f"An organiser looked at your claim on {puzzle.title}. The verdict stands."
    return "", ""
