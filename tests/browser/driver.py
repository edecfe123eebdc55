"""Real browsers over WebDriver BiDi, the one protocol that sends touches to both of them."""

import asyncio
import json
import os
import re
import shutil
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

_OFF = ("background-networking", "component-update", "sync", "quic", "gpu", "dev-shm-usage")
CHROMIUM_FLAGS = [
    *("--headless", "--no-sandbox", "--no-proxy-server", *(f"--disable-{name}" for name in _OFF)),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FIREFOX_PREFS = {
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "dom.w3c_touch_events.enabled": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}


class BrowserError(Exception):
    pass


class Browser:
    def __init__(self, socket):
        self.socket, self.ids, self.waiting = socket, count(), {}
        self.faults = []
        """Errors of the pages' scripts."""

    async def send(self, method, **params):
        self.waiting[number := next(self.ids)] = reply = asyncio.Future()
        await self.socket.send_json({"id": number, "method": method, "params": params})
        found = await asyncio.wait_for(reply, 60)
        if found["type"] == "error":
            raise BrowserError(f"{method}: {found['message']}")
        return found["result"]

    async def listen(self):
        async for message in self.socket:
            found = message.json()
            if found["type"] != "event":
                self.waiting.pop(found["id"]).set_result(found)
            elif found["params"]["type"] == "javascript":
                self.faults.append(found["params"]["text"])


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"Install {names[0]}."
    return path


@asynccontextmanager
async def _running(command, ready, folder):
    """Yields what the program says once it listens."""
    process = await asyncio.create_subprocess_exec(
        *command, stdout=-1, stderr=-2, env=os.environ | {"HOME": str(folder)}
    )
    try:
        async with asyncio.timeout(60):
            async for line in process.stdout:
                if found := re.search(ready, line.decode()):
                    break
        drained = asyncio.create_task(process.stdout.read())
        yield found[1]
        drained.cancel()
    finally:
        process.terminate()
        await process.wait()


@asynccontextmanager
async def _chromium(http, folder):
    options = {"binary": _program("chromium", "google-chrome"), "args": CHROMIUM_FLAGS}
    wanted = {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}
    command = _program("chromedriver"), "--port=0"
    async with _running(command, r"successfully on port (\d+)", folder) as port:
        sessions = f"http://127.0.0.1:{port}/session"
        session = (await (await http.post(sessions, json={"capabilities": wanted})).json())["value"]
        try:
            yield session["capabilities"]["webSocketUrl"].replace("localhost", "127.0.0.1")
        finally:
            await http.delete(f"{sessions}/{session['sessionId']}")


@asynccontextmanager
async def _firefox(http, folder):
    prefs = (f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_PREFS.items())
    (folder / "user.js").write_text("\n".join(prefs))
    flags = "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", folder
    async with _running([_program("firefox-esr", "firefox"), *flags], r"(ws://\S+)", folder) as url:
        yield f"{url}/session"


@asynccontextmanager
async def launched(name, folder):
    async with (
        aiohttp.ClientSession() as http,
        {"chromium": _chromium, "firefox": _firefox}[name](http, folder) as url,
        http.ws_connect(url, max_msg_size=0) as socket,
    ):
        browser = Browser(socket)
        listening = asyncio.create_task(browser.listen())
        if name == "firefox":
            await browser.send("session.new", capabilities={})
        await browser.send("session.subscribe", events=["log.entryAdded"])
        yield browser
        listening.cancel()
