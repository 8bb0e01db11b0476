"""A page: what is to be shown, before it becomes text, Markdown or HTML. All its strings are raw, never escaped."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from gamesum.digest import Quote

Tone = Literal["plain", "praise", "complaint", "note", "muted"]


class Heading(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Paragraph(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Item(Struct, frozen=True):
    """A claim and the quotes that back it. With no label it is only the quotes."""

    label: str
    facts: str = ""
    quotes: Sequence[Quote] = ()
    more_quotes: Sequence[Quote] = ()  # shown only where they can be folded away
    parts: Sequence["Item"] = ()  # lesser claims that explain it


class Table(Struct, frozen=True):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Bar(Struct, frozen=True):
    length: float  # 1 for the longest
    figure: str


class Bars(Struct, frozen=True):
    caption: str
    rows: Sequence[tuple[str, Bar, Bar]]  # a title, its complaints, its praise


class Picture(Struct, frozen=True):
    """Drawn for HTML alone. Text and Markdown show its sketch, if it has one."""

    draw: Callable[[], bytes | None]
    description: str
    sketch: Sequence[str] = ()  # lines of our own characters, never of users' text


Block = Heading | Paragraph | Item | Table | Bars | Picture


class Page(Struct, frozen=True):
    title: str
    subtitle: str | None
    blocks: Sequence[Block]
