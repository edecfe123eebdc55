"""A race's one post. It is public, so nothing here may come from the grid or the key."""

from dataclasses import replace

from discord import ButtonStyle

from bot.core.content import ProvedPuzzle
from bot.core.playing.races import Phase, Race, Racer
from bot.core.record.games import Variety
from bot.core.times import clock_text
from bot.discord_ui.message import BLUE, GREEN, Message, button, note
from bot.discord_ui.text import count, countdown, lines_within, plain
from bot.discord_ui.views.puzzles import genre_card

_ROOM = 1500
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def post(race: Race) -> Message:
    puzzle, racers = race.game.puzzle, race.racers
    sheet, contest = puzzle.sheet, puzzle.contest
    kind = "Duel" if len(racers) == 2 and not contest.withheld else "Race"
    title = (
        f"{kind} · {plain(sheet.genre_title)} {sheet.size.replace('x', '×')}, {sheet.difficulty}"
    )
    again = button("Rematch", "race", *Variety.of(sheet), style=ButtonStyle.primary)
    items = [button("Play", "race-play", contest.id, style=ButtonStyle.success)]
    match race.phase:
        case Phase.LOBBY:
            state = f"One fresh puzzle, one clock. The lobby closes {countdown(contest.closes)}."
            items = [
                button("Join", "race-join", contest.id, style=ButtonStyle.primary),
                button("Leave", "race-leave", contest.id),
                button("Start", "race-start", contest.id, style=ButtonStyle.success),
            ]
        case Phase.LAPSED:
            return note(title, "Nobody started this race.")
        case Phase.COUNTDOWN:
            state = f"The clock starts {countdown(contest.opens)}. Press **Play** now."
        case Phase.RUNNING:
            state = f"Started {countdown(contest.opens)}. Ends {countdown(contest.closes)}."
        case Phase.OVER:
            racers = [racer for racer in racers if racer.result]
            state, items = "Finished.", [again, button("Review", "review", puzzle.id)]
    lines = lines_within([_line(racer, race.phase) for racer in racers], _ROOM)
    text = f"{state}\n\n**{count(len(racers), 'player')}**\n{lines}"
    return note(title, text, GREEN if race.phase is Phase.OVER else BLUE, items=items)


def joined(proved: ProvedPuzzle) -> Message:
    return replace(genre_card(proved), content="You are in. Press **Play** when the race starts.")


def _line(racer: Racer, phase: Phase) -> str:
    name, result = plain(racer.name), racer.result
    rating = " · {} ({:+})".format(*racer.rating) if racer.rating else ""
    if result and result.counts:
        place = _MEDALS.get(racer.place, f"**{racer.place}.**")
        return f"{place} {name} **{clock_text(result.ms or 0)}**{rating}"
    is_out = phase is Phase.OVER or (result and result.unranked)
    return f"{'🏳️' if is_out else '⏱️' if result else '⬜'} {name}{rating}"
