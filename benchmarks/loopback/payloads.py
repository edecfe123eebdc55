"""The least that discord.py accepts for each of Discord's objects."""

import time
from itertools import count
from typing import Any

Json = dict[str, Any]
_EVERYONE = "117760"
"""The rights of a plain member."""

BOT, OWNER = 900_000_000_000_000_001, 900_000_000_000_000_002
GUILD = 800_000_000_000_000_000
_EPOCH = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_serial = count()


def now() -> int:
    return time.time_ns() // 1_000_000


def snowflake(at: int | None = None) -> int:
    """A new id. It carries its time, which is the only clock that players are timed by."""
    return ((at or now()) - _EPOCH) << 22 | next(_serial) % (1 << 22)


def nth_guild(n: int) -> int:
    """Neighbours fall on different shards."""
    return GUILD + (n << 22)


def channel_of(guild_or_user: int) -> int:
    return guild_or_user + 1_000_000


def user(number: int) -> Json:
    return {
        "id": str(number),
        "username": f"user{number}",
        "discriminator": "0",
        "avatar": None,
        "bot": number == BOT,
    }


def member(number: int) -> Json:
    rights = "8" if number in (OWNER, BOT) else _EVERYONE
    return {
        "user": user(number),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": rights,
    }


def application() -> Json:
    return {
        "id": str(BOT),
        "name": "Gridmaster",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "",
    }


def channel(guild_id: int) -> Json:
    return {"id": str(channel_of(guild_id)), "type": 0, "name": "puzzles", "position": 0}


def guild(number: int) -> Json:
    return {
        "id": str(number),
        "name": "Puzzle club",
        "owner_id": str(OWNER),
        "unavailable": False,
        "member_count": 2,
        "roles": [{"id": str(number), "name": "@everyone", "permissions": _EVERYONE}],
        "channels": [channel(number)],
        "members": [member(BOT)],
    }


def message(channel_id: int, author: int, body: Json, at: int | None = None) -> Json:
    return {
        "id": str(snowflake(at)),
        "channel_id": str(channel_id),
        "author": user(author),
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds", []),
        "components": body.get("components", []),
        "flags": body.get("flags", 0),
        "timestamp": _LONG_AGO,
        **dict.fromkeys(("attachments", "mentions", "mention_roles"), ()),
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def interaction(kind: int, data: Json, guild_id: int, player: int, at: int | None) -> Json:
    number = snowflake(at)
    return {
        "id": str(number),
        "token": f"interaction-secret-{number}",
        "application_id": str(BOT),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "member": member(player),
        "attachment_size_limit": 10 * 2**20,
    }


def command(name: str, options: dict[str, str]) -> Json:
    """`name` may be a subcommand, such as `organise panel`."""
    top, *below = name.split()
    nested: list[Json] = [{"name": n, "type": 3, "value": value} for n, value in options.items()]
    for depth, word in enumerate(reversed(below), 1):
        nested = [{"name": word, "type": depth, "options": nested}]
    return {"id": "1", "name": top, "type": 1, "options": nested}


def form(custom_id: str, boxes: dict[str, str]) -> Json:
    inputs = [{"type": 4, "custom_id": name, "value": text} for name, text in boxes.items()]
    return {"custom_id": custom_id, "components": [{"type": 1, "components": inputs}]}
