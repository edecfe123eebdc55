"""What the board's page asks: for its puzzle and work, to save, and to be judged."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.core import drawings, grids
from bot.core.calendar import hints
from bot.core.content import Sheet
from bot.core.judging.referee import Unranked
from bot.core.playing import boards
from bot.core.playing.boards import Sitting
from bot.core.playing.verdict import Outcome
from bot.core.ranking.standings import Scope
from bot.core.record.contests import Origin
from bot.passes import Door
from bot.web import words
from bot.web.calls import Call, Json

_Whole = Annotated[int, Field(ge=0, lt=2**53)]
_Mark = Annotated[str, Field(max_length=96)]
_UNCHARGED = Unranked.VOID, Unranked.EXPOSED
"""Their wrong entries add nothing to a round's time."""


class _Save(BaseModel):
    grid: str
    after: _Whole
    moves: list[tuple[_Whole, dict[_Mark, _Mark]]]


class _Submit(BaseModel):
    grid: str
    marks: dict[_Whole, _Mark]


class _Consent(BaseModel):
    given: bool


async def resume(call: Call) -> Json:
    sitting, work = await call.site.database.read(boards.resume, call.visit, call.granted.subject)
    puzzle = sitting.puzzle
    sheet, verdict = puzzle.sheet, None
    if sitting.result.solved is not None:
        verdict = await call.site.database.read(boards.verdict_of, call.visit, sitting)
    return {
        "verdict": verdict and words.verdict(verdict),
        "title": words.title(puzzle),
        "byline": words.byline(puzzle),
        "rules": sheet.rules,
        "note": sheet.note,
        "drawing": drawing(sheet),
        "grid": sitting.grid,
        "owner": f"{call.visit.player}/{puzzle.id}",
        "work": vars(work),
        "status": _status(call, sitting),
        "hints": await call.site.database.read(hints.are_offered, call.visit, puzzle),
    }


async def save(call: Call) -> Json:
    asked = call.parsed(_Save)
    work, stamp = await call.site.database.write_small(
        boards.save, call.visit, call.granted.subject, asked.grid, asked.after, asked.moves
    )
    return {"work": vars(work), "stamp": str(stamp)}


async def submit(call: Call) -> Json:
    asked = call.parsed(_Submit)
    verdict, sitting = await call.site.database.write_small(
        boards.submit, call.visit, call.granted.subject, asked.grid, asked.marks
    )
    call.site.on_verdict(verdict, call.visit)
    said = words.verdict(verdict)
    if verdict.outcome is Outcome.MALFORMED:
        said["spots"] = drawings.gaps_in(grids.layout_of(verdict.puzzle.sheet.board), asked.marks)
    return {"verdict": said, "status": _status(call, sitting)}


async def consent(call: Call) -> Json:
    given = call.parsed(_Consent).given
    await call.site.database.write_small(boards.consent, call.visit, call.granted.subject, given)
    return {}


def drawing(sheet: Sheet) -> str:
    """As JSON text, which the event loop then need not parse and write again."""
    return grids.unpack(sheet.board).decode()


def _status(call: Call, sitting: Sitting) -> Json:
    puzzle, result, card, now = sitting.puzzle, sitting.result, sitting.scorecard, call.visit.now
    contest, solved = puzzle.contest, result.solved is not None
    links = {}
    if contest.opens <= now and not contest.is_game:  # To a tester, there is no table yet.
        links["Standings"] = call.link(Door.STANDINGS, contest.id, Scope.WEEK)
    if contest.is_closed(now) and contest.origin is not Origin.PRACTICE:
        links["Replay"] = call.link(Door.REPLAY, puzzle.id)
    links |= {"All puzzles": call.link(Door.LOBBY, contest.id)} if call.site.name else call.way_back
    deadlines = [contest.closes, *((card.ends, card.grace_ends) if card else ())]
    charged = [own for _, own in sitting.round if own.unranked not in _UNCHARGED] or [result]
    wrong = 0 if solved and not (card and card.unsolved) else sum(own.wrong for own in charged)
    return {
        "solved": solved,
        "ms": result.ms if solved else sitting.ms,
        "since": now if sitting.running else None,
        "ends": card.ends if card and card.unsolved else None,
        "warns": card.warns if card and card.unsolved else None,
        "closes": None if solved or contest.is_closed(now) else contest.closes,
        "changes": min((at for at in deadlines if at >= now), default=None),
        "penalty": wrong * contest.terms.penalty,
        "nextTry": 0 if solved else sitting.next_try,
        "notices": words.notices(sitting, now),
        "consent": words.consent(puzzle, sitting.consents) if result.counts else None,
        "stamp": str(sitting.stamp),
        "links": links,
        "round": [
            {
                "title": words.title(each),
                "link": call.link(Door.BOARD, each.id) if each.sheet.board else None,
                "counts": own.counts,
                "answered": each.id in sitting.answered,
                "open": own.ms is None and own.unranked not in (Unranked.GAVE_UP, Unranked.VOID),
                "current": each.id == puzzle.id,
            }
            for each, own in sitting.round
        ],
    }
