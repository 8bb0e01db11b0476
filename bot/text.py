"""Keeps other people's text as text in Discord: no pings, links or markup, and never over a size limit."""

import re

from gamesum.render import escaping

INVISIBLE = "\u200b"

_LONGEST_ADDRESS = 300
# discord.utils.escape_markdown misses links, and takes seconds on a review made of brackets.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]|:(?=\S)|^[#>+-]")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")
# Backslashes stop neither a mention nor an invite, and not every client's links.
_LIVE = re.compile(r"@|:(?=/)|(?<=discord)\.|(?<=discordapp)\.", re.IGNORECASE)


def size(text: str) -> int:
    """In UTF-16 units. Discord does not say how it counts emoji, and no way of counting gives more than this."""
    return len(text.encode("utf-16-le")) // 2


def _escaped(line: str) -> str:
    line = _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", line))
    return _LIVE.sub(rf"\g<0>{INVISIBLE}", line)


def _shortened(text: str, limit: int, *, as_markdown: bool) -> str:
    line = escaping.plain(text)
    # The cut is made before escaping, so it never parts a backslash from its character.
    kept = line[:limit]
    while True:
        shown = (_escaped(kept) if as_markdown else kept) + ("" if kept == line else "…")
        over = size(shown) - limit
        if over <= 0:
            return shown
        kept = kept[: -max(1, over // 3)].rstrip()


def plain(text: str, limit: int) -> str:
    """For places where Discord reads no markdown: footers, menus and suggestions."""
    return _shortened(text, limit, as_markdown=False)


def escape(text: str | None, limit: int = 400) -> str:
    """One line of markdown, of at most `limit` units, that shows `text` as it is."""
    return _shortened(text or "", limit, as_markdown=True)


def address(url: str | None) -> str | None:
    """The address, if it is safe to show. One that Discord finds malformed would cost the whole message."""
    return url if url and len(url) <= _LONGEST_ADDRESS and escaping.is_link(url) else None


def link(label: str, url: str | None) -> str:
    """`label` must be our own word: escapes do not work inside one."""
    return f"[{label}]({url})" if address(url) else ""
