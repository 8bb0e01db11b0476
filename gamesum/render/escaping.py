"""Keeps users' text as text, wherever it is shown."""

import html
import re

# Control codes drive a terminal, direction marks reorder a line, and lone surrogates cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Besides inline markup: the colon and dot of a bare address, which would turn into a link, and @, $ and & for
# mentions, maths and entities.
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#@$&]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.IGNORECASE)


def plain(text: str) -> str:
    """One line of visible text."""
    return " ".join(_UNSAFE.sub("", " ".join(text.split())).split())


def for_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", plain(text))


def for_html(text: str) -> str:
    return html.escape(plain(text))


def shortened(text: str, most: int) -> str:
    """At most `most` characters of plain text. Shorten before escaping, or an escape may be cut in two."""
    text = plain(text)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def is_link(url: str | None) -> bool:
    """Whether an address can stand in a page as it is. A review's is made from ids that a file may supply."""
    return bool(url and re.fullmatch(r"https://[\w.~/?=&%#-]+", url, re.ASCII))
