"""Which puzzle falls on which day, and the forms that change it."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle, ui

from bot.authoring.reading.typed_fields import field_text, terms_as_fields
from bot.core.calendar.editing import Lineup
from bot.core.record.contests import Puzzle
from bot.core.times import local
from bot.discord_ui.message import Box, Message, button, form, menus, note
from bot.discord_ui.text import lines_within, plain
from bot.discord_ui.views.verdicts import listed_name, name_of

WORD_BOXES = (
    Box("title", "Title"),
    Box("author", "Author"),
    Box("standards", "Grandmaster, Master and Expert times", "4:45 8:00 16:00"),
    Box("points", "Points", "Left empty, the server's"),
    Box("note", "Note", long=True, about="Players can read it before Start"),
)
_BOX_ROOM = 4000
_AS_IN_A_FILE = "Any field of a contest file, one a line"


def contest(found: Lineup, news: str = "") -> Message:
    week = found.contest
    rows = [(p.opens, f"✓ {_day(found, p.opens)} · {listed_name(p)}") for p in found.opened[-7:]]
    rows += [(p.opens, f"**{_day(found, p.opens)}** · {listed_name(p)}") for p in found.to_come]
    empty = [day for day, load in found.days.items() if not load]
    rows += [(day, f"**{_day(found, day)}** · *nothing yet*") for day in empty[:7]]
    lines = [line for _, line in sorted(rows, key=lambda row: row[0])]
    options = [(p.id, f"{_day(found, p.opens)}: {p.title}") for p in found.to_come]
    items: list[ui.Item[ui.View]] = [*menus("Change a puzzle", options, "edit-pick")]
    if found.days or found.own_terms is not None:
        items.append(button("Add a puzzle", "edit-add", week.id, style=ButtonStyle.primary))
    items.append(button("Contest details", "edit-heading", week.id))
    message = note(plain(week.title), lines_within(lines, 3500), items=items)
    message.embeds[0].set_footer(text=f"{week.slug} · days in {week.terms.timezone}")
    message.content = news
    return message


def puzzle(found: Lineup, one: Puzzle, news: str = "") -> Message:
    place, count = found.to_come.index(one), len(found.to_come)
    text = (
        f"Opens **{_day(found, one.opens)}**, as number {len(found.opened) + place + 1}.\n"
        "Grid, Preview and Feedback make you unranked on it."
    )
    buttons = [
        [
            button("Words", "edit-words", one.id, style=ButtonStyle.primary),
            button("Grid", "edit-grid", one.id, style=ButtonStyle.primary),
            button("Preview", "preview", one.id),
            button("Feedback", "feedback", one.id),
        ],
        [
            button("Earlier", "edit-shift", one.id, -1, disabled=place == 0),
            button("Later", "edit-shift", one.id, 1, disabled=place == count - 1),
            button("Remove", "edit-remove", one.id, style=ButtonStyle.danger),
            button("Back", "edit", one.contest.id),
        ],
    ]
    items: list[ui.Item[ui.View]] = []
    for row, each in enumerate(buttons):
        for item in each:
            item.row = row
        items += each
    if days := [(day, _day(found, day)) for day in found.days]:
        items += menus("Move it to a day", days, "edit-day", one.id, most=3)
    message = note(name_of(one), text, items=items)
    message.content = news
    return message


def heading_form(found: Lineup) -> ui.Modal:
    week = found.contest
    boxes = [
        Box("title", "Title", value=week.title),
        Box("intro", "Introduction", long=True, value=week.intro, about="For the opening post"),
    ]
    if found.own_terms is not None:
        fields = {"id": week.slug, "series": week.series, **terms_as_fields(found.own_terms)}
        text = "\n".join(field_text(*field) for field in fields.items())
        about = f"{_AS_IN_A_FILE}, such as penalty: 2:00"
        boxes.append(Box("more", "Settings", long=True, value=text, about=about))
    return form(week.title, boxes, "edit-headed", week.id)


def words_form(one: Puzzle, fields: Mapping[str, Any]) -> ui.Modal:
    boxes = [box.filled(_in_a_box(fields.get(box.name, ""))) for box in WORD_BOXES]
    return form(one.title, boxes, "edit-worded", one.id)


def grid_form(one: Puzzle, fields: Mapping[str, Any]) -> ui.Modal:
    shown = in_grid_form(fields)
    grid = Box("grid", "Grid, or a link", long=True, value=shown.pop("grid", None))
    text = "\n".join(field_text(*field) for field in shown.items())
    left_out = fields.keys() - in_grid_form(fields).keys() - {box.name for box in WORD_BOXES}
    about = f"Too long to show, and kept: {', '.join(left_out)}" if left_out else _AS_IN_A_FILE
    more = Box("more", "Everything else", long=True, value=text, about=about)
    return form(one.title, [grid, more] if one.sheet.proved else [more], "edit-gridded", one.id)


def in_grid_form(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that its boxes have room for."""
    words, room = {box.name for box in WORD_BOXES}, _BOX_ROOM
    shown = {}
    for name, value in fields.items():
        if name == "grid":
            if len(value) <= _BOX_ROOM:
                shown[name] = value
        elif name not in words and (size := len(field_text(name, value)) + 1) <= room:
            shown[name], room = value, room - size
    return shown


def _in_a_box(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{part}: {text}" for part, text in value.items()) + "}"
    return str(value)


def _day(found: Lineup, at: int) -> str:
    """In words, since a menu cannot show each reader's own time."""
    moment = local(at, found.contest.terms.timezone)
    usual = local(found.contest.opens, found.contest.terms.timezone).time() == moment.time()
    return f"{moment:%a} {moment.day} {moment:%b}" + ("" if usual else f" {moment:%H:%M}")
