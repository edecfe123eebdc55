"""A member of a server. `at` forges the instant of an action, so that nobody waits for time."""

from dataclasses import dataclass

from benchmarks.loopback import payloads
from benchmarks.loopback.exchange import Exchange, Sent
from benchmarks.loopback.payloads import BOT, GUILD, Json
from benchmarks.loopback.server import Discord

_COMMAND, _BUTTON, _FORM = 2, 3, 5
_ATTACHMENT = 11


@dataclass(frozen=True)
class Player:
    discord: Discord
    id: int
    guild: int = GUILD

    async def command(self, name: str, at: int | None = None, **options: str) -> Exchange:
        return await self.discord.deliver(self._act(_COMMAND, payloads.command(name, options), at))

    async def ask(self, name: str, at: int | None = None, **options: str) -> Sent:
        """A command, and the wait for its reply."""
        return await (await self.command(name, at, **options)).reply()

    async def upload(self, name: str, filename: str, content: bytes) -> Exchange:
        """A subcommand with its `file`."""
        file = self.discord.attach(filename, content)
        data = payloads.command(name, {"file": str(file["id"])})
        data["options"][0]["options"][0]["type"] = _ATTACHMENT
        data["resolved"] = {"attachments": {file["id"]: file}}
        return await self.discord.deliver(self._act(_COMMAND, data, None))

    async def press(self, on: Sent, label: str, at: int | None = None) -> Exchange:
        action = self._act(_BUTTON, {"custom_id": on.button(label), "component_type": 2}, at)
        action["message"] = payloads.message(payloads.channel_of(self.guild), BOT, on.body)
        return await self.discord.deliver(action)

    async def fill_in(self, form: Sent, at: int | None = None, **boxes: str) -> Exchange:
        data = payloads.form(form.body["custom_id"], boxes)
        return await self.discord.deliver(self._act(_FORM, data, at))

    async def propose(self, label: str, where: dict[str, str], **boxes: str) -> Exchange:
        """A repair, from the panel's screen for a contest or puzzle."""
        screen = await self.ask("organise panel", None, **where)
        form = await (await self.press(screen, label)).reply()
        return await self.fill_in(form, None, why="A test", **boxes)

    async def write(self, text: str, at: int | None = None) -> None:
        """A direct message to the bot."""
        message = payloads.message(payloads.channel_of(self.id), self.id, {"content": text}, at)
        self.discord.written[payloads.channel_of(self.id)].append(message)
        await self.discord.gateway.dispatch("MESSAGE_CREATE", message)

    def _act(self, kind: int, data: Json, at: int | None) -> Json:
        return payloads.interaction(kind, data, self.guild, self.id, at)
