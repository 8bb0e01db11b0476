"""A page as text for a terminal or a pipe."""

import io
import textwrap
from collections.abc import Iterator

from gamesum.digest import Quote
from gamesum.render import wording
from gamesum.render.escaping import is_link, plain
from gamesum.render.page import Bar, Bars, Block, Heading, Item, Page, Paragraph, Picture, Table

_CODES = {"bold": "1", "muted": "2", "praise": "36", "complaint": "31", "note": "33"}
_LONGEST_BAR = 20
_FIGURE = len("<0.1%")


def to_text(page: Page, *, width: int = 100, colour: bool = False) -> str:
    return "".join(f"{line.rstrip()}\n" for line in _Layout(max(width, 30), colour).page(page))


class _Layout:
    def __init__(self, width: int, colour: bool) -> None:
        self._width = width
        self._colour = colour

    def _paint(self, text: str, *styles: str) -> str:
        codes = ";".join(_CODES[style] for style in styles if style in _CODES)
        return f"\x1b[{codes}m{text}\x1b[0m" if self._colour and codes and text else text

    def _wrap(self, text: str, indent: str = "", hanging: str = "") -> list[str]:
        return textwrap.wrap(
            plain(text), self._width, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
        )

    def _led(self, lead: str, rest: str | None, indent: str = "") -> Iterator[str]:
        """A bold lead and what follows it."""
        lead = plain(lead)
        for number, line in enumerate(self._wrap(wording.joined(lead, rest), indent, "  ")):
            yield line if number else line.replace(lead, self._paint(lead, "bold"), 1)

    def page(self, page: Page) -> Iterator[str]:
        yield from self._led(page.title, page.subtitle)
        previous: Block | None = None
        for block in page.blocks:
            if lines := list(self._block(block)):
                is_list = isinstance(block, Item) and isinstance(previous, Item) and block.label
                if not (is_list or isinstance(previous, Heading)):
                    yield ""
                yield from lines
                previous = block

    def _block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, tone):
                yield from (self._paint(line, "bold", tone) for line in self._wrap(text))
            case Paragraph(text, tone):
                yield from (self._paint(line, tone) for line in self._wrap(text))
            case Item():
                yield from self._item(block, "  ")
            case Picture():
                yield from block.sketch
            case Table():
                yield from self._table(block)
            case Bars():
                yield from self._bars(block)

    def _item(self, item: Item, indent: str) -> Iterator[str]:
        yield from self._led(item.label, item.facts, indent)
        for quote in item.quotes:
            yield from self._quote(quote, indent + "  " * bool(item.label or item.facts))
        for part in item.parts:
            yield from self._item(part, indent + "  ")

    def _quote(self, quote: Quote, indent: str) -> Iterator[str]:
        lines = self._wrap(f"“{plain(quote.text)}”", indent, " ")
        played = wording.played(quote)
        source = " ".join(filter(None, [played and f"({played})", quote.url if is_link(quote.url) else None]))
        if source and len(f"{lines[-1]} {source}") <= self._width:
            lines[-1] += self._paint(f" {source}", "muted")
        elif source:
            lines.append(self._paint(f"{indent} {source}", "muted"))  # never wrapped: that would break the link
        yield from lines

    def _table(self, table: Table) -> list[str]:
        from rich.console import Console
        from rich.table import Table as Grid
        from rich.text import Text  # unlike a string, it is never read as markup

        grid = Grid(box=None, pad_edge=False, padding=(0, 1))
        for name in table.header:
            grid.add_column(Text(plain(name)), overflow="fold")
        for row in table.rows:
            grid.add_row(*(Text(plain(cell)) for cell in row))
        drawn = io.StringIO()
        Console(file=drawn, width=self._width, color_system="standard" if self._colour else None).print(grid)
        return drawn.getvalue().splitlines()

    def _bars(self, bars: Bars) -> Iterator[str]:
        titles = max(len(plain(title)) for title, _, _ in bars.rows)
        longest = max(2, min(_LONGEST_BAR, (self._width - titles - 2 * _FIGURE - 9) // 2))

        def drawn(bar: Bar) -> str:
            return "█" * max(1, round(bar.length * longest)) if bar.length else ""

        left = max(len("complaints"), *(_FIGURE + 1 + len(drawn(complaint)) for _, complaint, _ in bars.rows))
        yield self._paint(plain(bars.caption), "bold")
        complaints = self._paint("complaints".rjust(left), "complaint")
        yield f"  {'':{titles}}  {complaints} │ {self._paint('praise', 'praise')}"
        for title, complaint, praise in bars.rows:
            against, in_favour = drawn(complaint), drawn(praise)
            figure = (plain(complaint.figure) + " " if against else "").rjust(left - len(against))
            yield (
                f"  {plain(title):{titles}}  {figure}{self._paint(against, 'complaint')}"
                f" │ {self._paint(in_favour, 'praise')} {plain(praise.figure) if in_favour else ''}"
            )
