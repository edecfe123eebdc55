"""A person at the page. They use only a mouse or a finger, and what is on the screen."""

import json

from bot.core import grids

TO_SCREEN = """() => {
    const m = document.querySelector("#stage svg").getScreenCTM();
    return [m.a * 100, m.e, m.f];
}"""


class Solver:
    def __init__(self, page, devtools, touch):
        self.page, self.devtools, self.touch = page, devtools, touch

    async def on_screen(self, points):
        await self.page.wait_for_selector("#stage svg")
        scale, left, top = await self.page.evaluate(TO_SCREEN)
        return [{"x": left + x * scale, "y": top + y * scale} for x, y in points]

    async def drag(self, *points, button="left"):
        """Through these points, in cells from the top left corner. One point is a tap."""
        first, *rest = await self.on_screen(points)
        if self.touch:
            await self.fingers("touchStart", first)
            for point in rest:
                await self.fingers("touchMove", point)
            await self.fingers("touchEnd")
            return
        await self.page.mouse.move(**first)
        await self.page.mouse.down(button=button)
        for point in rest:
            await self.page.mouse.move(**point)
        await self.page.mouse.up(button=button)

    async def fingers(self, kind, *points):
        await self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def press(self, name, role="button"):
        found = self.page.get_by_role(role, name=name, exact=True)
        await (found.tap() if self.touch else found.click())

    async def grid(self):
        """The marks that Submit would send now. The request goes no further than the browser."""
        await self.page.route("**/api/submit", lambda route: route.abort(), times=1)
        async with self.page.expect_request("**/api/submit") as asked:
            await self.press("Submit")
        await self.page.wait_for_selector("#submit[aria-busy=false]")
        marks = (await asked.value).post_data_json["marks"]
        return {int(spot): text for spot, text in marks.items()}

    async def enter(self, board, marks):
        layout, signs = grids.layout_of(board), json.loads(grids.unpack(board))["signs"]

        def point(spot):
            return spot % layout.width / 2, spot // layout.width / 2

        sides = {spot: text for spot, text in marks.items() if spot in layout.sides}
        if layout.lines is grids.LineKind.BRIDGES:
            paths = [path for path in bridges(layout, sides) for _ in range(int(path[2]))]
            paths = [path[:2] for path in paths]
        else:
            paths = trails([layout.ends(side) for side in sides])
        for path in paths:
            await self.drag(*map(point, path))
        for cell in sorted(marks.keys() & layout.cells):
            (x, y), text = point(cell), marks[cell]
            turn, sign = next(((n, s) for n, s in enumerate(signs) if s["text"] == text), (0, None))
            if sign and sign["near"]:
                right, down = (0.6 * (n - 0.5) for n in sign["near"])
                await self.drag((x + right, y + down))
                continue
            for _ in range(turn + 1):
                await self.drag((x, y))
            for key in "" if sign else text:
                await (self.press(key) if self.touch else self.page.keyboard.press(key.lower()))


def trails(steps):
    """As few strokes as come easily, each going on for as long as it can."""
    left = {frozenset(step) for step in steps}
    while left:
        path = sorted(min(left, key=sorted))[:1]
        while step := min((s for s in left if path[-1] in s), key=sorted, default=None):
            left.remove(step)
            path += step - {path[-1]}
        yield path


def bridges(layout, sides):
    for island in layout.fixed:
        for step in 1, layout.width:
            if island + step in sides:
                end = next(
                    c for c in range(island + 2 * step, 10**6, 2 * step) if c in layout.fixed
                )
                yield island, end, sides[island + step]
