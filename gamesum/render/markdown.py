"""A page as Markdown."""

import textwrap
from collections.abc import Sequence

from gamesum.digest import Quote
from gamesum.render import wording
from gamesum.render.escaping import for_markdown, is_link
from gamesum.render.page import Bars, Block, Heading, Item, Page, Paragraph, Picture, Table


def to_markdown(page: Page) -> str:
    parts = [f"# {for_markdown(page.title)}", for_markdown(page.subtitle or ""), *map(_block, page.blocks)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"## {for_markdown(text)}"
        case Paragraph(text):
            return for_markdown(text)
        case Item(label, facts, quotes):
            label = for_markdown(label)
            claim = wording.joined(label and f"**{label}**", for_markdown(facts))
            if not claim:
                return "\n\n".join(map(_quote, quotes))
            below = "\n\n".join([*map(_quote, quotes), *map(_block, block.parts)])
            return f"- {claim}\n\n{textwrap.indent(below, '  ')}".rstrip()
        case Table(header, rows):
            return _table(header, rows)
        case Bars(caption, bars):
            figures = [(title, praise.figure, complaint.figure) for title, complaint, praise in bars]
            return f"## {for_markdown(caption)}\n\n{_table(('Aspect', 'Praise', 'Complaints'), figures)}"
        case Picture():
            return "\n".join(["```", *block.sketch, "```"]) if block.sketch else ""


def _quote(quote: Quote) -> str:
    source = wording.joined(wording.played(quote), f"[review]({quote.url})" if is_link(quote.url) else None)
    return f"> “{for_markdown(quote.text)}”" + (f" ({source})" if source else "")


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(map(for_markdown, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
