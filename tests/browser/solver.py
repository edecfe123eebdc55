"""A person at the page. They use only a mouse, a finger or keys, and what is on the screen."""

import json
import random
from itertools import pairwise
from math import dist

from bot.core import grids
from bot.core.record import saves
from bot.passes import Door

KEYS = {"Ctrl": "\ue009", "Shift": "\ue008", "Space": " ", "Right": "\ue014", "Down": "\ue015"}
_TO_SCREEN = '(m => [m.a * 100, m.e, m.f])($("#stage svg").getScreenCTM())'
_PLACE_OF = """(([name]) => {
    const all = $$("dialog[open] :is(a, button, label)").length ? "dialog " : "";
    const found = $$(`${all}:is(a, button, label)`).find((e) => e.offsetParent && !e.disabled
        && getComputedStyle(e).visibility === "visible"
        && (e.getAttribute("aria-label") ?? e.textContent).replace(/ \\d$/, "") === name);
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return !document.getAnimations().length && [x + width / 2, y + height / 2];
})(%s)"""


class Solver:
    def __init__(self, device, touch, venue):
        self.device, self.touch, self.venue = device, touch, venue
        self.pressed = None
        """Where the last button was."""

    async def on_screen(self, points):
        scale, left, top = await self.device.until(_TO_SCREEN)
        return [(left + x * scale, top + y * scale) for x, y in points]

    def pointer(self, *paths, button=0, name="first"):
        """Presses at the start of each path of pixels, and lets go at its end."""
        actions = []
        for path in paths:
            first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in path)
            actions += [first, {"type": "pointerDown", "button": button}]
            actions += [*rest, {"type": "pointerUp", "button": button}]
        kind = {"pointerType": "touch" if self.touch else "mouse"}
        return {"type": "pointer", "id": name, "parameters": kind, "actions": actions}

    async def drag(self, *points, button=0):
        """Through these points, in cells from the top left corner. One point is a tap."""
        path = await self.on_screen(points)
        await self._mean_it(path[0])
        await self.device.act(self.pointer(path, button=button))

    async def press(self, name, times=1):
        at = await self.device.until(_PLACE_OF % json.dumps([name]))
        await self._mean_it(at)
        await self.device.act(self.pointer(*[[at]] * times))
        self.pressed = at

    async def _mean_it(self, at):
        """The page takes a quick second press in a button's place for a slip."""
        if self.pressed and dist(at, self.pressed) < 30:
            await self.device.until("!(performance.now() - window.clicked < 410)")
        self.pressed = None

    async def type(self, *chords):
        actions = []
        for chord in chords:
            keys = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        await self.device.until(_TO_SCREEN)
        await self.device.act({"type": "key", "id": "keys", "actions": actions})

    async def saved(self):
        """Every place that has a mark on the server, once the page has sent all that it has."""
        leave = 'dispatchEvent(new Event("pagehide")) && $("#stage svg") && $("#saved").textContent'
        await self.device.until(leave, lambda state: state in ("", "Saved"))
        token = await self.device.read("location.hash.slice(1)")
        granted = self.venue.passes.read(token, self.venue.now(), Door.BOARD)
        whose = granted.subject, granted.player

        def moves(db):
            sql = "SELECT grid FROM saves WHERE puzzle = ? AND player = ? ORDER BY id DESC"
            return saves.work_of(db, *whose, db.value(sql, *whose)).moves

        made = sorted(await self.venue.database.read(moves), key=lambda move: move[0])
        places = {place: text for _, changes in made for place, text in changes.items()}
        return {int(p) if p.isdecimal() else p: t for p, t in places.items() if t and p != "^"}

    async def enter(self, board, marks):
        layout, pad = grids.layout_of(board), json.loads(grids.unpack(board))

        def point(spot):
            return spot % layout.width / 2, spot // layout.width / 2

        sides = {spot: text for spot, text in marks.items() if spot in layout.sides}
        if layout.lines is grids.LineKind.BRIDGES:
            paths = [path[:2] for path in bridges(layout, sides) for _ in range(int(path[2]))]
        else:
            paths = trails([layout.ends(side) for side in sides])
        for path in paths:
            await self.drag(*map(point, path))
        signs = {sign["text"]: sign for sign in pad["signs"]}
        for cell in sorted(marks.keys() & layout.cells, key=lambda cell: (marks[cell], cell)):
            (x, y), sign = point(cell), signs.get(marks[cell])
            if sign and sign["near"]:
                x, y = x + 0.7 * (sign["near"][0] - 0.5), y + 0.7 * (sign["near"][1] - 0.5)
            elif sign and len(signs) > 1:
                await self.take(sign["name"])
            await self.drag((x, y))
            for key in "" if sign else marks[cell]:
                await (self.press(key) if self.touch else self.type(key.lower()))

    async def take(self, tool):
        if await self.device.until('$("#tools [aria-pressed=true]").textContent') != tool:
            await self.press(tool)


class ClumsySolver(Solver):
    """Their hand wobbles and taps twice, and between strokes the line drops or the page reloads."""

    def __init__(self, solver, seed):
        super().__init__(solver.device, solver.touch, solver.venue)
        self.dice = random.Random(seed)

    def off(self, point, by):
        return [n + self.dice.uniform(-by, by) for n in point]

    async def drag(self, *points, button=0):
        if len(points) == 1:
            (at,) = await self.on_screen([self.off(points[0], 0.12)])
            await self._mean_it(at)
            await self.device.act(self.pointer([at, self.off(at, 5 if self.touch else 2)]))
        else:
            await super().drag(*(self.off(point, 0.2) for point in points))

    async def press(self, name, times=1):
        """A second tap on these does no harm even if it comes too late to be a slip."""
        await super().press(name, 2 if name != "1" and self.dice.random() < 0.3 else times)

    async def enter(self, board, marks):
        """In three parts, with a mishap in each gap."""
        layout, order = grids.layout_of(board), sorted(marks)
        cuts = sorted(self.dice.sample(range(1, len(order)), 2))
        if layout.lines is grids.LineKind.BRIDGES:  # Each is drawn whole, from its first side.
            order = [side for side in order if layout.beside(side)[0] in layout.fixed]
            cuts = [cut % len(order) for cut in cuts]
        mishaps = self.dice.sample([self.lose_the_line, self.reload], 2)
        for (start, end), mishap in zip(
            pairwise([0, *sorted(cuts), None]), [*mishaps, self.dither], strict=True
        ):
            await super().enter(board, {spot: marks[spot] for spot in order[start:end]})
            await mishap()
        self.device.line.up = True

    async def lose_the_line(self):
        self.device.line.up = False

    async def reload(self):
        self.device.line.up = True
        await self.device.reload()

    async def dither(self):
        await super().press("Trial")
        await self.drag((0.5, 0.5), (2.5, 0.5), (2.5, 2.5))
        await super().press("Drop", 2)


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
