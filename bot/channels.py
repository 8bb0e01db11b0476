"""What may be shown in a channel, and whether the bot can post there."""

import discord

from gamesum.digest import Game
from gamesum.render.wording import listed

Destination = discord.TextChannel | discord.Thread

DELETED = "the channel was deleted"
HIDDEN = "I cannot see the channel"
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    # Without it a channel's history comes back empty, and a post that did arrive would be sent again.
    "read_message_history": "Read Message History",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))


def is_age_restricted(channel: object) -> bool:
    """False where it is unknown, as for a thread in a server that the bot is not in."""
    guild_channels = (discord.TextChannel, discord.VoiceChannel, discord.StageChannel, discord.Thread)
    return isinstance(channel, guild_channels) and channel.is_nsfw()


async def find(client: discord.Client, channel_id: int) -> Destination:
    """An archived thread is not in the cache, so Discord is asked. Raises NotFound and Forbidden."""
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    assert isinstance(channel, Destination)  # /digest add takes no other kind
    return channel


def obstacle(channel: Destination, game: Game | None = None) -> str | None:
    """Why a post cannot go there, in words that follow "because"."""
    in_thread = isinstance(channel, discord.Thread)
    granted = channel.permissions_for(channel.guild.me)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    if missing := [name for flag, name in _NAMES.items() if flag != unneeded and not getattr(granted, flag)]:
        return f"I lack the {listed(missing)} permission{'s' * (len(missing) > 1)} there"
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return "the thread is locked"
    if game and game.restricted and not is_age_restricted(channel):
        return f"the game {'is' if game.adult_only else 'may be'} adult-only and the channel is not age-restricted"
    return None
