"""What the board's page asks in practice: a hint from its marks, or a step of the walkthrough."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.core.playing.boards import fingerprint_in
from bot.web.calls import Call, Json

_Whole = Annotated[int, Field(ge=0, lt=2**31)]


class _Hint(BaseModel):
    grid: str
    marks: list[tuple[_Whole, Annotated[str, Field(max_length=32)]]]


class _Step(BaseModel):
    index: _Whole


async def hint(call: Call) -> Json:
    asked = call.parsed(_Hint)
    found = await call.site.tutor.from_marks(
        call.visit, call.granted.subject, fingerprint_in(asked.grid), asked.marks
    )
    return {"prompts": [*map(vars, found)]}


async def step(call: Call) -> Json:
    index = call.parsed(_Step).index
    leaf = await call.site.tutor.page(call.visit, call.granted.subject, index, png=False)
    return {name: value for name, value in vars(leaf).items() if name != "png"}
