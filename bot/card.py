"""A message as the bot composes it, and its packing into what Discord accepts."""

import io
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.routes import Route
from bot.text import INVISIBLE, address, escape, plain, size

BLUE, GREEN, AMBER, RED = 0x66C0F4, 0x3BA55D, 0xD9A441, 0xD9534F

_TITLE, _FOOTER, _DESCRIPTION, _FIELD, _FIELDS, _TOTAL = 256, 400, 4096, 1024, 25, 6000
_MENU_TEXT, _OPTIONS = 100, 25
_CHART = "chart.png"

Control = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]


@dataclass
class Card:
    """`blocks` are markdown, already escaped, and are never cut in the middle. All other text is raw."""

    title: str = ""
    blocks: list[str] = field(default_factory=list)
    footer: str = ""
    colour: int = BLUE
    thumbnail: str | None = None
    chart: bytes | None = None
    controls: list[Control] = field(default_factory=list)

    def _packed(self) -> tuple[discord.Embed, bool]:
        """The embed, and whether every block is in it. What the description cannot hold runs on in fields."""
        title, footer = escape(self.title, _TITLE), plain(self.footer, _FOOTER)
        room = _TOTAL - size(title) - size(footer) - _FIELDS * size(INVISIBLE)
        parts, whole = [""], True
        for block in filter(str.strip, self.blocks):
            joined = f"{parts[-1]}\n{block}"
            runs_on = size(joined) > (_DESCRIPTION if len(parts) == 1 else _FIELD)
            room -= size(block) + 1
            if room < 0 or (runs_on and size(block) > _FIELD):
                whole = False
                break
            if runs_on:
                parts.append(block)
            else:
                parts[-1] = joined
        embed = discord.Embed(title=title or None, description=parts[0].strip() or None, colour=self.colour)
        for part in parts[1:]:
            embed.add_field(name=INVISIBLE, value=part.strip(), inline=False)
        if footer:
            embed.set_footer(text=footer)
        if address(self.thumbnail):
            embed.set_thumbnail(url=self.thumbnail)
        if self.chart:
            embed.set_image(url=f"attachment://{_CHART}")
        return embed, whole

    def fits(self) -> bool:
        return self._packed()[1]

    def arguments(self, files_as: str = "files") -> dict[str, Any]:
        """For discord.py's `send`, or with `files_as="attachments"` for its `edit`."""
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        # A click is answered from its custom id alone, so discord.py need not remember this view.
        view.stop()
        files = [discord.File(io.BytesIO(self.chart), _CHART)] if self.chart else []
        return {"embed": self._packed()[0], "view": view, files_as: files}


def notice(text: str, colour: int = BLUE) -> Card:
    """A card of one sentence or a few, which may hold anyone's text."""
    return Card(blocks=[escape(text, _FIELD) or "…"], colour=colour)


def button(label: str, route: Route) -> Control:
    return discord.ui.Button(label=label, custom_id=str(route))


def menu(placeholder: str, options: list[tuple[Route, str, str]]) -> list[Control]:
    """Each option has a label and a description. Discord refuses an empty menu, so without options there is none."""
    unique = {str(route): (label, description) for route, label, description in options}
    shown = [
        discord.SelectOption(
            value=value, label=plain(label, _MENU_TEXT) or "…", description=plain(description, _MENU_TEXT) or None
        )
        for value, (label, description) in unique.items()
    ][:_OPTIONS]
    return [discord.ui.Select(placeholder=placeholder, custom_id=placeholder, options=shown)] if shown else []
