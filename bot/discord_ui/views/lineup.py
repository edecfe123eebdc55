"""The panel's screens for a contest, a puzzle and a player. None shows anything of a grid."""

from bot.authoring.reading.keeping import definition_in
from bot.core.calendar.editing import Lineup
from bot.core.ranking.calibration import Suggestion
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.insiders import Role
from bot.core.repairs.dossiers import Dossier
from bot.core.times import clock_text, local
from bot.discord_ui.message import Item, Message, menus, note, rows
from bot.discord_ui.text import count, date, lines_within, plain
from bot.discord_ui.views import puzzles, rounds
from bot.discord_ui.views.panel import act, back, player_menu, ref, state, ways_to_fill
from bot.discord_ui.views.verdicts import brief, listed_name, name_of, title_of


def contest(found: Lineup, now: int) -> Message:
    it, every = found.contest, [*found.opened, *found.to_come]
    draft, unopened = it.origin is Origin.DRAFT, found.own_terms is not None
    heading = state(it, now)
    heading = f"{heading[0].upper()}{heading[1:]}."
    if unopened:
        heading = f"{heading}\n" * draft + f"{date(it.opens)} to {date(it.closes)}."
    lines = [(p.opens, _row(found, p)) for p in every]
    empty = [day for day, load in found.days.items() if not load]
    lines += [(day, f"**{_day(found, day)}** · *nothing yet*") for day in empty[:7]]
    listed = lines_within([line for _, line in sorted(lines, key=lambda row: row[0])], 3000)
    text = [heading, rounds.terms(every) if it.is_round and every else "", listed]
    practice = any(p.public for p in every) and not (it.is_closed(now) and not it.withheld)
    items = rows(
        menus("Open a puzzle", [(ref(p), title_of(p)) for p in every], "show", most=2),
        [player_menu(it, "Name a tester" if unopened else "Open a player")] if every else [],
        [
            *(ways_to_fill(it) if unopened or found.days else ()),
            act("Announce", "ready", it, main=True) if draft and every else None,
            act("Rank it", "rank", it) if practice else None,
            None if unopened else act("Move the close", "extend", it),
            None if unopened else act("Export", "export", it),
        ],
        [
            act("Details", "details", it),
            act("When", "when", it) if unopened or found.missed else None,
            act("Scoring", "terms", it) if unopened else None,
            act("Remove", "remove", it),
            back(f"s.{it.series}"),
        ],
    )
    message = note(plain(it.title), "\n\n".join(filter(None, text)), items=items)
    message.embeds[0].set_footer(text=f"{it.slug} · {it.series} · {it.terms.timezone}")
    return message


def puzzle(found: Lineup, one: Puzzle, suggested: Suggestion | None) -> Message:
    coming, own_genre = one in found.to_come, definition_in(one.sheet)
    grid = "Grid" if coming else "Correct the grid"
    text = [
        puzzles.byline(one),
        puzzles.standards(one.sheet),
        f"Opens **{_day(found, one.opens)}**." if coming else f"Opened {date(one.opens)}.",
        "**It is void.**" * one.voided,
        "\nSeeing its grid or its feedback unranks you on it, unless you have solved it.",
    ]
    fields = {}
    if suggested and suggested.standards:
        times = suggested.standards.times.items()
        source = f"{count(len(suggested.times), 'time')} by "
        source += "the field" if suggested.from_field else "testers"
        fields[f"From {source}"] = " · ".join(f"{s.title()} {clock_text(ms)}" for s, ms in times)
    moving: list[Item | None] = []
    if coming:
        days = [(day, _day(found, day)) for day in found.days]
        moving += menus(
            "Move it to a day", days, "day", ref(one), most=1 + (not fields and not own_genre)
        )
        changes = [
            act("Earlier", "shift", one, -1) if one != found.to_come[0] else None,
            act("Later", "shift", one, 1) if one != found.to_come[-1] else None,
            act("Remove", "remove", one),
        ]
    else:
        changes = [act("Another key", "key", one), None if one.voided else act("Void", "void", one)]
    items = rows(
        [player_menu(one, "Name a tester or its setter" if coming else "Open a player"), *moving],
        [
            act(grid, "grid-of" if coming else "correct", one, main=True),
            act("Details", "words", one),
            act("Scoring", "worth", one),
            act("Preview", "preview", one),
            act("Feedback", "feedback", one),
        ],
        [
            act("Use these times", "suggested", one) if coming and fields else None,
            act("Keep this genre", "define", one) if own_genre else None,
        ],
        [act("Erratum", "erratum", one), *changes, back(one.contest)],
    )
    message = note(name_of(one), "\n".join(filter(None, text)), fields=fields, items=items)
    message.embeds[0].set_footer(text=one.path)
    return message


def player(found: Dossier, lineup: Lineup, one: Puzzle | None) -> Message:
    """In a contest, or on one of its puzzles."""
    it, who, where = lineup.contest, found.player, one or lineup.contest
    lines = [
        f"{name_of(p)}: {'unsolved' if r.ms is None else brief(r)}, {r.wrong} wrong"
        for p, r in found.results
        if one in (None, p)
    ]
    text = lines_within(lines, 3000) or ("Not started." if found.shown else "Results are hidden.")
    if one in lineup.to_come or lineup.own_terms is not None:
        text = "A tester or setter can play it early, and is unranked on it."
        actions = [act("Make a tester", "tester", where, who, main=True)]
        actions += [act("Name as setter", "tester", one, who, Role.SETTER)] if one else []
    else:
        ruling = "reinstate" if found.disqualified else "disqualify"
        text = "**Disqualified.**\n" * found.disqualified + text
        actions = [act(ruling.title(), ruling, it, who)]
        if one:
            text += "\n\nSeeing their entries unranks you on the puzzle, unless you have solved it."
            actions[:0] = (
                act("Accept an entry", "accept", one, who),
                act("Set the time", "time", one, who),
            )
    options = [(ref(p), title_of(p)) for p in (*lineup.opened, *lineup.to_come)]
    items = rows(menus("On a puzzle", options, "player", ref(it), who), [*actions, back(where)])
    return note(f"{plain(found.name)} · {plain(where.title)}", text, items=items)


def _row(found: Lineup, one: Puzzle) -> str:
    day = f"**{_day(found, one.opens)}**" if one in found.to_come else f"✓ {_day(found, one.opens)}"
    facts = [
        day * (bool(found.days) or one.opens > found.contest.opens),
        listed_name(one),
        count(one.points, "point") * found.contest.is_round,
        "not proved" * (not one.sheet.proved),
        "void" * one.voided,
    ]
    return " · ".join(filter(None, facts))


def _day(found: Lineup, at: int) -> str:
    """In words, since a menu cannot show each reader's own time."""
    moment = local(at, found.contest.terms.timezone)
    usual = local(found.contest.opens, found.contest.terms.timezone).time() == moment.time()
    return f"{moment:%a} {moment.day} {moment:%b}" + ("" if usual else f" {moment:%H:%M}")
