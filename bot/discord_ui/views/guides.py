"""Help and the privacy notice."""

from bot.core.settings import Settings
from bot.core.times import clock_text
from bot.discord_ui.message import Message, note


def bonuses(terms: Settings) -> str:
    return (
        f"{terms.grandmaster_bonus}%, {terms.master_bonus}% or {terms.expert_bonus}% "
        "for a Grandmaster, Master or Expert time"
    )


def help_page(terms: Settings) -> Message:
    fields = {
        "1. Choose": "/puzzles lists what is open. Rules, on a puzzle's card, has an example too.",
        "2. Start": (
            "Start shows you the grid privately and starts your clock. It cannot be paused, and "
            "pressing Start again never resets it."
        ),
        "3. Answer": (
            "Read the key from the lettered rows of your solution, as Rules explains. Send it "
            "with Submit, with /answer, or in a direct message to me; never in a channel."
        ),
        "Scoring": (
            f"A wrong entry usually adds {clock_text(terms.penalty)}, and after {terms.wait_after} "
            "you wait between tries. Malformed and repeated entries are free. A solve earns its "
            f"points plus {bonuses(terms)}. Total time breaks ties."
        ),
        "More": (
            "/leaderboard, /stats and /rules at any time. After the close, /review shows where an "
            "entry went wrong, and /start plays any past puzzle unranked. "
            "/privacy is about your data."
        ),
        "Any time": "/practice gives you a fresh puzzle, and /race opens a race.",
        "Setters": "/setter check tries a draft of your own, and /setter submit sends it in.",
        "Organisers": "Begin with /organise panel.",
    }
    return note("How to play", fields=fields)


def privacy() -> Message:
    return note(
        "Your data",
        "I keep your Discord id and display name, when you pressed Start, the answers you "
        "sent, your moves on the board, your hints, claims and ratings, the puzzles you send in or "
        "test, your practice and races, your team, the messages you ask for, "
        "and the results that follow. "
        "Others can watch your moves only if you allow it. "
        "Other members see your name and results. Organisers can see your wrong "
        "entries, and setters your ratings, without your name, and your time if you test for "
        "them. Nothing goes anywhere else.\n\n"
        "Deleting removes all that, in every server. A masked note of which puzzles you have "
        "seen stays, so that none can be played ranked twice. A puzzle of yours that was "
        "accepted stays in its contest. Rulings that you made as an organiser stay in the log, "
        "and the host's backups hold your data until they expire.",
    )
