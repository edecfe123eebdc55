"""One browser window with storage of its own, and a line to the server that can be cut."""

import asyncio
import json
from base64 import b64decode
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from tests.browser.driver import BrowserError

PHONE, DESK = (375, 667), (1200, 800)
_PRELOAD = """() => {
    addEventListener("securitypolicyviolation", (event) => { throw event.violatedDirective; });
    addEventListener("click", (event) => { window.clicked = event.timeStamp; }, true);
    addEventListener("pointerdown", (e) => { window.gap = e.timeStamp - window.clicked; }, true);
    window.$ = (selector) => document.querySelector(selector);
    window.$$ = (selector) => [...document.querySelectorAll(selector)];
}"""


class Line:
    """A relay on loopback."""

    def __init__(self, port):
        self.port, self.up, self.down = port, True, True
        """Whether requests get through, and whether replies do."""

    async def relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)

        async def copy(source, target, way):
            with suppress(ConnectionError):
                while (data := await source.read(1 << 16)) and getattr(self, way):
                    target.write(data)
            target.close()

        await asyncio.gather(copy(reader, far_writer, "up"), copy(far_reader, writer, "down"))


class Device:
    def __init__(self, browser, context, line, origin):
        self.browser, self.context, self.line, self.origin = browser, context, line, origin

    async def send(self, method, **params):
        return await self.browser.send(method, context=self.context, **params)

    async def open(self, link):
        path = link.split("/", 3)[3]
        await self.send("browsingContext.navigate", url=f"{self.origin}/{path}", wait="complete")

    async def reload(self):
        await self.send("browsingContext.reload", wait="complete")

    async def read(self, script):
        """The value of an expression, which has `$` and `$$` for selectors."""
        found = await self.browser.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({script}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        if found["type"] != "success":
            raise BrowserError(f"{script}: {found['exceptionDetails']['text']}")
        return json.loads(found["result"]["value"])

    async def until(self, script, holds=bool):
        """Asks again and again, through any navigation."""
        found, deadline = None, asyncio.get_running_loop().time() + 30
        while asyncio.get_running_loop().time() < deadline:
            try:
                if holds(found := await self.read(script)):
                    return found
            except BrowserError as error:
                found = error
            await asyncio.sleep(0.02)
        raise AssertionError(f"{script} is still {found!r}")

    async def sees(self, selector, words):
        script = f"$$({selector!r}).filter(e => e.offsetParent).map(e => e.textContent).join('|')"
        return await self.until(script, lambda text: words in text)

    async def act(self, *sources):
        await self.send("input.performActions", actions=sources)

    async def photograph(self, path):
        path.write_bytes(b64decode((await self.send("browsingContext.captureScreenshot"))["data"]))


@asynccontextmanager
async def device_for(browser, link, size):
    line = Line(urlsplit(link).port)
    relay = await asyncio.start_server(line.relay, "127.0.0.1", 0)
    user = (await browser.send("browser.createUserContext"))["userContext"]
    made = await browser.send("browsingContext.create", type="window", userContext=user)
    origin = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    device = Device(browser, made["context"], line, origin)
    try:
        await browser.send(
            "script.addPreloadScript", functionDeclaration=_PRELOAD, contexts=[device.context]
        )
        viewport = dict(zip(("width", "height"), size, strict=True))
        await device.send("browsingContext.setViewport", viewport=viewport)
        await device.open(link)
        yield device
    finally:
        await browser.send("browser.removeUserContext", userContext=user)
        relay.close()
