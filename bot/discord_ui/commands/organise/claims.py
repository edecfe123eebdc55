"""The queue of players' claims."""

from discord import app_commands

from bot.core.repairs import claims
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import desk


@app_commands.command(name="claims", description="Players' claims, each with the bot's diagnosis")
async def claims_command(interaction: Interaction) -> None:
    request = await Request.of_organiser(interaction)
    await request.reply(desk.claim_queue(await request.read(claims.waiting)))


@route("examine", organisers=True)
async def on_examine(request: Request, claim: str) -> None:
    await request.reply(desk.claim(*await request.write(claims.examine, int(claim))))


@route("decide", organisers=True)
async def on_decide(request: Request, claim: str, decision: str) -> None:
    effect = await request.write(claims.propose_decision, int(claim), decision == "accept")
    await request.update(desk.effect(effect, done=False))


COMMANDS: Commands = (claims_command,)
