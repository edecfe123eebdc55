"""What the bot needs in a server, and what it lacks there."""

import discord

from bot.core.settings import ROLES, Settings

TO_POST = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
FOR_THREADS = discord.Permissions(create_private_threads=True, send_messages_in_threads=True)
TO_INVITE = TO_POST | FOR_THREADS | discord.Permissions(manage_messages=True, manage_roles=True)

NO_PRIVATE_THREADS = (
    "Solvers' threads need an ordinary text channel, not an announcement channel or a thread. "
    "Choose another channel or turn threads off, in the series' Settings."
)

_SHOWN_AS = {"read_messages": "View Channel"}


def troubles(guild: discord.Guild | None, settings: Settings) -> list[str]:
    """One sentence for each thing that would stop the bot, with its cure."""
    if not guild or not guild.me:
        return ["I am not a member of this server. Invite me with the link in my log."]
    if not settings.channel:
        return ["No channel is set. Choose one in the series' Settings."]
    channel = guild.get_channel_or_thread(settings.channel)
    unfit = settings.threads and channel and channel.type is not discord.ChannelType.text
    needed = TO_POST | FOR_THREADS if settings.threads and not unfit else TO_POST
    found = _in_channel(guild, settings.channel, needed) + ([NO_PRIVATE_THREADS] if unfit else [])
    if settings.organiser_channel:
        found += _in_channel(guild, settings.organiser_channel, TO_POST)
    roles = {role for name in ROLES if (role := getattr(settings, name))}
    if roles and not guild.me.guild_permissions.manage_roles:
        found.append("I lack **Manage Roles**, which I need to give the roles.")
    for number in sorted(roles):
        if not (role := guild.get_role(number)):
            found.append("One of my roles has been deleted. Set it again in the series' Settings.")
        elif not role.is_assignable():
            found.append(f"I cannot give {role.mention}. Move my own role above it.")
        elif number == settings.reminder_role and not role.mentionable:
            found.append(f"Allow anyone to mention {role.mention}, or the reminder pings nobody.")
        elif number == settings.ping_role and not role.mentionable:
            found.append(f"Allow anyone to mention {role.mention}, or an opening pings nobody.")
    return found


def somewhere_to_post(guild: discord.Guild) -> discord.TextChannel | None:
    channels = filter(None, [guild.system_channel, *guild.text_channels])
    return next((c for c in channels if guild.me and c.permissions_for(guild.me) >= TO_POST), None)


def _in_channel(guild: discord.Guild, number: int, needed: discord.Permissions) -> list[str]:
    if not (channel := guild.get_channel_or_thread(number)):
        return ["A channel that I post in is gone. Choose another in Settings."]
    if isinstance(channel, discord.Thread):
        needed = discord.Permissions(
            needed.value, send_messages=False, send_messages_in_threads=True
        )
    lacking = needed & ~channel.permissions_for(guild.me)
    names = [_SHOWN_AS.get(n, n.replace("_", " ").title()) for n, is_set in lacking if is_set]
    return [f"In {channel.mention} I lack **{', '.join(names)}**."] if names else []
