"""Registers the commands with Discord, only when they differ from those it has."""

from typing import Any

import discord
from discord import app_commands

# Discord adds ids and defaults of its own, and leaves out what is empty or false.
_COMPARED = (
    *("name", "description", "type", "options", "choices", "value", "required", "autocomplete", "channel_types"),
    *("min_length", "max_length", "default_member_permissions", "contexts", "integration_types"),
)


def _essence(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _essence(value[key]) for key in _COMPARED if value.get(key)}
    if isinstance(value, list):
        return [_essence(item) for item in value]
    return str(value)  # permissions go out as a number and come back as a string


async def sync_if_changed(tree: app_commands.CommandTree[Any], client: discord.Client) -> bool:
    registered = await client.http.get_global_commands(client.application_id or 0)
    ours = {command.name: _essence(command.to_dict(tree)) for command in tree.get_commands()}
    changed = ours != {command["name"]: _essence(command) for command in registered}
    if changed:
        await tree.sync()
    return changed
