"""Hides BBCode without moving any other character, so that offsets into the result fit the raw text."""

import re

# Players put ordinary words in brackets too, so only Steam's own tags go.
_TAG = re.compile(
    r"\[(/?)(\*|h[1-6]|b|i|u|strike|spoiler|noparse|hr|url|o?list|quote|code|table|t[rhd])(?:[= ][^\[\]\n]{0,500})?\]",
    re.IGNORECASE,
)
_INLINE = {"b", "i", "u", "noparse", "url", "spoiler", "strike", "td", "th"}
# Struck-out words were taken back, and quoted words are someone else's.
_NOT_THE_AUTHORS = {"strike", "quote", "code"}

Span = tuple[int, int]


def hide_markup(text: str) -> tuple[str, list[Span]]:
    """The text with its tags blanked, and the spans that were marked as spoilers."""
    if "[" not in text:
        return text, []
    shown = list(text)
    spoilers: list[Span] = []
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(text):
        name, start, end = tag[2].lower(), tag.start(), tag.end()
        if tag[0][len(tag[1]) + len(name) + 1] == " " and name != "table":
            continue  # "[I think]" is prose; only a table takes options after a space
        shown[start:end] = ("\n• " if name == "*" and not tag[1] else " " if name in _INLINE else "\n").ljust(
            end - start
        )
        if not tag[1]:
            opened.setdefault(name, start)
        elif (first := opened.pop(name, None)) is not None:
            if name == "spoiler":
                spoilers.append((first, end))
            elif name in _NOT_THE_AUTHORS:
                shown[first:end] = " " * (end - first)
    if "spoiler" in opened:
        spoilers.append((opened["spoiler"], len(text)))
    return "".join(shown), spoilers
