"""A race's one post. It is public, so nothing here may come from the grid or the key."""

from dataclasses import replace

from discord import ButtonStyle

from bot.core.content import ProvedPuzzle
from bot.core.playing.races import Phase, Race, Racer
from bot.core.ranking.standings import Scope
from bot.core.record.games import Variety
from bot.core.times import clock_text
from bot.discord_ui.message import BLUE, GREEN, Item, Message, button, note
from bot.discord_ui.text import count, countdown, lines_within, plain
from bot.discord_ui.views.puzzles import genre_card
from bot.discord_ui.views.tables import named, place

_ROOM = 1500


def post(race: Race, *, has_replays: bool) -> Message:
    puzzle, racers = race.game.puzzle, race.racers
    sheet, contest = puzzle.sheet, puzzle.contest
    kind = "Duel" if len(racers) == 2 and not contest.withheld else "Race"
    title = (
        f"{kind} · {plain(sheet.genre_title)} {sheet.size.replace('x', '×')}, {sheet.difficulty}"
    )
    again, items = ("race", *Variety.of(sheet)), [_play(contest.id)]
    match race.phase:
        case Phase.LOBBY:
            state = f"One fresh puzzle, one clock. The lobby closes {countdown(contest.closes)}."
            items = [
                button("Join", "race-join", contest.id, style=ButtonStyle.primary),
                button("Leave", "race-leave", contest.id),
                button("Start", "race-start", contest.id, style=ButtonStyle.success),
            ]
        case Phase.LAPSED:
            items = [button("Open it again", *again)]
            return note(title, "Nobody started this race.", items=items)
        case Phase.COUNTDOWN:
            state = _countdown(contest.opens)
        case Phase.RUNNING:
            state = f"Started {countdown(contest.opens)}. Ends {countdown(contest.closes)}."
        case Phase.OVER:
            racers, state = [racer for racer in racers if racer.result], "Finished."
            items = [
                button("Rematch", *again, style=ButtonStyle.primary),
                button("Review", "review", puzzle.id),
                *[button("Replays", "replays", puzzle.id)] * has_replays,
                button("Ratings", "board", Scope.RACES, 0, 0),
            ]
    lines = [_line(racer, race.phase) for racer in racers]
    if lines and race.phase is Phase.LOBBY:
        lines[0] += " (host)"
    text = f"{state}\n\n**{count(len(racers), 'player')}**\n{lines_within(lines, _ROOM)}"
    return note(title, text, GREEN if race.phase is Phase.OVER else BLUE, items=items)


def joined(proved: ProvedPuzzle, race: int) -> Message:
    words = "You are in. Press **Play** when the race starts."
    return replace(genre_card(proved), content=words, items=[_play(race)])


def call(race: int, opens: int) -> Message:
    return Message(_countdown(opens), items=[_play(race)])


def replays() -> Message:
    return Message("Your solve on the board, beside those of the fastest who allow it.")


def _play(race: int) -> Item:
    return button("Play", "race-play", race, style=ButtonStyle.success)


def _countdown(opens: int) -> str:
    return f"The clock starts {countdown(opens)}. Press **Play** now."


def _line(racer: Racer, phase: Phase) -> str:
    name, result = named(racer.name), racer.result
    rating = " · rating {} ({:+})".format(*racer.rating) if racer.rating else ""
    if result and result.counts:
        return f"{place(racer.place)} {name} **{clock_text(result.ms or 0)}**{rating}"
    is_out = phase is Phase.OVER or (result and result.unranked)
    return f"{'🏳️' if is_out else '⏱️' if result else '⬜'} {name}{rating}"
